//! The skin and the background picture of a taiko play, from their files into an atlas.

use super::scores::Switches;
use super::settings::Settings;
use super::songs::Loaded;
use crate::engine::files::Source;
use crate::engine::skin::load::{Installed, Loader, MAX_FILE_BYTES, Request};
use crate::engine::sprite::{Atlas, Bitmap, OwnedImage, Rect, UVec2, Vec2, decode_image};
use crate::taiko::view::{Arrangement, Counters, Options, layout};

/// Where a play's pictures and sounds come from.
#[derive(Clone, Debug)]
pub struct PlayFiles {
    /// The player's skin; `None` for the default.
    pub skin: Option<Source>,
    /// The chart, for its picture and the files beside it.
    pub chart: Loaded,
    /// Whether images beside the chart replace the skin's.
    pub map_images: bool,
    /// Whether sounds beside the chart replace the skin's.
    pub map_sounds: bool,
    /// Whether its storyboard plays.
    pub storyboard: bool,
    /// Whether its video plays.
    pub video: bool,
}

/// What [`PlayFiles`] hold, ready to be drawn and heard.
pub struct PlayAssets {
    /// The skin's images and sounds, with the chart's overrides.
    pub installed: Installed,
    /// Blank if the chart has no picture.
    pub background: OwnedImage,
    /// What could not be loaded as the files have it.
    pub warnings: Vec<String>,
}

impl PlayFiles {
    /// `chart` in `skin`, with the chart's own images, sounds, storyboard and video.
    pub fn new(chart: Loaded, skin: Option<Source>) -> Self {
        Self {
            skin,
            chart,
            map_images: true,
            map_sounds: true,
            storyboard: true,
            video: true,
        }
    }

    /// With only as much of the chart's own as `settings` allow.
    pub fn as_set(self, settings: &Settings) -> Self {
        Self {
            map_images: settings.play.map_skin,
            map_sounds: settings.play.map_sounds,
            storyboard: settings.play.storyboard,
            video: settings.play.video,
            ..self
        }
    }

    /// With what the player has chosen for this map, where they have.
    pub fn switched(self, switches: Switches) -> Self {
        Self {
            storyboard: switches.storyboard.unwrap_or(self.storyboard),
            video: switches.video.unwrap_or(self.video),
            ..self
        }
    }

    /// Decodes everything for a screen of `size` pixels. What cannot be read falls back. Slow.
    ///
    /// `loader` must know [`TABLES`](crate::taiko::view::elements::TABLES).
    pub fn load(&self, loader: &mut Loader, size: UVec2, atlas: &mut Atlas) -> PlayAssets {
        let request = self.skin_request(size);
        let (skin, background) = rayon::join(|| loader.load(&request), || self.background(size));
        let fault = background.as_ref().err().cloned();
        let background = background.ok().flatten().map(|bitmap| atlas.insert(bitmap));
        PlayAssets {
            installed: Installed::new(&skin, atlas),
            background: background.unwrap_or_default(),
            warnings: fault.into_iter().chain(skin.warning()).collect(),
        }
    }

    /// What to ask a skin loader for.
    pub fn skin_request(&self, size: UVec2) -> Request {
        let folder = |is_wanted: bool| is_wanted.then(|| self.chart.file.own_folder());
        Request {
            skin: self.skin.clone(),
            map_images: folder(self.map_images),
            map_sounds: folder(self.map_sounds),
            pixels_per_unit: layout::pixels_per_unit(size.as_vec2()),
            ..Request::default()
        }
    }

    /// The chart's picture if it has one, or else what is wrong with it. Slow.
    ///
    /// It is scaled once to cover a screen of `size` pixels, so that no frame has to.
    pub fn background(&self, size: UVec2) -> Result<Option<Bitmap>, String> {
        let (folder, Some(name)) = (self.chart.source(), &self.chart.background) else {
            return Ok(None);
        };
        let bytes = (folder.read(name, MAX_FILE_BYTES)).map_err(|error| error.to_string())?;
        let pixels =
            decode_image(&bytes).map_err(|error| format!("{}: {error}", folder.describe(name)))?;
        let shape = UVec2::from(pixels.dimensions()).as_vec2();
        let covering = Rect::at(Vec2::ZERO, size.as_vec2()).cover(shape).size();
        Ok(Some(Bitmap::scaled(
            pixels,
            shape,
            covering.round().as_uvec2(),
        )))
    }
}

impl From<&Settings> for Options {
    fn from(settings: &Settings) -> Self {
        Self {
            lane_aspect: settings.play.lane_aspect.ratio(),
            lane_position: settings.play.lane_position as f32 / 100.0,
            lane_cover: settings.play.lane_cover as f32 / 100.0,
            background_dim: settings.play.background_dim.fraction(),
            lightens_breaks: settings.play.lighten_breaks,
            flying_notes: settings.play.flying_notes,
            flashes: settings.play.flashes,
            hit_error_bar: settings.hud.hit_error_bar,
            error_bar_size: settings.hud.error_bar_size as f32 / 100.0,
            error_bar_place: settings.hud.error_bar_place,
            counters: Counters {
                pp: settings.hud.pp,
                unstable_rate: settings.hud.unstable_rate,
                counts: settings.hud.counts,
                gap_to_best: settings.hud.gap_to_best,
            },
            key_counters: settings.hud.key_counters,
            arrangement: match settings.hud.skin_layout {
                true => Arrangement::BySkin,
                false => Arrangement::ByRules,
            },
            original_titles: settings.library.original_titles,
            ..Self::default()
        }
    }
}
