//! What a run of the game starts from.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::engine::files::Source;
use crate::engine::gpu::{Backend, PresentMode};
use crate::engine::sprite::UVec2;
use crate::store::home::Home;

/// Where the user's files are, and what the command line chose over the settings for this run.
#[derive(Clone)]
pub struct Launch {
    /// The user's folders.
    pub home: Home,
    /// The skin given with `--skin`.
    pub skin: Option<Source>,
    /// The window's size in pixels, given with `--size`.
    pub size: Option<UVec2>,
    /// Whether the window fills the monitor, whatever its size.
    pub fullscreen: bool,
    /// When frames reach the screen.
    pub present_mode: Option<PresentMode>,
    /// The graphics adapter's name.
    pub adapter: Option<String>,
    /// The kind of graphics driver.
    pub backend: Option<Backend>,
    /// A frame cap; 0 for none.
    pub fps: Option<u32>,
    /// Any thread may set it, to end the game in good order at its next frame.
    pub quit: Arc<AtomicBool>,
}

impl Launch {
    /// Leaves everything to the settings in `home`.
    pub fn new(home: Home) -> Self {
        Self {
            home,
            skin: None,
            size: None,
            fullscreen: false,
            present_mode: None,
            adapter: None,
            backend: None,
            fps: None,
            quit: Arc::default(),
        }
    }
}
