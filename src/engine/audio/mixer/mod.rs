//! What runs in the audio callback: two lasting kira sounds, the song and a pool of voices.
//!
//! Nothing here waits, allocates or frees.

mod levels;
mod limiter;
mod pool;
mod reel;
mod song_sound;
mod voice;

use std::convert::Infallible;
use std::sync::Arc;

use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockId, ClockSpeed};
use kira::info::Info;
use kira::sound::{Sound, SoundData};
use kira::{AudioManager, Frame};
pub(super) use levels::{Levels, within};
pub(super) use limiter::Limiter;
pub(super) use reel::{REEL_MARGIN_FRAMES, Reel};
use rtrb::{Consumer, Producer, RingBuffer};

use super::clock::Clockwork;
use super::latest::Latest;
use super::voices::{Order, Voices};
use super::{FULL_SCALE, Pcm};

/// The most frames that kira asks a sound for at a time.
pub(super) const BLOCK_FRAMES: usize = 128;
/// Queues of sounds that the pool reads, the handle's own included.
const MAX_QUEUES: usize = 16;
/// Finished sounds that can wait to be freed.
const LITTER_CAPACITY: usize = 4096;

/// A reel, or none for silence, with the number by which a course names it.
type NumberedReel = (u64, Option<Reel>);

/// What the callback has finished with. It is handed to a worker, only to be dropped there.
#[expect(dead_code, reason = "the fields exist to be dropped")]
pub(super) enum Litter {
    Order(Order),
    Queue(Consumer<Order>),
}

/// The handle's side of the mixer.
pub(super) struct Controls {
    pub clockwork: Arc<Clockwork>,
    pub levels: Arc<Latest<Levels>>,
    pub reels: triple_buffer::Input<NumberedReel>,
    queues: Producer<Consumer<Order>>,
}

impl Controls {
    pub fn add_voices(&mut self) -> Voices {
        let (voices, queue) = Voices::new();
        if self.queues.push(queue).is_err() {
            tracing::warn!("too many sources of sound effects; the newest is silent");
        }
        voices
    }
}

/// The mixer's side, before it is given to kira.
pub(super) struct Parts {
    pub clockwork: Arc<Clockwork>,
    levels: Arc<Latest<Levels>>,
    reels: triple_buffer::Output<NumberedReel>,
    queues: Consumer<Consumer<Order>>,
}

pub(super) fn new() -> (Controls, Parts) {
    let clockwork = Arc::new(Clockwork::new());
    let levels = Arc::new(Latest::new(Levels::FULL));
    let (reel_input, reels) = triple_buffer::TripleBuffer::default().split();
    let (queue_input, queues) = RingBuffer::new(MAX_QUEUES * 4);
    let controls = Controls {
        clockwork: clockwork.clone(),
        levels: levels.clone(),
        reels: reel_input,
        queues: queue_input,
    };
    let parts = Parts {
        clockwork,
        levels,
        reels,
        queues,
    };
    (controls, parts)
}

impl Parts {
    /// Starts the stream clock, which ticks once a millisecond of sound, and the two sounds.
    pub fn install(
        self,
        manager: &mut AudioManager<impl Backend>,
    ) -> (ClockHandle, Consumer<Litter>) {
        const ROOM: &str = "a new manager has room for a clock and two sounds";
        let speed = ClockSpeed::TicksPerSecond(1000.0);
        let mut clock = manager.add_clock(speed).expect(ROOM);
        clock.start();
        let (litter, bin) = RingBuffer::new(LITTER_CAPACITY);
        let links = Links {
            stream_clock: clock.id(),
            clockwork: self.clockwork,
            levels: self.levels,
        };
        let song = song_sound::SongSound::new(links.clone(), self.reels);
        let pool = pool::Pool::new(links, self.queues, litter);
        for sound in [Box::new(song) as Box<dyn Sound>, Box::new(pool)] {
            assert!(manager.play(Lasting(sound)).is_ok(), "{ROOM}");
        }
        (clock, bin)
    }
}

/// What both sounds read.
#[derive(Clone)]
struct Links {
    stream_clock: ClockId,
    clockwork: Arc<Clockwork>,
    levels: Arc<Latest<Levels>>,
}

impl Links {
    /// The stream time at the end of the block that is being mixed.
    fn block_end_ms(&self, info: &Info) -> f64 {
        let clock = info.clock_info(self.stream_clock);
        clock.map_or(0.0, |clock| clock.time.ticks as f64 + clock.time.fraction)
    }
}

struct Lasting(Box<dyn Sound>);

impl SoundData for Lasting {
    type Error = Infallible;
    type Handle = ();

    fn into_sound(self) -> Result<(Box<dyn Sound>, ()), Infallible> {
        Ok((self.0, ()))
    }
}

fn to_frame([left, right]: Pcm) -> Frame {
    Frame {
        left: left as f32 / FULL_SCALE,
        right: right as f32 / FULL_SCALE,
    }
}
