//! Numbers and paths as people read them.

use std::path::Path;

use crate::app::Context;
use crate::engine::sprite::{TextStyle, Vec2, origin};

/// `number` with commas between its thousands.
pub fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Draws `path` from `left` within `width`. It loses folders from its start, since its end says most.
pub fn path_text(cx: &mut Context, path: &Path, left: Vec2, style: TextStyle, width: f32) {
    let whole = path.display().to_string();
    let mut shown = whole.clone();
    for (at, _) in whole.match_indices(std::path::is_separator) {
        if cx.canvas.measure(&shown, style).x <= width {
            break;
        }
        shown = format!("…{}", &whole[at..]);
    }
    cx.canvas
        .text(&shown, left, style.origin(origin::LEFT).fit(width));
}
