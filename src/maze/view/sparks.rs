//! The sparks that fly from what a ball takes or reaches.

use std::f32::consts::TAU;

use glam::Vec2;

use super::board::BoardView;
use super::camera::Camera;
use super::elements::Pieces;
use crate::engine::skin::Skin;
use crate::engine::sprite::{Color, DrawList, Sprite};
use crate::maze::physics::{Event, EventKind, Fate};

const TICKS: f64 = 150.0;
const SPARKS_IN_A_BURST: u8 = 14;

#[derive(Clone, Copy, Debug)]
struct Burst {
    at: Vec2,
    tick: u64,
    color: Color,
    /// Ball radii that its fastest spark flies.
    reach: f32,
}

/// The last few bursts of sparks.
#[derive(Clone, Debug, Default)]
pub struct Sparks([Option<Burst>; 6]);

impl Sparks {
    /// Starts a burst at `tick`, if `event` makes one.
    pub fn hear(&mut self, event: &Event, tick: u64) {
        let (color, reach) = match event.kind {
            EventKind::Sank(Fate::Goal) => (0xff_e0_80, 8.0),
            EventKind::Key(_) | EventKind::Checkpoint(_) => (0xff_c8_50, 4.5),
            EventKind::Gem(_) => (0xff_80_d8, 4.5),
            EventKind::Portal(_) => (0xc8_b0_ff, 3.5),
            EventKind::Sank(Fate::Crushed | Fate::Raptor) => (0xff_70_40, 4.0),
            _ => return,
        };
        self.0.rotate_right(1);
        self.0[0] = Some(Burst {
            at: event.at.as_vec2(),
            tick,
            color: Color::hex(color),
            reach,
        });
    }

    /// Draws them over `view`, unless that is calm.
    pub fn draw(&self, list: &mut DrawList, skin: &Skin, view: &BoardView, camera: &Camera) {
        let image = skin.image(Pieces::for_radius(camera.radius).spark);
        for burst in self.0.iter().flatten().filter(|_| !view.is_calm) {
            let age = ((view.tick() - burst.tick as f64) / TICKS).max(0.0) as f32;
            for spark in (0..SPARKS_IN_A_BURST).filter(|_| age < 1.0) {
                let way = Vec2::from_angle(TAU * f32::from(spark) / f32::from(SPARKS_IN_A_BURST));
                let speed = 0.5 + 0.5 * (f32::from(spark) * 0.618).fract();
                let flown = burst.reach * speed * (1.0 - (1.0 - age).powi(3));
                let height = 1.0 + 12.0 * speed * age * (1.0 - age);
                let (at, scale) = camera.place_and_scale((burst.at + way * flown).extend(height));
                let sprite = Sprite::new(image, at).size(Vec2::splat(2.0 * scale * (1.0 - age)));
                list.push(sprite.tint(burst.color).additive());
            }
        }
    }
}
