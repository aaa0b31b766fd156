//! Picture, sound and video files.

mod camera;
mod file;
pub mod mix;
mod performance;
pub mod sounds;
pub mod video;

pub use camera::Camera;
pub use file::{ExportError, Progress, write_png, write_wav};
pub use performance::Performance;
