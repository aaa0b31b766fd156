//! Leaderboards and their scores.

use serde::{Deserialize, Serialize};

use super::chart::ChartId;
use crate::taiko::rules::{Mods, Rules, Summary};

/// A score's number in its club. Never used twice.
pub type ScoreId = i64;

/// Which board to read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardQuery {
    /// The difficulty or course.
    pub chart: ChartId,
    /// Each rule set has its own board.
    pub rules: Rules,
    /// Counts only the plays with exactly these mods. The seed of Random does not matter.
    pub mods: Option<Mods>,
}

/// A member's best play on a board.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Fetches its replay.
    pub id: ScoreId,
    /// The member's name.
    pub player: String,
    /// When the club received it, in seconds since 1970.
    pub played_at: i64,
    /// As the server judged it.
    #[serde(with = "super::exact_summary")]
    pub summary: Summary,
}

/// The answer to a play that was submitted. It comes only once the play is on the server's disk.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// The play, as the club has it.
    pub entry: Entry,
    /// False with Relax or Difficulty Adjust: such a play is on no board.
    pub is_ranked: bool,
}
