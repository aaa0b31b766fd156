//! Where the user's data and settings live.

use std::path::{Path, PathBuf};

/// The user's data and settings folders. Neither need exist yet.
#[derive(Clone, Debug)]
pub struct Home {
    /// Library, scores, replays and logs.
    pub data: PathBuf,
    /// The settings file.
    pub config: PathBuf,
}

/// The system names no home folder for this user.
#[derive(Debug, thiserror::Error)]
#[error("this user has no home folder; set VELODON_HOME to a folder for Velodon's files")]
pub struct NoHome;

impl Home {
    /// `VELODON_HOME` if it is set, otherwise the system's usual folders.
    pub fn locate() -> Result<Self, NoHome> {
        if let Some(root) = std::env::var_os("VELODON_HOME").filter(|root| !root.is_empty()) {
            return Ok(Self::at(Path::new(&root)));
        }
        let dirs = directories::ProjectDirs::from("", "", "Velodon").ok_or(NoHome)?;
        Ok(Self {
            data: dirs.data_dir().into(),
            config: dirs.config_dir().into(),
        })
    }

    /// Keeps everything in one folder.
    pub fn at(root: &Path) -> Self {
        Self {
            data: root.into(),
            config: root.into(),
        }
    }
}
