//! Scrolling a board that is too large to play whole.

use glam::{DVec2, Vec2};

use super::camera::{Camera, Framing};
use crate::engine::sprite::Rect;
use crate::maze::level::Level;

/// Units in a ball's radius. A board that would be smaller than the first scrolls at the second.
const SMALLEST_RADIUS: f32 = 9.5;
const CLOSE_RADIUS: f32 = 14.0;
/// Ball radii that show beyond the board's edge.
const MARGIN: f32 = 3.0;
/// How fast it closes on the ball, and zooms, in parts a second.
const FOLLOW_RATE: f32 = 6.0;
const ZOOM_RATE: f32 = 4.0;

/// Moves a camera with the ball. A board that fits is always shown whole.
#[derive(Clone, Copy, Debug, Default)]
pub struct Follower {
    focus: Option<Vec2>,
    /// From 0, showing the whole board, to 1.
    zoom: f32,
}

impl Follower {
    /// Goes on towards `ball` for `seconds`. With no ball, it stays where it is.
    pub fn follow(&mut self, ball: Option<DVec2>, seconds: f32) {
        if let Some(ball) = ball.map(|ball| ball.as_vec2()) {
            let focus = self.focus.get_or_insert(ball);
            *focus = ball.lerp(*focus, (-FOLLOW_RATE * seconds).exp());
        }
    }

    /// Zooms in from the whole board for `seconds`. Infinity cuts straight there.
    pub fn zoom_in(&mut self, seconds: f32) {
        self.zoom = 1.0 - (1.0 - self.zoom) * (-ZOOM_RATE * seconds).exp();
    }

    /// Whether `level` is too large to play whole in `area`.
    pub fn scrolls(level: &Level, area: Rect) -> bool {
        Framing::whole(level, area).radius < SMALLEST_RADIUS
    }

    /// The camera for `level` in `area`. What it draws may need clipping to `area`.
    pub fn camera(&self, level: &Level, area: Rect, lean: Vec2) -> Camera {
        let whole = Framing::whole(level, area);
        let Some(focus) = self.focus.filter(|_| whole.radius < SMALLEST_RADIUS) else {
            return Camera::leaning(whole, area, lean);
        };
        // Zooming by equal factors looks steady, and keeps the ball in the picture on the way.
        let radius = whole.radius * (CLOSE_RADIUS / whole.radius).powf(self.zoom);
        let close = Framing::around(focus, radius, area);
        let leeway = (whole.half + MARGIN - close.half).max(Vec2::ZERO) * self.zoom.sqrt();
        let framing = Framing {
            focus: focus.clamp(whole.focus - leeway, whole.focus + leeway),
            centre: whole.centre.lerp(close.centre, self.zoom),
            half: close.half.min(whole.half.lerp(close.half, self.zoom)),
            radius,
        };
        Camera::leaning(framing, area, lean)
    }
}
