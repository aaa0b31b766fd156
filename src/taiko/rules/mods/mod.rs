//! Mods, their settings, and what they do to a chart's figures.

mod kind;
mod text;

use std::ops::RangeInclusive;

pub use kind::Mod;

use super::Rules;

const HARD_ROCK_FACTOR: f32 = 1.4;
const EASY_SCROLL: f32 = 0.8;

/// Why a set of mods is not valid.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ModError {
    /// No mod has this acronym.
    #[error("no mod is called {0:?}; the mods are {all}", all = Mod::ALL.map(Mod::acronym).join(" "))]
    Unknown(String),
    /// The two exclude each other.
    #[error("{} and {} cannot be used together", .0.acronym(), .1.acronym())]
    Exclusive(Mod, Mod),
    /// The mod has no setting.
    #[error("{} takes no value", .0.acronym())]
    NoSetting(Mod),
    /// A setting is not a number in its range.
    #[error("{name} must be a number from {} to {}", range.start(), range.end())]
    OutOfRange {
        /// The setting.
        name: &'static str,
        /// The values that it can have.
        range: RangeInclusive<f64>,
    },
}

/// A valid set of mods with their settings. As text: `HD,DT=1.3,RD=7` or `DA,OD=8,SCROLL=1.5`.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Mods {
    on: u32,
    /// Only where it is not the usual one.
    rate: Option<f64>,
    seed: Option<i32>,
    od: Option<f32>,
    hp: Option<f32>,
    scroll: Option<f64>,
}

fn within(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<f64, ModError> {
    if range.contains(&value) {
        Ok(value)
    } else {
        Err(ModError::OutOfRange { name, range })
    }
}

impl Mods {
    /// No mods.
    pub const NONE: Self = Self {
        on: 0,
        rate: None,
        seed: None,
        od: None,
        hp: None,
        scroll: None,
    };
    /// What Difficulty Adjust can set OD and HP to.
    pub const DIFFICULTIES: RangeInclusive<f64> = 0.0..=11.0;
    /// What Difficulty Adjust can multiply the scroll speed by.
    pub const SCROLLS: RangeInclusive<f64> = 0.25..=4.0;

    /// Whether `one` is on.
    pub const fn has(&self, one: Mod) -> bool {
        self.on & 1 << one as u32 != 0
    }

    /// Whether no mod is on.
    pub const fn is_empty(&self) -> bool {
        self.on == 0
    }

    /// The mods that are on, in the order in which they are shown.
    pub fn iter(&self) -> impl Iterator<Item = Mod> + use<> {
        let mods = *self;
        Mod::ALL.into_iter().filter(move |&one| mods.has(one))
    }

    /// What stands for them in a replay's header, which has no place for some mods or any setting.
    pub fn replay_bits(&self) -> u32 {
        self.iter().fold(0, |bits, one| bits | one.replay_bits())
    }

    /// Turns `one` on, and off whatever it excludes.
    pub fn with(self, one: Mod) -> Self {
        let rest = self
            .iter()
            .filter(|&other| one.excludes(other))
            .fold(self, Self::without);
        Self {
            on: rest.on | 1 << one as u32,
            ..rest
        }
    }

    /// Turns `one` on, unless a mod that is on excludes it.
    pub fn try_with(self, one: Mod) -> Result<Self, ModError> {
        match self.iter().find(|&other| one.excludes(other)) {
            Some(other) => Err(ModError::Exclusive(other, one)),
            None => Ok(self.with(one)),
        }
    }

    /// Turns `one` off, and forgets its settings.
    pub fn without(mut self, one: Mod) -> Self {
        match one {
            _ if !self.has(one) => {}
            Mod::Random => self.seed = None,
            Mod::DifficultyAdjust => (self.od, self.hp, self.scroll) = (None, None, None),
            _ if one.usual_rate().is_some() => self.rate = None,
            _ => {}
        }
        Self {
            on: self.on & !(1 << one as u32),
            ..self
        }
    }

    /// Turns `one` off if it is on, and otherwise on.
    pub fn toggled(self, one: Mod) -> Self {
        if self.has(one) {
            self.without(one)
        } else {
            self.with(one)
        }
    }

    /// Sets the rate, from 0.5 to 2, through the mod that fits it. A pitch change stays one.
    pub fn with_rate(self, rate: f64) -> Result<Self, ModError> {
        let one = match (
            within("the rate", rate, 0.5..=2.0)? > 1.0,
            self.keeps_pitch(),
        ) {
            (true, true) => Mod::DoubleTime,
            (true, false) => Mod::Nightcore,
            (false, true) => Mod::HalfTime,
            (false, false) => Mod::Daycore,
        };
        let is_usual = one.usual_rate() == Some(rate);
        let mods = Self {
            rate: (!is_usual).then_some(rate),
            ..self.with(one)
        };
        Ok(if rate == 1.0 { mods.without(one) } else { mods })
    }

    /// Gives Random this seed, if it is on and has none.
    pub fn seeded(self, seed: i32) -> Self {
        Self {
            seed: self.seed.or(self.has(Mod::Random).then_some(seed)),
            ..self
        }
    }

    /// Turns Difficulty Adjust on with these settings. `None` leaves the chart's value.
    pub fn adjusted(
        self,
        od: Option<f64>,
        hp: Option<f64>,
        scroll: Option<f64>,
    ) -> Result<Self, ModError> {
        let difficulty = |name, value: Option<f64>| {
            value
                .map(|value| within(name, value, Self::DIFFICULTIES).map(|value| value as f32))
                .transpose()
        };
        Ok(Self {
            od: difficulty("OD", od)?,
            hp: difficulty("HP", hp)?,
            scroll: scroll
                .map(|scroll| within("SCROLL", scroll, Self::SCROLLS))
                .transpose()?,
            ..self.with(Mod::DifficultyAdjust)
        })
    }

    /// Difficulty Adjust's OD, HP and scroll factor.
    pub fn adjustments(&self) -> [Option<f64>; 3] {
        // By way of text, so that 7.8 stays 7.8.
        let widen = |value: Option<f32>| value?.to_string().parse().ok();
        [widen(self.od), widen(self.hp), self.scroll]
    }

    /// The speed of the song.
    pub fn rate(&self) -> f64 {
        self.rate
            .or_else(|| self.iter().find_map(Mod::usual_rate))
            .unwrap_or(1.0)
    }

    /// Whether the song keeps its pitch at that rate.
    pub const fn keeps_pitch(&self) -> bool {
        !self.has(Mod::Nightcore) && !self.has(Mod::Daycore)
    }

    /// Random's seed if it is on: 0 unless one was given.
    pub fn seed(&self) -> Option<i32> {
        self.has(Mod::Random).then_some(self.seed.unwrap_or(0))
    }

    /// The overall difficulty that a chart's becomes.
    pub fn od(&self, chart_od: f32) -> f32 {
        self.od.unwrap_or(self.scaled(chart_od))
    }

    /// The health drain that a chart's becomes.
    pub fn hp(&self, chart_hp: f32) -> f32 {
        self.hp.unwrap_or(self.scaled(chart_hp))
    }

    fn scaled(&self, difficulty: f32) -> f32 {
        if self.has(Mod::HardRock) {
            (difficulty * HARD_ROCK_FACTOR).min(10.0)
        } else if self.has(Mod::Easy) {
            difficulty / 2.0
        } else {
            difficulty
        }
    }

    /// What every scroll speed is multiplied by, in a lane of this width to height.
    pub fn scroll_factor(&self, rules: Rules, aspect: f32) -> f32 {
        if self.has(Mod::HardRock) {
            HARD_ROCK_FACTOR
                * if rules == Rules::Stable {
                    aspect
                } else {
                    16.0 / 9.0
                }
                / (4.0 / 3.0)
        } else if self.has(Mod::Easy) {
            EASY_SCROLL
        } else {
            self.scroll.unwrap_or(1.0) as f32
        }
    }

    /// The product of the score multipliers. The arcade game has none.
    pub fn multiplier(&self, rules: Rules) -> f64 {
        let of_one = |one: Mod| match (rules, self.rate.filter(|_| one.usual_rate().is_some())) {
            (Rules::Arcade, _) => 1.0,
            (_, Some(rate)) => rate_multiplier(rate),
            (_, None) => one.multipliers()[usize::from(rules == Rules::Lazer)],
        };
        self.iter().map(of_one).product()
    }
}

/// osu!lazer's multiplier, which also serves stable at rates that it does not have.
fn rate_multiplier(rate: f64) -> f64 {
    let in_tenths = (rate * 10.0).trunc() / 10.0;
    if rate >= 1.0 {
        1.0 + (in_tenths - 1.0) / 5.0
    } else {
        in_tenths - 0.4
    }
}

impl FromIterator<Mod> for Mods {
    /// Of two mods that exclude each other, the later stays.
    fn from_iter<I: IntoIterator<Item = Mod>>(mods: I) -> Self {
        mods.into_iter().fold(Self::NONE, Self::with)
    }
}
