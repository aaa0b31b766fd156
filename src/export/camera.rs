//! Pictures of a play, drawn with no window.

use super::performance::{Performance, Results};
use crate::background::{Background, Decoded};
use crate::bundled;
use crate::engine::files::system_fonts;
use crate::engine::gpu::{GpuError, Offscreen};
use crate::engine::sprite::{Canvas, Fallbacks, UVec2};
use crate::engine::time::SongTime;
use crate::playback::{Player, StoryboardSounds};
use crate::store::play_files::PlayAssets;
use crate::taiko::view::results;
use crate::taiko::view::versus::LanesView;
use crate::taiko::view::{Options, View, elements};

/// Draws a [`Performance`] at any moment, with the view that live play uses.
pub(super) struct Camera {
    target: Offscreen,
    canvas: Canvas,
    /// The skin and the picture that it loaded.
    pub assets: PlayAssets,
    /// Those of the storyboard that it loaded.
    pub sounds: StoryboardSounds,
    background: Background,
    view: View,
    /// Draws in place of `view` if there are several players.
    lanes: Option<LanesView>,
    players: Vec<Player>,
    options: Options,
}

impl Camera {
    /// Opens the GPU and loads the skin, for pictures of `size` pixels.
    pub fn new(performance: &Performance, size: UVec2) -> Result<Self, GpuError> {
        let mut canvas = Canvas::default();
        let load = || {
            let mut loader = bundled::skin_loader(elements::TABLES);
            performance.files.load(&mut loader, size, &mut canvas.atlas)
        };
        let is_seen = performance
            .options
            .shows_background(performance.prepared.mods());
        let decode = || Decoded::load(&performance.files, is_seen.then_some(size));
        let (target, (mut assets, decoded)) =
            rayon::join(|| Offscreen::new(size), || rayon::join(load, decode));
        assets.warnings.extend(decoded.all_warnings());
        let sounds = decoded.sounds.clone();
        let mut background = Background::new(decoded, &mut canvas.textures);
        background.wait_for_video();
        let players = performance.players_with_counters(&assets.installed.skin);
        Ok(Self {
            target: target?,
            assets,
            sounds,
            background,
            canvas,
            view: View::default(),
            lanes: performance.lanes_view(),
            players,
            options: performance.options,
        })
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

    /// Like [`Self::frame`], with the results `age_ms` after they opened.
    pub fn results(
        &mut self,
        shown: &Results,
        age_ms: f64,
        bgra: &mut Vec<u8>,
    ) -> Result<(), GpuError> {
        let skin = &self.assets.installed.skin;
        draw_with_fonts(&mut self.canvas, self.target.size(), |canvas| {
            results::draw_background(canvas, skin, *self.assets.background);
            match shown {
                Results::Alone(card) => results::draw_without_buttons(canvas, skin, card, age_ms),
                Results::Versus(board) => board.draw(canvas, skin),
            }
        });
        self.target.draw(&self.canvas);
        self.target.read_bgra(bgra)
    }

    fn compose(&mut self, time: SongTime) {
        self.players.iter_mut().for_each(|player| player.seek(time));
        let (skin, picture) = (&self.assets.installed.skin, *self.assets.background);
        let moment_of = |lane: usize| self.players[lane].moment(skin, &self.options);
        draw_with_fonts(&mut self.canvas, self.target.size(), |canvas| {
            let Some(lanes) = &mut self.lanes else {
                return (self.background).draw(&mut self.view, canvas, moment_of(0), picture);
            };
            self.background.draw_behind(canvas, moment_of(0), picture);
            lanes.draw(canvas, time, moment_of);
        });
    }
}

/// Draws a frame. If its words need the system's fonts, it fetches them and draws the frame again.
fn draw_with_fonts(canvas: &mut Canvas, size: UVec2, mut draw: impl FnMut(&mut Canvas)) {
    canvas.begin(size);
    draw(canvas);
    if canvas.fonts.lacks_glyphs() {
        canvas.fonts.use_fonts(Fallbacks::new(system_fonts()));
        canvas.begin(size);
        draw(canvas);
    }
}
