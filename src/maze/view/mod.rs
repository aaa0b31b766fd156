//! A board's state into sprites and sounds.

mod ball;
mod camera;
mod cue;
pub mod elements;
mod inspector;
mod pieces;
mod structure;

use glam::Vec2;

pub use ball::draw_ball;
pub use camera::Camera;
pub use cue::Cue;

use super::level::Level;
use super::physics::{Ball, BoardState, Phase, TICK_SECONDS};
use crate::engine::skin::Skin;
use crate::engine::sprite::{Color, DrawList, Image, Rect, Sprite};
use elements::Pieces;

/// A board at one instant, between two ticks.
#[derive(Clone, Copy)]
pub struct BoardView<'a> {
    /// The level.
    pub level: &'a Level,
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
    /// Draws the floor with [`DrawList::backdrop`], which spares the pixels behind it. Only for
    /// one board, with no pushed sprite behind it.
    pub as_backdrop: bool,
}

impl<'a> BoardView<'a> {
    /// With white balls and no ghost.
    pub fn new(
        level: &'a Level,
        previous: &'a BoardState,
        current: &'a BoardState,
        blend: f32,
    ) -> Self {
        Self {
            level,
            previous,
            current,
            blend,
            tint: Color::WHITE,
            ghost: None,
            as_backdrop: false,
        }
    }

    /// Draws the board as large as fits in `area`, and returns where its points went.
    pub fn draw(&self, list: &mut DrawList, skin: &Skin, area: Rect) -> Camera {
        let camera = Camera::new(
            self.level,
            area,
            self.previous.lean.lerp(self.current.lean, self.blend),
        );
        let tick = self.previous.tick as f64
            + (self.current.tick as f64 - self.previous.tick as f64) * f64::from(self.blend);
        let mut painter = Painter {
            list,
            skin,
            pieces: Pieces::for_radius(camera.radius),
            camera,
            view: self,
            tick,
        };
        painter.floor();
        painter.holes();
        painter.markings();
        painter.wall_shadows();
        painter.wall_sides();
        painter.balls();
        painter.wall_tops();
        painter.bumpers();
        painter.keys();
        painter.raptors();
        camera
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

    /// A ball that has just restarted does not slide there from where it was lost.
    fn between(&self, before: &Ball, after: &Ball) -> Ball {
        let mut ball = *after;
        if before.id == after.id && before.phase == Phase::Rolling {
            ball.position = before.position.lerp(after.position, self.blend.into());
        }
        ball
    }
}

/// What the parts of one board's drawing share.
struct Painter<'a> {
    list: &'a mut DrawList,
    skin: &'a Skin,
    pieces: &'static Pieces,
    camera: Camera,
    view: &'a BoardView<'a>,
    /// The instant, in ticks.
    tick: f64,
}

impl Painter<'_> {
    fn seconds(&self) -> f64 {
        self.tick * TICK_SECONDS
    }

    /// `image` over a circle of `radius` ball radii.
    fn round(&self, image: Image, at: Vec2, radius: f64) -> Sprite {
        Sprite::new(image, at).size(Vec2::splat(2.0 * radius as f32 * self.camera.radius))
    }

    /// The soft shadow of something round whose foot is `at`.
    fn round_shadow(&mut self, at: Vec2, radius: f64, alpha: f32) {
        let shadow = self.round(
            self.skin.image(elements::SHADOW),
            at + self.camera.shadow(),
            1.45 * radius,
        );
        self.list.push(shadow.alpha(alpha));
    }
}
