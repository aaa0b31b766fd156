//! Drawing a play with its storyboard and video.

use std::ops::Range;

use super::decoded::Decoded;
use super::video::VideoPlayer;
use crate::engine::sprite::{Canvas, Image, Textures};
use crate::engine::time::SongTime;
use crate::taiko::view::storyboard::{StoryboardView, brightness};
use crate::taiko::view::versus::draw_picture;
use crate::taiko::view::{Moment, Options, View};

/// What a play shows besides its lane and its picture. The default is nothing.
///
/// Dropping it frees its textures and ends the video's decoding.
#[derive(Default)]
pub struct Background {
    /// `None` if there are neither sprites nor a video.
    storyboard: Option<StoryboardView>,
    video: Option<VideoPlayer>,
    hides_picture: bool,
    hides_banner: bool,
    warns_of_flashes: bool,
    span: Option<Range<SongTime>>,
}

impl Background {
    /// Hands the pictures to `textures`. The video is decoded from the first frame that is drawn.
    pub fn new(decoded: Decoded, textures: &mut Textures) -> Self {
        let (storyboard, images) = (decoded.storyboard, decoded.pictures.insert(textures));
        let has_sprites = !images.is_empty() && storyboard.sprite_count() > 0;
        let start = storyboard.video.as_ref().map(|video| video.start);
        let video = (decoded.video.zip(start)).map(|(file, start)| VideoPlayer::new(file, start));
        let is_seen = has_sprites || video.is_some();
        Self {
            hides_picture: decoded.hides_picture,
            hides_banner: has_sprites && storyboard.hides_banner(),
            warns_of_flashes: is_seen && storyboard.warns_of_flashes,
            span: storyboard
                .span
                .clone()
                .filter(|_| !images.is_empty() || !decoded.sounds.is_empty()),
            storyboard: is_seen.then(|| StoryboardView::new(storyboard, images)),
            video,
        }
    }

    /// From now on each frame waits for the video's picture of its time, as an export must.
    pub fn wait_for_video(&mut self) {
        self.video.iter_mut().for_each(VideoPlayer::wait_for_frames);
    }

    /// Whether it shows something that the mapper warns of.
    pub fn warns_of_flashes(&self) -> bool {
        self.warns_of_flashes
    }

    /// From the storyboard's first sprite or sample to its last.
    pub fn span(&self) -> Option<Range<SongTime>> {
        self.span.clone()
    }

    /// Like [`View::draw_all`], with the video and the storyboard's layers in their places.
    pub fn draw(&mut self, view: &mut View, canvas: &mut Canvas, moment: Moment, picture: Image) {
        let options = &Options {
            banner: moment.options.banner && !self.hides_banner,
            ..*moment.options
        };
        let Some(storyboard) = self.draw_storyboard(canvas, moment, picture) else {
            return view.draw_all(canvas, moment, picture);
        };
        let (screen, moment) = (canvas.visible(), Moment { options, ..moment });
        view.draw_playfield(canvas, screen, moment);
        storyboard.draw_overlay(canvas, moment);
        view.draw_hud(canvas, screen, moment);
    }

    /// Draws only what lies behind a lane, for several lanes to go over.
    pub fn draw_behind(&mut self, canvas: &mut Canvas, moment: Moment, picture: Image) {
        if self.draw_storyboard(canvas, moment, picture).is_none() {
            draw_picture(canvas, moment, picture);
        }
    }

    /// Draws the picture, the video and the layers behind the lane, if a storyboard or video is seen.
    fn draw_storyboard(
        &mut self,
        canvas: &mut Canvas,
        moment: Moment,
        picture: Image,
    ) -> Option<&mut StoryboardView> {
        let storyboard = (self.storyboard.as_mut()).filter(|_| brightness(moment) > 0.0)?;
        let video = self.video.as_mut();
        let video = video.and_then(|video| video.frame(&mut canvas.textures, moment.now));
        let picture = (!self.hides_picture).then_some(picture);
        storyboard.draw_behind(canvas, moment, picture, video);
        Some(storyboard)
    }
}
