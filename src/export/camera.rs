//! Pictures of a play, drawn with no window.

use super::Performance;
use crate::bundled;
use crate::engine::files::system_fonts;
use crate::engine::gpu::{GpuError, Offscreen};
use crate::engine::skin::load::Sounds;
use crate::engine::sprite::{Canvas, Fallbacks, UVec2};
use crate::engine::time::SongTime;
use crate::store::stage::Stage;
use crate::taiko::play::Play;
use crate::taiko::view::{Options, View, elements};

/// Draws a [`Performance`] at any moment, with the view that live play uses.
pub struct Camera {
    target: Offscreen,
    canvas: Canvas,
    stage: Stage,
    view: View,
    play: Play,
    options: Options,
}

impl Camera {
    /// Opens the GPU and loads the skin, for pictures of `size` pixels.
    pub fn new(performance: &Performance, size: UVec2) -> Result<Self, GpuError> {
        let info = &performance.prepared.chart().info;
        let [title, artist] = info.names(performance.options.original_titles);
        let is_ascii = [title, artist, info.difficulty.as_str()]
            .iter()
            .all(|name| name.is_ascii());
        let load = || {
            let loaded = performance
                .stage
                .load(&mut bundled::skin_loader(elements::TABLES), size);
            (loaded, (!is_ascii).then(|| Fallbacks::new(system_fonts())))
        };
        let (target, (loaded, fonts)) = rayon::join(|| Offscreen::new(size), load);
        for fault in loaded.background_fault.iter().chain(&loaded.skin.warning()) {
            tracing::warn!("{fault}");
        }
        let mut canvas = Canvas::default();
        if let Some(fonts) = fonts {
            canvas.fonts.use_fonts(fonts);
        }
        Ok(Self {
            target: target?,
            stage: Stage::new(loaded, &mut canvas.atlas),
            canvas,
            view: View::new(performance.prepared.clone()),
            play: performance.play(),
            options: performance.options,
        })
    }

    /// The sounds of the skin that it loaded.
    pub fn sounds(&self) -> &Sounds {
        &self.stage.installed.sounds
    }

    /// The picture at `time`.
    pub fn picture(&mut self, time: SongTime) -> Result<image::RgbaImage, GpuError> {
        self.compose(time);
        self.target.picture(&self.canvas)
    }

    /// Replaces `bgra` with the picture at `time`, as [`Offscreen::read_bgra`] lays it out.
    pub fn frame(&mut self, time: SongTime, bgra: &mut Vec<u8>) -> Result<(), GpuError> {
        self.compose(time);
        self.target.draw(&self.canvas);
        self.target.read_bgra(bgra)
    }

    fn compose(&mut self, time: SongTime) {
        self.play.seek(time);
        self.canvas.begin(self.target.size());
        let (art, options) = (self.stage.art(), &self.options);
        (self.view).draw(&mut self.canvas, &self.play, time, art, options);
    }
}
