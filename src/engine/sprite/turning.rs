//! Moving, stretching and turning a group of sprites after they have been pushed.

use std::f32::consts::TAU;

use glam::Vec2;

use super::draw_list::{DrawList, Mark};
use super::instance::{Instance, STEPS_PER_TURN};
use super::rect::Rect;
use super::space::Space;

/// Farther from the origin than any sprite of a group, in pixels.
const FAR: f32 = 1e6;

/// Sprites that are drawn first and placed afterwards, when their size is known.
///
/// Use it in a layer that does not cut out what is hidden.
#[must_use = "the sprites stay at the frame's corner until they are placed"]
pub struct Group {
    mark: Mark,
    outer: Space,
    scale: f32,
}

impl DrawList {
    /// Starts a group. Until it is [placed](Self::place_group), nothing is clipped, and a unit is
    /// as many of the present ones as the larger factor of `scale` says.
    pub fn start_group(&mut self, scale: Vec2) -> Group {
        let (outer, scale) = (self.space(), scale.abs().max_element().max(f32::EPSILON));
        self.set_space(Space {
            scale: outer.scale * scale,
            offset: Vec2::ZERO,
            clip: Rect::around(Vec2::ZERO, Vec2::splat(FAR)),
        });
        let mark = self.mark();
        Group { mark, outer, scale }
    }

    /// Ends `group` with its origin at `position`. It is scaled by `scale`, in which a negative
    /// factor mirrors, and then turned clockwise by `angle`.
    ///
    /// A turned sprite is not cropped: it is drawn whole if its centre is within the clip.
    pub fn place_group(&mut self, group: Group, position: Vec2, scale: Vec2, angle: f32) {
        self.set_space(group.outer);
        // Whole pixels keep text sharp.
        let (shift, clip) = (group.outer.to_pixels(position).round(), group.outer.clip);
        let (stretch, turn) = (scale / group.scale, Vec2::from_angle(angle));
        let steps = (angle / TAU * STEPS_PER_TURN).round() as i32 as u16;
        for sprite in self.since_mut(group.mark) {
            let centre = shift + turn.rotate(sprite.rect.centre() * stretch);
            sprite.rect = Rect::around(centre, sprite.rect.size() * stretch.abs());
            mirror(sprite, stretch);
            sprite.rotation = sprite.rotation.wrapping_add(steps);
            if !clip.encloses(sprite.bounds()) {
                let shown = match sprite.rotation {
                    0 => sprite.cropped(clip),
                    _ => clip.contains(centre).then_some(*sprite),
                };
                // With no area it draws nothing, and keeps its place in the order.
                let rect = Rect::at(clip.min, Vec2::ZERO);
                *sprite = shown.unwrap_or(Instance { rect, ..*sprite });
            }
        }
    }
}

fn mirror(sprite: &mut Instance, stretch: Vec2) {
    for axis in (0..2).filter(|&axis| stretch[axis] < 0.0) {
        sprite.uv.swap(axis, axis + 2);
        sprite.rotation = sprite.rotation.wrapping_neg();
    }
}
