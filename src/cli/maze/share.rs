//! `velodon maze share`.

use std::path::PathBuf;

use anyhow::Context as _;

use super::origin::OriginArgs;
use super::run::describe;
use crate::cli::Output;
use crate::engine::files::{refuse_to_overwrite, write_file};
use crate::store::home::Home;
use crate::store::maze::{LevelId, LevelSet, Records, save_run};
use crate::store::settings::SettingsFile;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    origin: OriginArgs,
    /// Which level, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// The file to write [default: a new one in the data folder's "Maze runs"]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let (home, origin) = (Home::locate()?, args.origin.origin());
    let set = LevelSet::open(&origin)?;
    let index = set.index(args.level)?;
    let level = &set.entries()[index].level;
    let best = Records::of(&home).best(&LevelId::of(level))?;
    let best = best.with_context(|| format!("you have not cleared {} yet", level.name))?;
    let player = SettingsFile::of(&home).load()?.player;
    let run = set.shared_run(index, &player, &best)?;
    let file = match args.output {
        Some(file) => {
            refuse_to_overwrite(&file, || origin.files().unwrap_or_default())?;
            write_file(&file, &run.to_bytes())?;
            file
        }
        None => save_run(&home, &run)?,
    };
    describe(&file, &run, output)
}
