//! Decodes the song a few seconds ahead of the mixer.

use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::Duration;

use rtrb::{Producer, RingBuffer};

use super::decode::Reader;
use super::mixer::{REEL_MARGIN_FRAMES, Reel};
use super::{Pcm, Song};

/// How far ahead the song is decoded: about five seconds, in 1 MB.
const AHEAD_FRAMES: usize = 1 << 18;
/// How often the worker tops the reel up.
const TOP_UP_PERIOD: Duration = Duration::from_millis(100);
/// Frames of lead-in made at a time.
const SILENCE_FRAMES: i64 = 4096;

/// A song's frames from any point on, with silence before its start.
pub(super) struct Tape {
    song: Song,
    /// The frame to read from; it only moves during the lead-in.
    position: i64,
    reader: Option<Reader>,
}

impl Tape {
    /// Appends some frames, which may be none. Returns false at the end.
    pub fn read(&mut self, out: &mut Vec<Pcm>) -> bool {
        if self.position < 0 {
            let frames = SILENCE_FRAMES.min(-self.position);
            out.resize(out.len() + frames as usize, [0; 2]);
            self.position += frames;
            return true;
        }
        if self.reader.is_none() {
            self.reader = Reader::new(&self.song.0, self.position).ok();
        }
        self.reader.as_mut().is_some_and(|reader| reader.read(out))
    }
}

/// The writing end of a [`Reel`].
pub(super) struct Feeder {
    tape: Tape,
    ring: Producer<Pcm>,
    /// Frames that did not fit in the ring yet.
    waiting: Vec<Pcm>,
    ended: bool,
}

impl Feeder {
    /// A reel of `song` from `position_ms` on, sped up by `tempo` at its own pitch.
    ///
    /// This does no decoding: that starts with the first [`Self::step`].
    pub fn new(song: &Song, position_ms: f64, tempo: f64) -> (Self, Reel) {
        let frames_per_ms = f64::from(song.sample_rate()) / 1000.0;
        let margin = REEL_MARGIN_FRAMES as f64 * tempo;
        let position = (position_ms * frames_per_ms - margin).floor();
        let (ring, consumer) = RingBuffer::new(AHEAD_FRAMES);
        let reel = Reel::new(consumer, position / frames_per_ms, frames_per_ms / tempo);
        let tape = Tape {
            song: song.clone(),
            position: position as i64,
            reader: None,
        };
        let feeder = Self {
            tape,
            ring,
            waiting: Vec::new(),
            ended: false,
        };
        (feeder, reel)
    }

    /// Does a millisecond or so of work. Returns false when the reel is full or the song over.
    pub fn step(&mut self) -> bool {
        if self.waiting.is_empty() && !self.ended {
            self.ended = !self.tape.read(&mut self.waiting);
        }
        let written = self.ring.push_partial_slice(&self.waiting).0.len();
        self.waiting.drain(..written);
        self.waiting.is_empty() && !self.ended
    }
}

/// The decoding worker: serves the newest feeder until the handle is gone.
pub(super) fn work(orders: &Receiver<Option<Feeder>>) {
    let mut feeder: Option<Feeder> = None;
    loop {
        let busy = feeder.as_mut().is_some_and(Feeder::step);
        match orders.recv_timeout(if busy { Duration::ZERO } else { TOP_UP_PERIOD }) {
            Ok(order) => feeder = orders.try_iter().last().unwrap_or(order),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
