//! The balls on a board.

use glam::{DVec2, Vec2, Vec3};

use super::ball_art::BallArt;
use super::painter::Painter;
use super::shaders::Part;
use crate::engine::sprite::{Color, Image, Sprite};
use crate::maze::level::Disc;
use crate::maze::physics::{Ball, DROP_TICKS, Fate, Phase, SINK_TICKS};

/// Ticks that a ball takes to drop onto the board, and ball radii from which it drops.
const ARRIVAL_TICKS: f64 = 48.0;
const ARRIVAL_HEIGHT: f32 = 7.0;
/// Ball radii that a ball dips while it is over a hole, and falls after that.
const DIP: f32 = 0.55;
const FALL: f32 = 5.0;
const GHOST: Color = Color::hex(0x9f_e8_ff).alpha(0.45);
/// Up to this many balls reflect the walls beside them, which takes a draw call each.
const MOST_MIRRORS: usize = 4;
/// Ball radii to a wall that is too far to make out in a ball.
const FAR: f32 = 9.0;

/// How a ball looks at one instant.
struct Pose {
    middle: Vec3,
    size: f32,
    light: f32,
    alpha: f32,
    /// What it is seen through, once it is below the floor.
    hole: Option<Disc>,
}

impl Painter<'_> {
    pub(super) fn ball_shadows(&mut self) {
        let (view, seen) = (self.view, self.seen);
        for ball in view.balls().filter(|ball| seen.has(ball.position)) {
            if ball.phase == Phase::Rolling {
                let Pose { middle, alpha, .. } = self.pose(&ball);
                let strength = 0.75 * alpha * middle.z.min(1.0);
                // It is darkest where the ball touches the floor.
                self.round_shadow(ball.position, middle.z - 0.4, 1.0, strength);
            }
        }
    }

    pub(super) fn balls(&mut self) {
        let (view, pieces) = (self.view, self.pieces);
        let is_skinned = [pieces.ball, pieces.ball_mark, pieces.ball_shine]
            .into_iter()
            .any(|element| self.replaced(element).is_some());
        let art = is_skinned.then(|| BallArt::new(self.skin, pieces));
        let ghost = (view.ghost).map(|[before, after]| (view.between(&before, &after), GHOST));
        let balls = view.balls().map(|ball| (ball, view.tint));
        for (ball, tint) in ghost.into_iter().chain(balls) {
            if !self.seen.has(ball.position) {
                continue;
            }
            let pose = self.pose(&ball);
            let tint = tint.alpha(pose.alpha);
            match &art {
                Some(art) => {
                    let (at, scale) = self.camera.place_and_scale(pose.middle);
                    let (radius, rolled) = (scale * pose.size, pose.middle.truncate());
                    art.draw(self.list, at, radius, rolled, tint, pose.light);
                }
                None => self.steel(&pose, tint),
            }
        }
    }

    fn steel(&mut self, pose: &Pose, tint: Color) {
        let at = pose.middle.truncate();
        let is_mirror = self.view.current.balls.len() <= MOST_MIRRORS && self.is_detailed();
        let [left, top, right, bottom] = match is_mirror {
            true => self.walls_around(at),
            false => [FAR; 4],
        };
        let hole = pose.hole.unwrap_or(Disc::new(DVec2::ZERO, 1e5));
        let [x, y] = hole.centre.as_vec2().to_array();
        let (height, radius) = (pose.middle.z, hole.radius as f32);
        let own = [height, pose.light, x, y, left, top, right, bottom, radius];
        let sprite = Sprite::new(Image::WHITE, at).scale(2.0 * pose.size);
        self.shade(Part::Ball, &own, [sprite.tint(tint)]);
    }

    /// How far the nearest walls are to the left, top, right and bottom of `at`.
    fn walls_around(&self, at: Vec2) -> [f32; 4] {
        let mut nearest = [FAR; 4];
        for edge in &self.view.scenery.edges {
            let distance = edge.facing.dot(at - edge.from);
            if (0.0..FAR).contains(&distance) {
                // A wall recedes from the reflection as the ball passes its end.
                let along = edge.facing.perp();
                let past = along.dot(edge.from - at).max(along.dot(at - edge.to));
                let axis = edge.facing.abs().max_position();
                let side = axis + 2 * usize::from(edge.facing[axis] < 0.0);
                nearest[side] = nearest[side].min(distance + 3.0 * past.max(0.0));
            }
        }
        nearest
    }

    #[inline]
    fn pose(&self, ball: &Ball) -> Pose {
        let age = (self.tick - ball.since as f64).max(0.0);
        let dip = (f32::from(ball.dip) / f32::from(DROP_TICKS)).powi(2);
        let rolling = Pose {
            middle: ball.position.as_vec2().extend(1.0 - DIP * dip),
            size: 1.0,
            light: 1.0 - 0.2 * dip,
            alpha: 1.0,
            hole: None,
        };
        let Phase::Sinking { into, fate } = ball.phase else {
            let landed = match ball.since {
                0 => 1.0,
                _ => (age / ARRIVAL_TICKS).min(1.0) as f32,
            };
            return Pose {
                middle: rolling.middle + Vec3::Z * ARRIVAL_HEIGHT * (1.0 - landed * landed),
                alpha: (2.0 * landed).min(1.0),
                ..rolling
            };
        };
        let sunk = (age / f64::from(SINK_TICKS)).min(1.0) as f32;
        let left = 1.0 - sunk;
        let place = into.lerp(rolling.middle.truncate(), left.powi(6));
        let fading = Pose {
            middle: place.extend(rolling.middle.z * left),
            size: 1.0 - 0.6 * sunk,
            alpha: (3.0 * left).min(1.0),
            ..rolling
        };
        if fate != Fate::Hole {
            return fading;
        }
        let height = rolling.middle.z - FALL * sunk * (0.4 + 0.6 * sunk);
        let is_it = |hole: &&Disc| hole.contains(into.as_dvec2());
        let radius = self
            .level
            .holes
            .iter()
            .find(is_it)
            .map_or(1.0, |it| it.radius);
        // The rim closes over it while its middle passes the floor.
        let open = radius + 2.0 * f64::from(height + 0.3).max(0.0);
        Pose {
            middle: place.extend(height),
            size: 1.0 - 0.45 * sunk,
            light: rolling.light * left,
            hole: Some(Disc::new(into.as_dvec2(), open)),
            ..fading
        }
    }
}
