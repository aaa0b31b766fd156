//! A decoded file.

use std::sync::atomic::{AtomicU64, Ordering};

use super::picture::Picture;
use crate::engine::audio::Sample;

/// A decoded file.
#[derive(Debug)]
pub struct Asset {
    /// Differs for every decoding.
    pub(super) id: u64,
    /// Of what it was decoded from, so it is the same for the same file in another skin.
    pub checksum: u32,
    /// What the file holds.
    pub content: Content,
}

/// What a file holds.
#[derive(Debug)]
pub enum Content {
    /// An image.
    Picture(Picture),
    /// A sound. One of no length mutes its element.
    Sound(Sample),
}

impl Asset {
    pub(super) fn new(content: Content, checksum: u32) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            checksum,
            content,
        }
    }
}
