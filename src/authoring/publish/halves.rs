//! The SD images that a published skin needs beside its `@2x` ones.

use std::collections::{BTreeMap, HashMap};

use super::loose::Loose;
use crate::authoring::encode::encode;
use crate::authoring::twins::{Likeness, was_saved_after};
use crate::engine::files::has_extension;
use crate::engine::skin::load::file_name::{image_key, split_double};
use crate::engine::skin::raster::resized;
use crate::engine::sprite::UVec2;

/// Each SD image that is missing or no longer matches its twin, made anew: its name and its bytes.
/// The stale ones are taken out of `skin`.
pub fn make_sd_images(skin: &mut Loose) -> Vec<(String, Vec<u8>)> {
    let (mut doubles, mut pairs) = (Vec::new(), Vec::new());
    for twins in twins(skin).into_values() {
        match twins {
            [None, Some(double)] => doubles.push(double),
            [Some(sd), Some(double)] => pairs.push([sd, double]),
            _ => {}
        }
    }
    // The pair of an SVG matches, and an SD image that the author saved last is theirs to keep.
    pairs.retain(|[sd, double]| {
        let (sd, double) = (&skin.files[sd], &skin.files[double]);
        sd.name != double.name && !was_saved_after(skin.listing(), sd, double)
    });
    let likenesses = skin.convert(pairs.concat(), Likeness::of);
    let likenesses: HashMap<_, _> = likenesses.into_iter().collect();
    for [sd, double] in pairs {
        let is_stale = |double: &Likeness| {
            (likenesses.get(&sd)).is_none_or(|sd| double.mismatch(sd).is_some())
        };
        if likenesses.get(&double).is_some_and(is_stale) {
            skin.files.remove(&sd);
            doubles.push(double);
        }
    }
    let halves = skin.convert(doubles, |file, pixels| {
        let size = (UVec2::from(pixels.dimensions()) / 2).max(UVec2::ONE);
        encode(&file.name, &resized(pixels, size))
    });
    let named = halves.into_iter().filter_map(|(double, bytes)| {
        let (stem, extension) = double.rsplit_once('.')?;
        Some((format!("{}.{extension}", split_double(stem).0), bytes))
    });
    named.collect()
}

/// The names of each image in SD and `@2x`. A PNG beats a JPEG.
fn twins(skin: &Loose) -> BTreeMap<String, [Option<String>; 2]> {
    let mut twins = BTreeMap::<_, [Option<String>; 2]>::new();
    for name in skin.files.keys() {
        if let Some((stem, double)) = image_key(name) {
            let place = &mut twins.entry(stem).or_default()[usize::from(double)];
            if place.is_none() || has_extension(name, &["png"]) {
                *place = Some(name.clone());
            }
        }
    }
    twins
}
