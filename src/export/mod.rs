//! Picture, sound and video files.

mod camera;
mod encoder;
mod ffmpeg;
mod file;
mod job;
mod matroska;
pub mod mix;
mod performance;
pub mod video;

pub use crate::ffmpeg::FfmpegError;
pub use file::{write_png, write_wav};
pub use job::{ExportError, Progress, Warnings};
pub use performance::{Performance, Rival};
