//! A ball made of a skin's images.

use std::f32::consts::{FRAC_PI_2, PI};

use glam::{Vec2, vec2};

use super::elements::Pieces;
use crate::engine::skin::Skin;
use crate::engine::sprite::{Color, DrawList, Image, Sprite};

/// A mark's width, in ball radii.
const MARK_SIZE: f32 = 0.62;
/// Pixels in a ball's radius, below which its marks cannot be seen.
const MARK_PIXELS: f32 = 4.0;

/// Draws a ball of `radius` units on its own, turned as if it had rolled `rolled` radii.
pub fn draw_ball(
    list: &mut DrawList,
    skin: &Skin,
    centre: Vec2,
    radius: f32,
    rolled: Vec2,
    tint: Color,
) {
    BallArt::new(skin, Pieces::for_radius(radius)).draw(list, centre, radius, rolled, tint, 1.0);
}

pub(super) struct BallArt {
    body: Image,
    mark: Image,
    shine: Image,
}

impl BallArt {
    pub fn new(skin: &Skin, pieces: &Pieces) -> Self {
        let [body, mark, shine] =
            [pieces.ball, pieces.ball_mark, pieces.ball_shine].map(|element| skin.image(element));
        Self { body, mark, shine }
    }

    /// `light` runs from 0, in the dark of a hole, to 1.
    #[inline]
    pub fn draw(
        &self,
        list: &mut DrawList,
        centre: Vec2,
        radius: f32,
        rolled: Vec2,
        tint: Color,
        light: f32,
    ) {
        let alpha = f32::from(tint.0[3]) / 255.0;
        let whole = |image| Sprite::new(image, centre).size(Vec2::splat(2.0 * radius));
        list.push(whole(self.body).tint(Color::BLACK.alpha(alpha).mix(tint, light)));
        // The marks are a pattern that repeats every half turn, wrapped over the visible half. It
        // moves with the ball's place, so it needs no memory and turns at the true rate.
        for offset in [Vec2::ZERO, Vec2::splat(FRAC_PI_2)] {
            let arc = (rolled + offset + vec2(0.5, 0.2)).rem_euclid(Vec2::splat(PI)) - FRAC_PI_2;
            let angle = arc.length();
            if angle < FRAC_PI_2 && radius * list.space().scale >= MARK_PIXELS {
                let (sine, cosine) = angle.sin_cos();
                let at = centre + arc.normalize_or_zero() * sine * radius * 0.93;
                let mark = Sprite::new(self.mark, at).size(vec2(cosine, 1.0) * MARK_SIZE * radius);
                list.push(
                    mark.rotation(arc.to_angle())
                        .tint(Color::grey(light))
                        .alpha(alpha * (3.0 * cosine).min(1.0)),
                );
            }
        }
        list.push(whole(self.shine).alpha(alpha * light));
    }
}
