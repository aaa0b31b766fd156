//! Reading and updating the settings file.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use toml::Table;
use toml_edit::DocumentMut;

use super::{Settings, VERSION, merge};
use crate::engine::files::{self, Cause, FileError, text};
use crate::store::home::Home;

/// The largest settings file that is read.
pub const MAX_SETTINGS_BYTES: u64 = 1 << 20;

/// What a new file starts as: the defaults, explained.
const TEMPLATE: &str = include_str!("template.toml");

/// Why the settings could not be read or saved. The file is left as it was.
#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    /// The file is not TOML, or has a key or value that means nothing.
    #[error("{file}, line {line}: {message}")]
    Broken {
        /// The file.
        file: String,
        /// Counted from 1.
        line: usize,
        /// What is wrong there.
        message: String,
    },
    /// A later Velodon wrote the file.
    #[error("{file}: is version {version}, from a newer Velodon; this one reads version {VERSION}")]
    Newer {
        /// The file.
        file: String,
        /// The version that it states.
        version: i64,
    },
    /// A setting has no spelling in TOML, as with a path that is not Unicode.
    #[error("a setting cannot be saved: {0}")]
    Unwritable(#[from] toml::ser::Error),
    /// The system refused.
    #[error(transparent)]
    File(#[from] FileError),
}

/// `settings.toml` in the user's settings folder.
#[derive(Clone, Debug)]
pub struct SettingsFile {
    path: PathBuf,
}

impl SettingsFile {
    /// The file of `home`, which need not exist.
    pub fn of(home: &Home) -> Self {
        Self {
            path: home.config.join("settings.toml"),
        }
    }

    /// Where the file is.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The settings in the file; the defaults if there is none.
    pub fn load(&self) -> Result<Settings, SettingsError> {
        self.parse(&self.text()?)
    }

    /// Loads the settings, lets `edit` change them, and saves the change.
    pub fn change(&self, edit: impl FnOnce(&mut Settings)) -> Result<Settings, SettingsError> {
        let before = self.load()?;
        let mut after = before.clone();
        edit(&mut after);
        self.save_change(&before, &after)
    }

    /// Saves what differs between `before` and `after`, and keeps whatever else a person or
    /// another copy of the game has written. Returns the settings now in the file.
    pub fn save_change(
        &self,
        before: &Settings,
        after: &Settings,
    ) -> Result<Settings, SettingsError> {
        let _lock = self.lock()?;
        let old_text = self.text()?;
        let current = Table::try_from(self.parse(&old_text)?)?;
        let mut document = (old_text.parse::<DocumentMut>())
            .map_err(|error| self.broken(&old_text, error.span(), error.message()))?;
        let (before, after) = (Table::try_from(before)?, Table::try_from(after)?);
        merge::apply(document.as_table_mut(), &current, &before, &after);
        (document.entry("version")).or_insert(toml_edit::value(i64::from(VERSION)));
        let text = document.to_string();
        let saved = self.parse(&text)?;
        // Following a link keeps it a link, for those who gather their dotfiles elsewhere.
        let target = fs::canonicalize(&self.path).unwrap_or_else(|_| self.path.clone());
        files::write_file(&target, text.as_bytes())?;
        Ok(saved)
    }

    /// Keeps other copies of the game from saving until it is dropped or the process ends.
    fn lock(&self) -> Result<File, FileError> {
        let path = self.path.with_extension("lock");
        let lock = || -> std::io::Result<File> {
            path.parent().map(fs::create_dir_all).transpose()?;
            let file = File::create(&path)?;
            file.lock()?;
            Ok(file)
        };
        lock().map_err(|error| FileError::new(&path, error))
    }

    fn text(&self) -> Result<String, SettingsError> {
        let bytes = match files::read_file(&self.path, MAX_SETTINGS_BYTES) {
            Err(FileError {
                cause: Cause::Missing,
                ..
            }) => return Ok(TEMPLATE.into()),
            result => result?,
        };
        let text: String = text::lines(&text::decode(&bytes))
            .flat_map(|line| [line, "\n"])
            .collect();
        match text.find(char::REPLACEMENT_CHARACTER) {
            // Saving would turn the bytes that could not be read into other characters for good.
            Some(at) if str::from_utf8(&bytes).is_err() => {
                Err(self.broken(&text, Some(at..at), "is not UTF-8; save the file as UTF-8"))
            }
            _ => Ok(text),
        }
    }

    fn parse(&self, text: &str) -> Result<Settings, SettingsError> {
        let broken = |error: toml::de::Error| self.broken(text, error.span(), error.message());
        let table: Table = toml::from_str(text).map_err(broken)?;
        match table.get("version").and_then(toml::Value::as_integer) {
            Some(version) if version > VERSION.into() => Err(SettingsError::Newer {
                file: self.path.display().to_string(),
                version,
            }),
            _ => toml::from_str(text).map_err(broken),
        }
    }

    fn broken(
        &self,
        text: &str,
        span: Option<std::ops::Range<usize>>,
        message: &str,
    ) -> SettingsError {
        let before = &text.as_bytes()[..span.map_or(0, |span| span.start.min(text.len()))];
        SettingsError::Broken {
            file: self.path.display().to_string(),
            line: memchr::memchr_iter(b'\n', before).count() + 1,
            message: message.trim().into(),
        }
    }
}
