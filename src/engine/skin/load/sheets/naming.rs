//! Which file each frame of a page stands for.

use std::collections::HashSet;
use std::sync::Arc;

use super::found::SheetPage;
use crate::engine::skin::load::file_name::{DOUBLE, png_name, split_double, split_folder, stem_of};
use crate::engine::skin::sprite_sheet::Page;
use crate::engine::skin::{Element, Kind};
use crate::engine::sprite::UVec2;

/// What packers take in, and so may leave at the end of a frame's name.
const PACKED_EXTENSIONS: [&str; 12] = [
    "png", "jpg", "jpeg", "gif", "bmp", "webp", "tga", "tif", "psd", "svg", "ase", "aseprite",
];

pub struct NamedFrame {
    /// Among the page's frames.
    pub index: usize,
    pub file: String,
    pub size: UVec2,
}

/// The factor between each page's frames and the images that their names stand for.
///
/// Packers write both sizes as `sheet@2x.png` and `sheet.png`, with the same plain names on each.
/// Their own scales then only tell how large the art was drawn.
pub fn scales(pages: &[Arc<SheetPage>]) -> Vec<f32> {
    // The two sizes may need different numbers of pages.
    let family = |page: &SheetPage| {
        let name = page.image.name.to_lowercase().replace(DOUBLE, "");
        name.replace("@1x", "")
            .replace(|c: char| !c.is_alphabetic(), "")
    };
    let doubles = pages.iter().filter(|page| says_double(&page.image.name));
    let doubles: HashSet<_> = doubles.map(|page| family(page)).collect();
    let scale = |page: &Arc<SheetPage>| {
        let frames = page.layout.frames.iter().map(|frame| &frame.name);
        let mut names = frames.chain(page.layout.tags.iter().map(|tag| &tag.name));
        if names.any(|name| says_double(name)) || !doubles.contains(&family(page)) {
            page.layout.scale
        } else {
            density(says_double(&page.image.name))
        }
    };
    pages.iter().map(scale).collect()
}

fn says_double(name: &str) -> bool {
    split_folder(name).1.to_lowercase().contains(DOUBLE)
}

fn density(double: bool) -> f32 {
    if double { 2.0 } else { 1.0 }
}

/// The files of the tags, and then those of the frames' own names. `scale` is from [`scales`].
pub fn name_frames(page: &Page, scale: f32, elements: &[&Element]) -> Vec<NamedFrame> {
    let file = |index, stem: &str, double| file(page, index, stem, scale * density(double));
    let mut named = Vec::new();
    for tag in &page.tags {
        // Aseprite names the frames after the sprite, which may be drawn at `@2x`.
        let (name, double) = plain(&tag.name);
        let double = double || says_double(&page.frames[tag.frames[0]].name);
        for (number, &index) in (0..).zip(&tag.frames) {
            let number = Some(number).filter(|_| tag.frames.len() > 1);
            named.push(file(index, &numbered(name, number, elements), double));
        }
    }
    let tagged: HashSet<_> = named.iter().map(|frame| frame.index).collect();
    for (index, frame) in page.frames.iter().enumerate() {
        let (name, double) = plain(&frame.name);
        if !tagged.contains(&index) || kinds(name, elements).next().is_some() {
            let stem = numbered(name, frame.number, elements);
            named.push(file(index, &stem, double));
        } else if frame.number.is_none() && names_a_file(name, elements) {
            named.push(file(index, name, double));
        }
    }
    named
}

/// `name` without its extension and `@2x`, and whether it had the latter.
fn plain(name: &str) -> (&str, bool) {
    split_double(stem_of(name, &PACKED_EXTENSIONS).unwrap_or(name).trim())
}

fn kinds<'a>(name: &'a str, elements: &'a [&Element]) -> impl Iterator<Item = Kind> + 'a {
    let name = split_folder(name).1;
    let named = (elements.iter()).filter(move |element| element.name.eq_ignore_ascii_case(name));
    named.map(|element| element.kind)
}

/// Whether `name` is that of an element's frame or glyph.
fn names_a_file(name: &str, elements: &[&Element]) -> bool {
    let start = name.trim_end_matches(|c: char| c.is_ascii_digit());
    kinds(start.trim_end_matches('-'), elements)
        .next()
        .is_some()
}

fn numbered(name: &str, number: Option<u32>, elements: &[&Element]) -> String {
    let separator = kinds(name, elements).find_map(|kind| match kind {
        Kind::Animation { separator } => Some(separator),
        _ => None,
    });
    match (number, separator) {
        (None, _) => name.into(),
        (Some(number), Some(separator)) => format!("{name}{separator}{number}"),
        (Some(0), None) if kinds(name, elements).any(|kind| kind == Kind::Still) => name.into(),
        (Some(number), None) => format!("{}-{number}", name.trim_end_matches('-')),
    }
}

/// A halved `@2x` image is the SD one, and a doubled SD image the `@2x` one.
fn file(page: &Page, index: usize, stem: &str, pixels_per_unit: f32) -> NamedFrame {
    let double = pixels_per_unit > 1.0;
    let size = page.frames[index].full_size.as_vec2() * (density(double) / pixels_per_unit);
    NamedFrame {
        index,
        file: png_name(stem, double),
        size: size.round().as_uvec2().max(UVec2::ONE),
    }
}
