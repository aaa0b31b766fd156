//! Lines of `[TimingPoints]`.

use std::cell::Cell;

use super::file::File;
use super::rows::{integer, real, sample_set};
use crate::engine::time::SongTime;
use crate::taiko::chart::{Bank, HitSound, SoundLine, Span, Tempo, timing};

const KIAI: i32 = 1;
const OMIT_FIRST_BAR_LINE: i32 = 8;

/// A red or green line.
#[derive(Clone, Copy)]
pub struct Line {
    time: SongTime,
    /// A beat length, or if negative the inverse of a speed in percent. NaN only on green lines.
    value: f64,
    meter: u32,
    sound: HitSound,
    is_red: bool,
    effects: i32,
}

impl Line {
    pub fn parse(line: &str, file: &File) -> Option<Self> {
        let mut fields = line.split([',']);
        let time = file.time(real(fields.next()?)?);
        let value = fields.next()?;
        let value = real(value).or(value.trim().eq_ignore_ascii_case("nan").then_some(f64::NAN))?;
        let meter = fields
            .next()
            .filter(|meter| !meter.starts_with('0'))
            .map_or(Some(4), integer)?;
        let mut next_or = |default| fields.next().map_or(Some(default), integer);
        let set = sample_set(next_or(file.general.default_sample_bank as i32)?).unwrap_or_default();
        let bank = Bank {
            set,
            index: next_or(0)?.max(0) as u32,
        };
        let volume = next_or(file.general.default_sample_volume)?.clamp(0, 100) as u8;
        let is_red = fields
            .next()
            .is_none_or(|red| red.trim_start().starts_with('1'));
        let effects = fields.next().map_or(Some(0), integer)?;
        let sound = HitSound {
            normal: bank,
            addition: bank,
            volume,
        };
        let is_valid = meter > 0 && !(is_red && value.is_nan());
        is_valid.then_some(Self {
            time,
            value,
            meter: meter as u32,
            sound,
            is_red,
            effects,
        })
    }
}

/// What every line sets, red or green.
#[derive(Clone, Copy)]
pub struct Effect {
    pub time: SongTime,
    /// The slider velocity, before any limit.
    pub velocity: f64,
    pub kiai: bool,
}

/// The lines in time order, with one of each kind to a moment.
#[derive(Default)]
pub struct Timing {
    pub tempos: Vec<Tempo>,
    /// For each tempo, whether its first bar line is left out.
    pub omits_bar_line: Vec<bool>,
    pub effects: Vec<Effect>,
    pub sounds: Vec<SoundLine>,
    /// For the tempos, the effects and the sounds.
    fingers: [Finger; 3],
}

/// Remembers its place in a list, since a map's objects ask about one stretch after another.
#[derive(Default)]
pub struct Finger(Cell<usize>);

impl Finger {
    /// The last of `items` that starts no later than `time`.
    pub fn latest<'a, T>(
        &self,
        items: &'a [T],
        time: SongTime,
        start: impl Fn(&T) -> SongTime,
    ) -> Option<&'a T> {
        let has_started = |item: &T| start(item) <= time;
        let (before, after) = items.split_at(self.0.get());
        if !before.last().is_none_or(has_started) || after.first().is_some_and(has_started) {
            self.0.set(items.partition_point(has_started));
        }
        items[..self.0.get()].last()
    }
}

impl Timing {
    /// Takes the file's lines.
    pub fn new(file: &mut File) -> Self {
        let (mut reds, mut winners) = (Vec::new(), Vec::new());
        for together in std::mem::take(&mut file.lines).chunk_by(|a, b| a.time == b.time) {
            reds.extend(together.iter().find(|line| line.is_red));
            winners.push(
                *together
                    .iter()
                    .rfind(|line| !line.is_red)
                    .unwrap_or(&together[0]),
            );
        }
        let mut timing = Self::default();
        for red in latest_of_each_time(reds) {
            timing
                .tempos
                .push(Tempo::new(red.time, red.value, red.meter));
            timing
                .omits_bar_line
                .push(red.effects & OMIT_FIRST_BAR_LINE != 0);
        }
        for Line {
            time,
            value,
            sound,
            effects,
            ..
        } in latest_of_each_time(winners)
        {
            let velocity = if value < 0.0 { 100.0 / -value } else { 1.0 };
            timing.effects.push(Effect {
                time,
                velocity,
                kiai: effects & KIAI != 0,
            });
            if timing.sounds.last().is_none_or(|last| last.sound != sound) {
                timing.sounds.push(SoundLine { time, sound });
            }
        }
        timing
    }

    pub fn effect_at(&self, time: SongTime) -> Effect {
        let effect = self.fingers[1].latest(&self.effects, time, |effect| effect.time);
        effect.copied().unwrap_or(Effect {
            time,
            velocity: 1.0,
            kiai: false,
        })
    }

    pub fn beat_ms_at(&self, time: SongTime) -> f64 {
        let tempo = self.fingers[0].latest(&self.tempos, time, |tempo| tempo.time);
        tempo.map_or_else(
            || timing::tempo_at(&self.tempos, time).beat_ms,
            |tempo| tempo.beat_ms,
        )
    }

    pub fn sound_at(&self, time: SongTime) -> HitSound {
        let line = self.fingers[2].latest(&self.sounds, time, |line| line.time);
        line.map_or_else(|| timing::sound_at(&self.sounds, time), |line| line.sound)
    }

    pub fn kiai(&self) -> Vec<Span> {
        timing::spans_while_on(self.effects.iter().map(|effect| (effect.time, effect.kiai)))
    }
}

/// Sorts by time. Of lines with one time, the last in the file stays.
fn latest_of_each_time(mut lines: Vec<Line>) -> Vec<Line> {
    lines.sort_by(|a, b| a.time.total_cmp(&b.time));
    lines
        .chunk_by(|a, b| a.time == b.time)
        .map(|same| same[same.len() - 1])
        .collect()
}
