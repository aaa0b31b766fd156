//! Which of the skin's elements would replace what the shaders draw at a place.

use glam::{Vec2, Vec3Swizzles};

use super::board::BoardView;
use super::camera::{Camera, WALL_HEIGHT};
use super::elements::{self, Pieces};
use crate::engine::skin::Element;
use crate::engine::sprite::Rect;

/// The heights at which the line of sight is tried against the walls' sides.
const SIDE_SAMPLES: u8 = 8;

impl BoardView<'_> {
    /// The element for the ball, wall, post, hole or floor that `camera` shows at `place`.
    pub fn material_at(&self, camera: &Camera, place: Vec2) -> Option<&'static Element> {
        let (scenery, pieces) = (self.scenery, Pieces::for_radius(camera.radius));
        let (floor, eye) = (camera.unproject(place), camera.eye());
        let sight = |height: f32| floor.lerp(eye.xy().as_dvec2(), f64::from(height / eye.z));
        let is_wall = |point| scenery.walls.iter().any(|wall| wall.covers(point));
        let mut down = (0..SIDE_SAMPLES)
            .map(|step| sight(WALL_HEIGHT * f32::from(step) / f32::from(SIDE_SAMPLES)));
        let board = Rect::at(Vec2::ZERO, scenery.level().size.as_vec2());
        let top = sight(WALL_HEIGHT);
        if is_wall(top) {
            Some(elements::WALL_TOP)
        } else if scenery.posts.iter().any(|post| post.covers(top)) {
            Some(pieces.post)
        } else if (self.balls()).any(|ball| ball.position.distance(sight(1.0)) < 1.0) {
            Some(pieces.ball)
        } else if down.any(is_wall) {
            Some(elements::WALL_SIDE)
        } else if scenery.pits.iter().any(|(pit, _)| pit.covers(floor)) {
            Some(pieces.hole)
        } else {
            board.contains(floor.as_vec2()).then_some(elements::FLOOR)
        }
    }
}
