//! `velodon club`

mod owner;
mod scores;
mod serve;

use std::path::PathBuf;

use super::Output;
use crate::club::protocol::ScoreId;

#[derive(clap::Subcommand)]
#[expect(clippy::large_enum_variant, reason = "there is one for each run")]
pub enum Command {
    /// Keep rooms and leaderboards for a group, with no window
    Serve(serve::Args),
    /// Send a play to a club, under the settings' player name
    Submit(scores::SubmitArgs),
    /// Read a club's leaderboard
    Board(scores::BoardArgs),
    /// Print the link to the club that this computer serves
    Invitation {
        /// Make a new one. The old one stops working, and members stay members
        #[arg(long)]
        renew: bool,
    },
    /// List its members
    Members,
    /// Remove one of its members, with their scores
    RemoveMember {
        /// As `club members` lists it
        name: String,
    },
    /// Remove one of its scores
    RemoveScore {
        /// As `club board` lists it
        id: ScoreId,
    },
    /// Copy all of it into one file, also while it runs
    Backup {
        /// Where to write it
        file: PathBuf,
    },
}

pub fn run(command: Command, output: Output) -> anyhow::Result<()> {
    match command {
        Command::Serve(args) => serve::run(args, output),
        Command::Submit(args) => scores::submit(&args, output),
        Command::Board(args) => scores::board(&args, output),
        Command::Invitation { renew } => owner::invitation(renew, output),
        Command::Members => owner::members(output),
        Command::RemoveMember { name } => owner::remove_member(&name, output),
        Command::RemoveScore { id } => owner::remove_score(id, output),
        Command::Backup { file } => owner::back_up(&file, output),
    }
}
