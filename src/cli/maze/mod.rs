//! `velodon maze`.

mod check;
mod edit;
mod party;
mod play;
mod simulate;

use super::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play the campaign, endless mazes, or a file of levels
    Play(play::Args),
    /// Make or change a level in the editor
    Edit(edit::Args),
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
        Command::Check(args) => check::run(args, output),
        Command::Simulate(args) => simulate::run(args, output),
        Command::Party(args) => party::run(args, output),
    }
}
