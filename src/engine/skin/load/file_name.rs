//! The parts of a skin's file names.

use crate::engine::files::name;

/// Image extensions, best first.
pub const IMAGE_EXTENSIONS: [&str; 2] = ["png", "jpg"];
/// Sound extensions, best first.
pub const SOUND_EXTENSIONS: [&str; 3] = ["wav", "mp3", "ogg"];
/// Ends the name of an image with two pixels to the unit.
pub const DOUBLE: &str = "@2x";
/// Folders that hold an author's working files.
pub const SOURCE_FOLDERS: [&str; 4] = ["src", "source", "sources", "svg"];

/// `name` without its extension, if that is one of `extensions`.
pub fn stem_of<'a>(name: &'a str, extensions: &[&str]) -> Option<&'a str> {
    let (stem, _) = name.rsplit_once('.')?;
    name::has_extension(name, extensions).then_some(stem)
}

/// `stem` without any `@2x`, and whether it had that.
pub fn split_double(stem: &str) -> (&str, bool) {
    match stem.split_at_checked(stem.len().saturating_sub(DOUBLE.len())) {
        Some((plain, ending)) if ending.eq_ignore_ascii_case(DOUBLE) => (plain, true),
        _ => (stem, false),
    }
}

/// What an image's names share whatever their letter case and extension, and whether it is `@2x`.
pub fn image_key(name: &str) -> Option<(String, bool)> {
    let (stem, double) = split_double(stem_of(name, &IMAGE_EXTENSIONS)?);
    Some((name::key(stem), double))
}

/// The name of a PNG.
pub fn png_name(stem: &str, double: bool) -> String {
    format!("{stem}{}.png", if double { DOUBLE } else { "" })
}

/// The folder, which is empty or ends in a slash, and the name within it.
pub fn split_folder(name: &str) -> (&str, &str) {
    name.split_at(name.rfind(['/', '\\']).map_or(0, |slash| slash + 1))
}

/// The name of what `file` refers to as `reference`. `None` if that is outside the skin.
pub fn resolve(file: &str, reference: &str) -> Option<String> {
    let mut parts: Vec<_> = split_folder(file).0.split_terminator('/').collect();
    for part in reference.split(['/', '\\']) {
        match part {
            ".." => _ = parts.pop()?,
            "" | "." => {}
            part => parts.push(part),
        }
    }
    name::relative(&parts.join("/"))
}
