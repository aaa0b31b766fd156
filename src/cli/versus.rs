//! `velodon play` with rivals, or with several players.

use std::path::PathBuf;
use std::sync::mpsc;

use anyhow::Context as _;
use serde::Serialize;

use super::Output;
use super::chart_args::ModdedChartArgs;
use super::window_args::WindowArgs;
use crate::app::Route;
use crate::app::taiko::setup::{Setup, bindings};
use crate::app::taiko::versus::request::VersusRequest;
use crate::app::taiko::versus::{Entrant, Lineup};
use crate::store::home::Home;
use crate::store::seats::{Drum, Seats};
use crate::store::settings::SettingsFile;
use crate::taiko::rules::{Mod, Summary};
use crate::taiko::versus::with_speed_of;

/// What the command line asked for.
pub struct Versus<'a> {
    pub modded: &'a ModdedChartArgs,
    pub is_auto: bool,
    /// `None` for the owner alone, with every button that the settings bind.
    pub players: Option<usize>,
    pub rivals: &'a [PathBuf],
}

#[derive(Clone, Serialize)]
struct Lane {
    player: String,
    place: usize,
    #[serde(flatten)]
    summary: Summary,
    replay: Option<PathBuf>,
}

/// The first lane's keys stand at the top too, where a single play has them.
#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    first: Lane,
    lanes: Vec<Lane>,
}

impl Versus<'_> {
    pub fn run(&self, window: &WindowArgs, output: Output) -> anyhow::Result<()> {
        let (report, finishes) = mpsc::channel();
        let lineup = self.lineup()?;
        let locals = lineup.entrants().len() - self.rivals.len();
        window.launch()?.run(|_| {
            Route::Versus(VersusRequest {
                report: output.json.then_some(report),
                ..VersusRequest::new(lineup)
            })
        })?;
        if !output.json {
            return Ok(());
        }
        // A play that was left before its end has no result.
        let report = finishes.try_recv().ok().map(|finishes| {
            let lanes = finishes.into_iter().enumerate().map(|(index, finish)| {
                let given = (index.checked_sub(locals)).map(|rival| self.rivals[rival].clone());
                Lane {
                    player: finish.name,
                    place: finish.place,
                    summary: finish.summary,
                    replay: finish.replay.or(given).filter(|path| path.exists()),
                }
            });
            let lanes = Vec::from_iter(lanes);
            let first = lanes[0].clone();
            Report { first, lanes }
        });
        output.print(&report, String::new)
    }

    fn lineup(&self) -> anyhow::Result<Lineup> {
        let rivals = (self.rivals.iter()).map(|path| self.modded.chart.entrant(path));
        let rivals = rivals.collect::<Result<Vec<_>, _>>()?;
        let mut entrants = self.locals(self.setup(rivals.first())?)?;
        entrants.extend(rivals);
        Ok(Lineup::new(entrants)?)
    }

    /// The difficulty, the rules and the speed are the first `rival`'s, unless they were given.
    fn setup(&self, rival: Option<&Entrant>) -> anyhow::Result<Setup> {
        let Some(Entrant { setup: theirs, .. }) = rival else {
            return Ok(self.modded.setup(None, self.is_auto)?);
        };
        let mut mods = self.modded.mods();
        if mods.rate() == 1.0 && mods.has_steady_rate() {
            mods = with_speed_of(mods, theirs.prepared.mods());
        }
        if self.is_auto && !mods.plays_itself() {
            mods = mods.with(Mod::Auto);
        }
        let rules = self.modded.rules.unwrap_or(theirs.prepared.rules());
        Ok(Setup::new(theirs.loaded.clone(), rules, mods))
    }

    fn locals(&self, setup: Setup) -> anyhow::Result<Vec<Entrant>> {
        let home = Home::locate()?;
        // The game itself says what is wrong with the settings, and runs on the defaults.
        let settings = SettingsFile::of(&home).load().unwrap_or_default();
        let Some(count) = self.players else {
            let keys = bindings(settings.keys.quarters());
            return Ok(vec![Entrant::local(setup, &settings.player, keys)]);
        };
        let (seats, mut drums) = (Seats::load(&home)?, Vec::<Drum>::new());
        let plays_parts = count > 1 && self.rivals.is_empty() && !seats.ignores_parts;
        let courses = match plays_parts {
            true => setup.loaded.file.load()?,
            false => Vec::new(),
        };
        let (rules, mods) = (setup.prepared.rules(), *setup.prepared.mods());
        let entrant = |seat: usize| {
            let loaded = setup.loaded.part(&courses, seat).unwrap_or(&setup.loaded);
            let drum = (seats.free_keys(seat, &settings.keys, &drums))
                .with_context(|| format!("no set of keys is free for player {}", seat + 1))?;
            let name = seats.name(seat, &settings.player);
            let entrant = Entrant {
                offset_ms: seats.seats[seat].offset_ms,
                ..Entrant::at_drum(Setup::new(loaded.clone(), rules, mods), &name, &drum)
            };
            drums.push(drum);
            Ok(entrant)
        };
        (0..count).map(entrant).collect()
    }
}
