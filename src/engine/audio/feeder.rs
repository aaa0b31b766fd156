//! Decodes the song a few seconds ahead of the mixer.

use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use rtrb::{Producer, RingBuffer};

use super::decode::Reader;
use super::mixer::{REEL_MARGIN_FRAMES, Reel};
use super::stretch::Stretcher;
use super::{Pcm, Song};

/// How far ahead the song is decoded: about five seconds, in 1 MB.
const AHEAD_FRAMES: usize = 1 << 18;
/// How often the worker tops the reel up.
const TOP_UP_PERIOD: Duration = Duration::from_millis(100);
/// Frames of lead-in made at a time.
const SILENCE_FRAMES: i64 = 4096;
/// A decoding thread hands over about this many frames at a time.
const BATCH_FRAMES: usize = 8192;
const BATCHES_AHEAD: usize = 16;

/// A song's frames from any point on, with silence before its start.
struct Tape {
    song: Song,
    /// The frame to read from; it only moves during the lead-in.
    position: i64,
    reader: Option<Reader>,
}

impl Tape {
    /// Appends some frames, which may be none. Returns false at the end.
    fn read(&mut self, out: &mut Vec<Pcm>) -> bool {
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

/// The writing end of a [`Reel`], on its way to the worker. Making one decodes nothing.
pub(super) struct Feed {
    tape: Tape,
    tempo: f64,
    ring: Producer<Pcm>,
}

impl Feed {
    /// A reel of `song` from `position_ms` on, sped up by `tempo` at its own pitch.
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
        (Self { tape, tempo, ring }, reel)
    }
}

/// A tape at its tempo.
struct Deck {
    tape: Tape,
    stretcher: Option<Stretcher>,
}

impl Deck {
    fn new(tape: Tape, tempo: f64) -> Self {
        let stretcher = (tempo != 1.0).then(|| Stretcher::new(tape.song.sample_rate(), tempo));
        Self { tape, stretcher }
    }

    /// Appends some frames, which may be none. Returns false at the end.
    fn read(&mut self, out: &mut Vec<Pcm>) -> bool {
        match &mut self.stretcher {
            Some(stretcher) => stretcher.read(out, |frames| self.tape.read(frames)),
            None => self.tape.read(out),
        }
    }

    /// Sends all of its frames, unless nobody takes them any more.
    fn send_batches(mut self, batches: &SyncSender<Vec<Pcm>>) {
        loop {
            let mut batch = Vec::with_capacity(2 * BATCH_FRAMES);
            let mut has_more = true;
            while has_more && batch.len() < BATCH_FRAMES {
                has_more = self.read(&mut batch);
            }
            if batches.send(batch).is_err() || !has_more {
                return;
            }
        }
    }
}

enum Supply {
    Own(Box<Deck>),
    /// From a deck on another thread.
    Sent(Receiver<Vec<Pcm>>),
}

/// Keeps a [`Reel`] full.
pub(super) struct Feeder {
    supply: Supply,
    ring: Producer<Pcm>,
    /// Frames that did not fit in the ring yet.
    waiting: Vec<Pcm>,
    ended: bool,
}

impl Feeder {
    /// One that decodes in each step.
    pub fn new(Feed { tape, tempo, ring }: Feed) -> Self {
        Self::with(Supply::Own(Box::new(Deck::new(tape, tempo))), ring)
    }

    /// One that decodes on another thread, and waits for that in a step if it must.
    pub fn threaded(Feed { tape, tempo, ring }: Feed) -> Self {
        let (sender, batches) = sync_channel(BATCHES_AHEAD);
        let decode = move || Deck::new(tape, tempo).send_batches(&sender);
        crate::engine::spawn("audio-decode", decode);
        Self::with(Supply::Sent(batches), ring)
    }

    fn with(supply: Supply, ring: Producer<Pcm>) -> Self {
        Self {
            supply,
            ring,
            waiting: Vec::new(),
            ended: false,
        }
    }

    /// Does up to a millisecond or so of work. Returns false when the reel is full or the song over.
    pub fn step(&mut self) -> bool {
        if self.waiting.is_empty() && !self.ended {
            self.ended = match &mut self.supply {
                Supply::Own(deck) => !deck.read(&mut self.waiting),
                Supply::Sent(batches) => batches.recv().map(|next| self.waiting = next).is_err(),
            };
        }
        let written = self.ring.push_partial_slice(&self.waiting).0.len();
        self.waiting.drain(..written);
        self.waiting.is_empty() && !self.ended
    }
}

/// The decoding worker: serves the newest feed until the handle is gone.
pub(super) fn work(orders: &Receiver<Option<Feed>>) {
    let mut feeder: Option<Feeder> = None;
    loop {
        let busy = feeder.as_mut().is_some_and(Feeder::step);
        match orders.recv_timeout(if busy { Duration::ZERO } else { TOP_UP_PERIOD }) {
            Ok(order) => feeder = orders.try_iter().last().unwrap_or(order).map(Feeder::new),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
