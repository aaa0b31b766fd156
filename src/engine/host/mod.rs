//! The window, its two threads and frame pacing.
//!
//! [`run`] keeps the calling thread as Main, which only stamps input and minds the window. The
//! [`App`] lives on a second thread, Frame, so however long a frame takes, no stamp waits for it.

mod display;
mod frame_thread;
mod main_thread;
mod pacing;
mod translate;
mod visibility;
mod window;

use std::time::Instant;

pub use display::{Display, FrameCap, Monitor};
pub use main_thread::run;
pub use pacing::{FrameRecord, FrameStats, Pace};
pub use window::{InputTap, Window};

use super::gpu::GpuError;
use super::input::InputEvent;
use super::sprite::{Canvas, UVec2};

const DISPLAY_ADVICE: &str = if cfg!(target_os = "linux") {
    " with DISPLAY or WAYLAND_DISPLAY set and libxkbcommon-x11, libXcursor and libXi installed"
} else {
    ""
};

/// What runs in the window. Every method is called on the Frame thread.
pub trait App {
    /// Takes one event. All events up to a frame's start come before that frame, in order.
    fn input(&mut self, event: &InputEvent);

    /// Advances, and builds the frame. It is also called, slowly, while the window is hidden.
    fn frame(&mut self, frame: &Frame) -> Pace;

    /// What [`Self::frame`] built.
    fn canvas(&self) -> &Canvas;
}

/// The frame to build.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The window's size in pixels, never zero.
    pub size: UVec2,
    /// When the frame began.
    pub now: Instant,
    /// When it is expected to be seen, which is the moment that it should show.
    pub seen: Instant,
}

/// Why the window could not open, or closed early.
#[derive(Debug, thiserror::Error)]
pub enum HostError {
    /// There is no desktop to open a window on.
    #[error(
        "cannot open a window ({0}). Run this from a desktop session{DISPLAY_ADVICE}, or use a \
         command that needs no display: inspect, judge, render or bench"
    )]
    NoDisplay(String),
    /// Nothing can draw.
    #[error(transparent)]
    Gpu(#[from] GpuError),
}
