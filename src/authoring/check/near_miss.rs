//! Guessing which element a misnamed file was meant to be.

use super::other_modes;
use crate::engine::files::name;
use crate::engine::skin::load::choose::names;
use crate::engine::skin::load::file_name::{DOUBLE, IMAGE_EXTENSIONS, SOUND_EXTENSIONS};
use crate::engine::skin::load::listing::Medium;
use crate::engine::skin::load::{INI_NAME, Prepared};
use crate::engine::skin::{Kind, Layer};

/// Formats that osu! does not read, and that nobody keeps as source art.
const OTHER_IMAGE_EXTENSIONS: [&str; 5] = ["jpeg", "webp", "bmp", "gif", "tga"];
const OTHER_SOUND_EXTENSIONS: [&str; 5] = ["flac", "m4a", "opus", "aif", "aiff"];
/// `@2x`, and how it gets mistyped.
const DOUBLES: [&str; 8] = ["-@2x", DOUBLE, "@x2", "@-2x", "@2", "-2x", "@3x", "@4x"];
const MISNAMED_INIS: [&str; 4] = ["skin.ini.txt", "skin.ini.ini", "skin.txt", "skins.ini"];

/// A name that the game looks for.
struct Known {
    medium: Medium,
    stem: String,
    /// What comes before a frame's number, if it may have one.
    separator: Option<&'static str>,
}

pub struct Speller {
    known: Vec<Known>,
    subfolder: Option<&'static str>,
}

impl Speller {
    pub fn new(prepared: &Prepared) -> Self {
        let mut known = Vec::new();
        for &element in &prepared.elements {
            let (stems, separator) = match element.kind {
                Kind::Font { .. } => (
                    prepared.layers.glyph_stems(element, Layer::Skin).into(),
                    None,
                ),
                Kind::Animation { separator } => (own_names(element), Some(separator)),
                Kind::Poster => (own_names(element), Some("-")),
                Kind::Still | Kind::Sound => (own_names(element), None),
            };
            known.extend(stems.into_iter().map(|stem| Known {
                medium: Medium::of(element),
                stem,
                separator,
            }));
        }
        Self {
            known,
            subfolder: prepared.layers.subfolder,
        }
    }

    /// The name that `file` would need in order to be used, if it is close to one.
    pub fn likely(&self, file: &str) -> Option<String> {
        let key = name::key(file);
        if MISNAMED_INIS.contains(&key.as_str()) {
            return Some(INI_NAME.into());
        }
        let inner = (self.subfolder).and_then(|folder| key.strip_prefix(folder)?.strip_prefix('/'));
        let folder = &key[..key.len() - inner.unwrap_or(&key).len()];
        let (stem, extension) = inner.unwrap_or(&key).rsplit_once('.')?;
        let (medium, extension) = readable_extension(extension)?;
        let (stem, double) = tidy(stem);
        if other_modes::owns(&stem) {
            return None;
        }
        let rivals = self.known.iter().filter(|known| known.medium == medium);
        let (_, likely) = (rivals.flat_map(|known| guesses(known, &stem))).min_by_key(|g| g.0)?;
        let double = if double && medium == Medium::Image {
            DOUBLE
        } else {
            ""
        };
        Some(format!("{folder}{likely}{double}.{extension}"))
    }
}

fn own_names(element: &crate::engine::skin::Element) -> Vec<String> {
    names(element).map(String::from).collect()
}

/// The file's medium, and its extension or else the usual one.
fn readable_extension(extension: &str) -> Option<(Medium, &str)> {
    match extension {
        _ if IMAGE_EXTENSIONS.contains(&extension) => Some((Medium::Image, extension)),
        _ if SOUND_EXTENSIONS.contains(&extension) => Some((Medium::Sound, extension)),
        "jpeg" => Some((Medium::Image, "jpg")),
        _ if OTHER_IMAGE_EXTENSIONS.contains(&extension) => Some((Medium::Image, "png")),
        _ if OTHER_SOUND_EXTENSIONS.contains(&extension) => Some((Medium::Sound, "wav")),
        _ => None,
    }
}

/// The stem without a second extension, a download's ` (1)` or any `@2x`; and whether it had that.
fn tidy(stem: &str) -> (String, bool) {
    let doubled = stem.rsplit_once('.');
    let doubled = doubled.filter(|parts| readable_extension(parts.1).is_some());
    let stem = doubled.map_or(stem, |parts| parts.0);
    let copy = stem
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once('('));
    let copy = copy.filter(|parts| parts.1.parse::<u8>().is_ok());
    let stem = copy.map_or(stem, |parts| parts.0).trim();
    let stem = stem.replace([' ', '_'], "-");
    match DOUBLES.iter().find(|double| stem.contains(**double)) {
        Some(double) => (stem.replacen(double, "", 1), true),
        None => (stem, false),
    }
}

/// The forms of `known` that `stem` is close to, each with its distance.
fn guesses(known: &Known, stem: &str) -> impl Iterator<Item = (usize, String)> {
    let unnumbered = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = stem[unnumbered.len()..].parse::<u32>().ok();
    let plain = distance(&known.stem, stem).map(|distance| (distance, known.stem.clone()));
    // After a name that ends in a digit, only a hyphen sets a frame's number apart.
    let is_set_apart =
        unnumbered.ends_with('-') || !known.stem.ends_with(|c: char| c.is_ascii_digit());
    let frame = number.filter(|_| is_set_apart).and_then(|number| {
        let distance = distance(&known.stem, unnumbered.trim_end_matches('-'))?;
        match known.separator {
            Some(separator) => Some((distance, format!("{}{separator}{number}", known.stem))),
            // The first frame of something that cannot be animated.
            None => (number == 0).then(|| (distance + 1, known.stem.clone())),
        }
    });
    frame.into_iter().chain(plain)
}

/// How many typing errors lie between the two, if that is few enough for a name of this length.
fn distance(known: &str, stem: &str) -> Option<usize> {
    let allowed = (known.rsplit('/').next()?.len() / 6).min(2);
    (known.len().abs_diff(stem.len()) <= allowed)
        .then(|| strsim::osa_distance(&known.to_lowercase(), stem))
        .filter(|&distance| distance == 0 || (distance <= allowed && !is_sibling(known, stem)))
}

/// Whether the two differ in a whole letter, as `ranking-F` and `ranking-X` do, or in how large a
/// number is. That makes another name of the same kind, and no typing error.
fn is_sibling(known: &str, stem: &str) -> bool {
    const LONGEST_SYMBOL: usize = 2;
    let known = known.to_lowercase();
    let names = [known.as_str(), stem];
    let [a, b] = names.map(|name| name.replace(|c: char| !c.is_ascii_digit(), ""));
    let is_other_number = a.len() == b.len() && a != b;
    let [a, b] = names.map(|name| name.split('-').collect::<Vec<_>>());
    let is_other_symbol = |(a, b): (&&str, &&str)| a != b && a.len().min(b.len()) <= LONGEST_SYMBOL;
    is_other_number || (a.len() == b.len() && a.iter().zip(&b).any(is_other_symbol))
}
