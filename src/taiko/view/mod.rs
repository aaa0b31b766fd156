//! What taiko draws.

pub mod elements;
