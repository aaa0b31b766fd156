//! Which sounds a play asks for, and when.

use super::chart::{Bank, Chart, Colour, HitSound, Kind, Object, SampleSet};
use super::input::{InputFrame, Key};
use super::rules::{EventKind, Judge, Judgement, Mod, Prepared, Rules};
use crate::engine::time::SongTime;

/// Losing a combo is heard only above this.
const AUDIBLE_COMBO: u32 = 20;
const MIN_VOLUME_PERCENT: u8 = 5;
/// In lazer, two keys of one colour this close together sound as a big hit.
const DOUBLE_PRESS_MS: f64 = 30.0;
const MAX_NIGHTCORE_CUES: usize = 500_000;

/// A sound to start.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    /// When it falls due.
    pub time: SongTime,
    /// An index into [`Prepared::samples`].
    pub sample: usize,
    /// Linear, up to 1.
    pub volume: f32,
    /// The key that caused it, if one did.
    pub key: Option<Key>,
    /// Whether the sounds that keys of this colour started earlier stop first.
    pub cuts: bool,
}

/// What a drum sound stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stroke {
    /// A centre press.
    Normal,
    /// A rim press.
    Clap,
    /// Added for a big don.
    Finish,
    /// Added for a big kat.
    Whistle,
}

/// A sound that a play can ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sample {
    /// A drum sound.
    Hit(Bank, Stroke),
    /// A sound with one name.
    Named(&'static str),
}

/// Indices into [`NAMED`].
#[derive(Clone, Copy)]
enum Named {
    ComboBreak,
    SwellDone,
    Kick,
    Clap,
    Hat,
    Finish,
}

const NAMED: [&str; 6] = [
    "combobreak",
    "spinner-osu",
    "nightcore-kick",
    "nightcore-clap",
    "nightcore-hat",
    "nightcore-finish",
];
const STROKES: [Stroke; 4] = [
    Stroke::Normal,
    Stroke::Clap,
    Stroke::Finish,
    Stroke::Whistle,
];

impl Sample {
    /// The name in a skin, without an extension. A chart's own file adds its [`Bank::index`].
    pub fn skin_name(self) -> String {
        match self {
            Self::Named(name) => name.into(),
            Self::Hit(bank, stroke) => {
                let set = match bank.set {
                    SampleSet::Normal => "normal",
                    SampleSet::Soft => "soft",
                    SampleSet::Drum => "drum",
                };
                let stroke = ["normal", "clap", "finish", "whistle"][stroke as usize];
                format!("taiko-{set}-hit{stroke}")
            }
        }
    }
}

/// The banks that a chart uses, sorted.
#[derive(Clone, Debug)]
pub(super) struct Banks(Vec<Bank>);

impl Banks {
    /// The same for all mods, rules and sections, so that loaded sounds outlast a change of them.
    pub fn of(chart: &Chart) -> Self {
        let of_lines = chart.sound_lines.iter().map(|line| line.sound);
        let mut banks = vec![Bank::default()];
        let mut last = HitSound::default();
        for sound in of_lines.chain(chart.objects.iter().map(|object| object.sound)) {
            if (sound.normal, sound.addition) != (last.normal, last.addition) {
                banks.extend([sound.normal, sound.addition]);
                last = sound;
            }
        }
        banks.sort_unstable();
        banks.dedup();
        Self(banks)
    }

    pub fn samples(&self) -> Vec<Sample> {
        let hits = self
            .0
            .iter()
            .flat_map(|&bank| STROKES.map(|stroke| Sample::Hit(bank, stroke)));
        NAMED.into_iter().map(Sample::Named).chain(hits).collect()
    }

    fn cue(&self, time: SongTime, key: Key, sound: HitSound, stroke: Stroke) -> Cue {
        let bank = if stroke == Stroke::Normal {
            sound.normal
        } else {
            sound.addition
        };
        let bank = self.0.binary_search(&bank).unwrap_or(0);
        Cue {
            time,
            sample: NAMED.len() + bank * STROKES.len() + stroke as usize,
            volume: f32::from(sound.volume.max(MIN_VOLUME_PERCENT)) / 100.0,
            key: Some(key),
            cuts: false,
        }
    }
}

fn named_cue(time: SongTime, named: Named) -> Cue {
    Cue {
        time,
        sample: named as usize,
        volume: 1.0,
        key: None,
        cuts: false,
    }
}

fn strokes(colour: Colour) -> (Stroke, Stroke) {
    match colour {
        Colour::Don => (Stroke::Normal, Stroke::Finish),
        Colour::Kat => (Stroke::Clap, Stroke::Whistle),
    }
}

/// The sounds of `frame`'s presses, before it is judged.
pub(super) fn cue_presses(judge: &Judge, frame: InputFrame, cues: &mut Vec<Cue>) {
    let prepared = judge.prepared();
    let is_lazer = prepared.rules() == Rules::Lazer;
    let mut before = judge.last_press();
    for key in frame.held.without(judge.held()).iter() {
        let sound = match is_lazer
            .then(|| reference_object(judge, frame.time))
            .flatten()
        {
            Some(object) => object.sound,
            None => prepared.chart().sound_at(frame.time),
        };
        let is_double = is_lazer
            && before.is_some_and(|(other, time)| {
                other != key
                    && other.colour() == key.colour()
                    && frame.time - time <= DOUBLE_PRESS_MS
            });
        let (plain, big) = strokes(key.colour());
        let cue = |stroke| prepared.banks().cue(frame.time, key, sound, stroke);
        cues.push(Cue {
            cuts: is_double,
            ..cue(plain)
        });
        cues.extend(is_double.then(|| cue(big)));
        before = Some((key, frame.time));
    }
}

/// The object whose sound lazer gives to a press: the next one once it is near, else the last.
fn reference_object(judge: &Judge, time: SongTime) -> Option<&Object> {
    let prepared = judge.prepared();
    let objects = prepared.objects();
    let near_ms = 2.0 * prepared.windows().miss;
    let started = objects
        .partition_point(|object| object.time <= time)
        .saturating_sub(1);
    let near_note = judge
        .oldest_note()
        .filter(|&note| objects[note].time - near_ms <= time);
    let running = objects
        .get(started)
        .filter(|object| object.colour().is_none() && time <= object.end);
    // A note that was hit early is the last object, although it has not started.
    let last_judged = judge
        .events()
        .last()
        .map_or(0, |event| event.object as usize);
    running.or(objects.get(near_note.unwrap_or(started.max(last_judged))))
}

/// The sounds of the events from `heard` on, which is then moved past them.
pub(super) fn cue_events(judge: &Judge, heard: &mut usize, cues: &mut Vec<Cue>) {
    let (prepared, events) = (judge.prepared(), judge.events());
    for (index, event) in events.iter().enumerate().skip(*heard) {
        let object = &prepared.objects()[event.object as usize];
        match (event.kind, event.key, object.kind) {
            (EventKind::Note(Judgement::Miss), ..) => {
                let combo = events[..index].last().map_or(0, |before| before.combo);
                cues.extend(
                    (combo > AUDIBLE_COMBO).then(|| named_cue(event.time, Named::ComboBreak)),
                );
            }
            (EventKind::Note(_), Some(key), Kind::Note(colour))
                if object.strong && prepared.rules() != Rules::Lazer =>
            {
                let sound = prepared.chart().sound_at(event.time);
                cues.push(
                    prepared
                        .banks()
                        .cue(event.time, key, sound, strokes(colour).1),
                );
            }
            (EventKind::SwellDone, ..) => cues.push(named_cue(event.time, Named::SwellDone)),
            _ => {}
        }
    }
    *heard = events.len();
}

/// The drum beat that Nightcore adds, in time order. Empty without that mod.
pub fn nightcore_beat(prepared: &Prepared) -> Vec<Cue> {
    let mut cues = Vec::new();
    if !prepared.mods().has(Mod::Nightcore) {
        return cues;
    }
    let chart = prepared.chart();
    let has_hats = chart.tick_rate % 2.0 == 0.0;
    for (index, tempo) in chart.tempos.iter().enumerate() {
        let stop = chart
            .tempos
            .get(index + 1)
            .map_or(SongTime::MAX, |next| next.time)
            .min(chart.end());
        let half_beat_ms = tempo.beat_ms / 2.0;
        let first = (-tempo.time.ms() / half_beat_ms).ceil().max(0.0) as u64;
        for half_beat in first.. {
            let time = tempo.time + half_beat as f64 * half_beat_ms;
            if time >= stop || cues.len() >= MAX_NIGHTCORE_CUES {
                break;
            }
            let drum = match (tempo.meter, half_beat % 6, half_beat % 4) {
                (3, 0, _) => Some(Named::Kick),
                (3, 3, _) => Some(Named::Clap),
                (3, ..) | (_, _, 1 | 3) => has_hats.then_some(Named::Hat),
                (_, _, 0) => Some(Named::Kick),
                _ => Some(Named::Clap),
            };
            let starts_four_bars = half_beat.is_multiple_of(u64::from(tempo.meter) * 8);
            let drums = drum
                .into_iter()
                .chain(starts_four_bars.then_some(Named::Finish));
            cues.extend(drums.map(|drum| named_cue(time, drum)));
        }
    }
    cues
}
