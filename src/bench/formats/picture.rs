//! Plots on a canvas, for the results screen and for `--plot`.

use super::columns::BESIDE_PLOTS;
use super::plot::Plot;
use crate::bench::figures::SceneReport;
use crate::bench::report::Report;
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, UVec2, Vec2, origin, vec2};

const GROUND: Color = Color::hex(0x14122b);
const CARD: Color = Color::hex(0x221e45);
const MUTED: Color = Color::hex(0xaaa3d0);
/// The colour of a result's line, and that of the result that it is compared with.
pub const LINES: [Color; 2] = [Color::hex(0x43b8c8), Color::hex(0xffb53c)];
const TEXT: TextStyle = TextStyle::new(17.0).color(Color::hex(0xfff4e0));
const DETAIL: TextStyle = TextStyle::new(13.0).color(MUTED);

/// The room round a plot for its title and marks: left and above, then right and below.
const AXES: [Vec2; 2] = [vec2(40.0, 28.0), vec2(14.0, 36.0)];
const GAP: f32 = 10.0;
const MARGIN: f32 = 20.0;
const PADDING: f32 = 14.0;
const TEXT_LINE: f32 = 25.0;
const CARD_HEIGHT: f32 = 250.0;
const WIDTH_IN_PIXELS: u32 = 1600;
const PIXELS_A_UNIT: f32 = 1.25;
/// More would make a picture taller than some GPUs can draw.
pub const MAX_SCENES: usize = 24;

impl Plot {
    /// Draws it with its axes. Its first two lines are in the colours of [`LINES`].
    pub fn draw(&self, canvas: &mut Canvas, rect: Rect) {
        let area = Rect {
            min: rect.min + AXES[0],
            max: rect.max - AXES[1],
        };
        let at = |[x, y]: [f32; 2]| area.point(vec2(x, 1.0 - y));
        let rule = |share: f32| MUTED.alpha(if share == 0.0 { 0.7 } else { 0.18 });
        // A thinner line can fall between two rows of pixels.
        let pixel = 1.0 / canvas.space().scale;
        let width = (2.0 * pixel).max(1.5);
        canvas.text(self.title, rect.min, DETAIL.bold());
        canvas.rect(area, GROUND);
        for (share, text) in &self.y_marks {
            let left = at([0.0, *share]);
            canvas.rect(Rect::at(left, vec2(area.width(), pixel)), rule(*share));
            canvas.text(text, left - vec2(6.0, 0.0), DETAIL.origin(origin::RIGHT));
        }
        for (share, text) in &self.x_marks {
            let foot = at([*share, 0.0]);
            let upright = Rect::at(at([*share, 1.0]), vec2(pixel, area.height()));
            canvas.rect(upright, rule(*share));
            canvas.text(text, foot + vec2(0.0, 3.0), DETAIL.origin(origin::TOP));
        }
        let below = vec2(area.centre().x, rect.max.y);
        canvas.text(self.x_name, below, DETAIL.origin(origin::BOTTOM));
        for (line, color) in self.lines.iter().zip(LINES).rev() {
            for [from, to] in line.array_windows() {
                canvas.line(at(*from), at(*to), width, color);
            }
            if let [only] = line[..] {
                canvas.disc(at(only), 3.0, color);
            }
        }
    }
}

/// Begins a frame that is as tall as `report` needs, and draws it, over the lines of an `old` one.
pub fn draw(canvas: &mut Canvas, report: &Report, old: Option<&Report>) {
    let mut heading = vec![
        (report.heading(), TEXT.bold().color(LINES[0])),
        (report.computer(), TEXT),
    ];
    heading.extend(old.map(|old| {
        let text = format!("Compared with {}", old.heading());
        (text, TEXT.bold().color(LINES[1]))
    }));
    let sentences = report
        .score_sentence()
        .into_iter()
        .chain(report.conclusions());
    heading.extend(sentences.map(|sentence| (sentence, TEXT)));

    let cards_top = MARGIN + heading.len() as f32 * TEXT_LINE + GAP;
    let height = cards_top + report.scenes.len() as f32 * (CARD_HEIGHT + GAP) - GAP + MARGIN;
    canvas.begin(UVec2::new(WIDTH_IN_PIXELS, (height * PIXELS_A_UNIT) as u32));
    canvas.transform(Vec2::ZERO, PIXELS_A_UNIT);
    let whole = canvas.visible();
    canvas.rect(whole, GROUND);
    let width = whole.width() - 2.0 * MARGIN;
    for (index, (text, style)) in heading.iter().enumerate() {
        let top = MARGIN + index as f32 * TEXT_LINE;
        canvas.text(text, vec2(MARGIN, top), style.fit(width));
    }
    for (index, scene) in report.scenes.iter().enumerate() {
        let top = cards_top + index as f32 * (CARD_HEIGHT + GAP);
        let old = old.and_then(|old| old.scene(&scene.name));
        card(
            canvas,
            Rect::new(MARGIN, top, width, CARD_HEIGHT),
            scene,
            old,
        );
    }
}

fn card(canvas: &mut Canvas, rect: Rect, scene: &SceneReport, old: Option<&SceneReport>) {
    canvas.rounded_rect(rect, 12.0, CARD);
    let (figures, plots) = rect.inset(PADDING).split_left(190.0);
    canvas.text(&scene.name, figures.min, TEXT.bold());
    for (index, column) in BESIDE_PLOTS.iter().enumerate() {
        let left = figures.min + vec2(0.0, 34.0 + 23.0 * index as f32);
        let style = DETAIL.bold().color(TEXT.color).origin(origin::TOP_RIGHT);
        canvas.text(column.name, left, DETAIL);
        canvas.text(&column.of(scene), left + vec2(160.0, 0.0), style);
    }
    let (left, right) = plots.split_left(plots.width() * 0.62);
    for (plot, rect) in Plot::both(&[Some(scene), old]).iter().zip([left, right]) {
        plot.draw(canvas, rect);
    }
}
