//! A storyboard's sprites and its video, on the screen.

use std::f32::consts::PI;
use std::sync::Arc;

use super::backdrop;
pub use super::dim::brightness;
use super::moment::Moment;
use crate::engine::sprite::{
    self, Canvas, Color, DrawList, Image, OwnedImage, Rect, Sprite, Vec2, vec2,
};
use crate::taiko::storyboard::{Layer, Playhead, Pose, Storyboard};

/// The screen's height in a storyboard's units.
pub const HEIGHT: f32 = 480.0;
const MIDDLE: Vec2 = vec2(320.0, 240.0);
/// Both are behind the banner and the lane.
const PICTURE_LAYER: sprite::Layer = sprite::Layer::at(-72).cutting_hidden();
const SPRITE_LAYER: sprite::Layer = sprite::Layer::at(-68);
/// Room for the lane and the figures, on top of the storyboard's own sprites.
const OTHER_SPRITES: usize = 4096;

/// What a video shows now.
#[derive(Clone, Copy)]
pub struct VideoFrame {
    /// The picture, which may have been shrunk.
    pub image: Image,
    /// The video's own size in pixels.
    pub shape: Vec2,
    /// How far it has faded in.
    pub alpha: f32,
}

/// Draws one storyboard. A frame costs what its live sprites do, and allocates nothing.
pub struct StoryboardView {
    playhead: Playhead,
    /// The frames of each picture.
    images: Vec<Vec<OwnedImage>>,
    most_sprites: usize,
}

impl StoryboardView {
    /// `images` has the frames of each of [`Storyboard::pictures`].
    pub fn new(storyboard: Arc<Storyboard>, mut images: Vec<Vec<OwnedImage>>) -> Self {
        images.resize(storyboard.pictures.len(), Vec::new());
        Self {
            most_sprites: storyboard.most_sprites(),
            playhead: Playhead::new(storyboard),
            images,
        }
    }

    /// Fills the visible part of `canvas` with what lies behind the lane: the chart's `picture`
    /// (the skin's if it is blank), the `video`, and all layers but the overlay.
    pub fn draw_behind(
        &mut self,
        canvas: &mut Canvas,
        moment: Moment,
        picture: Option<Image>,
        video: Option<VideoFrame>,
    ) {
        self.playhead.follow(moment.play, moment.now);
        let (outer, brightness) = (canvas.layer(), brightness(moment));
        canvas.reserve(self.most_sprites + OTHER_SPRITES);
        canvas.set_layer(PICTURE_LAYER);
        if let Some(own) = picture {
            let image = backdrop::picture(own, moment.skin);
            let rect = canvas.space().snap(canvas.visible().cover(image.size));
            canvas.push(Sprite::fill(image, rect).tint(Color::grey(brightness)));
        }
        self.on_screen(canvas, |view, list| {
            if let Some(video) = video {
                view.draw_video(list, video, brightness);
            }
            list.set_layer(SPRITE_LAYER);
            view.draw_layers(list, &Layer::ALL[..Layer::Overlay as usize], brightness);
        });
        canvas.set_layer(outer);
    }

    /// Draws the layer that covers the lane. Call it after [`Self::draw_behind`].
    pub fn draw_overlay(&mut self, canvas: &mut Canvas, moment: Moment) {
        self.on_screen(canvas, |view, list| {
            view.draw_layers(list, &[Layer::Overlay], brightness(moment));
        });
    }

    /// Runs `draw` in the storyboard's units.
    fn on_screen(&mut self, list: &mut DrawList, draw: impl FnOnce(&mut Self, &mut DrawList)) {
        let (outer, screen) = (list.space(), list.visible());
        let scale = (screen.height() / HEIGHT).max(f32::EPSILON);
        list.transform(screen.centre() - MIDDLE * scale, scale);
        draw(self, list);
        list.set_space(outer);
    }

    /// Where sprites show.
    fn area(&self) -> Rect {
        let aspect = match self.playhead.storyboard().is_widescreen {
            true => 16.0 / 9.0,
            false => 4.0 / 3.0,
        };
        Rect::around(MIDDLE, vec2(aspect * HEIGHT, HEIGHT))
    }

    fn draw_video(&self, list: &mut DrawList, video: VideoFrame, brightness: f32) {
        let (storyboard, Some(pose)) = (self.playhead.storyboard(), self.playhead.video_pose())
        else {
            return;
        };
        let size = if (storyboard.video.as_ref()).is_some_and(|video| video.is_scaled) {
            video.shape
        } else if storyboard.sprite_count() == 0 {
            list.visible().cover(video.shape).size()
        } else {
            self.area().cover(video.shape).size()
        };
        let mut image = video.image;
        image.size = size;
        let mut pose = pose;
        (pose.position, pose.origin) = (pose.position + MIDDLE, sprite::origin::CENTRE);
        pose.alpha *= video.alpha;
        list.push(posed(image, &pose, brightness));
    }

    fn draw_layers(&mut self, list: &mut DrawList, layers: &[Layer], brightness: f32) {
        let mut space = list.space();
        let area = self.area();
        let [min, max] = [area.min, area.max].map(|corner| space.to_pixels(corner).round());
        space.clip = space.clip.intersection(Rect { min, max });
        list.set_space(space);
        let images = self.images.as_slice();
        for &layer in layers {
            list.swarm(
                #[inline(always)]
                |swarm| {
                    self.playhead.poses(
                        layer,
                        #[inline(always)]
                        |pose| {
                            let frames = &images[pose.picture];
                            if let Some(image) = frames.get(pose.frame(frames.len())) {
                                swarm.push(posed(**image, &pose, brightness));
                            }
                        },
                    );
                },
            );
        }
    }
}

#[inline(always)]
fn posed(image: Image, pose: &Pose, brightness: f32) -> Sprite {
    let [red, green, blue] = pose.colour;
    let levels = glam::vec4(red, green, blue, pose.alpha)
        * glam::Vec3::splat(255.0 * brightness).extend(255.0);
    let mut sprite = Sprite::new(image, pose.position)
        .origin(pose.origin)
        .size(image.size * (pose.stretch * pose.scale).abs())
        .rotation(pose.rotation + if pose.scale < 0.0 { PI } else { 0.0 })
        .tint(Color::from_levels(levels));
    if pose.stretch.x < 0.0 {
        sprite = sprite.flip_x();
    }
    if pose.stretch.y < 0.0 {
        sprite = sprite.flip_y();
    }
    if pose.is_additive {
        sprite.additive()
    } else {
        sprite
    }
}
