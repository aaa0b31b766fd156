//! `velodon maze`.

mod check;
mod edit;
mod origin;
mod party;
mod play;
mod run;
mod share;
mod simulate;

use super::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the campaign, the daily maze, endless mazes, or a file of levels
    Play(play::Args),
    /// Make or change a level in the editor
    Edit(edit::Args),
    /// Watch, race or check a run that was shared
    Run(run::Args),
    /// Write your best run of a level as a file to share
    Share(share::Args),
    /// Say whether each level can be finished
    Check(check::Args),
    /// Step one ball through a file of tilts, without a window, and print where it goes
    Simulate(simulate::Args),
    /// Host a party that up to 16 players join with their phones
    Party(party::Args),
}

pub fn run(command: Command, output: Output) -> anyhow::Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Edit(args) => edit::run(args),
        Command::Run(args) => run::run(args, output),
        Command::Share(args) => share::run(args, output),
        Command::Check(args) => check::run(args, output),
        Command::Simulate(args) => simulate::run(args, output),
        Command::Party(args) => party::run(args, output),
    }
}
