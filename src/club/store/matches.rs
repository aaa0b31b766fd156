//! Matches that have ended.

use rusqlite::{Connection, Result};
use serde::{Deserialize, Serialize};

use super::schema::{from_json, to_json};
use crate::club::protocol::{Goal, RoomState, RoundResult};

#[derive(Serialize, Deserialize)]
pub struct Match {
    room: String,
    /// In seconds since 1970.
    ended_at: i64,
    goal: Goal,
    best_of: u8,
    rounds: Vec<RoundResult>,
    winners: Vec<String>,
}

impl Match {
    /// The room's match, if it is over.
    pub fn of(state: &RoomState, ended_at: i64) -> Option<Self> {
        Some(Self {
            winners: state.winners.clone()?,
            room: state.name.clone(),
            ended_at,
            goal: state.settings.goal,
            best_of: state.settings.best_of,
            rounds: state.results.clone(),
        })
    }

    pub fn add(&self, db: &Connection) -> Result<()> {
        db.execute("INSERT INTO matches (record) VALUES (?)", [to_json(self)?])?;
        Ok(())
    }

    /// The newest first.
    pub fn latest(db: &Connection, count: u32) -> Result<Vec<Self>> {
        let mut query = db.prepare_cached("SELECT record FROM matches ORDER BY id DESC LIMIT ?")?;
        query.query_map([count], |row| from_json(row, 0))?.collect()
    }
}
