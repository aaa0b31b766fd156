//! A board's state into sprites and sounds.
//!
//! The board itself is drawn in perspective by the shaders in `shaders/maze`, one pass for each of
//! its parts. What lies on it or hovers over it is the skin's images.

mod backdrop;
mod ball;
mod ball_art;
mod board;
mod camera;
pub mod colours;
mod cue;
mod draw;
pub mod elements;
mod fittings;
mod follower;
mod forces;
mod inspector;
mod outline;
mod painter;
mod pieces;
mod pointing;
mod scenery;
mod shaders;
mod solids;
mod sparks;
mod structure;

pub use backdrop::{backdrop, draw_backdrop};
pub use ball_art::draw_ball;
pub use board::BoardView;
pub use camera::Camera;
pub use cue::Cue;
pub use follower::Follower;
pub use scenery::Scenery;
pub use sparks::Sparks;
