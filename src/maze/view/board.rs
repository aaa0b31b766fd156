//! What there is to draw of one board.

use glam::Vec2;

use super::scenery::Scenery;
use crate::engine::sprite::Color;
use crate::maze::physics::{Ball, BoardState, Phase};

/// A board at one instant, between two ticks.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    /// What both states are of.
    pub scenery: &'a Scenery,
    /// The older state.
    pub previous: &'a BoardState,
    /// The newer state.
    pub current: &'a BoardState,
    /// How far from the older (0) to the newer (1).
    pub blend: f32,
    /// The balls' colour.
    pub tint: Color,
    /// A see-through ball, in the older and the newer state.
    pub ghost: Option<[Ball; 2]>,
    /// Reduced motion: the board does not lean, and nothing moves only to look alive.
    pub is_calm: bool,
}

impl<'a> BoardView<'a> {
    /// With white balls and no ghost.
    pub fn new(
        scenery: &'a Scenery,
        previous: &'a BoardState,
        current: &'a BoardState,
        blend: f32,
    ) -> Self {
        Self {
            scenery,
            previous,
            current,
            blend,
            tint: Color::WHITE,
            ghost: None,
            is_calm: false,
        }
    }

    /// The lean to give a camera at this instant.
    pub fn lean(&self) -> Vec2 {
        match self.is_calm {
            true => Vec2::ZERO,
            false => self.previous.lean.lerp(self.current.lean, self.blend),
        }
    }

    /// This instant, in ticks.
    pub(super) fn tick(&self) -> f64 {
        let [before, after] = [self.previous, self.current].map(|state| state.tick as f64);
        before + (after - before) * f64::from(self.blend)
    }

    /// How far the door with this index has sunk at this instant, from 0 to 1.
    pub(super) fn openness(&self, door: usize) -> f32 {
        let at_start = f32::from(self.scenery.level().doors[door].starts_open);
        let [before, after] =
            [self.previous, self.current].map(|state| match door < state.doors.len() {
                true => state.openness(door),
                false => at_start,
            });
        before + (after - before) * self.blend
    }

    /// Each ball on the board, moved to this instant.
    pub fn balls(&self) -> impl Iterator<Item = Ball> {
        let mut older = self.previous.balls.iter().peekable();
        let on_board = self
            .current
            .balls
            .iter()
            .filter(|ball| ball.phase != Phase::Waiting);
        on_board.map(move |ball| {
            while older.next_if(|before| before.id < ball.id).is_some() {}
            older
                .peek()
                .map_or(*ball, |before| self.between(before, ball))
        })
    }

    /// A ball that has just restarted or gone through a portal does not slide there.
    pub(super) fn between(&self, before: &Ball, after: &Ball) -> Ball {
        let mut ball = *after;
        let has_jumped = after.in_portal && !before.in_portal;
        if before.id == after.id && before.phase == Phase::Rolling && !has_jumped {
            ball.position = before.position.lerp(after.position, self.blend.into());
        }
        ball
    }
}
