//! The skins, songs and maze levels compiled into the binary.

use std::path::Path;

use include_dir::{Dir, include_dir};

use crate::engine::files::{FileError, Source};
use crate::engine::skin::Table;
use crate::engine::skin::load::Loader;

static SKINS: Dir = include_dir!("$CARGO_MANIFEST_DIR/skins");
static MAPS: Dir = include_dir!("$CARGO_MANIFEST_DIR/maps");

/// The skin that supplies every element another skin lacks.
pub fn default_skin() -> Source {
    skin("default").expect("skins/default is compiled in")
}

/// A loader for `tables` that falls back to [`default_skin`] and, as osu! can, lets the files in a
/// skin's `taiko` folder win.
pub fn skin_loader(tables: &[&Table]) -> Loader {
    Loader::new(tables, default_skin()).with_subfolder("taiko")
}

/// The folder `skins/<name>`.
pub fn skin(name: &str) -> Option<Source> {
    SKINS.get_dir(name).map(Source::embedded)
}

/// The folder or `.osk` at `path`; or, if nothing is there, the bundled skin of that name.
pub fn open_skin(path: &Path) -> Result<Source, FileError> {
    let name = skin_names().find(|name| path == Path::new(name) && !path.exists());
    name.and_then(skin).map_or_else(|| Source::open(path), Ok)
}

/// The names that [`skin`] knows.
pub fn skin_names() -> impl Iterator<Item = &'static str> {
    folder_names(&SKINS)
}

/// The folder `maps/<name>`: a song, or the maze campaign.
pub fn map(name: &str) -> Option<Source> {
    MAPS.get_dir(name).map(Source::embedded)
}

/// The song that stands for the game, in the benchmark and wherever an example is needed.
pub fn main_song() -> Source {
    map("lantern-run").expect("maps/lantern-run is compiled in")
}

/// The names that [`map`] knows.
pub fn map_names() -> impl Iterator<Item = &'static str> {
    folder_names(&MAPS)
}

fn folder_names(root: &'static Dir) -> impl Iterator<Item = &'static str> {
    root.dirs().filter_map(|dir| dir.path().to_str())
}
