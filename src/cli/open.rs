//! `velodon [FILE]` and `velodon LINK`.

use std::path::{Path, PathBuf};

use super::window_args::launch_in;
use crate::app::Route;
use crate::club::Link;
use crate::store::home::Home;
use crate::store::opening;
use crate::store::settings::SettingsFile;

/// A file that cannot be opened is refused before there is a window.
pub fn run(file: Option<PathBuf>) -> anyhow::Result<()> {
    let home = Home::locate()?;
    let text = file.as_deref().and_then(Path::to_str).unwrap_or_default();
    if text.to_ascii_lowercase().starts_with("https://") {
        let link: Link = text.parse()?;
        return launch_in(home).run(|_| Route::Invited(link));
    }
    let open = |file: PathBuf| {
        // The game itself reports settings that are broken.
        let settings = SettingsFile::of(&home).load().unwrap_or_default();
        opening::open(&home, &settings.library, &file)
    };
    let opened = file.map(open).transpose()?;
    launch_in(home).run_home(opened, super::log::take_news_of_panic())
}

/// Whether `file` is a bare word that names nothing, and so most likely a mistyped command.
pub fn is_stray_word(file: &Path) -> bool {
    !file.exists() && file.extension().is_none() && file.components().count() == 1
}
