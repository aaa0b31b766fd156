//! Picture, sound and video files.

pub mod mix;
pub mod sounds;
