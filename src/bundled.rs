//! The skins, songs and maze levels compiled into the binary.

use include_dir::{Dir, include_dir};

use crate::engine::files::Source;

static SKINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/skins");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// The skin that supplies every element another skin lacks.
pub fn default_skin() -> Source {
    skin("default").expect("skins/default is compiled in")
}

/// The folder `skins/<name>`.
pub fn skin(name: &str) -> Option<Source> {
    SKINS.get_dir(name).map(Source::embedded)
}

/// The names that [`skin`] knows.
pub fn skin_names() -> impl Iterator<Item = &'static str> {
    folder_names(&SKINS)
}

/// The folder `maps/<name>`: a song, or the maze campaign.
pub fn map(name: &str) -> Option<Source> {
    MAPS.get_dir(name).map(Source::embedded)
}

/// The names that [`map`] knows.
pub fn map_names() -> impl Iterator<Item = &'static str> {
    folder_names(&MAPS)
}

fn folder_names(root: &'static Dir) -> impl Iterator<Item = &'static str> {
    root.dirs().filter_map(|dir| dir.path().to_str())
}
