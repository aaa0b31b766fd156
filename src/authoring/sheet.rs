//! A skin alone in an atlas, to look at or export.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use rayon::prelude::*;
use serde::Serialize;

use crate::engine::files::{Draft, FileError, write_file};
use crate::engine::skin::load::{Installed, Prepared};
use crate::engine::skin::raster::unpremultiply;
use crate::engine::skin::{Element, Layer, Skin};
use crate::engine::sprite::Atlas;

/// The version of the index's format.
const INDEX_VERSION: u32 = 1;
/// The name of the index among the exported pages.
pub const INDEX_NAME: &str = "atlas.json";
const BAND_ROWS: u32 = 32;
const CHUNK_BYTES: usize = 256 << 10;

/// An atlas that holds one skin's images, and what each is.
pub struct Sheet {
    atlas: Atlas,
    /// Keeps its images in the atlas.
    _skin: Skin,
    /// Every image that is not blank, in the order of the tables.
    pub cells: Vec<Cell>,
}

/// One image's place in a [`Sheet`], without the border of one pixel that surrounds it.
#[derive(Clone, Debug, Serialize)]
pub struct Cell {
    /// Whose image it is.
    #[serde(serialize_with = "label")]
    pub element: &'static Element,
    /// Which frame or glyph.
    pub frame: usize,
    /// The file that it came from.
    pub file: String,
    /// The layer that the file is in.
    pub source: Layer,
    /// Its page, from 0.
    pub page: u32,
    /// Its left edge in pixels.
    pub x: u32,
    /// Its top edge.
    pub y: u32,
    /// Its width, after shrinking and without transparent margins.
    pub width: u32,
    /// Its height, likewise.
    pub height: u32,
    /// The whole image's size in SD pixels.
    pub size: [f32; 2],
    /// The left, top, right and bottom of this part, as fractions of the whole image.
    pub trim: [f32; 4],
}

fn label<S: serde::Serializer>(element: &&Element, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&element.label())
}

/// How large and how full a [`Sheet`] is.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Usage {
    /// The number of pages.
    pub pages: u32,
    /// Each page's width in pixels.
    pub width: u32,
    /// Each page's height.
    pub height: u32,
    /// The share of their area that images cover, from 0 to 1.
    pub occupancy: f64,
    /// The video memory that they take.
    pub bytes: u64,
}

#[derive(Serialize)]
struct Index<'a> {
    version: u32,
    pages: Vec<String>,
    width: u32,
    height: u32,
    occupancy: f64,
    images: &'a [Cell],
}

impl Sheet {
    /// Packs `prepared` as the game does when it starts. No pixels are copied.
    pub fn new(prepared: &Prepared) -> Self {
        let mut atlas = Atlas::default();
        let skin = Installed::new(prepared, &mut atlas).skin;
        let mut cells = Vec::new();
        for supplied in &prepared.supplied {
            let element = supplied.choice.element;
            cells.extend(supplied.pictures().filter_map(|(frame, file, _)| {
                let image = skin.frame(element, frame);
                let entry = atlas.entry(image)?;
                let (inner, shown) = (entry.bitmap.inner_size(), image.visible_part());
                Some(Cell {
                    element,
                    frame,
                    file: file.name.clone(),
                    source: file.layer,
                    page: entry.page,
                    x: entry.position.x + 1,
                    y: entry.position.y + 1,
                    width: inner.x,
                    height: inner.y,
                    size: image.size.into(),
                    trim: [shown.min.x, shown.min.y, shown.max.x, shown.max.y],
                })
            }));
        }
        Self {
            atlas,
            _skin: skin,
            cells,
        }
    }

    /// Its size and occupancy.
    pub fn usage(&self) -> Usage {
        let (pages, extent) = (self.atlas.page_count(), self.atlas.extent());
        Usage {
            pages,
            width: extent.x,
            height: extent.y,
            occupancy: self.atlas.occupancy(),
            bytes: u64::from(pages) * u64::from(extent.element_product()) * 4,
        }
    }

    /// Writes each page as a PNG and the index as [`INDEX_NAME`]. Returns the pages' names.
    pub fn export(&self, folder: &Path) -> Result<Vec<String>, FileError> {
        let usage = self.usage();
        let pages: Vec<_> = (0..usage.pages).map(|n| format!("page-{n}.png")).collect();
        pages.par_iter().enumerate().try_for_each(|(page, name)| {
            let path = folder.join(name);
            let draft = Draft::of(&path)?;
            let written = self.write_png(page as u32, draft.file());
            written.map_err(|error| FileError::new(&path, error))?;
            draft.commit()
        })?;
        let index = Index {
            version: INDEX_VERSION,
            pages,
            width: usage.width,
            height: usage.height,
            occupancy: usage.occupancy,
            images: &self.cells,
        };
        let json = serde_json::to_vec_pretty(&index).expect("the index has no map keys");
        write_file(&folder.join(INDEX_NAME), &json)?;
        Ok(index.pages)
    }

    /// A band at a time, since a whole page is over 100 MB.
    fn write_png(&self, page: u32, file: &File) -> io::Result<()> {
        let size = self.atlas.extent();
        let mut encoder = png::Encoder::new(file, size.x, size.y);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_compression(png::Compression::Fastest);
        let mut writer = encoder.write_header()?;
        let mut rows = writer.stream_writer_with_size(CHUNK_BYTES)?;
        for top in (0..size.y).step_by(BAND_ROWS as usize) {
            let mut band = (self.atlas).page_rows(page, top..size.y.min(top + BAND_ROWS));
            unpremultiply(&mut band);
            rows.write_all(&band)?;
        }
        rows.finish()?;
        Ok(writer.finish()?)
    }
}
