//! What the audio callback runs, and the calls of a play, leave the allocator alone.

use std::time::Instant;

use velodon::engine::audio::{Sample, Voice};

use crate::allocations::allocations_of;
use crate::signal::*;

#[test]
fn starting_mixing_and_finishing_sounds_over_a_song_allocates_nothing() {
    let (mut audio, mut mixer) = playing(&wav(&noise(2), RATE), 0.0, 48_000);
    let (mut voices, clock) = (audio.voices(), audio.clock());
    let sample = Sample::synthesize(RATE, 5000, |_| 0.1);
    let mut buffer = [[0.0; 2]; 170];
    // The song is short enough to be decoded whole by this.
    mixer.render(&mut buffer);
    let allocations = allocations_of(|| {
        for _ in 0..200 {
            voices.play(&sample, Voice::default());
            audio.schedule(&sample, Voice::default(), clock.at(Instant::now()) + 50.0);
            mixer.render(&mut buffer);
        }
    });
    assert_eq!(allocations, 0);
}
