//! A skin as a folder with its PNGs in TexturePacker's JSON hash format.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use glam::{I64Vec2, UVec2};
use image::RgbaImage;
use rayon::prelude::*;
use serde_json::{Map, Value, json};

use super::error::{BrokenFile, PublishError};
use super::folder::{NewFolder, refuse_if_occupied};
use super::loose::Loose;
use crate::authoring::encode::encode;
use crate::authoring::sheet::Usage;
use crate::engine::files::{Source, has_extension};
use crate::engine::skin::load::file_name::image_key;
use crate::engine::skin::load::{Loader, MAX_FILE_BYTES};
use crate::engine::skin::raster::{paste, window};
use crate::engine::skin::sprite_sheet::MAX_SHEET_FRAMES;
use crate::engine::sprite::{Area, Packer, visible_bounds};

/// Every GPU takes a texture of this size.
const PAGE_SIZE: UVec2 = UVec2::splat(4096);
/// The most pixels that go into the pages. Further images stay loose files.
const MAX_PACKED_PIXELS: u64 = 160 << 20;

/// What [`export_texture_packer`] wrote.
#[derive(Debug)]
pub struct Exported {
    /// The JSON file of each page.
    pub sheets: Vec<String>,
    /// The image of each page.
    pub pages: Vec<String>,
    /// How large and how full the pages are. The size is that of the largest.
    pub usage: Usage,
    /// The files that could not be read.
    pub errors: Vec<BrokenFile>,
}

/// An image without its transparent margins.
struct Trimmed {
    pixels: RgbaImage,
    offset: UVec2,
    full_size: UVec2,
}

enum Image {
    Packed(Trimmed),
    /// The bytes of its file, or `None` if that is copied.
    Loose(Option<Vec<u8>>),
}

/// A picture, the corner of its border, and all the images that show it.
type Cell<'a> = (&'a RgbaImage, UVec2, Vec<&'a (String, Trimmed)>);

struct Page<'a> {
    packer: Packer,
    size: UVec2,
    cells: Vec<Cell<'a>>,
}

/// Writes `skin` into `folder`, which must be new or empty, as a skin that draws the same.
pub fn export_texture_packer(
    skin: &Source,
    folder: &Path,
    loader: Loader,
) -> Result<Exported, PublishError> {
    refuse_if_occupied(folder)?;
    let mut loose = Loose::of(skin, loader)?;
    let (target, mut packed) = (NewFolder::start(folder)?, Vec::new());
    for (name, image) in trim_images(&mut loose) {
        match image {
            Image::Packed(trimmed) => packed.push((name, trimmed)),
            Image::Loose(Some(bytes)) => target.write(&name, &bytes)?,
            Image::Loose(None) => {}
        }
    }
    // A loose JPEG would beat the frame, although it lost to the PNG.
    let in_pages: HashSet<_> = packed.iter().map(|(name, _)| image_key(name)).collect();
    for (name, file) in &loose.files {
        if !loose.is_made(file) && !in_pages.contains(&image_key(name)) {
            target.write(name, &skin.read(name, MAX_FILE_BYTES)?)?;
        }
    }

    let pages = arrange(&packed);
    let is_free = |stem: &String| {
        let is_taken = |name: &String| name.to_lowercase().starts_with(&format!("{stem}."));
        !loose.files.keys().any(is_taken)
    };
    let stems = (0..).map(|number| format!("atlas-{number}"));
    let stems: Vec<_> = stems.filter(is_free).take(pages.len()).collect();
    let named = |extension| Vec::from_iter(stems.iter().map(|stem| format!("{stem}.{extension}")));
    let (sheets, images) = (named("json"), named("png"));
    (pages.par_iter().zip(&sheets).zip(&images)).try_for_each(|((page, sheet), image)| {
        let others: Vec<_> = sheets.iter().filter(|other| *other != sheet).collect();
        target.write(
            sheet,
            format!("{:#}\n", page.json(image, &others)).as_bytes(),
        )?;
        target.write(image, &encode(image, &page.pixels()))
    })?;
    target.finish()?;
    Ok(Exported {
        sheets,
        pages: images,
        usage: usage(&pages),
        errors: loose.errors,
    })
}

fn trim_images(loose: &mut Loose) -> Vec<(String, Image)> {
    let pngs = loose
        .files
        .keys()
        .filter(|name| has_extension(name, &["png"]));
    let pngs: Vec<_> = pngs.cloned().collect();
    let made = loose.files.values().filter(|file| loose.is_made(file));
    let made: HashSet<_> = made.cloned().collect();
    let (pixel_count, frame_count) = (AtomicU64::new(0), AtomicU64::new(0));
    loose.convert(pngs, |file, pixels| {
        let (offset, end) = visible_bounds(&pixels).unwrap_or((UVec2::ZERO, UVec2::ONE));
        let size = end - offset;
        let area = u64::from(size.element_product());
        let fits = (size + 2).cmple(PAGE_SIZE).all()
            && pixel_count.fetch_add(area, Ordering::Relaxed) + area <= MAX_PACKED_PIXELS
            && frame_count.fetch_add(1, Ordering::Relaxed) < MAX_SHEET_FRAMES as u64;
        if !fits {
            return Image::Loose(made.contains(file).then(|| encode(&file.name, &pixels)));
        }
        Image::Packed(Trimmed {
            pixels: window(&pixels, offset.as_ivec2(), size),
            offset,
            full_size: pixels.dimensions().into(),
        })
    })
}

/// Images with the same pixels share them.
fn arrange(images: &[(String, Trimmed)]) -> Vec<Page<'_>> {
    let mut alike = HashMap::<&RgbaImage, Vec<_>>::new();
    (images.iter()).for_each(|image| alike.entry(&image.1.pixels).or_default().push(image));
    let mut alike: Vec<_> = alike.into_iter().collect();
    alike.sort_by_key(|(pixels, images)| {
        let first: &(String, Trimmed) = images[0];
        (Reverse((pixels.height(), pixels.width())), &first.0)
    });
    let mut pages: Vec<Page> = Vec::new();
    for (pixels, images) in alike {
        let size = UVec2::from(pixels.dimensions()) + 2;
        let mut places = pages.iter().enumerate();
        let found = places.find_map(|(index, page)| Some((index, page.packer.find(size)?)));
        let (index, corner) = found.unwrap_or_else(|| {
            pages.push(Page {
                packer: Packer::new(PAGE_SIZE, Vec::new()),
                size: UVec2::ZERO,
                cells: Vec::new(),
            });
            (pages.len() - 1, UVec2::ZERO)
        });
        let page = &mut pages[index];
        page.packer.take(&Area::at(corner, size));
        page.size = page.size.max(corner + size);
        page.cells.push((pixels, corner, images));
    }
    pages
}

impl Page<'_> {
    /// Each picture has its edge repeated once all round, so that no neighbour bleeds into it.
    fn pixels(&self) -> RgbaImage {
        let mut page = RgbaImage::new(self.size.x, self.size.y);
        let shifts = [
            [0, 0],
            [2, 0],
            [0, 2],
            [2, 2],
            [1, 0],
            [1, 2],
            [0, 1],
            [2, 1],
            [1, 1],
        ];
        for (pixels, corner, _) in &self.cells {
            for shift in shifts {
                paste(
                    &mut page,
                    pixels,
                    corner.as_i64vec2() + I64Vec2::from(shift),
                );
            }
        }
        page
    }

    fn json(&self, image: &str, related: &[&String]) -> Value {
        let mut frames = Map::new();
        for (pixels, corner, images) in &self.cells {
            let (w, h) = pixels.dimensions();
            for (
                name,
                Trimmed {
                    offset, full_size, ..
                },
            ) in images
            {
                let frame = json!({
                    "frame": { "x": corner.x + 1, "y": corner.y + 1, "w": w, "h": h },
                    "rotated": false,
                    "trimmed": *full_size != UVec2::new(w, h),
                    "spriteSourceSize": { "x": offset.x, "y": offset.y, "w": w, "h": h },
                    "sourceSize": { "w": full_size.x, "h": full_size.y },
                });
                frames.insert(name.clone(), frame);
            }
        }
        let meta = json!({
            "app": "Velodon",
            "version": "1.0",
            "image": image,
            "format": "RGBA8888",
            "size": { "w": self.size.x, "h": self.size.y },
            "scale": "1",
            "related_multi_packs": related,
        });
        json!({ "frames": frames, "meta": meta })
    }
}

fn usage(pages: &[Page]) -> Usage {
    let largest = (pages.iter()).fold(UVec2::ZERO, |largest, page| largest.max(page.size));
    let areas = pages
        .iter()
        .map(|page| u64::from(page.size.element_product()));
    let cells = pages.iter().flat_map(|page| &page.cells);
    let covered: u64 = cells.map(|cell| cell.0.pixels().len() as u64).sum();
    let area: u64 = areas.sum();
    Usage {
        pages: pages.len() as u32,
        width: largest.x,
        height: largest.y,
        occupancy: covered as f64 / area.max(1) as f64,
        bytes: area * 4,
    }
}
