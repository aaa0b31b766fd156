//! The faults of skins that the player has been told of, so that no later start tells them again.

use std::path::PathBuf;

use crate::engine::files::{read_file, write_file};
use crate::store::home::Home;

const FILE: &str = "told-skin-faults.json";
const MAX_BYTES: u64 = 1 << 20;
/// Older ones are forgotten.
const MOST_FAULTS: usize = 100;

/// Each call reads the file, so it belongs on a worker.
#[derive(Clone, Default)]
pub struct ToldFaults {
    path: PathBuf,
}

impl ToldFaults {
    pub fn of(home: &Home) -> Self {
        let path = home.data.join(FILE);
        Self { path }
    }

    /// Notes what is wrong with `skin` now, and returns it unless it has been told. A skin that is
    /// whole has its faults forgotten, so that one which comes back is told again.
    pub fn news(&self, skin: &str, fault: Option<String>) -> Option<String> {
        let bytes = read_file(&self.path, MAX_BYTES).unwrap_or_default();
        let before: Vec<(String, String)> = serde_json::from_slice(&bytes).unwrap_or_default();
        let mut told = before.clone();
        match fault.clone().map(|fault| (skin.to_owned(), fault)) {
            Some(entry) if told.contains(&entry) => return None,
            Some(entry) => told.insert(0, entry),
            None => told.retain(|(other, _)| other != skin),
        }
        told.truncate(MOST_FAULTS);
        if told != before {
            // If it cannot be written, the fault is merely told again.
            _ = write_file(&self.path, &serde_json::to_vec(&told).unwrap_or_default());
        }
        fault
    }
}
