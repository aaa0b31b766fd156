//! Tiny charts, and presses to play on them.

use std::io::Write;
use std::path::Path;
use std::sync::Arc;

use velodon::engine::time::SongTime;
use velodon::taiko::chart::{Chart, Object, osu, tja};
use velodon::taiko::input::{InputFrame, Key, Keys};
use velodon::taiko::play::Play;
use velodon::taiko::replay::autoplay;
use velodon::taiko::rules::{EventKind, Judgement, Prepared, Rules};

pub const DON: Key = Key::LeftCentre;
pub const DON2: Key = Key::RightCentre;
pub const KAT: Key = Key::LeftRim;
pub const KAT2: Key = Key::RightRim;
pub const OSU_RULES: [Rules; 2] = [Rules::Stable, Rules::Lazer];

pub fn ms(ms: impl Into<f64>) -> SongTime {
    SongTime::from_ms(ms.into())
}

pub fn note(time: impl Into<f64>, hit_sound: u8) -> String {
    format!("0,0,{},1,{hit_sound}", time.into())
}

pub fn don(time: impl Into<f64>) -> String {
    note(time, 0)
}

pub fn kat(time: i32) -> String {
    note(time, 8)
}

pub fn big_don(time: i32) -> String {
    note(time, 4)
}

/// At [`Map`]'s own tempo, a length of 140 lasts 500 ms.
pub fn slider(time: i32, length: i32, hit_sound: u8) -> String {
    format!("0,0,{time},2,{hit_sound},L|9:9,1,{length}")
}

pub fn swell(time: i32, end: i32) -> String {
    format!("0,0,{time},8,0,{end}")
}

/// This many dons, a second apart, from 1000.
pub fn dons(count: i32) -> Vec<String> {
    (1..=count).map(|index| don(index * 1000)).collect()
}

/// A taiko map at 120 BPM, OD 5 and HP 5.
#[derive(Clone, Debug)]
pub struct Map {
    pub version: i32,
    pub extra: String,
    pub timing: String,
    pub objects: Vec<String>,
}

impl Map {
    pub fn of(objects: impl IntoIterator<Item = String>) -> Self {
        Self {
            version: 14,
            extra: String::new(),
            timing: "0,500".into(),
            objects: objects.into_iter().collect(),
        }
    }

    pub fn with(mut self, section: &str, line: &str) -> Self {
        self.extra += &format!("[{section}]\n{line}\n");
        self
    }

    pub fn od(self, od: f64) -> Self {
        self.with("Difficulty", &format!("OverallDifficulty:{od}"))
    }

    pub fn standard(self) -> Self {
        self.with("General", "Mode: 0")
    }

    pub fn timing(self, lines: &str) -> Self {
        Self {
            timing: lines.into(),
            ..self
        }
    }

    pub fn text(&self) -> String {
        let Self {
            version,
            extra,
            timing,
            objects,
        } = self;
        let objects = objects.join("\n");
        format!(
            "osu file format v{version}\n[General]\nMode: 1\n{extra}[TimingPoints]\n{timing}\n[HitObjects]\n{objects}\n"
        )
    }

    pub fn chart(&self) -> Arc<Chart> {
        Arc::new(osu::parse(self.text().as_bytes()).unwrap())
    }

    pub fn prepare(&self, rules: Rules, mods: &str) -> Arc<Prepared> {
        Prepared::new(self.chart(), rules, mods.parse().unwrap())
    }

    pub fn play(&self, rules: Rules, presses: &[(i32, Key)]) -> Play {
        finished(self.prepare(rules, ""), &taps(presses))
    }
}

/// A course at 120 BPM whose first measure is at 1000. In both arguments, " / " is a line break.
pub fn course_text(headers: &str, body: &str) -> String {
    format!("BPM:120\nOFFSET:-1\n{headers}\n#START\n{body}\n#END\n").replace(" / ", "\n")
}

pub fn course(headers: &str, body: &str) -> Arc<Chart> {
    Arc::new(
        tja::parse(course_text(headers, body).as_bytes())
            .unwrap()
            .remove(0),
    )
}

pub fn arcade(headers: &str, body: &str) -> Arc<Prepared> {
    Prepared::new(course(headers, body), Rules::Arcade, Default::default())
}

pub fn frame(time: i32, keys: &[Key]) -> InputFrame {
    InputFrame::new(
        ms(time),
        keys.iter()
            .fold(Keys::NONE, |held, &key| held.with(key, true)),
    )
}

/// Each key goes down and at once up again.
pub fn taps(presses: &[(i32, Key)]) -> Vec<InputFrame> {
    presses
        .iter()
        .flat_map(|&(time, key)| [frame(time, &[key]), frame(time, &[])])
        .collect()
}

pub fn finished(prepared: Arc<Prepared>, frames: &[InputFrame]) -> Play {
    let mut play = Play::replaying(prepared, frames);
    play.finish();
    play
}

pub fn perfect(prepared: Arc<Prepared>) -> Play {
    let frames = autoplay(&prepared);
    finished(prepared, &frames)
}

pub fn judgements(play: &Play) -> Vec<Judgement> {
    let of_note = |kind| match kind {
        EventKind::Note(judgement) => Some(judgement),
        _ => None,
    };
    play.events()
        .iter()
        .filter_map(|event| of_note(event.kind))
        .collect()
}

/// Such as `don 1000` or `ROLL 2000-2500`; capitals mean big.
pub fn describe(objects: &[Object]) -> String {
    let one = |object: &Object| {
        let kind = object
            .colour()
            .map_or(format!("{:?}", object.kind), |colour| format!("{colour:?}"));
        let kind = if object.strong {
            kind.to_uppercase()
        } else {
            kind.to_lowercase()
        };
        let end = object
            .colour()
            .map_or(format!("-{}", object.end.ms()), |_| String::new());
        format!("{kind} {}{end}", object.time.ms())
    };
    objects.iter().map(one).collect::<Vec<_>>().join(", ")
}

pub fn warnings(chart: &Chart) -> Vec<String> {
    chart.warnings.iter().map(ToString::to_string).collect()
}

pub fn write_zip(path: &Path, files: &[(&str, &[u8])]) {
    let mut zip = zip::ZipWriter::new(std::fs::File::create(path).unwrap());
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
}

#[track_caller]
pub fn assert_near(found: impl Into<f64>, expected: f64, tolerance: f64) {
    let found = found.into();
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not {expected}"
    );
}
