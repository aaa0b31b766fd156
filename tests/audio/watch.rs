//! When a device counts as lost, and when its automatic buffer grows.

use std::time::{Duration, Instant};

use velodon::engine::audio::{Counts, Health, Watch};

/// The verdict after checks at these milliseconds, with these buffers, underruns and errors.
fn verdict(checks: &[(u64, [u32; 3])]) -> Health {
    let start = Instant::now();
    let mut watch = Watch::new(start);
    checks
        .iter()
        .fold(Health::Sound, |_, &(ms, [buffers, underruns, errors])| {
            let counts = Counts {
                buffers: buffers.into(),
                underruns,
                errors,
            };
            watch.check(counts, start + Duration::from_millis(ms))
        })
}

#[test]
fn a_second_underrun_within_two_minutes_asks_for_a_larger_buffer() {
    assert_eq!(verdict(&[(100, [1, 1, 0])]), Health::Sound);
    assert_eq!(
        verdict(&[(100, [1, 1, 0]), (60_000, [2, 2, 0])]),
        Health::Struggling
    );
    assert_eq!(
        verdict(&[(100, [1, 1, 0]), (200_000, [2, 2, 0])]),
        Health::Sound
    );
}

#[test]
fn a_burst_of_underruns_counts_once_unless_it_goes_on() {
    let burst = [
        (100, [1, 3, 0]),
        (200, [2, 6, 0]),
        (300, [3, 9, 0]),
        (450, [4, 12, 0]),
    ];
    assert_eq!(verdict(&burst[..3]), Health::Sound);
    assert_eq!(verdict(&burst), Health::Struggling);
}

#[test]
fn a_silent_stream_is_dead_soon_if_it_reports_errors_and_later_if_not() {
    assert_eq!(verdict(&[(100, [1, 0, 0]), (400, [1, 0, 5])]), Health::Dead);
    assert_eq!(
        verdict(&[(100, [1, 0, 0]), (400, [2, 0, 5]), (2500, [2, 0, 5])]),
        Health::Sound
    );
    assert_eq!(
        verdict(&[(100, [1, 0, 0]), (5000, [1, 0, 0])]),
        Health::Dead
    );
}
