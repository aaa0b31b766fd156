//! The command line: one file a command.

mod bench;
mod chart_args;
mod club;
mod coach;
mod doctor;
mod host_name;
mod import;
mod inputs;
mod inspect;
mod inspect_storyboard;
mod judge;
mod library;
mod log;
mod maze;
mod open;
mod output;
mod play;
mod render;
mod scores;
mod setup;
mod signals;
mod skin;
mod terminal;
mod versus;
pub mod window_args;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

pub use output::Output;

use crate::engine::files::text::inert;

/// A taiko game that plays osu! maps, and a tilt maze.
#[derive(Parser)]
#[command(name = "velodon", version)]
struct Cli {
    /// Print the result as JSON
    #[arg(long, global = true)]
    json: bool,
    /// A chart, song folder, replay, skin, maze level or invitation link to open. Without one, the home screen
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a chart, or watch autoplay or a replay
    Play(play::Args),
    /// Describe a chart
    Inspect(inspect::Args),
    /// Play a replay's presses through the rules
    Judge(judge::Args),
    /// Find what you always miss, from your replays
    Coach,
    /// Index and search songs
    #[command(subcommand)]
    Library(library::Command),
    /// Take over the songs, skins, scores and settings of an osu!, or a folder of replays
    Import(import::Args),
    /// List the stored plays
    #[command(subcommand)]
    Scores(scores::Command),
    /// Draw or mix a chart into a .png, .wav or .mp4 file
    Render(render::Args),
    /// Serve rooms and leaderboards for a group, or use them
    #[command(subcommand)]
    Club(club::Command),
    /// The tilt maze
    #[command(subcommand)]
    Maze(maze::Command),
    /// Check, view, start and publish skins
    #[command(subcommand)]
    Skin(skin::Command),
    /// Measure how fast this machine draws
    Bench(bench::Args),
    /// Find your audio and visual offsets by tapping along
    Calibrate(window_args::WindowArgs),
    /// Show every press of keys, pads and drums as the game hears it
    InputTest(window_args::WindowArgs),
    /// Report this machine's graphics, sound and drums, and what to change
    Doctor,
}

/// Runs the command in the process's arguments.
///
/// The status is 0 when done, 1 for bad input or a failed check, and 2 for wrong usage.
pub fn main() -> ExitCode {
    log::start();
    signals::handle();
    let outcome = run(Cli::parse());
    crate::engine::files::discard_drafts();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::complain(&inert(&log::report(&error)));
            ExitCode::FAILURE
        }
    }
}

fn wrong_usage(message: &str) -> ! {
    Cli::command()
        .error(ErrorKind::InvalidSubcommand, message)
        .exit()
}

fn run(cli: Cli) -> anyhow::Result<()> {
    let output = Output { json: cli.json };
    match cli.command {
        None => {
            if let Some(word) = cli.file.as_ref().filter(|file| open::is_stray_word(file)) {
                wrong_usage(&format!("{word:?} is neither a command nor a file"));
            }
            terminal::close_unneeded_console();
            open::run(cli.file)
        }
        Some(_) if cli.file.is_some() => wrong_usage("a FILE to open cannot come before a command"),
        Some(command) => match command {
            Command::Play(args) => play::run(&args, output),
            Command::Bench(args) => bench::run(&args, output),
            Command::Calibrate(window) => setup::calibrate(&window),
            Command::InputTest(window) => setup::input_test(&window),
            Command::Doctor => doctor::run(output),
            Command::Inspect(args) => inspect::run(&args, output),
            Command::Coach => coach::run(output),
            Command::Judge(args) => judge::run(&args, output),
            Command::Library(command) => library::run(command, output),
            Command::Import(args) => import::run(&args, output),
            Command::Scores(command) => scores::run(command, output),
            Command::Render(args) => render::run(&args, output),
            Command::Club(command) => club::run(command, output),
            Command::Maze(command) => maze::run(command, output),
            Command::Skin(command) => skin::run(command, output),
        },
    }
}
