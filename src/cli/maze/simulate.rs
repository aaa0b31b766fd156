//! `velodon maze simulate`.

use std::io::{BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Context;

use crate::cli::Output;
use crate::engine::files::read_file;
use crate::maze::level::Level;
use crate::maze::physics::{Board, EventKind, Fate, Tilt};
use crate::maze::tilts::{self, MAX_TILT_BYTES};
use crate::store::maze::{LevelSet, Origin};

#[derive(clap::Args)]
pub struct Args {
    /// A level file or a folder of them [default: the campaign]
    levels: Option<PathBuf>,
    /// Which level, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1)]
    level: usize,
    /// One `x,y` row a tick: the sine of the tilt, right and down
    #[arg(long, value_name = "FILE")]
    tilt: PathBuf,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let set = LevelSet::open(&args.levels.map_or(Origin::Campaign, Origin::Path))?;
    let level = Arc::new(set.entries()[set.index(args.level)?].level.clone());
    let bytes = read_file(&args.tilt, MAX_TILT_BYTES)?;
    let tilts = tilts::parse(&bytes).with_context(|| args.tilt.display().to_string())?;
    match print(&level, &tilts, output.json) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// A lost ball restarts in the next tick, and after the goal so does the whole level.
fn print(level: &Arc<Level>, tilts: &[Tilt], json: bool) -> std::io::Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    write!(out, "{}", if json { "[" } else { "tick,x,y,event\n" })?;
    let mut fresh = Board::new(Arc::clone(level));
    fresh.add_ball();
    let (mut board, mut events) = (fresh.clone(), Vec::new());
    for (tick, &tilt) in (1_u64..).zip(tilts) {
        board.step(tilt, &mut events);
        let ball = board.state().balls[0];
        let [x, y] = (ball.position / level.scale).to_array();
        // What matters most happens last.
        let last = events.drain(..).next_back().map(|event| event.kind);
        let event = last.map_or("", word);
        if json {
            let comma = if tick > 1 { "," } else { "" };
            write!(
                out,
                r#"{comma}{{"tick":{tick},"x":{x:.6},"y":{y:.6},"event":"{event}"}}"#
            )?;
        } else {
            writeln!(out, "{tick},{x:.6},{y:.6},{event}")?;
        }
        match last {
            Some(EventKind::Sank(Fate::Goal)) => board.clone_from(&fresh),
            Some(EventKind::Sank(_)) => {
                board.remove_ball(ball.id);
                board.add_ball();
            }
            _ => {}
        }
    }
    write!(out, "{}", if json { "]\n" } else { "" })?;
    out.flush()
}

fn word(kind: EventKind) -> &'static str {
    match kind {
        EventKind::Spawned => "start",
        EventKind::Wall(_) => "wall",
        EventKind::Ball(_) => "ball",
        EventKind::Bumper(_) => "bumper",
        EventKind::Skimmed => "skim",
        EventKind::Key(_) => "key",
        EventKind::Checkpoint(_) => "checkpoint",
        EventKind::Gem(_) => "gem",
        EventKind::Switch(_) => "switch",
        EventKind::DoorOpens(_) => "open",
        EventKind::DoorCloses(_) => "shut",
        EventKind::Portal(_) => "portal",
        EventKind::Sank(Fate::Crushed) => "crushed",
        EventKind::Sank(Fate::Goal) => "goal",
        EventKind::Sank(Fate::Hole) => "hole",
        EventKind::Sank(Fate::Raptor) => "raptor",
        EventKind::Sank(Fate::Locked) => "locked",
    }
}
