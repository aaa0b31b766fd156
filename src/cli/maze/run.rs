//! `velodon maze run`.

use std::path::{Path, PathBuf};

use serde_json::json;

use crate::app::Route;
use crate::cli::Output;
use crate::cli::window_args::WindowArgs;
use crate::maze::rules::{Medal, seconds};
use crate::maze::run::SharedRun;
use crate::store::maze::{LevelId, open_run};

#[derive(clap::Args)]
pub struct Args {
    /// A .mazerun file
    file: PathBuf,
    /// Open no window: step the run again, and print its time. --json implies this
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    window: WindowArgs,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let run = open_run(&args.file)?;
    match args.check || output.json {
        true => describe(&args.file, &run, output),
        false => args.window.launch()?.run(|_| Route::MazeRun(run)),
    }
}

pub fn describe(file: &Path, run: &SharedRun, output: Output) -> anyhow::Result<()> {
    let (level, ticks) = (&run.level, run.recording.ticks);
    let medal = Medal::earned(level, ticks).map(|medal| format!("{medal:?}").to_lowercase());
    let (gems, level_id) = (run.recording.gems.count_ones(), LevelId::of(level));
    let report = json!({
        "file": file.display().to_string(),
        "player": run.player,
        "level": level.name,
        "level_id": level_id,
        "ticks": ticks,
        "seconds": seconds(ticks),
        "medal": medal,
        "gems": gems,
        "gems_in_level": level.gems.len(),
    });
    output.print(&report, || {
        let (player, time) = (&run.player, seconds(ticks));
        let mut text = format!(
            "{}: {player} cleared {} in {time:.3} s",
            file.display(),
            level.name
        );
        text.extend(medal.map(|medal| format!(", for {medal}")));
        if !level.gems.is_empty() {
            text += &format!(", with {gems} of {} gems", level.gems.len());
        }
        text
    })
}
