//! Fans and magnets, and the marks on the floor that show where and which way they push.

use std::f64::consts::TAU;

use glam::DVec2;

use super::colours;
use super::painter::{Painter, shape_sprite};
use super::shaders::Part;
use crate::engine::sprite::{Color, Image};
use crate::maze::level::{Fan, Magnet, Wall};

/// Radians a second.
const ROTOR_TURN: f64 = 14.0;
/// Ball radii.
const MAGNET_RADIUS: f64 = 1.5;
const FAN_RADIUS: f64 = 1.0;
const ARROW_RADIUS: f64 = 0.9;
const ROW_SPACING: f64 = 2.2;
const LANE_SPACING: f64 = 3.2;
/// The most arrows along and across one stream of air.
const MOST_ARROWS: f64 = 24.0;
/// The most rings of arrows round a magnet, and the arrows in each.
const MOST_RINGS: f64 = 6.0;
const SPOKES: u32 = 8;

impl Painter<'_> {
    pub(super) fn forces(&mut self) {
        let (level, seconds, seen) = (self.level, self.seconds(), self.seen);
        let streams = (level.fans.iter()).map(|fan| (fan.area, colours::of_fan(fan, seconds)));
        let reaches =
            (level.magnets.iter()).map(|it| (Wall::post(it.disc), colours::of_magnet(it)));
        let shown = streams.chain(reaches).filter(|(area, _)| seen.shows(area));
        let sprites = shown.map(|(area, color)| shape_sprite(&area, Image::WHITE, color));
        self.shade(Part::Field, &level.size.as_vec2().to_array(), sprites);
        (level.magnets.iter()).for_each(|magnet| self.magnet(magnet));
        level.fans.iter().for_each(|fan| self.fan(fan));
    }

    fn arrow(&mut self, at: DVec2, direction: DVec2, radius: f64, tint: Color) {
        let is_on_floor = at.clamp(DVec2::ONE, self.level.size - 1.0) == at;
        if is_on_floor && self.seen.has(at) {
            let arrow = self.facing(self.skin.image(self.pieces.arrow), at, 0.0, radius);
            (self.list).push(arrow.rotation(direction.to_angle() as f32).tint(tint));
        }
    }

    fn magnet(&mut self, magnet: &Magnet) {
        let (at, sense) = (magnet.disc.centre, -magnet.strength.signum());
        let color = colours::of_magnet(magnet);
        let span = magnet.disc.radius - MAGNET_RADIUS;
        let rings = (span / LANE_SPACING).round().min(MOST_RINGS);
        for ring in 0..rings as u32 {
            let drift = sense * 2.0 * self.idle_seconds() / span;
            let out = ((f64::from(ring) + 0.5) / rings + drift).rem_euclid(1.0);
            let distance = MAGNET_RADIUS + out * span;
            let tint = color.mix(Color::WHITE, 0.35).alpha(fade(out, span));
            for spoke in 0..SPOKES {
                let way = DVec2::from_angle(f64::from(spoke) / f64::from(SPOKES) * TAU);
                // They shrink where the spokes close up.
                let radius = ARROW_RADIUS.min(0.2 * distance);
                self.arrow(at + way * distance, way * sense, radius, tint);
            }
        }
        if self.seen.has(at) {
            let image = self.skin.image(self.pieces.magnet);
            (self.list).push(self.lying(image, at, 0.0, MAGNET_RADIUS).tint(color));
        }
    }

    fn fan(&mut self, fan: &Fan) {
        let area = fan.area;
        if !self.seen.shows(&area) {
            return;
        }
        let (blows, color) = (
            fan.blows(self.seconds()),
            colours::of_fan(fan, self.seconds()),
        );
        let radius = FAN_RADIUS.min(area.half.min_element());
        // The arrows run from the fans to the stream's end.
        let (first, length) = (2.0 * radius, 2.0 * (area.half.x - radius));
        let count = |room: f64| room.round().clamp(1.0, MOST_ARROWS);
        let (rows, lanes) = (
            count(length / ROW_SPACING),
            count(2.0 * area.half.y / LANE_SPACING),
        );
        let (blown, turn) = match blows {
            true => (
                8.0 * fan.strength * self.idle_seconds(),
                self.turned(ROTOR_TURN),
            ),
            false => (0.0, 0.0),
        };
        let [housing, rotor] =
            [self.pieces.fan, self.pieces.fan_rotor].map(|it| self.skin.image(it));
        for lane in 0..lanes as u32 {
            let across = 2.0 * area.half.y * (f64::from(lane) + 0.5) / lanes;
            let place =
                |along| area.centre + area.axis.rotate(DVec2::new(along, across) - area.half);
            for row in 0..rows as u32 {
                let share =
                    ((f64::from(row) + 0.5) / rows + blown / length.max(1.0)).rem_euclid(1.0);
                let tint = color.alpha(fade(share, length));
                self.arrow(place(first + share * length), area.axis, ARROW_RADIUS, tint);
            }
            let at = place(radius + 0.15);
            self.list.push(self.lying(housing, at, 0.0, radius));
            (self.list).push(self.facing(rotor, at, 0.0, 0.78 * radius).rotation(turn));
        }
    }
}

/// The alpha of an arrow that has gone `share` of its way, which is `length` ball radii.
fn fade(share: f64, length: f64) -> f32 {
    (share.min(1.0 - share) * length).min(1.0) as f32
}
