//! The rhythm game, with no GPU, audio, window, file or wall clock.

pub mod chart;
pub mod play;
pub mod replay;
pub mod rules;
pub mod view;
