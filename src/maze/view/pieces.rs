//! What hovers or walks above the floor: keys, gems and raptors.

use super::camera::WALL_HEIGHT;
use super::painter::Painter;
use crate::engine::skin::Element;
use crate::engine::sprite::{Color, Sprite};
use crate::maze::level::{Disc, Raptor};

/// Ball radii above the floor.
const HOVER: f32 = 1.3;
/// Ball radii from nose to tail, and walked in one stride.
const RAPTOR_LENGTH: f32 = 6.4;
const RAPTOR_STRIDE: f64 = 3.0;
/// How long a raptor takes to face a new way.
const RAPTOR_TURN_SECONDS: f64 = 0.22;

impl Painter<'_> {
    pub(super) fn treasures(&mut self) {
        let (level, state) = (self.level, self.view.current);
        self.hovering(self.pieces.key, &level.keys, &state.keys);
        self.hovering(self.pieces.gem, &level.gems, &state.gems);
    }

    fn hovering(&mut self, element: &Element, discs: &[Disc], taken: &[bool]) {
        let image = self.skin.image(element);
        for (index, disc) in discs.iter().enumerate() {
            if taken.get(index) != Some(&true) && self.seen.has(disc.centre) {
                let sway = (3.0 * self.idle_seconds() + index as f64).sin() as f32;
                let height = HOVER + 0.35 * sway;
                self.round_shadow(disc.centre, height, 0.55 * disc.radius, 0.4);
                let sprite = self.facing(image, disc.centre, height, disc.radius);
                self.list.push(sprite.rotation(0.1 * sway));
            }
        }
    }

    pub(super) fn raptors(&mut self) {
        let frames = self.skin.frames(self.pieces.raptor).len() as f64;
        let seconds = self.seconds();
        for raptor in &self.level.raptors {
            let foot = raptor.pose(seconds).0;
            if !self.seen.has(foot) {
                continue;
            }
            let frame = (seconds * raptor.speed / RAPTOR_STRIDE * frames) as usize;
            let image = self.skin.frame(self.pieces.raptor, frame);
            let body = |point| {
                let (at, scale) = self.camera.place_and_scale(point);
                Sprite::new(image, at)
                    .scale(RAPTOR_LENGTH * scale / image.size.x.max(1.0))
                    .rotation(heading(raptor, seconds))
            };
            let shadow = body((foot + self.shadow_fall(WALL_HEIGHT)).as_vec2().extend(0.0));
            let upper = body(foot.as_vec2().extend(WALL_HEIGHT));
            self.list.push(shadow.tint(Color::BLACK.alpha(0.28)));
            self.list.push(upper);
        }
    }
}

/// The angle that a raptor faces, swinging round after each corner.
fn heading(raptor: &Raptor, seconds: f64) -> f32 {
    let facing = |ago: f64| {
        raptor
            .pose((seconds - ago * RAPTOR_TURN_SECONDS).max(0.0))
            .1
    };
    let (from, to) = (facing(1.0), facing(0.0));
    if from == to {
        return to.to_angle() as f32;
    }
    // Halving finds how long ago the corner was.
    let turned = (1..=6).fold(0.0, |ago, depth| {
        let further = ago + 0.5_f64.powi(depth);
        if facing(further) == to { further } else { ago }
    });
    (from.to_angle() + from.angle_to(to) * turned) as f32
}
