//! Mods as the command line spells them.

use std::fmt;
use std::str::FromStr;

use super::{Mod, ModError, Mods, within};

/// Difficulty Adjust's settings, in the order of [`Mods::adjustments`].
const ADJUSTMENTS: [&str; 3] = ["OD", "HP", "SCROLL"];

impl FromStr for Mods {
    type Err = ModError;

    /// Also takes `+HDHR`, `Auto`, and `NM` for none.
    fn from_str(text: &str) -> Result<Self, ModError> {
        let items = text
            .split([',', '+'])
            .map(str::trim)
            .filter(|item| !item.is_empty());
        items
            .map(str::to_ascii_uppercase)
            .try_fold(Self::NONE, |mods, item| match item.split_once('=') {
                Some((name, value)) => {
                    mods.with_setting(name.trim(), value.trim().parse().unwrap_or(f64::NAN))
                }
                None => Ok(mods.with_acronyms(&item)?.0),
            })
    }
}

impl Mods {
    /// Also returns the last of the mods.
    fn with_acronyms(self, text: &str) -> Result<(Self, Option<Mod>), ModError> {
        let acronyms = match text {
            "NM" | "NONE" => "",
            "AUTO" => "AT",
            _ => text,
        };
        acronyms
            .as_bytes()
            .chunks(2)
            .try_fold((self, None), |(mods, _), acronym| {
                let one = str::from_utf8(acronym).ok().and_then(Mod::from_acronym);
                let one = one.ok_or_else(|| ModError::Unknown(text.into()))?;
                Ok((mods.try_with(one)?, Some(one)))
            })
    }

    fn with_setting(self, name: &str, value: f64) -> Result<Self, ModError> {
        if let Some(index) = ADJUSTMENTS.iter().position(|&known| known == name) {
            let mut values = self.adjustments();
            values[index] = Some(value);
            let [od, hp, scroll] = values;
            return self
                .try_with(Mod::DifficultyAdjust)?
                .adjusted(od, hp, scroll);
        }
        let (mods, one) = self.with_acronyms(name)?;
        mods.with_value(one.ok_or_else(|| ModError::Unknown(name.into()))?, value)
    }

    /// Sets the rate of a rate mod or the seed of Random, which must be on.
    pub(in crate::taiko) fn with_value(self, one: Mod, value: f64) -> Result<Self, ModError> {
        match (one, one.usual_rate()) {
            (_, Some(_)) => self.with_rate(value),
            (Mod::Random, _) => {
                let seed = within("RD", value, i32::MIN.into()..=i32::MAX.into())?;
                Ok(Self {
                    seed: Some(seed as i32),
                    ..self
                })
            }
            _ => Err(ModError::NoSetting(one)),
        }
    }
}

impl fmt::Display for Mods {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (index, one) in self.iter().enumerate() {
            write!(f, "{}{}", if index == 0 { "" } else { "," }, one.acronym())?;
            let value = match one {
                Mod::Random => self.seed.map(f64::from),
                _ => one.usual_rate().and(self.rate),
            };
            if let Some(value) = value {
                write!(f, "={value}")?;
            }
        }
        for (name, value) in ADJUSTMENTS.into_iter().zip(self.adjustments()) {
            if let Some(value) = value {
                write!(f, ",{name}={value}")?;
            }
        }
        Ok(())
    }
}

impl From<Mods> for String {
    fn from(mods: Mods) -> Self {
        mods.to_string()
    }
}

impl TryFrom<String> for Mods {
    type Error = ModError;
    fn try_from(text: String) -> Result<Self, ModError> {
        text.parse()
    }
}
