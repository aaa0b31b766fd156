//! Folders on disk. Only the subfolders asked about are listed, since a lone chart may lie in a
//! home folder with a million files beneath it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::{MAX_FILES, name};

pub struct Folder {
    pub root: PathBuf,
    /// For each subfolder listed so far, its entries' real names by their keys.
    listings: Mutex<HashMap<PathBuf, HashMap<String, String>>>,
}

impl Folder {
    pub fn new(root: &Path) -> Self {
        Self {
            root: root.into(),
            listings: Mutex::default(),
        }
    }

    /// The real spelling of the relative name `wanted`.
    pub fn find(&self, wanted: &str) -> Option<String> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut path = self.root.clone();
        let mut parts = Vec::new();
        for part in wanted.split('/') {
            let listing = listings.entry(path.clone()).or_insert_with(|| list(&path));
            // A name that differs from another only in case is still found by its exact spelling.
            let real = listing
                .get(part)
                .or_else(|| listing.get(&name::key(part)))?;
            path.push(real);
            parts.push(real.clone());
        }
        path.is_file().then(|| parts.join("/"))
    }

    /// The files up to `depth` levels down, sorted.
    pub fn names(&self, depth: usize) -> Vec<String> {
        let walk = walkdir::WalkDir::new(&self.root)
            .max_depth(depth)
            .follow_links(true);
        let mut names: Vec<_> = (walk.into_iter().flatten().take(MAX_FILES))
            .filter(|entry| entry.file_type().is_file())
            .filter_map(|entry| {
                name::relative(entry.path().strip_prefix(&self.root).ok()?.to_str()?)
            })
            .filter(|name| !name::is_junk(name))
            .collect();
        names.sort();
        names
    }
}

fn list(folder: &Path) -> HashMap<String, String> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries
        .filter_map(|e| e.file_name().into_string().ok())
        .collect();
    names.sort();
    let by_key = names.iter().map(|real| (name::key(real), real.clone()));
    by_key
        .chain(names.iter().map(|real| (real.clone(), real.clone())))
        .collect()
}
