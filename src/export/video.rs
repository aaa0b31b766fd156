//! A play as an MP4 file.

use std::ops::{Range, RangeInclusive};
use std::path::Path;

use super::camera::Camera;
use super::ffmpeg::{Ffmpeg, Packet};
use super::job::{self, ExportError, Progress, Warnings};
use super::matroska::{self, Track};
use super::mix::Mix;
use super::performance::{Performance, Results};
use crate::engine::audio::Song;
use crate::engine::gpu::GpuError;
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;

/// The frame rates that a video can have.
pub const FRAME_RATES: RangeInclusive<f64> = 1.0..=1000.0;
/// How long the results stay at the end of a video, in real milliseconds.
const RESULTS_MS: f64 = 5000.0;

/// The shape of a video.
#[derive(Clone, Debug)]
pub struct Video {
    /// In pixels. An odd side gets one more, in black.
    pub size: UVec2,
    /// Frames a second, within [`FRAME_RATES`].
    pub fps: f64,
    /// The stretch of the song. Under a rate mod the video is shorter or longer than this.
    pub span: Range<SongTime>,
    /// From when on it shows the results in place of the play, if at all.
    pub results_from: Option<SongTime>,
}

impl Video {
    /// From `start` to the end of the play, and then its results.
    pub fn whole(performance: &Performance, size: UVec2, fps: f64, start: SongTime) -> Self {
        let end = performance.span().end;
        Self {
            size,
            fps,
            span: start..end + RESULTS_MS * performance.finished()[0].rate_at(end),
            results_from: Some(end),
        }
    }
}

/// Draws `performance`, mixes it over `song`, and has the user's ffmpeg write it to `path`.
pub fn write_mp4(
    performance: &Performance,
    song: Option<Song>,
    video: &Video,
    path: &Path,
    mut progress: impl Progress,
) -> Result<Warnings, ExportError> {
    let draft = job::start(&video.span, path)?;
    let ffmpeg = Ffmpeg::start(video.size, video.fps, draft.path())?;
    let mut packets = Packets::new(performance, song, video)?;
    while !packets.is_over()
        && let Some(mut packet) = ffmpeg.packet()
    {
        if !progress(packets.frames_done as f64 / packets.frames as f64) {
            return Err(ExportError::Cancelled);
        }
        packets.fill(&mut packet)?;
        ffmpeg.send(packet);
    }
    let finished = ffmpeg.finish();
    // Ctrl+C reaches ffmpeg too, which may then be the first to stop.
    if !progress(1.0) {
        return Err(ExportError::Cancelled);
    }
    finished?;
    draft.commit()?;
    Ok(packets.camera.assets.warnings)
}

/// Pictures and sound in the order of their times. Each picture shows the song time that the mix has
/// then, so the two cannot drift apart.
struct Packets {
    camera: Camera,
    mix: Mix,
    results: Option<(SongTime, Results)>,
    /// The second of the video in which the results were first shown.
    results_opened: Option<f64>,
    /// The stream's header, until it is sent.
    opening: Vec<u8>,
    fps: f64,
    frames: u64,
    frames_done: u64,
    samples_done: u64,
}

impl Packets {
    fn new(
        performance: &Performance,
        song: Option<Song>,
        video: &Video,
    ) -> Result<Self, ExportError> {
        let camera = Camera::new(performance, video.size)?;
        let sounds = &camera.assets.installed.sounds;
        let mut mix = Mix::new(song, performance.players(), sounds, video.span.clone());
        mix.add(camera.sounds.clone());
        Ok(Self {
            opening: matroska::header(video.size, video.fps, mix.sample_rate()),
            frames: mix.round_to_pictures(video.fps),
            camera,
            mix,
            results: video.results_from.map(|from| (from, performance.results())),
            results_opened: None,
            fps: video.fps,
            frames_done: 0,
            samples_done: 0,
        })
    }

    fn is_over(&self) -> bool {
        self.frames_done == self.frames && self.mix.frames_left() == 0
    }

    fn draw(&mut self, second: f64, bgra: &mut Vec<u8>) -> Result<(), GpuError> {
        let time = self.mix.song_time(second);
        match &self.results {
            Some((from, results)) if time >= *from => {
                let age_ms = (second - *self.results_opened.get_or_insert(second)) * 1000.0;
                self.camera.results(results, age_ms, bgra)
            }
            _ => self.camera.frame(time, bgra),
        }
    }

    /// Puts whichever is due first, a picture or some sound, into `packet`.
    fn fill(&mut self, packet: &mut Packet) -> Result<(), ExportError> {
        let picture_due = self.frames_done as f64 / self.fps;
        let sound_due = self.samples_done as f64 / f64::from(self.mix.sample_rate());
        let is_sound_first = sound_due <= picture_due || self.frames_done == self.frames;
        let (track, due) =
            if let Some(block) = is_sound_first.then(|| self.mix.next_block()).flatten() {
                packet.body.clear();
                packet.body.extend(
                    block
                        .as_flattened()
                        .iter()
                        .flat_map(|level| level.to_le_bytes()),
                );
                self.samples_done += block.len() as u64;
                (Track::Sound, sound_due)
            } else {
                self.draw(picture_due, &mut packet.body)?;
                self.frames_done += 1;
                (Track::Picture, picture_due)
            };
        packet.header = std::mem::take(&mut self.opening);
        packet
            .header
            .extend(matroska::packet_header(track, due, packet.body.len()));
        Ok(())
    }
}
