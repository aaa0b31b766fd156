//! The rhythm game, with no GPU, audio, window, file or wall clock.

pub mod analysis;
pub mod best_play;
pub mod chart;
pub mod coach;
pub mod input;
pub mod play;
mod prepare;
pub mod rating;
pub mod replay;
pub mod rules;
pub mod running_pp;
mod samples;
pub mod sounds;
pub mod storyboard;
pub mod versus;
pub mod view;
