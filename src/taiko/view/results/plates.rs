//! The figures that osu!'s results lack, on plain plates that suit any skin.

use super::card::Card;
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, Vec2, origin, vec2};
use crate::taiko::view::palette::GOLD;

pub(super) const PLATE_COLOR: Color = Color::hex(0x0b0a14).alpha(0.85);
const FIGURES_SIZE: Vec2 = vec2(236.0, 84.0);
const FIGURES_TOP: f32 = 610.0;
/// They stand right of the health graph on a screen this wide, and otherwise left of it.
const WIDE_SCREEN: f32 = 1220.0;
const RIGHT_OF_GRAPH: f32 = 576.0;
const LEFT_OF_GRAPH: f32 = 10.0;
const LABEL: TextStyle = TextStyle::new(16.0).color(Color::grey(0.75));
const FIGURE: TextStyle = TextStyle::new(19.0).bold().origin(origin::RIGHT);
/// On the lower edge of the score.
const RECORD_CENTRE: Vec2 = vec2(352.0, 198.0);

pub(super) fn draw_figures(canvas: &mut Canvas, card: &Card, screen: Vec2) {
    let is_wide = screen.x >= WIDE_SCREEN;
    let left = if is_wide {
        RIGHT_OF_GRAPH
    } else {
        LEFT_OF_GRAPH
    };
    let (plate, summary) = (
        Rect::at(vec2(left, FIGURES_TOP), FIGURES_SIZE),
        &card.summary,
    );
    canvas.rounded_rect(plate, 10.0, PLATE_COLOR);
    let has_hits = summary.great + summary.ok > 0;
    let figures = [
        match (card.level, card.stars) {
            (Some(level), Some(stars)) => {
                ("Level", Some(format!("{level}  ·  {stars:.2} stars")), GOLD)
            }
            (Some(level), None) => ("Level", Some(level.to_string()), GOLD),
            (None, stars) => ("Stars", stars.map(|stars| format!("{stars:.2}")), GOLD),
        },
        (
            "Unstable rate",
            has_hits.then(|| format!("{:.1}", summary.unstable_rate)),
            Color::WHITE,
        ),
        (
            "Mean error",
            has_hits.then(|| format!("{:+.1} ms", summary.mean_error_ms)),
            Color::WHITE,
        ),
    ];
    for (line, (label, figure, color)) in figures.into_iter().enumerate() {
        let y = plate.centre().y + 24.0 * (line as f32 - 1.0);
        canvas.text(
            label,
            vec2(plate.min.x + 14.0, y),
            LABEL.origin(origin::LEFT),
        );
        let figure = figure.as_deref().unwrap_or("–");
        canvas.text(figure, vec2(plate.max.x - 14.0, y), FIGURE.color(color));
    }
}

pub(super) fn draw_record(canvas: &mut Canvas, alpha: f32) {
    let plate = Rect::around(RECORD_CENTRE, vec2(184.0, 24.0));
    canvas.rounded_rect(plate, 12.0, GOLD.alpha(alpha));
    let style = TextStyle::new(16.0).bold().origin(origin::CENTRE);
    let ink = Color::hex(0x2a1c05).alpha(alpha);
    canvas.text("New personal best!", plate.centre(), style.color(ink));
}
