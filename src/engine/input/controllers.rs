//! The workers that listen to pads, USB drums and MIDI kits.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use super::{InputEvent, midi, pads};

/// Keeps the workers running; they end soon after it is dropped. Devices may come and go.
pub struct Controllers(Arc<Link>);

/// What the workers share with their owner.
pub(super) struct Link {
    deliver: Box<dyn Fn(InputEvent) + Send + Sync>,
    midi_threshold: AtomicU8,
    stopped: AtomicBool,
}

impl Link {
    pub fn deliver(&self, event: InputEvent) {
        (self.deliver)(event);
    }

    pub fn midi_threshold(&self) -> u8 {
        self.midi_threshold.load(Relaxed)
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Relaxed)
    }
}

impl Controllers {
    /// Returns at once. The workers call `deliver` with each event as soon as it is stamped.
    pub fn start(deliver: impl Fn(InputEvent) + Send + Sync + 'static) -> Self {
        let link = Arc::new(Link {
            deliver: Box::new(deliver),
            midi_threshold: AtomicU8::new(1),
            stopped: AtomicBool::new(false),
        });
        pads::start(link.clone());
        midi::start(link.clone());
        Self(link)
    }

    /// Ignores MIDI notes whose velocity is below `threshold`, as a kit's crosstalk is.
    pub fn set_midi_threshold(&self, threshold: u8) {
        self.0.midi_threshold.store(threshold, Relaxed);
    }
}

impl Drop for Controllers {
    fn drop(&mut self) {
        self.0.stopped.store(true, Relaxed);
    }
}
