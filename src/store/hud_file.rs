//! Writing a HUD layout into a skin without losing what was there.

use std::fs;
use std::path::{Path, PathBuf};

use super::home::Home;
use super::skins::imports_folder;
use crate::authoring::publish::{self, PublishError};
use crate::engine::files::{FileError, Source, read_file, unused_path, write_file};
use crate::engine::skin::layout::{HUD_FILE, Layout, MAX_LAYOUT_BYTES};
use crate::engine::skin::load::{INI_NAME, MAX_INI_BYTES};

/// A layout on its way into a skin.
pub struct HudSave {
    pub skin: Source,
    /// Whether the skin's folder may be written to even if it is not among the imported ones.
    pub is_authors: bool,
    /// The layout that the edits started from, as [`Layout::to_json`] gives it.
    pub before: String,
    pub after: String,
}

/// Where a layout went.
pub struct SavedHud {
    /// The skin that now has it.
    pub skin: Source,
    /// Whether that is a new copy.
    pub is_copy: bool,
    /// Where the file that it replaced was kept, if it needed keeping.
    pub backup: Option<PathBuf>,
}

impl HudSave {
    /// A skin that cannot or may not be changed is first copied among the imported ones. Slow.
    pub fn write(&self, home: &Home) -> Result<SavedHud, PublishError> {
        let imports = imports_folder(home);
        let imports = std::path::absolute(&imports).unwrap_or(imports);
        let may_change =
            |path: &&Path| path.is_dir() && (self.is_authors || path.starts_with(&imports));
        let own = self.skin.path().filter(may_change);
        let folder = own.map_or_else(|| self.copy_into(&imports), |own| Ok(own.into()))?;
        let path = Source::open(&folder)?.path_of(HUD_FILE);
        let path = path.unwrap_or_else(|| folder.join(HUD_FILE));
        let backup = self.back_up(&folder, &path)?;
        write_file(&path, self.after.as_bytes())?;
        Ok(SavedHud {
            skin: Source::open(&folder)?,
            is_copy: own.is_none(),
            backup,
        })
    }

    fn copy_into(&self, imports: &Path) -> Result<PathBuf, PublishError> {
        let name = self.skin.path().and_then(|path| match path.is_dir() {
            true => path.file_name(),
            false => path.file_stem(),
        });
        let name = name.map_or("My".into(), |name| name.to_string_lossy());
        let folder = unused_path(imports, &format!("{name} HUD"), "");
        publish::start_skin(&self.skin, &folder)?;
        // The art is still its author's, so the copy keeps the credit that a new skin drops.
        if let Some(name) = self.skin.find(INI_NAME) {
            write_file(&folder.join(&name), &self.skin.read(&name, MAX_INI_BYTES)?)?;
        }
        Ok(folder)
    }

    /// Keeps the first file that is ever replaced, and any that the edits did not start from.
    fn back_up(&self, folder: &Path, path: &Path) -> Result<Option<PathBuf>, FileError> {
        let bytes = read_file(path, MAX_LAYOUT_BYTES).unwrap_or_default();
        let is_known = Layout::parse(&bytes).is_ok_and(|layout| layout.to_json() == self.before);
        let has_backup = folder.join(format!("{HUD_FILE} 1.bak")).exists();
        if !path.exists() || (is_known && has_backup) {
            return Ok(None);
        }
        let backup = unused_path(folder, HUD_FILE, "bak");
        fs::copy(path, &backup).map_err(|error| FileError::new(&backup, error))?;
        Ok(Some(backup))
    }
}
