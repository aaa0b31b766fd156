//! Puts the parts of a play's picture together.

use std::sync::Arc;

use super::dim::brightness;
use super::hud::Hud;
use super::lane::{self, Lane};
use super::moment::Moment;
use super::play_frame::PlayFrame;
use super::shapes::Shapes;
use super::{backdrop, drum, flashlight, layout, lyrics, mascot, prompts, route, target, trial};
use crate::engine::skin::layout::Layout;
use crate::engine::sprite::{Canvas, Image, Rect, Vec2};
use crate::taiko::rules::{Mod, Prepared};

/// Draws one player's play, always on the same canvas.
///
/// The first frame of each [`Prepared`] indexes it, so that a frame costs only what is on screen.
/// Later frames allocate nothing.
#[derive(Default)]
pub struct View {
    kept: Option<Kept>,
    shapes: Option<Shapes>,
    draft: Option<Arc<Layout>>,
}

/// What makes the frames of one prepared chart quick. No picture depends on it.
struct Kept {
    prepared: Arc<Prepared>,
    lane: Lane,
    hud: Hud,
    shaped_for: Option<Shaping>,
}

/// When any of these changes, the chart's words are shaped again.
#[derive(Clone, Copy, PartialEq)]
struct Shaping {
    pixels_per_unit: f32,
    screen_width: f32,
    awaits_fonts: bool,
}

impl View {
    /// Fills the visible part of `canvas` with the background, the playfield and the HUD.
    pub fn draw_all(&mut self, canvas: &mut Canvas, moment: Moment, background: Image) {
        self.within(canvas, canvas.visible(), moment, |canvas, frame, kept| {
            backdrop::draw_picture(canvas, frame, background, brightness(moment));
            draw_playfield(canvas, frame, kept);
            draw_hud(canvas, frame, kept);
        });
    }

    /// Fills the visible part of `canvas` with the chart's `picture`, or the skin's if it is blank.
    pub fn draw_background(&mut self, canvas: &mut Canvas, moment: Moment, picture: Image) {
        self.within(canvas, canvas.visible(), moment, |canvas, frame, _| {
            backdrop::draw_picture(canvas, frame, picture, brightness(moment));
        });
    }

    /// Draws the banner, the drum and the lane as if `screen` were the whole screen.
    ///
    /// To fill a strip with the lane alone, clip the canvas to the strip and pass
    /// [`layout::screen_around_lane`].
    pub fn draw_playfield(&mut self, canvas: &mut Canvas, screen: Rect, moment: Moment) {
        self.within(canvas, screen, moment, draw_playfield);
    }

    /// Draws the score, the health and the other figures as if `screen` were the whole screen.
    pub fn draw_hud(&mut self, canvas: &mut Canvas, screen: Rect, moment: Moment) {
        self.within(canvas, screen, moment, draw_hud);
    }

    /// From now on draws every part of `draft`, in place of the skin's layout of the HUD.
    pub fn show_draft(&mut self, draft: Arc<Layout>) {
        self.draft = Some(draft);
    }

    /// The size before scaling of each part of the layout that was last drawn, in the order of
    /// [`SECTIONS`](super::SECTIONS).
    pub fn part_sizes(&self) -> impl Iterator<Item = Vec2> {
        self.kept.iter().flat_map(|kept| kept.hud.laid_out.sizes())
    }

    fn within(
        &mut self,
        canvas: &mut Canvas,
        screen: Rect,
        moment: Moment,
        draw: impl FnOnce(&mut Canvas, &PlayFrame, &mut Kept),
    ) {
        let prepared = moment.play.prepared();
        (self.kept).take_if(|kept| !Arc::ptr_eq(&kept.prepared, prepared));
        let kept = self.kept.get_or_insert_with(|| Kept {
            prepared: prepared.clone(),
            lane: Lane::new(prepared),
            hud: Hud::default(),
            shaped_for: None,
        });
        let shapes = (self.shapes).get_or_insert_with(|| Shapes::new(&mut canvas.atlas));
        layout::on_area(canvas, screen, |canvas, size| {
            let frame = PlayFrame::new(moment, shapes, size);
            kept.hud.laid_out.follow(&frame, self.draft.as_ref());
            draw(canvas, &frame, kept);
        });
    }
}

fn draw_playfield(canvas: &mut Canvas, frame: &PlayFrame, kept: &mut Kept) {
    if frame.has(Mod::Cinema) {
        return;
    }
    let shaping = Shaping {
        pixels_per_unit: canvas.space().scale,
        screen_width: frame.screen.x,
        awaits_fonts: canvas.fonts.lacks_glyphs(),
    };
    if kept.shaped_for.replace(shaping) != Some(shaping) {
        lane::shape_words(canvas);
        lyrics::shape_words(canvas, frame);
        trial::shape_words(canvas, frame);
    }
    frame.at_lane(canvas, |canvas| {
        backdrop::draw_playfield(canvas, frame);
        lane::draw_band(canvas, frame);
        trial::draw(canvas, frame);
        route::draw(canvas, frame);
        drum::draw_lights(canvas, frame);
        mascot::draw(canvas, frame);
        target::draw(canvas, frame);
        kept.lane.draw(canvas, frame, kept.hud.flight_goal(frame));
        flashlight::draw(canvas, frame);
        kept.hud.draw_on_playfield(canvas, frame);
    });
}

fn draw_hud(canvas: &mut Canvas, frame: &PlayFrame, kept: &mut Kept) {
    if frame.has(Mod::Cinema) {
        return;
    }
    prompts::draw_break(canvas, frame);
    lyrics::draw(canvas, frame);
    kept.hud.draw(canvas, frame);
}
