//! One interface to folders, archives and embedded files.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use include_dir::{Dir, DirEntry};

use super::archive::Archive;
use super::folder::Folder;
use super::{Cause, FileError, SharedFile, Stamp, name, read_file};

/// Files by relative name, whatever the letter case and the kind of slash.
///
/// No name leads outside the source. Clones are cheap and share their listings: open the path
/// again to see files that were added since.
#[derive(Clone)]
pub struct Source(Arc<Kind>);

enum Kind {
    Folder(Folder),
    Archive(PathBuf, Archive, Index<usize>),
    Embedded(&'static Path, Index<&'static [u8]>),
}

/// Real names and places, by [`name::key`]. Of two names that collide, the later wins.
type Index<T> = BTreeMap<String, (String, T)>;

fn index<T>(files: Vec<(String, T)>) -> Index<T> {
    files
        .into_iter()
        .map(|file| (name::key(&file.0), file))
        .collect()
}

impl Source {
    /// Opens a folder, or a zip archive whatever its extension.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let open = || -> Result<Kind, Cause> {
            if path.is_dir() {
                path.read_dir()?;
                return Ok(Kind::Folder(Folder::new(path)));
            }
            let (archive, files) = Archive::open(path)?;
            Ok(Kind::Archive(path.into(), archive, index(files)))
        };
        open()
            .map(|kind| Self(Arc::new(kind)))
            .map_err(|cause| FileError::new(path, cause))
    }

    /// Opens the folder that the file at `path` is in.
    pub fn beside(path: &Path) -> Self {
        Self(Arc::new(Kind::Folder(Folder::new(
            super::whole::folder_of(path),
        ))))
    }

    /// Files compiled into the program.
    pub fn embedded(root: &'static Dir<'static>) -> Self {
        let mut files = Vec::new();
        let mut entries: Vec<_> = root.entries().iter().collect();
        while let Some(entry) = entries.pop() {
            match entry {
                DirEntry::Dir(dir) => entries.extend(dir.entries()),
                DirEntry::File(file) => {
                    let path = file.path().strip_prefix(root.path()).unwrap_or(file.path());
                    files
                        .extend(name::relative(&path.to_string_lossy()).zip(Some(file.contents())));
                }
            }
        }
        Self(Arc::new(Kind::Embedded(root.path(), index(files))))
    }

    /// The folder or archive on disk; `None` for embedded files.
    pub fn path(&self) -> Option<&Path> {
        match &*self.0 {
            Kind::Folder(folder) => Some(&folder.root),
            Kind::Archive(path, ..) => Some(path),
            Kind::Embedded(..) => None,
        }
    }

    /// Every file's name, sorted.
    pub fn names(&self) -> Vec<String> {
        self.names_within(usize::MAX)
    }

    /// The names of the files that are not in a subfolder, sorted.
    pub fn top_level_names(&self) -> Vec<String> {
        self.names_within(1)
    }

    /// The names of the files up to `depth` levels down, sorted. The top level is 1.
    pub fn names_within(&self, depth: usize) -> Vec<String> {
        let mut names: Vec<_> = match &*self.0 {
            Kind::Folder(folder) => return folder.names(depth),
            Kind::Archive(_, _, index) => index.values().map(|file| file.0.clone()).collect(),
            Kind::Embedded(_, index) => index.values().map(|file| file.0.clone()).collect(),
        };
        names.retain(|name| name.matches('/').count() < depth);
        names.sort();
        names
    }

    /// The real spelling of `name`, if there is such a file.
    pub fn find(&self, name: &str) -> Option<String> {
        let name = name::relative(name)?;
        match &*self.0 {
            Kind::Folder(folder) => folder.find(&name),
            Kind::Archive(_, _, index) => Some(index.get(&name::key(&name))?.0.clone()),
            Kind::Embedded(_, index) => Some(index.get(&name::key(&name))?.0.clone()),
        }
    }

    /// The bytes of `name`, unless there are more than `limit`.
    pub fn read(&self, name: &str, limit: u64) -> Result<Cow<'static, [u8]>, FileError> {
        let error = |cause| FileError {
            file: self.describe(name),
            cause,
        };
        let real = self.find(name).ok_or_else(|| error(Cause::Missing))?;
        match &*self.0 {
            Kind::Folder(folder) => read_file(&folder.root.join(real), limit).map(Cow::Owned),
            Kind::Archive(_, archive, index) => archive
                .read(index[&name::key(&real)].1, limit)
                .map(Cow::Owned)
                .map_err(error),
            Kind::Embedded(_, index) => Ok(Cow::Borrowed(index[&name::key(&real)].1)),
        }
    }

    /// The file `name` to read piece by piece, if it is in a folder and no larger than `limit`.
    pub(crate) fn on_disk(&self, name: &str, limit: u64) -> Option<SharedFile> {
        let Kind::Folder(folder) = &*self.0 else {
            return None;
        };
        let file = std::fs::File::open(folder.root.join(self.find(name)?)).ok()?;
        (file.metadata().ok()?.len() <= limit).then(|| SharedFile::new(file))
    }

    /// Which version of the file `name` is there now.
    pub fn stamp(&self, name: &str) -> Option<Stamp> {
        let real = self.find(name)?;
        match &*self.0 {
            Kind::Folder(folder) => Stamp::at(&folder.root.join(real)),
            Kind::Archive(_, archive, index) => archive.stamp(index[&name::key(&real)].1),
            Kind::Embedded(_, index) => Some(Stamp {
                len: index[&name::key(&real)].1.len() as u64,
                ..Stamp::default()
            }),
        }
    }

    /// How a message should refer to the file `name`.
    pub fn describe(&self, name: &str) -> String {
        match &*self.0 {
            Kind::Folder(folder) => folder.root.join(name).display().to_string(),
            _ => format!("{self}!{name}"),
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &*self.0 {
            Kind::Folder(Folder { root: path, .. }) | Kind::Archive(path, ..) => {
                path.display().fmt(f)
            }
            Kind::Embedded(path, _) => write!(f, "bundled {}", path.display()),
        }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Source({self})")
    }
}
