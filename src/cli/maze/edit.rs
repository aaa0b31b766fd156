//! `velodon maze edit`.

use std::path::PathBuf;

use crate::app::Route;
use crate::cli::window_args::WindowArgs;
use crate::store::home::Home;
use crate::store::maze::Origin;
use crate::store::maze::editing::Subject;

#[derive(clap::Args)]
pub struct Args {
    /// A level file, which need not exist yet, or a folder of them [default: your unsaved work, or
    /// a new level]
    file: Option<PathBuf>,
    /// Which level, counting from 1. Without a file, the campaign's level to copy
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    level: Option<u32>,
    #[command(flatten)]
    window: WindowArgs,
}

/// A file that cannot be read is refused before there is a window.
pub fn run(args: Args) -> anyhow::Result<()> {
    let index = args.level.map(|number| number as usize - 1);
    let subject = match (args.file, index) {
        (Some(file), _) => Subject::Level(Origin::Path(file), index.unwrap_or(0)),
        (None, Some(index)) => Subject::Level(Origin::Campaign, index),
        (None, None) => Subject::Resume,
    };
    let editing = subject.open(&Home::locate()?)?;
    args.window.launch()?.run(|_| Route::MazeEditor(editing))
}
