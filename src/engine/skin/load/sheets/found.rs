//! The sprite sheets that one skin holds.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use image::RgbaImage;

use super::page_image::PageImage;
use crate::engine::files::text;
use crate::engine::skin::load::fault::FileFault;
use crate::engine::skin::raster::resized;
use crate::engine::skin::sprite_sheet::{Frame, Page, SheetError};
use crate::engine::sprite::UVec2;

#[derive(Debug, Default)]
pub struct Sheets {
    pub pages: Vec<Arc<SheetPage>>,
    /// By the name of the file that each stands for.
    pub frames: BTreeMap<String, FrameFile>,
    /// The sheets' own files: their descriptions and their pages.
    pub files: Vec<String>,
    /// The frames that lose to a loose file, by that file's name.
    pub overridden: Vec<(String, FrameFile)>,
    /// The frames that lose to an earlier frame of the same name, by that name.
    pub repeated: Vec<(String, FrameFile)>,
    pub faults: Vec<SheetFault>,
}

impl Sheets {
    /// The file that holds the image `name`: its page, or else itself.
    pub fn holder<'a>(&'a self, name: &'a str) -> &'a str {
        (self.frames.get(name)).map_or(name, |frame| &frame.page.image.name)
    }
}

#[derive(Debug)]
pub struct SheetFault {
    pub sheet: String,
    pub fault: Arc<FileFault>,
    /// Whether an earlier version of the sheet is still in use.
    pub kept: bool,
}

#[derive(Debug)]
pub struct SheetPage {
    /// The file that describes it.
    pub sheet: String,
    pub image: Arc<PageImage>,
    pub layout: Page,
}

/// A frame as the file that it stands for.
#[derive(Clone, Debug)]
pub struct FrameFile {
    pub page: Arc<SheetPage>,
    /// Among the page's frames.
    pub index: usize,
    /// The file's size, which differs from the frame's on a page with an odd scale.
    pub size: UVec2,
}

impl FrameFile {
    pub fn frame(&self) -> &Frame {
        &self.page.layout.frames[self.index]
    }

    /// Stays the same while neither its page nor its entry in the sheet changes.
    pub fn version(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.page.image.id, self.frame(), self.size).hash(&mut hasher);
        hasher.finish()
    }

    /// Stays the same while its pixels do, wherever on the page they move. It is far quicker than
    /// cutting them out.
    pub fn checksum(&self) -> Result<u32, Arc<FileFault>> {
        let (frame, page) = (self.frame(), self.whole_page()?);
        let mut hasher = crc32fast::Hasher::new();
        (frame.size, frame.turn, frame.offset).hash(&mut hasher);
        (frame.full_size, self.size).hash(&mut hasher);
        let (corner, extent) = (frame.position.as_uvec2(), frame.extent());
        let rows = page.chunks(page.width() as usize * 4);
        for row in rows.skip(corner.y as usize).take(extent.y as usize) {
            hasher.update(&row[corner.x as usize * 4..][..extent.x as usize * 4]);
        }
        Ok(hasher.finalize())
    }

    pub fn pixels(&self) -> Result<RgbaImage, Arc<FileFault>> {
        Ok(resized(self.frame().cut(&*self.whole_page()?), self.size))
    }

    fn whole_page(&self) -> Result<Arc<RgbaImage>, Arc<FileFault>> {
        let (frame, page) = (self.frame(), self.page.image.pixels()?);
        if !frame.is_within(self.page.image.size) {
            let error = SheetError::OutsidePage(text::excerpt(&frame.name).into());
            return Err(Arc::new(error.into()));
        }
        Ok(page)
    }
}
