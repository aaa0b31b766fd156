//! The arguments that every command about a chart shares.

use std::path::{Path, PathBuf};

use clap::Args;

use crate::store::songs::{Choice, Loaded, Song, SongError, open_replay};
use crate::taiko::chart::Chart;
use crate::taiko::play::Play;
use crate::taiko::replay::Replay;
use crate::taiko::rules::{Mods, Rules};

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

    /// Reads the replay at `path` and its difficulty, and returns their play at its start.
    pub fn load_with_replay(&self, path: &Path) -> Result<(Loaded, Replay, Play), SongError> {
        let replay = open_replay(path)?;
        let loaded = Song::open(&self.chart)?.pick(self.choice(Choice::Md5(&replay.map_md5)))?;
        let play = replay.play(loaded.chart.clone());
        let play = play.map_err(|cause| SongError::Replay {
            file: path.display().to_string(),
            cause,
        })?;
        Ok((loaded, replay, play))
    }
}

/// Mods and rule set. A command with `--replay` marks it `conflicts_with_all = ["mods", "rules"]`.
#[derive(Args)]
pub struct RulesArgs {
    /// Mods, such as HD,DT=1.3 or RD=7 or DA,OD=8,HP=4,SCROLL=1.5
    #[arg(long, value_name = "MODS")]
    pub mods: Option<Mods>,
    /// stable, lazer or arcade [default: arcade for TJA, or else stable]
    #[arg(long, value_name = "RULES")]
    pub rules: Option<Rules>,
}

impl RulesArgs {
    /// The mods, with a fresh seed for Random unless one was given.
    pub fn mods(&self) -> Mods {
        self.mods.unwrap_or_default().seeded(fastrand::i32(0..))
    }

    /// The rule set for `chart`.
    pub fn rules(&self, chart: &Chart) -> Rules {
        self.rules.unwrap_or(Rules::default_for(chart.info.format))
    }
}
