//! Everything that scrolls.

mod cover;
mod flight;
mod index;
mod notes;
mod optional;
mod rolls;
mod swells;
mod syllables;

pub use flight::draw_arriving;
pub use notes::note_color;
pub use syllables::{draw_band, shape_words};

use super::ease::fade;
use super::elements::BAR_LINE;
use super::layout::DRUM_WIDTH;
use super::play_frame::PlayFrame;
use crate::engine::sprite::{Canvas, DrawList, Space, Sprite, Vec2};
use crate::taiko::chart::{BarLine, Chart, Kind, Object};
use crate::taiko::rules::{Outcome, Prepared};
use index::{Extent, Index, Window};
use notes::Notes;
use syllables::Syllables;

/// The most objects that one frame draws, and the most bar lines and ticks. The earliest win.
const MAX_SHOWN: usize = 4096;
/// No object stays in the lane longer than this after its end.
const LINGER_MS: f64 = 500.0;
const BAR_LINE_FADE_MS: f32 = 150.0;

pub struct Lane {
    objects: Index,
    bar_lines: Index,
    syllables: Syllables,
    found: Vec<u32>,
}

/// An object that stands still before it moves can be in view from when it appears.
fn object_extent(chart: &Chart, object: &Object) -> Extent {
    let first_place = match (object.sudden.moves_ms, object.sudden.appears_ms) {
        (0, _) => object.place,
        (_, 0) => f64::NEG_INFINITY,
        (_, ms) => chart.place_at(object.time - f64::from(ms)),
    };
    Extent::new([first_place, object.end_place], object.end, object.speed)
}

fn is_shown(frame: &PlayFrame, object: &Object) -> bool {
    let appears_ms = object.sudden.appears_ms;
    frame.play.is_on_route(object.part)
        && (appears_ms == 0 || object.time - frame.now <= f64::from(appears_ms))
}

fn bar_line_extent(line: &BarLine) -> Extent {
    Extent::new([line.place; 2], line.time, line.speed)
}

impl Lane {
    pub fn new(prepared: &Prepared) -> Self {
        Self {
            objects: Index::new(prepared.objects(), |object| {
                object_extent(prepared.chart(), object)
            }),
            syllables: Syllables::new(prepared),
            bar_lines: Index::new(prepared.bar_lines(), bar_line_extent),
            found: Vec::with_capacity(MAX_SHOWN),
        }
    }

    /// Hit notes fly to the health bar's `tip`, or without one in an arc.
    pub fn draw(&mut self, list: &mut Canvas, frame: &PlayFrame, tip: Option<Vec2>) {
        let clips = Clips::new(list, frame);
        let window = Window {
            place: frame.place,
            reach: f64::from(frame.reach() / frame.scroll_factor),
            since: frame.now - LINGER_MS,
        };
        let notes = Notes::new(frame);
        self.draw_bar_lines(list, frame, &window, &clips);
        self.draw_objects(list, frame, &window, &clips, &notes);
        list.set_space(clips.lane);
        self.syllables.draw(list, frame, &notes, &self.found);
        list.set_space(clips.open);
        cover::draw(list, frame);
        flight::draw_leaving(list, frame, &notes, tip);
        optional::draw_burst(list, frame);
        swells::in_place(list, frame, |list| swells::draw_ended(list, frame));
        rolls::draw_count(list, frame);
        let mut objects = self.found.iter().map(|&index| index as usize);
        if let Some(running) = objects.find(|&index| swells::is_running(frame, index)) {
            swells::in_place(list, frame, |list| {
                swells::draw_running(list, frame, running)
            });
        }
    }

    fn draw_bar_lines(
        &mut self,
        list: &mut DrawList,
        frame: &PlayFrame,
        window: &Window,
        clips: &Clips,
    ) {
        let (lines, image) = (frame.prepared.bar_lines(), frame.skin.image(BAR_LINE));
        self.bar_lines
            .search(lines, bar_line_extent, window, &mut self.found);
        for line in self.found.iter().map(|&index| &lines[index as usize]) {
            if frame.play.is_on_route(line.part) {
                list.set_space(clips.for_speed(line.speed));
                let alpha = fade(frame.age(line.time), BAR_LINE_FADE_MS);
                list.push(Sprite::new(image, frame.position(line.place, line.speed)).alpha(alpha));
            }
        }
    }

    fn draw_objects(
        &mut self,
        list: &mut DrawList,
        frame: &PlayFrame,
        window: &Window,
        clips: &Clips,
        notes: &Notes,
    ) {
        let objects = frame.prepared.objects();
        self.objects.search(
            objects,
            |object| object_extent(frame.chart, object),
            window,
            &mut self.found,
        );
        self.found
            .retain(|&index| is_shown(frame, &objects[index as usize]));
        let ticks_each = MAX_SHOWN
            / self
                .found
                .iter()
                .filter(|&&index| objects[index as usize].kind == Kind::Roll)
                .count()
                .max(1);
        for index in self.found.iter().rev().map(|&index| index as usize) {
            let object = &objects[index];
            list.set_space(clips.for_speed(object.speed));
            match object.kind {
                Kind::Note(colour) => notes.draw_in_lane(list, index, colour),
                Kind::Roll => rolls::draw(list, frame, notes, index, ticks_each),
                Kind::Bomb if frame.play.outcome(index) == Outcome::Pending => {
                    optional::draw_bomb(list, frame, notes, object);
                }
                Kind::Bomb | Kind::AdLib => {}
                Kind::Swell | Kind::Balloon => swells::draw_approaching(list, frame, object),
            }
        }
    }
}

struct Clips {
    /// Between the drum panel and the lane's cover.
    lane: Space,
    open: Space,
}

impl Clips {
    fn new(list: &mut DrawList, frame: &PlayFrame) -> Self {
        let (open, mut lane) = (list.space(), list.visible());
        // A target that has been moved behind the drum takes its notes there.
        let left = DRUM_WIDTH + frame.target_shift().x.min(0.0);
        (lane.min.x, lane.max.x) = (left, frame.cover_left());
        list.clip(lane);
        Self {
            lane: list.space(),
            open,
        }
    }

    /// What flies in from above or below is not in the lane, so the lane's ends do not cut it.
    fn for_speed(&self, speed: Vec2) -> Space {
        if speed.y == 0.0 { self.lane } else { self.open }
    }
}
