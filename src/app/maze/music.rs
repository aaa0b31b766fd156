//! Keeping a world's music playing.

use std::io::Cursor;

use crate::engine::audio::{Audio, Song};
use crate::engine::task::Task;
use crate::maze::level::World;
use crate::maze::music::{SAMPLE_RATE, synthesize};
use crate::playback::{Jukebox, Track};
use crate::store::settings::Settings;

/// Frames for which it plays on unasked, as between two screens.
const PATIENCE: u8 = 3;

/// Plays for as long as some screen asks for it in each frame.
#[derive(Default)]
pub struct Music {
    wanted: Option<World>,
    frames_left: u8,
    /// What is playing, or being made.
    world: Option<World>,
    making: Task<Option<Song>>,
    jukebox: Jukebox,
}

impl Music {
    /// Asks for the music of `world`. None is made while it could not be heard.
    pub fn keep_playing(&mut self, world: World, settings: &Settings) {
        let is_audible = settings.audio.music.get() > 0 && settings.audio.master.get() > 0;
        (self.wanted, self.frames_left) = (is_audible.then_some(world), PATIENCE);
    }

    /// Call once a frame, whichever screen is on top.
    pub fn update(&mut self, audio: &mut Audio) {
        let is_asked_for = self.frames_left == PATIENCE;
        self.frames_left = self.frames_left.saturating_sub(1);
        let wanted = self.wanted.filter(|_| self.frames_left > 0);
        if std::mem::replace(&mut self.world, wanted) != wanted {
            self.jukebox.set(audio, None);
            self.making = wanted.map_or_else(Task::default, |world| {
                Task::spawn_tracked(move |task| song(&synthesize(world, |done| task.report(done))?))
            });
        }
        // Another screen may have begun a song of its own.
        if is_asked_for {
            if let Some(song) = self.making.poll() {
                self.jukebox.set(audio, song.map(Track::new));
            }
            self.jukebox.update(audio);
        }
    }
}

fn song(frames: &[[i16; 2]]) -> Option<Song> {
    let format = hound::WavSpec {
        channels: 2,
        sample_rate: SAMPLE_RATE,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let (mut file, samples) = (Cursor::new(Vec::new()), frames.as_flattened());
    let mut wave = hound::WavWriter::new(&mut file, format).ok()?;
    let mut writer = wave.get_i16_writer(samples.len() as u32);
    (samples.iter()).for_each(|&sample| writer.write_sample(sample));
    writer.flush().ok()?;
    wave.finalize().ok()?;
    Song::open(file.into_inner()).ok()
}
