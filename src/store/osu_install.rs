//! Finding the songs and skins of an osu! that is installed already. Nothing there is written to.

use std::path::{Path, PathBuf};

use crate::engine::files::{self, text};

const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// What an installed osu! has to offer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OsuInstall {
    /// osu!stable's `Songs` folder, or what osu!lazer has exported.
    pub songs: PathBuf,
    /// The folder that holds its skins, if there is one.
    pub skins: Option<PathBuf>,
}

impl OsuInstall {
    /// Looks in the usual places for osu!stable, also under Wine, and then for osu!lazer.
    pub fn find_all() -> Vec<Self> {
        let Some(dirs) = directories::BaseDirs::new() else {
            return Vec::new();
        };
        let (home, local) = (dirs.home_dir(), dirs.data_local_dir());
        let user = ["USERNAME", "USER"]
            .into_iter()
            .find_map(|name| std::env::var(name).ok())
            .unwrap_or_default();
        let wine_user = home.join(".wine/drive_c/users").join(&user);
        let stable = registered_folder().into_iter().chain([
            local.join("osu!"),
            home.join(".osu"),
            local.join("osu-wine/osu!"),
            wine_user.join("AppData/Local/osu!"),
        ]);
        let lazer = [
            dirs.data_dir().join("osu"),
            home.join(".var/app/sh.ppy.osu/data/osu"),
        ];
        let mut found: Vec<_> = (stable.filter_map(|folder| Self::stable(&folder, &user)))
            .chain(lazer.iter().filter_map(|folder| Self::lazer(folder)))
            .collect();
        found.dedup();
        found
    }

    /// The osu!stable in `folder`, as the system's account `user` has set it up.
    pub fn stable(folder: &Path, user: &str) -> Option<Self> {
        let moved = setting(&folder.join(format!("osu!.{user}.cfg")), "BeatmapDirectory");
        let songs = moved
            .map(|moved| folder.join(moved))
            .into_iter()
            .chain([folder.join("Songs")]);
        Some(Self {
            songs: songs.into_iter().find(|songs| songs.is_dir())?,
            skins: Some(folder.join("Skins")).filter(|skins| skins.is_dir()),
        })
    }

    /// The maps and skins that the osu!lazer with the data folder `folder` has exported. Its own
    /// store names no file, so songs cannot be played from there.
    pub fn lazer(folder: &Path) -> Option<Self> {
        let moved = setting(&folder.join("storage.ini"), "FullPath");
        let exports = moved.map_or(folder.into(), PathBuf::from).join("exports");
        exports.is_dir().then(|| Self {
            songs: exports.clone(),
            skins: Some(exports),
        })
    }
}

/// The value of one key. The rest of the file, which may hold a password, goes nowhere.
fn setting(file: &Path, wanted: &str) -> Option<String> {
    let bytes = files::read_file(file, MAX_CONFIG_BYTES).ok()?;
    (text::lines(&text::decode(&bytes)).filter_map(|line| line.split_once('=')))
        .find(|(key, value)| key.trim() == wanted && !value.trim().is_empty())
        .map(|(_, value)| value.trim().to_owned())
}

/// The folder of the program that Windows opens `.osz` files with.
#[cfg(windows)]
fn registered_folder() -> Option<PathBuf> {
    ["osustable.File.osz", "osu!"]
        .into_iter()
        .find_map(|class| {
            let key = windows_registry::CLASSES_ROOT
                .open(format!(r"{class}\shell\open\command"))
                .ok()?;
            let command = key.get_string("").ok()?;
            Some(Path::new(command.split('"').nth(1)?).parent()?.into())
        })
}

#[cfg(not(windows))]
fn registered_folder() -> Option<PathBuf> {
    None
}
