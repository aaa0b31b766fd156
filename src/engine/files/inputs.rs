//! Keeping a command's output off its inputs.

use std::path::{Path, PathBuf};

use super::{Cause, FileError, Source};

/// Fails if `output` is one of `inputs`, under any spelling or through a link. They are listed
/// only if `output` exists.
pub fn refuse_to_overwrite<Inputs: IntoIterator<Item: AsRef<Path>>>(
    output: &Path,
    inputs: impl FnOnce() -> Inputs,
) -> Result<(), FileError> {
    let is_output = |input: &Path| same_file::is_same_file(input, output).unwrap_or(false);
    if output.is_file() && inputs().into_iter().any(|input| is_output(input.as_ref())) {
        return Err(FileError::new(output, Cause::IsInput));
    }
    Ok(())
}

impl Source {
    /// The file on disk that `name` is read from: its own, or the archive that holds it.
    pub fn file_of(&self, name: &str) -> Option<PathBuf> {
        match self.is_archive() {
            true => self.path().map(Into::into),
            false => self.path_of(name),
        }
    }
}
