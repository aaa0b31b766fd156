//! What is set into the floor: goals, checkpoints, switches and portals.

use std::f64::consts::TAU;

use glam::DVec2;

use super::colours;
use super::painter::Painter;
use crate::engine::sprite::Color;
use crate::maze::level::{Action, Switch};

/// Radians a second.
const GOAL_TURN: f64 = 0.7;
const PORTAL_TURN: f64 = 2.2;
/// The lamps round a timed switch, which go out one by one.
const TIMER_LAMPS: u32 = 12;

impl Painter<'_> {
    pub(super) fn fittings(&mut self) {
        let level = self.level;
        (level.switches.iter()).for_each(|switch| self.switch(switch));
        self.portals();
        self.checkpoints();
        self.goals();
    }

    pub(super) fn turned(&self, radians_a_second: f64) -> f32 {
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
}
