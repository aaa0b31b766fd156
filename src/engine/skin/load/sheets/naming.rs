//! Which file each frame of a page stands for.

use std::collections::HashSet;

use crate::engine::skin::load::file_name::{png_name, split_double, split_folder, stem_of};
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

/// The files of the tags, and then those of the frames' own names.
pub fn name_frames(page: &Page, elements: &[&Element]) -> Vec<NamedFrame> {
    let mut named = Vec::new();
    for tag in &page.tags {
        // Aseprite names the page and the frames after the sprite, which may be drawn at `@2x`.
        let (name, double) = plain(&tag.name);
        let first = &page.frames[tag.frames[0]];
        let double = double || plain(&first.name).1 || page.image.iter().any(|file| plain(file).1);
        for (number, &index) in (0..).zip(&tag.frames) {
            let number = Some(number).filter(|_| tag.frames.len() > 1);
            named.push(file(page, index, &numbered(name, number, elements), double));
        }
    }
    let tagged: HashSet<_> = named.iter().map(|frame| frame.index).collect();
    for (index, frame) in page.frames.iter().enumerate() {
        let (name, double) = plain(&frame.name);
        if !tagged.contains(&index) || kinds(name, elements).next().is_some() {
            let stem = numbered(name, frame.number, elements);
            named.push(file(page, index, &stem, double));
        } else if frame.number.is_none() && names_a_file(name, elements) {
            named.push(file(page, index, name, double));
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

/// A page's scale says how much its frames were resized, so a halved `@2x` image is the SD one.
fn file(page: &Page, index: usize, stem: &str, was_double: bool) -> NamedFrame {
    let density = |double: bool| if double { 2.0 } else { 1.0 };
    let pixels_per_unit = page.scale * density(was_double);
    let double = pixels_per_unit > 1.0;
    let size = page.frames[index].full_size.as_vec2() * (density(double) / pixels_per_unit);
    NamedFrame {
        index,
        file: png_name(stem, double),
        size: size.round().as_uvec2().max(UVec2::ONE),
    }
}
