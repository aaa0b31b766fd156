//! Listing folders for the in-game browser.

use std::path::{Path, PathBuf};

use crate::engine::files::has_extension;

/// The files that are worth showing.
const EXTENSIONS: [&str; 9] = [
    "osu", "osz", "olz", "tja", "zip", "osk", "osr", "maze", "mazerun",
];

/// A folder or file to choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Item {
    /// What to show.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// Whether it can be entered.
    pub is_folder: bool,
}

/// The path that `text` means. Quotes around it are dropped, and `~` is the home folder.
pub fn typed_path(text: &str) -> PathBuf {
    let path = Path::new(text.trim().trim_matches('"'));
    match (path.strip_prefix("~"), std::env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path.into(),
    }
}

/// The end of `text` if a new path starts within it, as when `/mnt/songs` or `D:\Songs` is typed
/// after the folder that a field held.
pub fn last_path_in(text: &str) -> &str {
    let starts_path = |rest: &str| match rest.as_bytes() {
        [b'/' | b'"', ..] | [b'~', b'/', ..] => true,
        [drive, b':', ..] => cfg!(windows) && drive.is_ascii_alphabetic(),
        _ => false,
    };
    let rests = text
        .rmatch_indices(std::path::is_separator)
        .map(|(at, _)| &text[at + 1..]);
    rests
        .into_iter()
        .find(|rest| starts_path(rest))
        .unwrap_or(text)
}

/// What is in the folder `path`, folders first; or, if it is none, what its name may be the start
/// of. Fails if the folder cannot be read.
pub fn items(path: &Path) -> std::io::Result<Vec<Item>> {
    let (folder, start) = match (path.parent(), path.file_name()) {
        (Some(parent), Some(name)) if !path.is_dir() => {
            (parent, name.to_string_lossy().to_lowercase())
        }
        _ => (path, String::new()),
    };
    let item = |path: PathBuf| {
        let name = path.file_name()?.to_string_lossy().into_owned();
        let is_hidden = name.starts_with('.') && start.is_empty();
        let is_folder = path.is_dir();
        let is_shown = !is_hidden
            && name.to_lowercase().starts_with(&start)
            && (is_folder || has_extension(&path, &EXTENSIONS));
        is_shown.then_some(Item {
            name,
            path,
            is_folder,
        })
    };
    let mut items: Vec<_> = folder
        .read_dir()?
        .flatten()
        .filter_map(|entry| item(entry.path()))
        .collect();
    items.sort_by_cached_key(|item| (!item.is_folder, item.name.to_lowercase()));
    Ok(items)
}

/// Folders to start from: the user's own, then the drives.
pub fn places() -> Vec<Item> {
    let mut places: Vec<(String, PathBuf)> = Vec::new();
    if let Some(dirs) = directories::UserDirs::new() {
        let own = [
            ("Home", Some(dirs.home_dir())),
            ("Downloads", dirs.download_dir()),
            ("Desktop", dirs.desktop_dir()),
            ("Music", dirs.audio_dir()),
        ];
        places.extend(
            own.into_iter()
                .filter_map(|(name, path)| Some((name.into(), path?.into()))),
        );
    }
    if cfg!(windows) {
        places.extend(
            ('C'..='Z').map(|drive| (format!("Drive {drive}:"), format!("{drive}:\\").into())),
        );
    } else {
        let drives = ["/Volumes", "/run/media", "/media"]
            .into_iter()
            .map(PathBuf::from)
            .find(|path| path.is_dir());
        places.extend(drives.map(|path| ("Drives".into(), path)));
        places.push(("Computer".into(), "/".into()));
    }
    let item = |(name, path): (String, PathBuf)| {
        path.is_dir().then_some(Item {
            name,
            path,
            is_folder: true,
        })
    };
    places.into_iter().filter_map(item).collect()
}
