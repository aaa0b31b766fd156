//! `velodon play`.

use std::path::PathBuf;
use std::sync::mpsc;

use serde::Serialize;

use super::Output;
use super::chart_args::ModdedChartArgs;
use super::versus::Versus;
use super::window_args::WindowArgs;
use crate::app::Route;
use crate::app::taiko::requests::PlayRequest;
use crate::store::seats::SEATS;
use crate::store::songs::open_replay;
use crate::taiko::rules::Summary;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    modded: ModdedChartArgs,
    /// Watch a perfect play
    #[arg(long)]
    auto: bool,
    /// Watch an .osr replay
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mods", "rules", "auto"])]
    replay: Option<PathBuf>,
    /// Race against this replay, in a lane of its own. Repeat it for more rivals
    #[arg(long, value_name = "REPLAY", conflicts_with = "replay")]
    rival: Vec<PathBuf>,
    /// Play side by side on the keyboard, with the names, keys and offsets that Versus remembers
    #[arg(long, value_name = "N", conflicts_with_all = ["replay", "auto"], value_parser = clap::value_parser!(u8).range(1..=SEATS as i64))]
    players: Option<u8>,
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
    if !args.rival.is_empty() || args.players.is_some() {
        let request = Versus {
            modded: &args.modded,
            is_auto: args.auto,
            players: args.players.map(usize::from),
            rivals: &args.rival,
        };
        return request.run(&args.window, output);
    }
    let setup = args.modded.setup(args.replay.as_deref(), args.auto)?;
    let watched = args.replay.as_deref().map(open_replay).transpose()?;
    let watched = watched.zip(args.replay.as_ref());
    let (report, finishes) = mpsc::channel();
    args.window.launch()?.run(|cx| {
        if let Some((replay, file)) = watched {
            (cx.scores).keep_replay(&replay, file.clone(), &cx.settings.player);
        }
        Route::Play(PlayRequest {
            report: output.json.then_some(report),
            ..PlayRequest::new(setup)
        })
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
