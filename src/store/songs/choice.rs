//! Picking one difficulty of a song.

use rayon::prelude::*;

use super::{Loaded, Song, SongError};
use crate::taiko::chart::{Format, Info};
use crate::taiko::rating::Rating;
use crate::taiko::rules::Mods;

/// The most difficulties that a message lists.
const MAX_LISTED: usize = 20;

/// Which difficulty to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice<'a> {
    /// The one with this name, in any letter case. In a pack, `Title/Name` tells songs apart.
    Named(&'a str),
    /// The one with this [`Info::md5`].
    Md5(&'a str),
    /// The easiest that was written for taiko, or else the easiest converted one.
    Easiest,
}

impl Choice<'_> {
    /// Whether a difficulty can be the one meant.
    pub fn allows(self, info: &Info) -> bool {
        match self {
            Self::Named(wanted) => [info.difficulty.clone(), full_name(info)]
                .iter()
                .any(|name| name.to_lowercase() == wanted.trim().to_lowercase()),
            Self::Md5(md5) => info.md5.eq_ignore_ascii_case(md5),
            Self::Easiest => true,
        }
    }
}

fn full_name(info: &Info) -> String {
    format!("{}/{}", info.title, info.difficulty)
}

impl Song {
    /// Reads the difficulty that `choice` means.
    pub fn pick(&self, choice: Choice) -> Result<Loaded, SongError> {
        // Only among `.osu` files can a later one turn out to be the easiest, or the better match.
        let settles = |info: &Info| {
            choice.allows(info)
                && (matches!(choice, Choice::Md5(_)) || matches!(info.format, Format::Tja { .. }))
        };
        let mut allowed = self.matching(choice, self.read_until(settles)?.playable)?;
        if let Choice::Named(name) = choice
            && let Some(exact) = allowed
                .iter()
                .position(|loaded| loaded.chart.info.difficulty == name)
        {
            return Ok(allowed.swap_remove(exact));
        }
        let is_converted = |loaded: &Loaded| loaded.chart.info.format == Format::Converted;
        if !allowed.iter().all(is_converted) {
            allowed.retain(|loaded| !is_converted(loaded));
        }
        // A TJA file's courses come with the easiest first.
        if allowed.len() == 1 || matches!(allowed[0].chart.info.format, Format::Tja { .. }) {
            return Ok(allowed.swap_remove(0));
        }
        let stars = |loaded: &Loaded| match loaded.chart.objects.len() {
            0 => f64::INFINITY,
            _ => Rating::of(&loaded.chart, &Mods::NONE).stars(),
        };
        let easiest = allowed
            .par_iter()
            .map(stars)
            .enumerate()
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(&b.0)));
        Ok(allowed.swap_remove(easiest.map_or(0, |(index, _)| index)))
    }

    /// Those of `charts` that `choice` allows, or an error if there are none.
    pub fn matching(&self, choice: Choice, charts: Vec<Loaded>) -> Result<Vec<Loaded>, SongError> {
        let (allowed, others): (Vec<_>, Vec<_>) = charts
            .into_iter()
            .partition(|loaded| choice.allows(&loaded.chart.info));
        let song = self.name.clone();
        match choice {
            _ if !allowed.is_empty() => Ok(allowed),
            Choice::Named(wanted) => Err(SongError::NoSuchDifficulty {
                song,
                wanted: wanted.into(),
                available: list(&others),
            }),
            Choice::Md5(md5) => Err(SongError::OtherMap {
                song,
                md5: md5.into(),
            }),
            Choice::Easiest => Err(SongError::NoCharts(song)),
        }
    }
}

fn list(charts: &[Loaded]) -> String {
    let infos = charts.iter().map(|loaded| &loaded.chart.info);
    let is_pack = infos
        .clone()
        .any(|info| info.title != charts[0].chart.info.title);
    let names = infos.take(MAX_LISTED).map(|info| {
        if is_pack {
            full_name(info)
        } else {
            info.difficulty.clone()
        }
    });
    names
        .chain((charts.len() > MAX_LISTED).then(|| "and more".into()))
        .collect::<Vec<_>>()
        .join(", ")
}
