//! What changes along a chart: tempo, sounds and how far the lane has scrolled.

use std::collections::HashMap;

use super::HitSound;
use crate::engine::time::SongTime;

/// A stretch of the song, without its end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    /// Its first moment.
    pub start: SongTime,
    /// The first moment after it.
    pub end: SongTime,
}

impl Span {
    /// The whole of any song.
    pub const ALL: Self = Self {
        start: SongTime::MIN,
        end: SongTime::MAX,
    };

    /// Whether `time` is inside.
    pub fn contains(self, time: SongTime) -> bool {
        self.start <= time && time < self.end
    }
}

/// A tempo, from a moment on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tempo {
    /// When it starts, on a beat.
    pub time: SongTime,
    /// From [`Tempo::MIN_BEAT_MS`] to [`Tempo::MAX_BEAT_MS`].
    pub beat_ms: f64,
    /// Beats in a bar, at least 1.
    pub meter: u32,
}

/// A moment among the beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    /// Whole beats since the tempo began; negative before the first tempo.
    pub index: i64,
    /// How much of the beat has passed, from 0 to 1.
    pub fraction: f64,
    /// The beat's length.
    pub length_ms: f64,
    /// Beats in a bar.
    pub meter: u32,
}

impl Tempo {
    /// 10,000 BPM.
    pub const MIN_BEAT_MS: f64 = 6.0;
    /// 1 BPM.
    pub const MAX_BEAT_MS: f64 = 60_000.0;
    const UNSET: Self = Self {
        time: SongTime::ZERO,
        beat_ms: 1000.0,
        meter: 4,
    };

    pub(super) fn new(time: SongTime, beat_ms: f64, meter: u32) -> Self {
        let beat_ms = beat_ms.clamp(Self::MIN_BEAT_MS, Self::MAX_BEAT_MS);
        Self {
            time,
            beat_ms,
            meter: meter.max(1),
        }
    }

    pub(super) fn beat_at(self, time: SongTime) -> Beat {
        let beats = (time - self.time) / self.beat_ms;
        Beat {
            index: beats.floor() as i64,
            fraction: beats - beats.floor(),
            length_ms: self.beat_ms,
            meter: self.meter,
        }
    }
}

/// A hit sound, from a moment on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoundLine {
    /// When it starts.
    pub time: SongTime,
    /// How presses sound.
    pub sound: HitSound,
}

/// A moment from which the lane scrolls at a steady rate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Waypoint {
    /// When the rate starts.
    pub time: SongTime,
    /// Beats scrolled by then.
    pub place: f64,
    /// Zero while the lane is frozen; never negative.
    pub beats_per_ms: f64,
}

impl Waypoint {
    pub(super) fn place_at(&self, time: SongTime) -> f64 {
        self.place + (time - self.time) * self.beats_per_ms
    }
}

/// The last of `items` that starts no later than `time`.
pub(super) fn latest<T>(items: &[T], time: SongTime, start: impl Fn(&T) -> SongTime) -> Option<&T> {
    items[..items.partition_point(|item| start(item) <= time)].last()
}

pub(super) fn tempo_at(tempos: &[Tempo], time: SongTime) -> Tempo {
    let tempo = latest(tempos, time, |tempo| tempo.time).or(tempos.first());
    tempo.copied().unwrap_or(Tempo::UNSET)
}

pub(super) fn sound_at(lines: &[SoundLine], time: SongTime) -> HitSound {
    let line = latest(lines, time, |line| line.time).or(lines.first());
    line.map(|line| line.sound).unwrap_or_default()
}

/// The beat length that is in force longest before `end`.
pub(super) fn main_beat_ms(tempos: &[Tempo], end: SongTime) -> f64 {
    let same_within_a_microsecond = |tempo: &Tempo| (tempo.beat_ms * 1000.0).round() as u64;
    let mut totals = HashMap::<u64, f64>::new();
    for (index, tempo) in tempos.iter().enumerate() {
        let from = if index == 0 {
            SongTime::ZERO
        } else {
            tempo.time
        };
        let to = tempos.get(index + 1).map_or(end, |next| next.time.min(end));
        *totals.entry(same_within_a_microsecond(tempo)).or_default() += (to - from).max(0.0);
    }
    let total = |tempo: &Tempo| totals[&same_within_a_microsecond(tempo)];
    let main = tempos
        .iter()
        .rev()
        .max_by(|a, b| total(a).total_cmp(&total(b)));
    main.unwrap_or(&Tempo::UNSET).beat_ms
}

/// The spans in which a flag is on, from its changes in time order.
pub(super) fn spans_while_on(changes: impl Iterator<Item = (SongTime, bool)>) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    for (time, on) in changes {
        match spans.last_mut().filter(|span| span.end == SongTime::MAX) {
            Some(open) if !on => open.end = time,
            None if on => spans.push(Span {
                start: time,
                end: SongTime::MAX,
            }),
            _ => {}
        }
    }
    spans
}
