//! The song and the hit sounds of a known play, mixed without a device.

use std::io::{Seek, Write};
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use crate::engine::audio::{Audio, OfflineMixer, Song};
use crate::engine::skin::load::Sounds;
use crate::engine::time::SongTime;
use crate::playback::{Offsets, Player, Session, StoryboardSounds};
use crate::taiko::play::Play;

/// The gain of both the song and the hit sounds: the game's default volumes.
pub const GAIN: f32 = 0.64;
/// A song at one of these rates is mixed at its own; any other at the first.
const SAMPLE_RATES: [u32; 2] = [48_000, 44_100];
const BLOCK_FRAMES: usize = 4096;
/// A rate that varies is brought up to date this often, in real milliseconds.
const RATE_STEP_MS: u32 = 10;
/// Blocks that may wait to be written.
const BLOCKS_IN_FLIGHT: usize = 32;
/// Sounds from this long before the start still ring into it, in song milliseconds.
const RINGING_MS: f64 = 3000.0;
/// The most 16-bit stereo frames that a WAV file's 32-bit sizes can describe.
const MAX_WAV_FRAMES: u64 = (u32::MAX as u64 - 44) / 4;

/// Why a WAV file could not be written.
#[derive(Debug, thiserror::Error)]
pub enum WavError {
    /// The mix is over the format's limit.
    #[error("a WAV file holds at most 4 GB, about six hours")]
    TooLong,
    /// The system refused.
    #[error(transparent)]
    Write(#[from] hound::Error),
}

/// A stereo mix, made block by block in constant memory.
pub struct Mix {
    audio: Audio,
    mixer: OfflineMixer,
    session: Session,
    /// The mixer's instant at the first frame.
    started: Instant,
    sample_rate: u32,
    frames_left: u64,
    block: Vec<[f32; 2]>,
}

impl Mix {
    /// The sound of one or more recorded `players` over the song times in `span`, at the rate of
    /// the first one's mods.
    pub fn new(
        song: Option<Song>,
        players: Vec<Player>,
        sounds: &Sounds,
        span: Range<SongTime>,
    ) -> Self {
        let own_rate = song.as_ref().map(Song::sample_rate);
        let sample_rate = own_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate.unwrap_or(SAMPLE_RATES[0]);
        let (mut audio, mixer) = Audio::offline(sample_rate);
        audio.set_volumes(GAIN, GAIN);
        let mods = *players[0].play().prepared().mods();
        let seconds = real_ms(players[0].play(), &span) / 1000.0;
        let offsets = Offsets::default();
        let mut session = Session::new(&mut audio, song, players, sounds, offsets, span.start);
        session.include_earlier_sounds(RINGING_MS);
        session.song_mut().resume(&mut audio);
        let block_frames = match mods.has_steady_rate() {
            true => BLOCK_FRAMES,
            false => (sample_rate * RATE_STEP_MS / 1000) as usize,
        };
        Self {
            audio,
            started: mixer.now(),
            mixer,
            session,
            sample_rate,
            frames_left: (seconds * f64::from(sample_rate)).round() as u64,
            block: vec![[0.0; 2]; block_frames],
        }
    }

    /// Adds the samples of a storyboard.
    pub(super) fn add(&mut self, sounds: StoryboardSounds) {
        self.session.set_storyboard_sounds(sounds);
    }

    /// Lengthens or shortens it to a whole number of pictures at `fps`, and returns that number.
    pub(super) fn round_to_pictures(&mut self, fps: f64) -> u64 {
        let frames_per_picture = f64::from(self.sample_rate) / fps;
        let pictures = (self.frames_left as f64 / frames_per_picture)
            .round()
            .max(1.0);
        self.frames_left = (pictures * frames_per_picture).round() as u64;
        pictures as u64
    }

    /// The song time that is heard `seconds` into the mix, which must be within the last block.
    pub(super) fn song_time(&self, seconds: f64) -> SongTime {
        let instant = self.started + Duration::from_secs_f64(seconds);
        let ms = self.session.song().drawn_at(instant).ms();
        // Instants are rounded, and a picture at a note's time must not fall just before it.
        SongTime::from_ms((ms * 1000.0).round() / 1000.0)
    }

    /// Frames a second.
    pub fn sample_rate(&self) -> u32 {
        self.sample_rate
    }

    /// The frames that have not been handed out yet.
    pub fn frames_left(&self) -> u64 {
        self.frames_left
    }

    /// The next frames, left and right, from -1 to 1.
    pub fn next_block(&mut self) -> Option<&[[f32; 2]]> {
        if self.frames_left == 0 {
            return None;
        }
        let frames = self.frames_left.min(self.block.len() as u64);
        let (block, now) = (&mut self.block[..frames as usize], self.mixer.now());
        self.frames_left -= block.len() as u64;
        self.session.advance(&mut self.audio, now, now);
        self.mixer.render(block);
        Some(block)
    }

    /// Writes the rest as a 16-bit WAV file. After each block, `go_on` is told the frames that are
    /// left, and can end the file there.
    pub fn write_wav(
        &mut self,
        out: impl Write + Seek + Send,
        mut go_on: impl FnMut(u64) -> bool,
    ) -> Result<(), WavError> {
        if self.frames_left > MAX_WAV_FRAMES {
            return Err(WavError::TooLong);
        }
        let format = hound::WavSpec {
            channels: 2,
            sample_rate: self.sample_rate,
            bits_per_sample: 16,
            sample_format: hound::SampleFormat::Int,
        };
        let (blocks, mixed) = mpsc::sync_channel(BLOCKS_IN_FLIGHT);
        thread::scope(|scope| {
            let writing = scope.spawn(move || write_blocks(out, format, mixed));
            // If the writer stops taking blocks, it has an error to tell.
            while let Some(block) = self.next_block()
                && blocks.send(block.to_vec()).is_ok()
                && go_on(self.frames_left)
            {}
            drop(blocks);
            Ok(writing
                .join()
                .unwrap_or_else(|panic| resume_unwind(panic))?)
        })
    }
}

/// How long the song takes over `span` at the rates of `play`.
fn real_ms(play: &Play, span: &Range<SongTime>) -> f64 {
    let mods = play.prepared().mods();
    if mods.has_steady_rate() {
        return (span.end - span.start) / mods.rate();
    }
    let (mut play, mut time, mut ms) = (play.clone(), span.start, 0.0);
    while time < span.end {
        play.seek(time);
        let rate = play.rate_at(time);
        ms += f64::from(RATE_STEP_MS).min((span.end - time) / rate);
        time += f64::from(RATE_STEP_MS) * rate;
    }
    ms
}

fn write_blocks(
    out: impl Write + Seek,
    format: hound::WavSpec,
    blocks: Receiver<Vec<[f32; 2]>>,
) -> hound::Result<()> {
    let mut wav = hound::WavWriter::new(out, format)?;
    for block in blocks {
        let levels = block.as_flattened();
        let mut writer = wav.get_i16_writer(levels.len() as u32);
        for level in levels {
            // `round` is a call into the C library, and costs as much as the rest of the writing.
            let scaled = level * f32::from(i16::MAX);
            writer.write_sample((scaled + 0.5_f32.copysign(scaled)) as i16);
        }
        writer.flush()?;
    }
    wav.finalize()
}
