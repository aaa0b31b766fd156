//! What taiko draws.
//!
//! A picture depends on a [`Play`]'s state and a time, and on nothing that earlier frames left
//! behind. So a seek, an exported frame and a live play all show the same thing.

mod backdrop;
mod drum;
mod ease;
pub mod elements;
mod flashlight;
mod hud;
mod lane;
pub mod layout;
mod mascot;
mod numbers;
mod options;
pub mod pause;
pub mod prompts;
pub mod results;
mod route;
mod scene;
mod scenery;
mod target;

use std::sync::Arc;

pub use hud::{mod_icon, mod_icons};
pub use numbers::percent;
pub use options::Options;
pub use scenery::{Art, Scenery, SceneryBitmaps};

use super::play::Play;
use super::rules::Prepared;
use crate::engine::sprite::Canvas;
use crate::engine::time::SongTime;
use lane::Lane;
use scene::Scene;

/// Draws plays of one prepared chart.
pub struct View {
    prepared: Arc<Prepared>,
    lane: Lane,
}

impl View {
    /// Indexes the chart, so that a frame costs what is on screen.
    pub fn new(prepared: Arc<Prepared>) -> Self {
        let lane = Lane::new(&prepared);
        Self { prepared, lane }
    }

    /// Fills the visible part of `canvas` with `play` as it looks at `now`.
    ///
    /// `now` may differ a little from the play's own time, as a visual offset makes it. A play of
    /// another [`Prepared`] is indexed first; otherwise nothing is allocated.
    pub fn draw(
        &mut self,
        canvas: &mut Canvas,
        play: &Play,
        now: SongTime,
        art: Art,
        options: &Options,
    ) {
        if !Arc::ptr_eq(&self.prepared, play.prepared()) {
            *self = Self::new(play.prepared().clone());
        }
        layout::on_screen(canvas, |canvas, screen| {
            let scene = Scene::new(play, now, art, options, screen);
            backdrop::draw_picture(canvas, &scene);
            scene.at_lane(canvas, |canvas| self.draw_playfield(canvas, &scene));
            prompts::draw_break(canvas, &scene);
            hud::draw(canvas, &scene);
        });
    }

    fn draw_playfield(&mut self, canvas: &mut Canvas, scene: &Scene) {
        backdrop::draw_playfield(canvas, scene);
        route::draw(canvas, scene);
        drum::draw_lights(canvas, scene);
        mascot::draw(canvas, scene);
        target::draw(canvas, scene);
        self.lane.draw(canvas, scene);
        flashlight::draw(canvas, scene);
        drum::draw_figures(canvas, scene);
    }
}
