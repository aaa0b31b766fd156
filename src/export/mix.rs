//! The song and the hit sounds of a known play, mixed without a device.

use std::io::{Seek, Write};
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;

use super::sounds::{Backing, HitSounds, load_song};
use crate::engine::audio::{Audio, OfflineMixer, Song};
use crate::engine::skin::load::Sounds;
use crate::engine::time::SongTime;
use crate::taiko::input::InputFrame;
use crate::taiko::rules::Prepared;

/// The gain of both the song and the hit sounds: the game's default volumes.
pub const GAIN: f32 = 0.64;
/// A song at one of these rates is mixed at its own; any other at the first.
const SAMPLE_RATES: [u32; 2] = [48_000, 44_100];
const BLOCK_FRAMES: usize = 4096;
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
    backing: Backing,
    sample_rate: u32,
    frames_left: u64,
    block: Vec<[f32; 2]>,
}

impl Mix {
    /// The sound of `presses` over the song times in `span`, at the rate of the mods.
    pub fn new(
        song: Option<Song>,
        prepared: &Arc<Prepared>,
        presses: &[InputFrame],
        sounds: &Sounds,
        span: Range<SongTime>,
    ) -> Self {
        let own_rate = song.as_ref().map(Song::sample_rate);
        let sample_rate = own_rate.filter(|rate| SAMPLE_RATES.contains(rate));
        let sample_rate = sample_rate.unwrap_or(SAMPLE_RATES[0]);
        let (mut audio, mixer) = Audio::offline(sample_rate);
        audio.set_volumes(GAIN, GAIN);
        load_song(&mut audio, song, prepared, span.start);
        audio.play();

        let mut backing = Backing::new(prepared, HitSounds::new(prepared, sounds), Some(presses));
        backing.restart(&audio, span.start - RINGING_MS);
        let seconds = (span.end - span.start) / 1000.0 / audio.rate();
        Self {
            audio,
            mixer,
            backing,
            sample_rate,
            frames_left: (seconds * f64::from(sample_rate)).round() as u64,
            block: vec![[0.0; 2]; BLOCK_FRAMES],
        }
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
        let block = &mut self.block[..self.frames_left.min(BLOCK_FRAMES as u64) as usize];
        self.frames_left -= block.len() as u64;
        self.backing.update(&mut self.audio, 0.0);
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
