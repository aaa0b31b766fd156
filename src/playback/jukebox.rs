//! Music under a menu.

use super::song::SongPlayback;
use crate::engine::audio::{Audio, Song};
use crate::engine::time::SongTime;
use crate::taiko::chart::Info;

/// Where a song without a preview point starts, as in osu!.
const USUAL_PREVIEW_SHARE: f64 = 0.4;
const FADE_IN_MS: f32 = 350.0;
const FADE_OUT_MS: f32 = 120.0;

/// A song and the stretch of it that is repeated.
pub struct Track {
    song: Song,
    start: SongTime,
    end: SongTime,
}

impl Track {
    /// All of `song`.
    pub fn new(song: Song) -> Self {
        let (start, end) = (SongTime::ZERO, SongTime::from_ms(song.duration_ms()));
        Self { song, start, end }
    }

    /// `song` from the preview point of its chart.
    pub fn preview(song: Song, chart: &Info) -> Self {
        let end = Some(song.duration_ms())
            .filter(|ms| *ms > 0.0)
            .map_or(chart.end, SongTime::from_ms);
        let usual = SongTime::from_ms(end.ms() * USUAL_PREVIEW_SHARE);
        let start = chart.preview.filter(|start| *start < end).unwrap_or(usual);
        Self { song, start, end }
    }

    /// The same song from its beginning.
    pub fn whole(self) -> Self {
        Self {
            start: SongTime::ZERO,
            ..self
        }
    }
}

/// Keeps a track playing, also after another screen has used the audio.
#[derive(Default)]
pub struct Jukebox {
    track: Option<Track>,
    playing: Option<SongPlayback>,
}

impl Jukebox {
    /// Changes to `track`, or to silence.
    pub fn set(&mut self, audio: &mut Audio, track: Option<Track>) {
        if let Some(song) = self.playing.take().filter(|song| song.is_loaded(audio)) {
            song.fade_out(audio, FADE_OUT_MS);
        }
        self.track = track;
    }

    /// Where the track is, unless it has not started or another song has replaced it.
    pub fn position(&self, audio: &Audio) -> Option<SongTime> {
        let song = self.playing.as_ref().filter(|song| song.is_loaded(audio));
        song.map(SongPlayback::position)
    }

    /// Call once a frame.
    pub fn update(&mut self, audio: &mut Audio) {
        let Some(track) = &self.track else { return };
        if self.position(audio).is_none_or(|now| now > track.end) {
            let mut song = SongPlayback::load(audio, Some(track.song.clone()), track.start);
            song.fade_in(audio, FADE_IN_MS);
            song.resume(audio);
            self.playing = Some(song);
        }
    }
}
