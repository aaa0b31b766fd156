//! Keeps time by the system's clock while there is no device.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use super::backend::Pump;
use crate::engine::spawn;

/// Low, as nobody hears the mix.
pub(super) const SAMPLE_RATE: u32 = 16_000;
const BUFFER_FRAMES: usize = 80;
const BUFFER_TIME: Duration =
    Duration::from_millis(BUFFER_FRAMES as u64 * 1000 / SAMPLE_RATE as u64);

/// A thread that mixes in real time and throws the sound away.
pub(super) struct Silent {
    running: mpsc::Sender<()>,
    thread: JoinHandle<Pump>,
}

impl Silent {
    pub fn start(mut pump: Pump) -> Self {
        let (running, stopped) = mpsc::channel();
        pump.move_to(SAMPLE_RATE);
        let thread = spawn("audio-silent", move || {
            let mut buffer = [0.0; BUFFER_FRAMES];
            let mut playback = Instant::now();
            loop {
                let mixed = pump.mix(&mut buffer, 1);
                let line = pump.observe(playback, mixed);
                pump.publish(line.endless());
                playback += BUFFER_TIME;
                let wait = playback.saturating_duration_since(Instant::now());
                // Stopping only when caught up leaves no heard time unmixed.
                if !wait.is_zero() && stopped.recv_timeout(wait) != Err(RecvTimeoutError::Timeout) {
                    return pump;
                }
            }
        });
        Self { running, thread }
    }

    pub fn stop(self) -> Option<Pump> {
        drop(self.running);
        self.thread.join().ok()
    }
}
