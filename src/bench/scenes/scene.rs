//! A scene, frame by frame.

use std::time::{Duration, Instant};

use super::content::{Content, Material};
use super::kind::Kind;
use super::{maze, sprites, taiko, text};
use crate::engine::sprite::{Canvas, UVec2};
use crate::store::songs::SongError;

/// A scene, with a canvas of its own.
pub struct Scene {
    /// The latest frame.
    pub canvas: Canvas,
    kind: Kind,
    size: UVec2,
    content: Content,
    frame: u32,
    load_time: Duration,
}

impl Scene {
    /// Loads the scene for a target of `size` pixels.
    pub fn new(kind: Kind, size: UVec2, material: &Material) -> Result<Self, SongError> {
        let (start, mut canvas) = (Instant::now(), Canvas::default());
        let content = match kind {
            Kind::Sprites {
                count,
                mixed: false,
            } => sprites::plain(&mut canvas, count),
            Kind::Sprites { count, mixed: true } => sprites::mixed(&mut canvas, count),
            Kind::Taiko => taiko::new(&mut canvas, size, material)?,
            Kind::Storyboard => taiko::with_storyboard(&mut canvas, size, material)?,
            Kind::Maze => maze::new(&mut canvas, size, material),
            Kind::World(world) => maze::world(&mut canvas, size, material, world),
            Kind::LargeMaze => maze::large(&mut canvas, size, material),
            Kind::Text => text::new(),
        };
        Ok(Self {
            canvas,
            kind,
            size,
            content,
            frame: 0,
            load_time: start.elapsed(),
        })
    }

    /// What reports call it.
    pub fn name(&self) -> String {
        self.kind.to_string()
    }

    /// How long it took to read and decode its files.
    pub fn load_time(&self) -> Duration {
        self.load_time
    }

    /// The target's size.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Builds the next frame on [`Self::canvas`].
    pub fn advance(&mut self) {
        self.canvas.begin(self.size);
        (self.content)(&mut self.canvas, self.frame);
        self.frame = self.frame.wrapping_add(1);
    }
}
