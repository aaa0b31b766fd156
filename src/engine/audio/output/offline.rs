//! The mixer, driven by its caller instead of a device.

use std::sync::mpsc::Receiver;

use super::backend::{Manager, Pump};
use crate::engine::audio::Line;
use crate::engine::audio::feeder::{Feed, Feeder};
use crate::engine::audio::mixer::Parts;

/// Frames mixed between two top-ups of the song; far fewer than a reel holds, at any rate.
const STEP_FRAMES: usize = 1024;

/// Renders what its [`Audio`](crate::engine::audio::Audio) plays, the same bits every time.
pub struct OfflineMixer {
    manager: Manager,
    pump: Pump,
    feeds: Receiver<Option<Feed>>,
    feeder: Option<Feeder>,
}

impl OfflineMixer {
    pub(in crate::engine::audio) fn new(
        parts: Parts,
        feeds: Receiver<Option<Feed>>,
        sample_rate: u32,
    ) -> Self {
        let (manager, pump) = Manager::new(parts, sample_rate);
        Self {
            manager,
            pump,
            feeds,
            feeder: None,
        }
    }

    /// Fills `out` with the next frames, left and right, and moves the clock to their end.
    pub fn render(&mut self, out: &mut [[f32; 2]]) {
        if let Some(newest) = self.feeds.try_iter().last() {
            self.feeder = newest.map(Feeder::threaded);
        }
        for step in out.chunks_mut(STEP_FRAMES) {
            while self.feeder.as_mut().is_some_and(Feeder::step) {}
            let mixed = self.pump.mix(step.as_flattened_mut(), 2);
            self.pump.publish(Line::still(mixed.end));
            self.manager.collect_litter();
        }
    }
}
