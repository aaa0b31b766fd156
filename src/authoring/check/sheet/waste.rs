//! Room on a page that shows nothing.

use super::finding::{Finding, FindingKind, Found};
use crate::engine::skin::load::sheets::SheetPage;
use crate::engine::sprite::{Rect, Vec2};

/// Margins are how authors move an image, so only this share of its area or more is waste.
const WASTEFUL_SHARE: f64 = 0.75;
/// Fewer wasted pixels than this cost nothing that matters.
const WASTEFUL_PIXELS: f64 = 60_000.0;

/// The percentage that is wasted of `whole` pixels of which `used` show, if that matters.
pub fn wasted_percent(used: f64, whole: f64) -> Option<u32> {
    let share = 1.0 - used / whole;
    (share >= WASTEFUL_SHARE && whole - used >= WASTEFUL_PIXELS)
        .then_some((share * 20.0) as u32 * 5)
}

/// `indices` are the frames with a place of their own. It marks what lies right of and below them.
pub fn empty_page(page: &SheetPage, indices: &[usize]) -> Option<Finding> {
    let areas = || {
        indices
            .iter()
            .map(|&index| page.layout.frames[index].area())
    };
    let count = |size: Vec2| size.as_dvec2().element_product();
    let size = page.image.size.as_vec2();
    let percent = wasted_percent(areas().map(|area| count(area.size())).sum(), count(size))?;
    let end = areas().map(|area| area.max).reduce(Vec2::max)?;
    let right = Rect::new(end.x, 0.0, size.x - end.x, size.y);
    let below = Rect::new(0.0, end.y, end.x, size.y - end.y);
    let mut found = Found::default();
    match count(end) * 2.0 < count(size) {
        true => (([right, below].into_iter()).filter(|part| !part.is_empty()))
            .for_each(|part| found.add(&[], part)),
        false => found.add(&[], Rect::at(Vec2::ZERO, size)),
    }
    found.finding(FindingKind::Empty(percent), page)
}
