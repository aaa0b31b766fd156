//! Where each of several lanes goes.

use crate::engine::sprite::{Rect, Space, Vec2, vec2};
use crate::taiko::view::layout::{LANE_HEIGHT, MIN_WIDTH};

/// The strip at the top that names the song.
pub const TITLE_HEIGHT: f32 = 36.0;
/// More lanes than this stand in two columns.
const MOST_ROWS: usize = 4;
const HEADER_HEIGHT: f32 = 42.0;
const LEAST_GAP: f32 = 6.0;
const WIDEST_GAP: f32 = 56.0;

/// The room of one player.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    /// For the name and the figures.
    pub header: Rect,
    /// For the drum and the notes, right under the header.
    pub lane: Rect,
}

/// The slot of lane `index` of `count`, on a screen of this size in units. All cover the same
/// number of whole pixels of `space`, and none is larger than the lane of a single play.
pub fn slot(space: Space, screen: Vec2, index: usize, count: usize) -> Slot {
    let columns = count.div_ceil(MOST_ROWS);
    let rows = count.div_ceil(columns);
    let width = (screen.x + LEAST_GAP) / columns as f32 - LEAST_GAP;
    let room = screen.y - TITLE_HEIGHT;
    let lane_height = (room / rows as f32 - HEADER_HEIGHT - LEAST_GAP)
        .min(LANE_HEIGHT * (width / MIN_WIDTH).min(1.0));
    let height = HEADER_HEIGHT + lane_height;
    let gap = (room / rows as f32 - height).min(WIDEST_GAP);
    let top = TITLE_HEIGHT + (room - rows as f32 * (height + gap) + gap) / 2.0;
    let corner = vec2(
        (index / rows) as f32 * (width + LEAST_GAP),
        top + (index % rows) as f32 * (height + gap),
    );
    let corner = space.to_units(space.to_pixels(corner).round());
    let [width, header_height, lane_height] = [width, HEADER_HEIGHT, lane_height]
        .map(|units| (units * space.scale).round() / space.scale);
    let whole = Rect::new(corner.x, corner.y, width, header_height + lane_height);
    let (header, lane) = whole.split_top(header_height);
    Slot { header, lane }
}
