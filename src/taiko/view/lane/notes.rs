//! Notes in the lane, and the look of any note.

use crate::engine::skin::Element;
use crate::engine::sprite::{Color, DrawList, Image, Sprite, Vec2};
use crate::engine::time::SongTime;
use crate::taiko::chart::{Colour, Object};
use crate::taiko::rules::{Judgement, Mod, Outcome};
use crate::taiko::view::ease::{fade, progress, slow_down};
use crate::taiko::view::elements::{BIG_NOTE, BIG_NOTE_FACE, DON_MARK, KAT_MARK, NOTE, NOTE_FACE};
use crate::taiko::view::layout::TARGET;
use crate::taiko::view::play_frame::PlayFrame;

const BOTH_COLOR: Color = Color::hex(0xa55bd6);
const MISS_FADE_MS: f32 = 100.0;
const FLASH_ALPHA: f32 = 0.3;
/// The flash is over this long before the next beat, and lasts at least as long.
const FLASH_GAP_MS: f32 = 80.0;
/// The combo from which faces change on every beat.
const LIVELY_COMBO: u32 = 50;
/// The combo from which they change on every half beat.
const WILD_COMBO: u32 = 150;
/// Under Hidden, the share of its way across the lane in which a note fades out.
const HIDDEN_SHARE: f32 = 0.375;

/// The tint of a note.
pub const fn note_color(colour: Colour) -> Color {
    match colour {
        Colour::Don => Color::rgb(235, 69, 44),
        Colour::Kat => Color::rgb(67, 142, 172),
    }
}

/// The images of one size of note.
struct Size {
    body: Image,
    faces: [Image; 2],
    scale: f32,
}

/// One note or roll head to draw.
pub struct Head {
    pub position: Vec2,
    pub strong: bool,
    /// Whose tempo its face follows.
    pub time: SongTime,
    pub tint: Color,
    pub colour: Option<Colour>,
    pub scale: f32,
    pub alpha: f32,
}

/// What all notes of a frame share.
pub struct Notes<'a> {
    frame: &'a PlayFrame<'a>,
    sizes: [Size; 2],
    marks: [Image; 2],
    flash: f32,
    is_hidden: bool,
}

impl<'a> Notes<'a> {
    pub fn new(frame: &'a PlayFrame<'a>) -> Self {
        let size = |body: &Element, face| Size {
            body: frame.skin.image(body),
            faces: [0, 1].map(|index| frame.skin.frame(face, index)),
            scale: body.scale,
        };
        let flash_ms = (frame.beat.length_ms as f32 - FLASH_GAP_MS).max(FLASH_GAP_MS);
        let flash = FLASH_ALPHA * (1.0 - slow_down(progress(frame.beat_age(), flash_ms)));
        Self {
            frame,
            sizes: [size(NOTE, NOTE_FACE), size(BIG_NOTE, BIG_NOTE_FACE)],
            marks: [DON_MARK, KAT_MARK].map(|mark| frame.skin.image(mark)),
            flash: if frame.is_kiai() && frame.options.flashes {
                flash
            } else {
                0.0
            },
            is_hidden: frame.has(Mod::Hidden),
        }
    }

    pub fn draw_head(&self, list: &mut DrawList, head: Head) {
        let size = &self.sizes[usize::from(head.strong)];
        let layer = |image| Sprite::new(image, head.position).scale(size.scale * head.scale);
        let body = layer(size.body).tint(head.tint).alpha(head.alpha);
        list.push(body);
        if self.flash > 0.0 {
            list.push(body.alpha(self.flash).additive());
        }
        list.push(layer(size.faces[self.face(head.time)]).alpha(head.alpha));
        if let Some(colour) = head.colour {
            list.push(layer(self.marks[colour as usize]).alpha(head.alpha));
        }
    }

    /// Which of its two faces a note at `time` shows.
    fn face(&self, time: SongTime) -> usize {
        let changes_per_beat = match self.frame.play.tally().combo {
            WILD_COMBO.. => 2.0,
            LIVELY_COMBO.. => 1.0,
            _ => return 0,
        };
        let tempo = self.frame.chart.tempo_at(time);
        let changes = (self.frame.now - tempo.time).abs() / tempo.beat_ms * changes_per_beat;
        usize::from((changes as u64).is_multiple_of(2))
    }

    /// What Hidden leaves of a note or tick at `position`.
    pub fn visibility(&self, position: Vec2, place: f64) -> f32 {
        if !self.is_hidden {
            return 1.0;
        }
        let way_left = position.distance(self.frame.target) / (self.frame.lane_right - TARGET.x);
        if place > self.frame.place {
            fade(1.0 - way_left, HIDDEN_SHARE)
        } else {
            0.0
        }
    }

    pub fn draw_in_lane(&self, list: &mut DrawList, index: usize, colour: Colour) {
        let frame = self.frame;
        let alpha = match frame.play.outcome(index) {
            Outcome::Note {
                judgement: Judgement::Miss,
                time,
                ..
            } => fade(frame.age(time), MISS_FADE_MS),
            Outcome::Note { .. } => return,
            _ => 1.0,
        };
        let object = &frame.prepared.objects()[index];
        let position = frame.position_of(object);
        // The first note stays, so that the player can find the beat.
        let alpha = alpha
            * if index == 0 {
                1.0
            } else {
                self.visibility(position, object.place)
            };
        self.draw_head(
            list,
            Head {
                alpha,
                ..note(object, colour, position)
            },
        );
    }
}

pub fn note(object: &Object, colour: Colour, position: Vec2) -> Head {
    if object.needs_both {
        return Head::of(object, position, BOTH_COLOR);
    }
    Head {
        colour: Some(colour),
        ..Head::of(object, position, note_color(colour))
    }
}

impl Head {
    pub fn of(object: &Object, position: Vec2, tint: Color) -> Self {
        Self {
            position,
            strong: object.strong,
            time: object.time,
            tint,
            colour: None,
            scale: 1.0,
            alpha: 1.0,
        }
    }
}
