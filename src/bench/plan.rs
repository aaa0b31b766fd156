//! What a benchmark measures, and for how long.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::figures::FRAMES_FOR_AVERAGE;
use super::samples::Samples;
use super::scenes::{Kind, Material};
use super::score::SCORED;

const USUAL_LENGTH: Duration = Duration::from_secs(2);
/// The verdict on a window needs a thousand frames, which takes this long at 100 a second.
const VERDICT_LENGTH: Duration = Duration::from_secs(10);
/// The usual warm-up, as a share of the scene's length.
const WARM_UP_SHARE: f64 = 0.2;

/// A ready-made benchmark. Each gives a [`Score`](super::Score).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Preset {
    /// The six scenes of the score, once, for 1 s each
    Quick,
    /// Ten scenes, three times, for 2 s each
    Standard,
    /// All twelve scenes, five times, for 5 s each
    Full,
}

impl Preset {
    /// From the shortest to the longest.
    pub const ALL: [Self; 3] = [Self::Quick, Self::Standard, Self::Full];

    /// Its scenes, in order.
    pub fn kinds(self) -> Vec<Kind> {
        let left_out = [Kind::mixed(1000), Kind::mixed(1_000_000)];
        let has = |kind: &Kind| match self {
            Self::Quick => SCORED.contains(kind),
            Self::Standard => !left_out.contains(kind),
            Self::Full => true,
        };
        Kind::ALL.into_iter().filter(has).collect()
    }

    /// How long a scene is measured in each run.
    pub fn length(self) -> Duration {
        match self {
            Self::Quick => Duration::from_secs(1),
            Self::Standard => USUAL_LENGTH,
            Self::Full => Duration::from_secs(5),
        }
    }

    /// How many times it goes through its scenes.
    pub fn runs(self) -> u32 {
        match self {
            Self::Quick => 1,
            Self::Standard => 3,
            Self::Full => 5,
        }
    }
}

impl fmt::Display for Preset {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// The scenes of a benchmark, and how long each takes.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The preset that it starts from.
    pub preset: Option<Preset>,
    /// In order, each once.
    pub kinds: Vec<Kind>,
    /// The user's chart and skin.
    pub material: Material,
    /// The length of every scene, if the user chose one.
    pub seconds: Option<Duration>,
    /// How long a scene is drawn before it is measured, if the user chose that.
    pub warm_up: Option<Duration>,
    /// How many times it goes through the scenes.
    pub runs: u32,
}

impl From<Preset> for Plan {
    fn from(preset: Preset) -> Self {
        Self {
            preset: Some(preset),
            runs: preset.runs(),
            ..Self::of(preset.kinds())
        }
    }
}

impl Plan {
    /// One run of these scenes.
    pub fn of(kinds: Vec<Kind>) -> Self {
        Self {
            preset: None,
            kinds,
            material: Material::default(),
            seconds: None,
            warm_up: None,
            runs: 1,
        }
    }

    /// How long most scenes are measured in each run.
    pub(super) fn usual_length(&self) -> Duration {
        (self.seconds.or(self.preset.map(Preset::length))).unwrap_or(USUAL_LENGTH)
    }

    pub(super) fn warm_up_length(&self) -> Duration {
        (self.warm_up).unwrap_or(self.usual_length().mul_f64(WARM_UP_SHARE))
    }

    fn length(&self, kind: Kind, in_window: bool) -> Duration {
        match in_window && kind == Kind::Taiko && self.seconds.is_none() {
            true => self.usual_length().max(VERDICT_LENGTH / self.runs),
            false => self.usual_length(),
        }
    }

    /// How long it all takes in a window that keeps up, without loading.
    pub fn time_in_window(&self) -> Duration {
        let scene = |kind: &Kind| self.warm_up_length() + self.length(*kind, true);
        self.kinds.iter().map(scene).sum::<Duration>() * self.runs
    }

    /// An empty record of one run of a scene.
    pub(super) fn samples(&self, kind: Kind, in_window: bool) -> Samples {
        // Unless the user chose the length, a slow scene goes on until it has an average.
        let fewest_frames = match self.seconds {
            Some(_) => 0,
            None => FRAMES_FOR_AVERAGE.div_ceil(self.runs as usize),
        };
        let length = self.length(kind, in_window);
        Samples::new(self.warm_up_length(), length, fewest_frames)
    }
}
