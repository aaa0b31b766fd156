//! A skin's layout files, and the pictures that they name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::fault::FileFault;
use super::file_name::{IMAGE_EXTENSIONS, split_double, stem_of};
use super::listing::{Listing, Medium, SkinFile};
use super::prepared::{BadFile, LayoutPicture, Layouts};
use crate::engine::files::{Cause, Source};
use crate::engine::skin::Layer;
use crate::engine::skin::layout::{HUD_FILE, Layout, MAX_LAYOUT_BYTES, PLAYFIELD_FILE};
use crate::engine::sprite::{Bitmap, UVec2, uvec2};

/// The most pictures that are loaded for a skin's layouts, and the most pixels of each.
const MAX_PICTURES: usize = 32;
const MAX_PICTURE_SIZE: UVec2 = uvec2(2048, 1152);

/// Reads the layouts of a skin. What is unchanged or has become unreadable is taken from `last`.
pub fn read(listing: &Listing, last: &Layouts, bad_files: &mut Vec<BadFile>) -> Layouts {
    let skin = &listing.source;
    let mut report = |name: &str, fault: Arc<FileFault>, kept| {
        let file = SkinFile {
            layer: Layer::Skin,
            name: skin.find(name).unwrap_or_else(|| name.into()),
            double: false,
        };
        bad_files.push(BadFile { file, fault, kept });
    };
    let files = [(HUD_FILE, &last.hud), (PLAYFIELD_FILE, &last.playfield)];
    let [hud, playfield] = files.map(|(name, last)| match (read_layout(skin, name), last) {
        (Ok(Some(new)), Some(last)) if new.to_json() == last.to_json() => Some(last.clone()),
        (Ok(new), _) => new.map(Arc::new),
        (Err(fault), _) => {
            report(name, Arc::new(fault), last.is_some());
            last.clone()
        }
    });
    let named = named_pictures(listing, hud.iter().chain(&playfield).map(Arc::as_ref));
    let found = (named.into_iter()).filter_map(|(name, files)| Some((name, files.first()?)));
    let mut pictures = Vec::new();
    for (name, file) in found.take(MAX_PICTURES) {
        let frame = listing.sheets.frames.get(&file.name);
        let version = (skin.stamp(&file.name), frame.map(|frame| frame.version()));
        let mut known = last.pictures.iter();
        let known = known.find(|known| known.file == file.name && known.version == version);
        match known.map_or_else(|| decode(listing, file), |known| Ok(known.bitmap.clone())) {
            Ok(bitmap) => pictures.push(LayoutPicture {
                name: name.into(),
                file: file.name.clone(),
                version,
                bitmap,
            }),
            Err(fault) => report(&file.name, fault, false),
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

/// The files that could supply a picture of the skin's layouts, without decoding any.
pub fn picture_files(listing: &Listing) -> Vec<&SkinFile> {
    let layouts = [HUD_FILE, PLAYFIELD_FILE].map(|name| read_layout(&listing.source, name).ok()?);
    let named = named_pictures(listing, layouts.iter().flatten());
    named.into_values().flatten().collect()
}

/// Each picture's name with its files, best first. A name may or may not have `@2x` and an
/// extension. Either way the `@2x` file wins.
fn named_pictures<'a, 'b>(
    listing: &'a Listing,
    layouts: impl Iterator<Item = &'b Layout>,
) -> BTreeMap<&'b str, &'a [SkinFile]> {
    let components = layouts.flat_map(|layout| layout.components());
    let named = components.filter_map(|one| one.picture_name()).map(|name| {
        let (stem, _) = split_double(stem_of(name, &IMAGE_EXTENSIONS).unwrap_or(name));
        (
            name,
            listing.rivals(Medium::Image, &stem.replace('\\', "/")),
        )
    });
    named.collect()
}

fn decode(listing: &Listing, file: &SkinFile) -> Result<Bitmap, Arc<FileFault>> {
    let pixels = listing.decode(file, |_| ())?;
    let pixels_per_unit = if file.double { 2.0 } else { 1.0 };
    let size = UVec2::from(pixels.dimensions()).as_vec2() / pixels_per_unit;
    Ok(Bitmap::scaled(pixels, size, MAX_PICTURE_SIZE))
}
