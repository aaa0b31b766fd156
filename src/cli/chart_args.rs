//! The arguments that every command about a chart shares.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::app::taiko::setup::Setup;
use crate::app::taiko::versus::Entrant;
use crate::engine::time::SongTime;
use crate::store::author::Author;
use crate::store::songs::{Choice, Loaded, Song, SongError, open_replay, replayed};
use crate::taiko::chart::Chart;
use crate::taiko::chart::limits::MAX_TIME_MS;
use crate::taiko::play::Play;
use crate::taiko::replay::Replay;
use crate::taiko::rules::{Mod, Mods, Rules};

/// Reads a song time.
pub fn parse_time(text: &str) -> Result<SongTime, String> {
    let ms = text.parse().ok().filter(|ms: &f64| ms.abs() <= MAX_TIME_MS);
    ms.map(SongTime::from_ms).ok_or(format!(
        "expected milliseconds, at most {MAX_TIME_MS} from 0"
    ))
}

/// A chart, and which of its difficulties.
#[derive(Args)]
pub struct ChartArgs {
    /// A .osu or .tja file, an .osz, a zipped pack or a song folder
    pub chart: PathBuf,
    /// Which difficulty [default: the replay's, or else the easiest]
    #[arg(long, value_name = "NAME")]
    pub difficulty: Option<String>,
}

impl ChartArgs {
    /// What `--difficulty` asks for, or else `otherwise`.
    pub fn choice<'a>(&'a self, otherwise: Choice<'a>) -> Choice<'a> {
        self.difficulty.as_deref().map_or(otherwise, Choice::Named)
    }

    /// Reads the difficulty, for a play without a replay.
    pub fn load(&self) -> Result<Loaded, SongError> {
        Song::open(&self.chart)?.pick(self.choice(Choice::Easiest))
    }

    /// Reads the replay at `path` and its difficulty, for a lane of its own.
    pub fn entrant(&self, path: &Path) -> anyhow::Result<Entrant> {
        let (loaded, replay, play) = self.load_with_replay(path).map_err(|error| match error {
            SongError::OtherMap { .. } => anyhow::anyhow!("{}: {error}", path.display()),
            error => error.into(),
        })?;
        Ok(Entrant::of_replay(loaded, &play, Author::of(&replay)))
    }

    /// Reads the replay at `path` and its difficulty, and returns their play at its start.
    pub fn load_with_replay(&self, path: &Path) -> Result<(Loaded, Replay, Play), SongError> {
        let replay = open_replay(path)?;
        let loaded = Song::open(&self.chart)?.pick(self.choice(Choice::Md5(&replay.map_md5)))?;
        let play = replayed(&loaded, &replay, path)?;
        Ok((loaded, replay, play))
    }
}

/// A chart with mods and a rule set. A command with `--replay` marks that
/// `conflicts_with_all = ["mods", "rules"]`.
#[derive(Args)]
pub struct ModdedChartArgs {
    #[command(flatten)]
    pub chart: ChartArgs,
    /// Mods, such as HD,DT=1.3 or RD=7 or DA,OD=8,HP=4,SCROLL=1.5
    #[arg(long, value_name = "MODS")]
    pub mods: Option<Mods>,
    /// stable, lazer or arcade [default: arcade for TJA, or else stable]
    #[arg(long, value_name = "RULES")]
    pub rules: Option<Rules>,
}

impl ModdedChartArgs {
    /// The mods, with a fresh seed for Random unless one was given.
    pub fn mods(&self) -> Mods {
        self.mods.unwrap_or_default().seeded(fastrand::i32(0..))
    }

    /// The rule set for `chart`.
    pub fn rules(&self, chart: &Chart) -> Rules {
        self.rules.unwrap_or(Rules::default_for(chart.info.format))
    }

    /// Reads what is to be played: the `replay`, or else the chart, by autoplay if `is_auto`.
    pub fn setup(&self, replay: Option<&Path>, is_auto: bool) -> Result<Setup, SongError> {
        if let Some(path) = replay {
            let (loaded, replay, play) = self.chart.load_with_replay(path)?;
            return Ok(Setup::watching(loaded, &play, Author::of(&replay)));
        }
        let loaded = self.chart.load()?;
        let rules = self.rules(&loaded.chart);
        let mods = match self.mods() {
            mods if is_auto && !mods.plays_itself() => mods.with(Mod::Auto),
            mods => mods,
        };
        Ok(Setup::new(loaded, rules, mods))
    }
}
