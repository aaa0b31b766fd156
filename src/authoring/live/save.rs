//! A file that was saved.

use std::time::Instant;

use crate::engine::skin::load::file_name::{IMAGE_EXTENSIONS, SOUND_EXTENSIONS};

/// The change that caused a load.
#[derive(Clone, Debug)]
pub struct Save {
    /// The name of the file that changed; of several, the last.
    pub file: String,
    /// When the system first reported the change.
    pub noticed: Instant,
}

impl Save {
    /// Editors touch drafts and backups around a save, which are not what was saved.
    pub(super) fn followed_by(self, later: Self) -> Self {
        let extension = later
            .file
            .rsplit('.')
            .next()
            .unwrap_or_default()
            .to_lowercase();
        let mut known = IMAGE_EXTENSIONS
            .iter()
            .chain(&SOUND_EXTENSIONS)
            .chain(&["ini", "svg", "json", "atlas"]);
        match known.any(|known| *known == extension) {
            true => Self {
                file: later.file,
                ..self
            },
            false => self,
        }
    }
}
