//! Which SVG files take the place of their PNGs.

use std::collections::{BTreeMap, HashMap};
use std::time::{Duration, SystemTime};

use super::document::MAX_SVG_BYTES;
use crate::engine::files::{Source, name};
use crate::engine::skin::load::file_name::{
    IMAGE_EXTENSIONS, SOURCE_FOLDERS, split_double, split_folder, stem_of,
};
use crate::engine::skin::{Element, Kind};

/// Files that are copied, unpacked or checked out together are written within this time.
const SAME_COPY: Duration = Duration::from_secs(2);
/// A copy is complete this soon after it was made. A later write is an edit.
const ONE_WRITE: Duration = Duration::from_millis(50);
/// Begins the name of a file that holds parts for the others, and is no image itself.
const PARTS_PREFIX: char = '_';

/// An SVG that stands for an image in both sizes.
#[derive(Debug)]
pub struct SvgSource {
    /// The image's name, without `@2x` and extension.
    pub stem: String,
    /// Whether the SVG's own size is that of the `@2x` image.
    pub is_double: bool,
}

/// Those of `names` that are SVGs with no image, or that were changed after it, by their own name.
/// `images` gives each image's stem in lower case, and the file that holds it.
pub fn sources_in_use<'a>(
    source: &Source,
    names: &[String],
    images: impl Iterator<Item = (String, &'a str)>,
    elements: &[&Element],
) -> BTreeMap<String, SvgSource> {
    let svgs = names
        .iter()
        .filter(|name| name::has_extension(name, &["svg"]));
    let (parts, svgs): (Vec<_>, Vec<_>) =
        svgs.partition(|name| split_folder(name).1.starts_with(PARTS_PREFIX));
    if svgs.is_empty() {
        return BTreeMap::new();
    }
    let mut holders = HashMap::<_, Vec<_>>::new();
    images.for_each(|(stem, file)| holders.entry(stem).or_default().push(file));
    let is_in_use = |svg: &str, stem: &str| {
        let stem = name::key(stem);
        // Numbered frames beat the plain image, so that counts as theirs too.
        let own = holders.get(&stem);
        let Some(files) = own.or_else(|| holders.get(plain_image(&stem, elements)?)) else {
            return true;
        };
        let times = files.iter().filter_map(|file| source.stamp(file)?.modified);
        times.max().is_some_and(|exported| {
            let is_changed = |file: &str| was_changed_after(source, file, exported);
            is_changed(svg)
                || (parts.iter()).any(|part| is_changed(part) && uses(source, svg, part))
        })
    };
    let sources = svgs.into_iter().filter_map(|svg| {
        let described = describe(svg)?;
        is_in_use(svg, &described.stem).then(|| (svg.clone(), described))
    });
    sources.collect()
}

/// `svg/NAME.svg`, `NAME.svg`, `NAME@2x.svg` and `NAME.jpg.svg` all stand for `NAME`.
fn describe(svg: &str) -> Option<SvgSource> {
    let (folder, file) = split_folder(svg);
    let (above, last) = split_folder(folder.trim_end_matches('/'));
    let is_source_folder = SOURCE_FOLDERS.contains(&last.to_lowercase().as_str());
    let stem = stem_of(file, &["svg"]).filter(|stem| !stem.starts_with('.'))?;
    let (stem, is_double) = split_double(stem_of(stem, &IMAGE_EXTENSIONS).unwrap_or(stem));
    let stem = format!("{}{stem}", if is_source_folder { above } else { folder });
    Some(SvgSource { stem, is_double })
}

/// The stem of the unnumbered image, if `stem` is that of an animation's frame.
fn plain_image<'a>(stem: &'a str, elements: &[&Element]) -> Option<&'a str> {
    let start = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    elements.iter().find_map(|element| match element.kind {
        Kind::Animation { separator } => (start.strip_suffix(separator))
            .filter(|plain| split_folder(plain).1.eq_ignore_ascii_case(element.name)),
        _ => None,
    })
}

/// Copying a skin gives its files new times in any order, which is no change by its author.
fn was_changed_after(source: &Source, file: &str, time: SystemTime) -> bool {
    let after = |time: SystemTime| source.stamp(file)?.modified?.duration_since(time).ok();
    let since_made = || after(source.path_of(file)?.metadata().ok()?.created().ok()?);
    after(time).is_some_and(|lead| {
        lead > SAME_COPY || (!lead.is_zero() && since_made().is_some_and(|age| age > ONE_WRITE))
    })
}

fn uses(source: &Source, svg: &str, part: &str) -> bool {
    let text = source.read(svg, MAX_SVG_BYTES).unwrap_or_default();
    memchr::memmem::find(&text, split_folder(part).1.as_bytes()).is_some()
}
