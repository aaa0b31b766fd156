//! What all the formats describe.

use glam::{IVec2, UVec2, Vec2Swizzles};
use image::RgbaImage;
use image::imageops::{rotate90, rotate180, rotate270};

use super::error::{MAX_SHEET_FRAMES, SheetError};
use crate::engine::files::text;
use crate::engine::skin::raster::window;
use crate::engine::sprite::{Rect, is_within_limits};

/// One file that describes pages.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SpriteSheet {
    /// At least one of them has a frame.
    pub pages: Vec<Page>,
    /// The files that describe the other pages of a multipack.
    pub related: Vec<String>,
}

/// One image with many frames on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// The image's file, as the sheet spells it. Aseprite may leave it out.
    pub image: Option<String>,
    /// The size that the image should have.
    pub size: Option<UVec2>,
    /// The factor by which the packer resized every frame.
    pub scale: f32,
    /// Whether its colours are multiplied by their alpha.
    pub is_premultiplied: bool,
    /// In the order of the file.
    pub frames: Vec<Frame>,
    /// Aseprite's animations.
    pub tags: Vec<Tag>,
}

/// One image on a [`Page`].
#[derive(Clone, Debug, Default, PartialEq, Hash)]
pub struct Frame {
    /// Usually the name of the file that was packed.
    pub name: String,
    /// Its place among the frames that share its name.
    pub number: Option<u32>,
    /// How long Aseprite shows it.
    pub duration_ms: Option<u32>,
    /// Its top left corner on the page.
    pub position: IVec2,
    /// Its size when upright, without the margins that were trimmed off.
    pub size: UVec2,
    /// How it was turned to fit.
    pub turn: Turn,
    /// Where the trimmed part lies in the whole image, from the top left.
    pub offset: IVec2,
    /// The whole image's size.
    pub full_size: UVec2,
}

/// How a frame lies on its page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Turn {
    /// As it is drawn.
    #[default]
    Upright,
    /// A quarter turn, as TexturePacker's JSON has it.
    Clockwise,
    /// A quarter turn, as libGDX has it.
    Anticlockwise,
    /// A half turn.
    UpsideDown,
}

/// A named run of frames.
#[derive(Clone, Debug, PartialEq)]
pub struct Tag {
    /// What its author called it.
    pub name: String,
    /// Indices into the page's frames, in the order in which one loop shows them.
    pub frames: Vec<usize>,
}

impl SpriteSheet {
    pub(super) fn checked(self) -> Result<Self, SheetError> {
        let frames = || self.pages.iter().flat_map(|page| &page.frames);
        match frames().count() {
            0 => return Err(SheetError::NoFrames),
            1..=MAX_SHEET_FRAMES => {}
            _ => return Err(SheetError::TooManyFrames),
        }
        if !(self.pages.iter()).all(|page| (0.01..=100.0).contains(&page.scale)) {
            return Err(SheetError::Scale);
        }
        if let Some(frame) = frames().find(|frame| !frame.has_possible_size()) {
            return Err(SheetError::FrameSize(text::excerpt(&frame.name).into()));
        }
        Ok(self)
    }
}

impl Page {
    pub(super) fn of(image: Option<String>) -> Self {
        Self {
            image,
            size: None,
            scale: 1.0,
            is_premultiplied: false,
            frames: Vec::new(),
            tags: Vec::new(),
        }
    }
}

impl Frame {
    fn has_possible_size(&self) -> bool {
        is_within_limits(self.size) && is_within_limits(self.full_size)
    }

    /// Its size as it lies on the page.
    pub fn extent(&self) -> UVec2 {
        match self.turn {
            Turn::Upright | Turn::UpsideDown => self.size,
            Turn::Clockwise | Turn::Anticlockwise => self.size.yx(),
        }
    }

    /// The pixels of the page that it covers.
    pub fn area(&self) -> Rect {
        Rect::at(self.position.as_vec2(), self.extent().as_vec2())
    }

    /// Whether all of it is on a page of this size.
    pub fn is_within(&self, page: UVec2) -> bool {
        Rect::at(glam::Vec2::ZERO, page.as_vec2()).encloses(self.area())
    }

    /// Its pixels, upright but still trimmed. What lies off the page is transparent.
    pub fn cut_trimmed(&self, page: &RgbaImage) -> RgbaImage {
        let packed = window(page, self.position, self.extent());
        match self.turn {
            Turn::Upright => packed,
            Turn::Clockwise => rotate270(&packed),
            Turn::Anticlockwise => rotate90(&packed),
            Turn::UpsideDown => rotate180(&packed),
        }
    }

    /// The image as it was before packing.
    pub fn cut(&self, page: &RgbaImage) -> RgbaImage {
        let (trimmed, size) = (self.cut_trimmed(page), self.full_size.max(UVec2::ONE));
        if self.offset == IVec2::ZERO && size == self.size {
            return trimmed;
        }
        window(&trimmed, IVec2::ZERO.saturating_sub(self.offset), size)
    }
}

/// A negative length becomes one that no check lets through.
pub(super) fn size_from(signed: IVec2) -> UVec2 {
    signed.as_uvec2()
}
