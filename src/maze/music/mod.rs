//! Each world's music, synthesized from a short score.

mod instruments;
mod notation;
mod recording;
mod room;
mod scores;

pub use instruments::SAMPLE_RATE;
pub use recording::synthesize;
