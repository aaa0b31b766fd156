//! What all contenders share. Velodon's own side, `benches/race`, includes these same files.

pub mod corners;
pub mod idle_opengl;
pub mod lists;
pub mod recording;
pub mod rolling;
pub mod trial;
