//! What is set into the floor: goals, checkpoints, switches, portals, magnets and fans.

use std::f64::consts::{PI, TAU};

use glam::DVec2;

use super::colours;
use super::painter::Painter;
use crate::engine::sprite::Color;
use crate::maze::level::{Action, Fan, Magnet, Switch};

/// Radians a second.
const GOAL_TURN: f64 = 0.7;
const PORTAL_TURN: f64 = 2.2;
const ROTOR_TURN: f64 = 14.0;
/// The lamps round a timed switch, which go out one by one.
const TIMER_LAMPS: u32 = 12;
/// Ball radii.
const MAGNET_RADIUS: f64 = 1.5;
const ROTOR_RADIUS: f64 = 1.25;
const ARROW_RADIUS: f64 = 0.78;
const ARROW_SPACING: f64 = 3.2;
/// The most arrows along and across one stream of air.
const MOST_ARROWS: f64 = 24.0;

impl Painter<'_> {
    pub(super) fn fittings(&mut self) {
        let level = self.level;
        (level.magnets.iter()).for_each(|magnet| self.magnet(magnet));
        level.fans.iter().for_each(|fan| self.fan(fan));
        (level.switches.iter()).for_each(|switch| self.switch(switch));
        self.portals();
        self.checkpoints();
        self.goals();
    }

    fn turned(&self, radians_a_second: f64) -> f32 {
        (self.idle_seconds() * radians_a_second % TAU) as f32
    }

    fn checkpoints(&mut self) {
        for (index, disc) in self.level.checkpoints.iter().enumerate() {
            let image = self.skin.image(match self.view.current.checkpoint {
                Some(last) if last == index => self.pieces.checkpoint_on,
                _ => self.pieces.checkpoint,
            });
            if self.seen.has(disc.centre) {
                (self.list).push(self.lying(image, disc.centre, 0.0, 0.85 * disc.radius));
            }
        }
    }

    fn goals(&mut self) {
        let state = self.view.current;
        let (element, turn) = match state.keys.len() == self.level.keys.len() && state.unlocked() {
            true => (self.pieces.goal, self.turned(GOAL_TURN)),
            false => (self.pieces.goal_locked, 0.0),
        };
        let (image, seen) = (self.skin.image(element), self.seen);
        for goal in self.level.goals.iter().filter(|goal| seen.has(goal.centre)) {
            let sprite = self.facing(image, goal.centre, 0.0, 1.1 * goal.radius);
            self.list.push(sprite.rotation(turn));
        }
    }

    fn switch(&mut self, switch: &Switch) {
        let (at, radius, state) = (switch.disc.centre, switch.disc.radius, self.view.current);
        if !self.seen.has(at) {
            return;
        }
        let is_down = state.is_on(switch.colour) != (switch.action == Action::Off);
        let (color, height) = (colours::of(switch.colour), if is_down { 0.0 } else { 0.35 });
        let [plate, button] =
            [self.pieces.switch, self.pieces.switch_button].map(|it| self.skin.image(it));
        self.list.push(self.lying(plate, at, 0.0, 1.1 * radius));
        let side = self.lying(button, at, 0.0, 0.76 * radius);
        self.list.push(side.tint(color.mix(Color::BLACK, 0.6)));
        // A switch that turns its colour off is dark, with only its sign in that colour.
        let (face, sign) = match switch.action {
            Action::Off => (Color::grey(0.22), color),
            _ => (color, Color::WHITE),
        };
        let face = face.mix(Color::BLACK, if is_down { 0.3 } else { 0.0 });
        (self.list).push(self.lying(button, at, height, 0.76 * radius).tint(face));
        let mark = (self.skin).frame(self.pieces.colour_mark, switch.colour as usize);
        (self.list).push(self.lying(mark, at, height, 0.5 * radius).tint(sign));
        if let Action::For(seconds) = switch.action {
            let left = state.seconds_left(switch.colour).unwrap_or(0.0) / seconds;
            for lamp in 0..TIMER_LAMPS {
                let share = f64::from(lamp) / f64::from(TIMER_LAMPS);
                let place = at - DVec2::from_angle(share * TAU).perp() * 1.28 * radius;
                let tint = if share < left {
                    color
                } else {
                    Color::grey(0.12)
                };
                let size = 0.14 * radius as f32 * self.camera.radius;
                self.list.disc(self.camera.project(place), size, tint);
            }
        }
    }

    fn portals(&mut self) {
        let [rim, swirl] =
            [self.pieces.portal, self.pieces.portal_swirl].map(|it| self.skin.image(it));
        let seen = self.seen;
        for (portal, &color) in (self.level.portals.iter()).zip(colours::PORTALS.iter().cycle()) {
            for end in portal.ends.iter().filter(|end| seen.has(end.centre)) {
                let rim = self.lying(rim, end.centre, 0.0, 1.55 * end.radius);
                self.list.push(rim.tint(color));
                let swirl = self.facing(swirl, end.centre, 0.0, end.radius).tint(color);
                self.list.push(swirl.rotation(self.turned(PORTAL_TURN)));
            }
        }
    }

    /// One of the arrows that show a force on the floor.
    fn arrow(&mut self, at: DVec2, direction: DVec2, tint: Color) {
        let is_on_floor = at.clamp(DVec2::ONE, self.level.size - 1.0) == at;
        if is_on_floor && self.seen.has(at) {
            let arrow = self.facing(self.skin.image(self.pieces.arrow), at, 0.0, ARROW_RADIUS);
            (self.list).push(arrow.rotation(direction.to_angle() as f32).tint(tint));
        }
    }

    fn magnet(&mut self, magnet: &Magnet) {
        const SPOKES: u32 = 12;
        const RINGS: u32 = 3;
        let (at, sense) = (magnet.disc.centre, -magnet.strength.signum());
        let color = if sense < 0.0 {
            colours::PULL
        } else {
            colours::PUSH
        };
        for ring in 0..RINGS {
            let moved =
                (f64::from(ring) + 0.5) / f64::from(RINGS) + 0.3 * sense * self.idle_seconds();
            let out = moved.rem_euclid(1.0);
            let distance = MAGNET_RADIUS + out * (magnet.disc.radius - MAGNET_RADIUS);
            for spoke in 0..SPOKES {
                let turns = (f64::from(spoke) + f64::from(ring) / 2.0) / f64::from(SPOKES);
                let way = DVec2::from_angle(turns * TAU);
                let tint = color.alpha(0.85 * (out * PI).sin() as f32);
                self.arrow(at + way * distance, way * sense, tint);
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
        let blows = fan.blows(self.seconds());
        let place = |share: DVec2| area.centre + area.axis.rotate((2.0 * share - 1.0) * area.half);
        let counts = (2.0 * area.half / ARROW_SPACING).round();
        let counts = counts.clamp(DVec2::ONE, DVec2::splat(MOST_ARROWS));
        let blown = 12.0 * fan.strength * self.idle_seconds() / (2.0 * area.half.x);
        let (blown, strength) = if blows { (blown, 0.85) } else { (0.0, 0.22) };
        let [housing, rotor] =
            [self.pieces.fan, self.pieces.fan_rotor].map(|it| self.skin.image(it));
        let radius = ROTOR_RADIUS.min(area.half.min_element());
        for lane in 0..counts.y as u32 {
            let across = (f64::from(lane) + 0.5) / counts.y;
            for step in 0..counts.x as u32 {
                let stagger = 0.25 + 0.5 * f64::from(lane % 2);
                let along = ((f64::from(step) + stagger) / counts.x + blown).rem_euclid(1.0);
                let fade = (along.min(1.0 - along) * area.half.x).min(1.0) as f32;
                let tint = Color::WHITE.alpha(strength * fade);
                self.arrow(place(DVec2::new(along, across)), area.axis, tint);
            }
            let at = place(DVec2::new(0.0, across)) + area.axis * (radius + 0.4);
            let turn = if blows { self.turned(ROTOR_TURN) } else { 0.0 };
            self.list.push(self.lying(housing, at, 0.0, radius));
            (self.list).push(self.facing(rotor, at, 0.0, 0.78 * radius).rotation(turn));
        }
    }
}
