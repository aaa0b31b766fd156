//! `velodon maze play`.

use super::origin::OriginArgs;
use crate::app::Route;
use crate::app::maze::start::Start;
use crate::cli::window_args::WindowArgs;
use crate::engine::files::text::inert;
use crate::store::home::Home;
use crate::store::maze::editing::{Subject, level_to_mend};
use crate::store::maze::{LevelSet, LevelsError, Origin};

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

/// A file that cannot be read is refused before there is a window. A level that cannot be finished
/// opens in the editor.
pub fn run(args: Args) -> anyhow::Result<()> {
    let origin = args.origin.origin();
    let set = match (LevelSet::open(&origin), &origin) {
        (Err(fault), Origin::Path(file)) => {
            return match level_to_mend(file) {
                Some(index) => mend(Subject::Level(origin.clone(), index), &fault, &args.window),
                None => Err(fault.into()),
            };
        }
        (set, _) => set?,
    };
    let start = match args.level.or((set.entries().len() == 1).then_some(1)) {
        _ if args.endless => Start::Endless(args.seed),
        Some(number) => {
            let index = set.index(number)?;
            if let Err(fault) = set.check(index) {
                return mend(Subject::Level(origin, index), &fault, &args.window);
            }
            Start::Level(index)
        }
        None => Start::Unfinished,
    };
    args.window
        .launch()?
        .run(|_| Route::MazeMenu(origin, start))
}

/// Names the `fault` first, so that it is known even where no window can open.
fn mend(level: Subject, fault: &LevelsError, window: &WindowArgs) -> anyhow::Result<()> {
    let fault = fault.to_string();
    eprintln!("velodon: {}; opening it in the editor", inert(&fault));
    let mut editing = level.open(&Home::locate()?)?;
    let reason = "This level cannot be finished yet, so it opens in the editor.";
    editing.note.get_or_insert_with(|| reason.into());
    window.launch()?.run(|_| Route::MazeEditor(editing))
}
