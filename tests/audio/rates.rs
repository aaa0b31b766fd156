//! Faster and slower songs.

use velodon::engine::audio::Pitch;

use crate::signal::*;

#[test]
fn clicks_over_a_tone_stay_within_a_millisecond_at_every_rate() {
    let frames = || (1..12).map(|click| click * 22_187);
    let file = wav(&clicks(6, 0.05, frames()), RATE);
    for (rate, from_ms) in [
        (0.5, 0.0),
        (0.75, -500.0),
        (1.03, 0.0),
        (1.5, 400.0),
        (2.0, -90.0),
    ] {
        for pitch in [Pitch::Kept, Pitch::Shifted] {
            let (mut audio, mut mixer) = playing(&file, from_ms, RATE);
            audio.set_rate(rate, pitch);
            let due = |frame: usize| (frame as f64 - from_ms * FRAMES_PER_MS) / rate;
            let heard = render(&mut mixer, due(6 * RATE as usize) as usize);
            for due in frames().map(due) {
                let error_ms = (peak(&heard, due as usize, 2000) as f64 - due) / FRAMES_PER_MS;
                assert!(error_ms.abs() < 1.0, "{error_ms} ms at {rate}, {pitch:?}");
            }
        }
    }
}

#[test]
fn an_odd_rate_has_not_drifted_at_the_end_of_a_long_song() {
    const SAMPLE_RATE: u32 = 8000;
    let mut levels = vec![0.0; 180 * SAMPLE_RATE as usize];
    let click = levels.len() - 10;
    levels[click] = 0.9;
    let (mut audio, mut mixer) = playing(&wav(&levels, SAMPLE_RATE), 0.0, SAMPLE_RATE);
    audio.set_rate(1.37, Pitch::Kept);
    let due = (click as f64 / 1.37).round() as usize;
    assert!(
        peak(&render(&mut mixer, due + 800), due, 800).abs_diff(due) < SAMPLE_RATE as usize / 1000
    );
}

#[test]
fn the_pitch_is_kept_or_follows_the_rate() {
    let file = wav(&clicks(3, 0.5, []), RATE);
    for (rate, pitch, expected) in [
        (1.5, Pitch::Kept, 440.0),
        (0.75, Pitch::Kept, 440.0),
        (1.5, Pitch::Shifted, 660.0),
        (0.75, Pitch::Shifted, 330.0),
    ] {
        let (mut audio, mut mixer) = playing(&file, 200.0, 48_000);
        audio.set_rate(rate, pitch);
        let heard = hertz(&render(&mut mixer, 48_000), 48_000);
        assert!((heard - expected).abs() < 4.0, "{heard} Hz at {rate}");
    }
}

#[test]
fn a_stretched_song_renders_the_same_every_time() {
    let file = wav(&noise(1), RATE);
    let [first, second] = [(); 2].map(|()| {
        let (mut audio, mut mixer) = playing(&file, 0.0, 48_000);
        audio.set_rate(0.5, Pitch::Kept);
        render(&mut mixer, 40_000)
    });
    assert!(first == second && first.iter().any(|&level| level != 0.0));
}
