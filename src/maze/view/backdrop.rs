//! The picture behind a board.

use super::elements::{BACKDROP, FOUNDRY_BACKDROP, GLACIER_BACKDROP, TEMPLE_BACKDROP};
use crate::engine::skin::Skin;
use crate::engine::sprite::{DrawList, Image, Rect, Sprite};
use crate::maze::level::World;

/// The picture of `world`.
pub fn backdrop(skin: &Skin, world: World) -> Image {
    skin.image(match world {
        World::Workshop => BACKDROP,
        World::Temple => TEMPLE_BACKDROP,
        World::Glacier => GLACIER_BACKDROP,
        World::Foundry => FOUNDRY_BACKDROP,
    })
}

/// Covers `screen` with the picture of `world`, but for what a board [hides](super::Camera::hidden).
pub fn draw_backdrop(list: &mut DrawList, skin: &Skin, world: World, screen: Rect, hidden: Rect) {
    let (picture, space) = (backdrop(skin, world), list.space());
    let sprite = Sprite::fill(picture, screen.cover(picture.size));
    if hidden.is_empty() {
        return list.backdrop(sprite);
    }
    let hidden = space.snap(hidden);
    let (above, rest) = screen.split_top(hidden.min.y - screen.min.y);
    let (beside, below) = rest.split_top(hidden.height());
    let left = beside.split_left(hidden.min.x - screen.min.x).0;
    let right = beside.split_left(hidden.max.x - screen.min.x).1;
    for strip in [above, left, right, below] {
        list.clip(strip);
        list.backdrop(sprite);
        list.set_space(space);
    }
}
