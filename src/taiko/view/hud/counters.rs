//! The panel under the drum: pp, unstable rate, the gap to the best play, and the counts.

use std::fmt;
use std::sync::Arc;

use crate::engine::sprite::{Canvas, Color, Memo, Rect, TextStyle, origin, vec2};
use crate::taiko::best_play::Gap;
use crate::taiko::rating::Rating;
use crate::taiko::rules::{Judgement, Tally};
use crate::taiko::view::grades::judgement_color;
use crate::taiko::view::layout::{DRUM_WIDTH, LANE_HEIGHT, LANE_TOP};
use crate::taiko::view::options::Counters;
use crate::taiko::view::palette::GOLD;
use crate::taiko::view::play_frame::PlayFrame;

const MARGIN: f32 = 4.0;
const PADDING: f32 = 8.0;
const KEY_COUNTERS_HEIGHT: f32 = 32.0;
/// Where it stands if the lane has been moved so far down that it has no room under the drum.
const TOP_ABOVE_LANE: f32 = 60.0;
const LINE_HEIGHT: f32 = 25.0;
const COUNTS_HEIGHT: f32 = 39.0;
const GROUND: Color = Color::hex(0x14121f).alpha(0.85);
const LABEL: TextStyle = TextStyle::new(15.0).color(Color::hex(0xb9b3d6));
const FIGURE: TextStyle = TextStyle::new(19.0).bold().origin(origin::RIGHT);
const AHEAD_COLOR: Color = Color::hex(0x8bd450);
const BEHIND_COLOR: Color = Color::hex(0xff7a6b);

/// Working out pp and laying out text take as long as the rest of a frame, so they are done only
/// when a figure changes.
#[derive(Default)]
pub struct CounterPanel(Memo<Inputs>);

/// All that the panel of one prepared chart depends on.
#[derive(PartialEq)]
struct Inputs {
    shown: Counters,
    top: f32,
    tally: Tally,
    score: u64,
    is_over: bool,
    /// Tells one `CounterData` from the next.
    data_address: Option<usize>,
}

impl CounterPanel {
    pub fn draw(&mut self, canvas: &mut Canvas, frame: &PlayFrame) {
        let mut shown = frame.options.counters;
        shown.pp &= Rating::gives_pp(frame.prepared);
        if shown == Counters::default() {
            return;
        }
        let panel = place(frame, shown);
        let inputs = Inputs {
            shown,
            top: panel.min.y,
            tally: *frame.play.tally(),
            score: frame.play.score(),
            is_over: frame.play.finished().is_some(),
            data_address: frame.counter_data.map(|data| Arc::as_ptr(data).addr()),
        };
        (self.0).draw(canvas, inputs, |canvas| fill(canvas, frame, shown, panel));
    }
}

fn place(frame: &PlayFrame, shown: Counters) -> Rect {
    let lines = [shown.pp, shown.unstable_rate, shown.gap_to_best].map(f32::from);
    let height =
        lines.iter().sum::<f32>() * LINE_HEIGHT + f32::from(shown.counts) * COUNTS_HEIGHT + PADDING;
    let keys = f32::from(frame.options.key_counters) * KEY_COUNTERS_HEIGHT;
    let under_drum = LANE_TOP + LANE_HEIGHT + frame.lane_shift() + keys + MARGIN;
    let has_room = under_drum + height <= frame.screen.y;
    let top = if has_room { under_drum } else { TOP_ABOVE_LANE };
    Rect::new(MARGIN, top, DRUM_WIDTH - 2.0 * MARGIN, height)
}

fn fill(canvas: &mut Canvas, frame: &PlayFrame, shown: Counters, panel: Rect) {
    let ground = canvas.space().snap(panel);
    canvas.rect(ground, GROUND);
    let mut room = panel.inset(PADDING).moved(vec2(0.0, -PADDING / 2.0));
    let mut line = |label: &str, figure: fmt::Arguments, color: Color| {
        let middle = room.min.y + LINE_HEIGHT / 2.0;
        canvas.text(label, vec2(room.min.x, middle), LABEL.origin(origin::LEFT));
        canvas.counter(figure, vec2(room.max.x, middle), FIGURE.color(color));
        room.min.y += LINE_HEIGHT;
    };
    let (play, data) = (frame.play, frame.counter_data);
    if shown.pp {
        match data.and_then(|data| data.pp.as_ref()) {
            Some(pp) => line("pp", format_args!("{:.0}", pp.at(play)), GOLD),
            None => line("pp", format_args!("-"), LABEL.color),
        }
    }
    if shown.unstable_rate {
        let rate = (frame.prepared).unstable_rate(play.tally().error_deviation_ms());
        line("UR", format_args!("{rate:.1}"), Color::WHITE);
    }
    if shown.gap_to_best {
        match data.and_then(|data| Some(data.best.as_ref()?.gap(play))) {
            Some(Gap::Points(gap)) => line("Best", format_args!("{gap:+}"), gap_color(gap as f64)),
            Some(Gap::Accuracy(gap)) => {
                line("Best", format_args!("{:+.2}%", 100.0 * gap), gap_color(gap));
            }
            None => line("Best", format_args!("-"), LABEL.color),
        }
    }
    if shown.counts {
        draw_counts(canvas, play.tally(), room);
    }
}

fn gap_color(gap: f64) -> Color {
    match gap {
        ..0.0 => BEHIND_COLOR,
        0.0 => Color::WHITE,
        _ => AHEAD_COLOR,
    }
}

fn draw_counts(canvas: &mut Canvas, tally: &Tally, room: Rect) {
    let counts = [
        ("Great", tally.great, Judgement::Great, origin::TOP_LEFT),
        ("Ok", tally.ok, Judgement::Ok, origin::TOP),
        ("Miss", tally.miss, Judgement::Miss, origin::TOP_RIGHT),
    ];
    for (name, count, judgement, place) in counts {
        let (top, color) = (room.point(place), judgement_color(judgement));
        let label = TextStyle::new(13.0).color(color.mix(Color::WHITE, 0.25));
        canvas.text(name, top, label.origin(place));
        let figure = TextStyle::new(17.0).bold().origin(place);
        canvas.counter(format_args!("{count}"), top + vec2(0.0, 15.0), figure);
    }
}
