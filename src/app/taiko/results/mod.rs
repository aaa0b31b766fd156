//! The results of a play: the skin's panel, and behind it the analysis.

mod analysis;
mod command;
mod figures;
mod groups;
mod histogram;
mod miss;
mod overview;
mod screen;
mod timeline;

pub use screen::ResultsScreen;
