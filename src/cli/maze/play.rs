//! `velodon maze play`.

use super::origin::OriginArgs;
use crate::app::Route;
use crate::app::maze::start::Start;
use crate::cli::window_args::WindowArgs;
use crate::store::maze::{LevelSet, Origin};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    origin: OriginArgs,
    /// Which level, counting from 1 [default: the first that you have not finished]
    #[arg(long, value_name = "N")]
    level: Option<usize>,
    /// Play generated mazes that grow harder, with one more ball each time
    #[arg(long, conflicts_with_all = ["levels", "level", "daily"])]
    endless: bool,
    /// Which chain of endless mazes [default: a random one]
    #[arg(long, value_name = "N", requires = "endless")]
    seed: Option<u64>,
    #[command(flatten)]
    window: WindowArgs,
}

/// A bad file or level is refused before there is a window.
pub fn run(args: Args) -> anyhow::Result<()> {
    let origin = args.origin.origin();
    let path = match &origin {
        Origin::Path(path) => format!("\"{}\"", path.display()),
        Origin::Campaign | Origin::Daily(_) => String::new(),
    };
    let set = LevelSet::open(&origin)?;
    let start = match args.level.or((set.entries().len() == 1).then_some(1)) {
        _ if args.endless => Start::Endless(args.seed),
        Some(number) => {
            let index = set.index(number)?;
            set.check(index).map_err(|fault| {
                let command = format!("velodon maze edit {path} --level {number}");
                anyhow::anyhow!("{fault}; `{command}` shows where the way is blocked")
            })?;
            Start::Level(index)
        }
        None => Start::Unfinished,
    };
    args.window
        .launch()?
        .run(|_| Route::MazeMenu(origin, start))
}
