//! The clock against simulated devices, whose speaker is known exactly.

use proptest::prelude::*;
use velodon::engine::audio::{Line, Timeline};

use crate::support::cases;

const BUFFER_MS: f64 = 4.0;
const LATENCY_MS: f64 = 12.0;

struct Device {
    timeline: Timeline,
    line: Line,
    random: fastrand::Rng,
    /// Wall time per stream time.
    slowness: f64,
    jitter_ms: f64,
    stream_ms: f64,
    /// When `stream_ms` reaches the speaker.
    playback_ms: f64,
    /// The wall time of the last reading, and the reading.
    last: (f64, f64),
}

impl Device {
    fn new(drift: f64, jitter_ms: f64) -> Self {
        Self {
            timeline: Timeline::default(),
            line: Line::default(),
            random: fastrand::Rng::with_seed(1),
            slowness: 1.0 + drift,
            jitter_ms,
            stream_ms: 0.0,
            playback_ms: 1000.0,
            last: (0.0, 0.0),
        }
    }

    /// Mixes one buffer whose timestamp is wrong by `lie_ms`, and returns the clock's error.
    fn step(&mut self, lie_ms: f64) -> f64 {
        let now = self.playback_ms - LATENCY_MS + self.random.f64() * 3.0;
        let stamp = self.playback_ms + (self.random.f64() - 0.5) * 2.0 * self.jitter_ms + lie_ms;
        self.read(now);
        let buffer = self.stream_ms..self.stream_ms + BUFFER_MS;
        self.line = self.timeline.observe(now, stamp, buffer);
        let truth = self.stream_ms - (self.playback_ms - now) / self.slowness;
        self.stream_ms += BUFFER_MS;
        self.playback_ms += BUFFER_MS * self.slowness;
        self.read(now) - truth
    }

    fn read(&mut self, now: f64) -> f64 {
        let heard = self.line.heard(now);
        assert!(
            now >= self.last.0 && heard >= self.last.1 - 1e-9,
            "time went back"
        );
        self.last = (now, heard);
        heard
    }

    fn worst_error(&mut self, buffers: usize) -> f64 {
        (0..buffers)
            .map(|_| self.step(0.0).abs())
            .fold(0.0, f64::max)
    }

    fn settled(drift: f64, jitter_ms: f64) -> Self {
        let mut device = Self::new(drift, jitter_ms);
        device.worst_error(1500);
        device
    }
}

#[test]
fn drift_and_jitter_leave_less_than_a_twentieth_of_a_millisecond() {
    for drift in [-0.001, 0.0, 0.00055] {
        let error = Device::settled(drift, 0.2).worst_error(50_000);
        assert!(error < 0.05, "{error} ms");
    }
}

#[test]
fn timestamps_that_are_milliseconds_off_are_averaged() {
    let error = Device::settled(0.0002, 4.0).worst_error(50_000);
    assert!(error < 0.5, "{error} ms");
}

#[test]
fn a_few_wild_timestamps_do_not_move_the_clock() {
    let mut device = Device::settled(0.0, 0.05);
    for lie_ms in [6.0, 9.0, 3.0, 0.0, -7.0] {
        device.step(lie_ms);
    }
    assert!(device.worst_error(100) < 0.03);
}

#[test]
fn in_an_underrun_time_waits_at_the_last_sample_and_goes_on_in_sync() {
    let mut device = Device::settled(0.0, 0.05);
    device.playback_ms += 200.0;
    assert_eq!(device.read(device.playback_ms - 50.0), device.stream_ms);
    device.worst_error(4);
    assert!(device.worst_error(100) < 0.1);
}

#[test]
fn a_lasting_change_of_latency_is_followed_within_a_few_buffers() {
    for change_ms in [5.0, -0.9] {
        let mut device = Device::settled(0.0, 0.05);
        device.playback_ms += change_ms;
        device.worst_error(8);
        assert!(device.worst_error(100) < 0.15);
    }
}

proptest! {
    #![proptest_config(cases(64))]

    #[test]
    fn whatever_the_timestamps_say_time_never_goes_back_and_sync_returns(
        troubles in prop::collection::vec((-12.0..40.0, prop_oneof![Just(0.0), 0.0..60.0]), 0..200),
    ) {
        let mut device = Device::new(0.0003, 0.1);
        for (lie_ms, stall_ms) in troubles {
            device.playback_ms += stall_ms;
            device.step(lie_ms);
        }
        device.worst_error(2500);
        prop_assert!(device.worst_error(100) < 0.1);
    }
}
