//! A skin's layout files, and the pictures that they name.

use std::sync::Arc;

use super::fault::FileFault;
use super::limits::MAX_FILE_BYTES;
use super::listing::{DOUBLE, IMAGE_EXTENSIONS, SkinFile};
use super::prepared::{BadFile, LayoutPicture, Layouts};
use crate::engine::files::{Cause, Source, has_extension};
use crate::engine::skin::Layer;
use crate::engine::skin::layout::{HUD_FILE, Layout, MAX_LAYOUT_BYTES, PLAYFIELD_FILE};
use crate::engine::sprite::{Bitmap, UVec2, decode_image, uvec2};

/// The most pictures that are loaded for a skin's layouts, and the most pixels of each.
const MAX_PICTURES: usize = 32;
const MAX_PICTURE_SIZE: UVec2 = uvec2(2048, 1152);

/// Reads the layouts of `skin`. What is unchanged or has become unreadable is taken from `last`.
pub fn read(skin: &Source, last: &Layouts, bad_files: &mut Vec<BadFile>) -> Layouts {
    let mut report = |name: &str, fault, kept| {
        let file = SkinFile {
            layer: Layer::Skin,
            name: skin.find(name).unwrap_or_else(|| name.into()),
            double: false,
        };
        let fault = Arc::new(fault);
        bad_files.push(BadFile { file, fault, kept });
    };
    let files = [(HUD_FILE, &last.hud), (PLAYFIELD_FILE, &last.playfield)];
    let [hud, playfield] = files.map(|(name, last)| match (read_layout(skin, name), last) {
        (Ok(Some(new)), Some(last)) if new.to_json() == last.to_json() => Some(last.clone()),
        (Ok(new), _) => new.map(Arc::new),
        (Err(fault), _) => {
            report(name, fault, last.is_some());
            last.clone()
        }
    });
    let components = hud
        .iter()
        .chain(&playfield)
        .flat_map(|layout| layout.components());
    let mut names: Vec<_> = components.filter_map(|one| one.picture_name()).collect();
    names.sort_unstable();
    names.dedup();
    let found = (names.into_iter()).filter_map(|name| Some((name, find_picture(skin, name)?)));
    let mut pictures = Vec::new();
    for (name, file) in found.take(MAX_PICTURES) {
        let stamp = skin.stamp(&file);
        let mut known = last.pictures.iter();
        let known = known.find(|known| known.file == file && known.stamp == stamp);
        match known.map_or_else(|| decode(skin, &file), |known| Ok(known.bitmap.clone())) {
            Ok(bitmap) => pictures.push(LayoutPicture {
                name: name.into(),
                file,
                stamp,
                bitmap,
            }),
            Err(fault) => report(&file, fault, false),
        }
    }
    Layouts {
        hud,
        playfield,
        pictures,
    }
}

fn read_layout(skin: &Source, name: &str) -> Result<Option<Layout>, FileFault> {
    match skin.read(name, MAX_LAYOUT_BYTES) {
        Ok(bytes) => Ok(Some(Layout::parse(&bytes)?)),
        Err(error) if matches!(error.cause, Cause::Missing) => Ok(None),
        Err(error) => Err(error.cause.into()),
    }
}

/// `name` may or may not have `@2x` and an extension. Either way the `@2x` file wins.
fn find_picture(skin: &Source, name: &str) -> Option<String> {
    let stem = match name.rsplit_once('.') {
        Some((stem, _)) if has_extension(name, &IMAGE_EXTENSIONS) => stem,
        _ => name,
    };
    let stem = stem.trim_end_matches(DOUBLE);
    let files = [DOUBLE, ""].map(|size| IMAGE_EXTENSIONS.map(|end| format!("{stem}{size}.{end}")));
    files.iter().flatten().find_map(|file| skin.find(file))
}

fn decode(skin: &Source, file: &str) -> Result<Bitmap, FileFault> {
    let bytes = (skin.read(file, MAX_FILE_BYTES)).map_err(|error| error.cause)?;
    let pixels = decode_image(&bytes)?;
    let pixels_per_unit = if file.contains(DOUBLE) { 2.0 } else { 1.0 };
    let size = UVec2::from(pixels.dimensions()).as_vec2() / pixels_per_unit;
    Ok(Bitmap::scaled(pixels, size, MAX_PICTURE_SIZE))
}
