//! The colours and figures that the lanes and their results share.

use std::fmt;

use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, origin};
use crate::taiko::rules::Prepared;
use crate::taiko::versus::{Criterion, MAX_LANES};

pub const GROUND: Color = Color::hex(0x14122b);
pub const INK: Color = Color::hex(0xfff4e0);
pub const FAINT: Color = Color::hex(0xaaa3d0);
pub const AHEAD: Color = Color::hex(0x8bd450);
pub const BEHIND: Color = Color::hex(0xff7a6b);
const COLORS: [u32; MAX_LANES] = [
    0xffb53c, 0x5cc8ff, 0xff7eb6, 0x7fe08a, 0xb79cff, 0xff8552, 0x4fe3d0, 0xe6e2c8,
];

/// The colour that stands for the player in the lane with this index.
pub fn lane_color(lane: usize) -> Color {
    Color::hex(COLORS[lane % MAX_LANES])
}

/// Fills `rect` with the colour of `lane`, and writes `number` on it.
pub fn draw_badge(canvas: &mut Canvas, rect: Rect, lane: usize, number: usize) {
    canvas.rounded_rect(rect, 7.0, lane_color(lane));
    let style = TextStyle::new(20.0).bold().color(GROUND);
    let figure = format_args!("{number}");
    canvas.counter(figure, rect.centre(), style.origin(origin::CENTRE));
}

/// The difficulty and the mods.
pub fn details(prepared: &Prepared) -> String {
    let acronyms = prepared.mods().iter().map(|one| one.acronym());
    let difficulty = prepared.chart().info.difficulty.clone();
    acronyms.fold(difficulty, |text, acronym| format!("{text}  {acronym}"))
}

/// `number` with commas between its thousands. Writing it allocates nothing.
pub fn grouped(number: u64) -> impl fmt::Display {
    fn write(f: &mut fmt::Formatter, number: u64) -> fmt::Result {
        if number < 1000 {
            return write!(f, "{number}");
        }
        write(f, number / 1000)?;
        write!(f, ",{:03}", number % 1000)
    }
    fmt::from_fn(move |f| write(f, number))
}

/// The size of a [gap](crate::taiko::versus::Standing::gap), without its sign.
pub fn margin(criterion: Criterion, gap: f64) -> impl fmt::Display {
    fmt::from_fn(move |f| match (criterion, gap.abs()) {
        (Criterion::Score, points) => write!(f, "{}", grouped(points as u64)),
        (Criterion::Accuracy, share) => write!(f, "{:.2}%", 100.0 * share),
        (Criterion::Misses, 1.0) => write!(f, "1 miss"),
        (Criterion::Misses, misses) => write!(f, "{misses} misses"),
    })
}
