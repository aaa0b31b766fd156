//! A player that only tilts, and sees the ball 200 ms late. Its times set the medals.
//!
//! It plans a route and cuts it into stages, which begin at rest before each patrol, moving wall, gust and jump.
//! Like a person, it practises a stage until it has found a pace and a moment to set off that work.

mod course;
mod pilot;
mod practice;

pub use practice::{GaveUp, medals, play, try_to_play};
