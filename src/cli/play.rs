//! `velodon play`.

use std::path::PathBuf;
use std::sync::mpsc;

use serde::Serialize;

use super::Output;
use super::chart_args::{ChartArgs, RulesArgs};
use super::window_args::WindowArgs;
use crate::app::play::{PlayScreen, Setup};
use crate::taiko::rules::{Mod, Summary};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    chart: ChartArgs,
    #[command(flatten)]
    rules: RulesArgs,
    /// Watch a perfect play
    #[arg(long)]
    auto: bool,
    /// Watch an .osr replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mods", "rules", "auto"])]
    replay: Option<PathBuf>,
    #[command(flatten)]
    window: WindowArgs,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    summary: Summary,
    /// `None` if it could not be saved, which has been said on standard error.
    replay: Option<PathBuf>,
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    let setup = setup(args)?;
    let (report, finishes) = mpsc::channel();
    args.window.launch()?.run(|cx| {
        let screen = match args.replay {
            Some(_) => PlayScreen::replay(cx, setup),
            None => PlayScreen::new(cx, setup),
        };
        screen.reporting_to(output.json.then_some(report))
    })?;
    if !output.json {
        return Ok(());
    }
    // A play that was left before its end has no result.
    let report = finishes.try_recv().ok().map(|finish| Report {
        summary: finish.summary,
        replay: finish
            .replay
            .or(args.replay.clone())
            .filter(|path| path.exists()),
    });
    output.print(&report, String::new)
}

fn setup(args: &Args) -> anyhow::Result<Setup> {
    if let Some(path) = &args.replay {
        let (loaded, _, play) = args.chart.load_with_replay(path)?;
        return Ok(Setup::watching(loaded, &play));
    }
    let (loaded, mods) = (args.chart.load()?, args.rules.mods());
    let rules = args.rules.rules(&loaded.chart);
    Ok(Setup::new(
        loaded,
        rules,
        if args.auto {
            mods.with(Mod::Auto)
        } else {
            mods
        },
    ))
}
