//! A cleared run as a file, with its level.
//!
//! The file is a line that names the format and its version, a postcard [`Body`], and a CRC-32 of
//! both. It states no time and no gems: those come from stepping the tilts again.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::level::{Level, LevelError, Pack};
use super::physics::{TICK_RATE, Tilt};
use super::rules::{Game, GameEvent, Recording};
use crate::net::name;

const SIGNATURE: &[u8] = b"velodon run ";
/// Raise it when the format or the physics changes.
const VERSION: u32 = 1;
/// The largest level, and ten minutes with a new tilt in every tick.
pub const MAX_BYTES: u64 = 10 << 20;
const MAX_PLAYER_CHARS: usize = 32;
/// No control gives more than a full tilt, but rounding to whole steps can add a little.
const STEEPEST: f64 = Tilt::FULL + 1e-4;

/// Why a file is no run, or a run cannot be shared.
#[derive(Debug, thiserror::Error)]
pub enum RunError {
    /// It begins like some other file.
    #[error("is not a maze run")]
    NotARun,
    /// It has this version.
    #[error("is a run of version {0}, which needs a newer Velodon")]
    Newer(u32),
    /// Its checksum or its structure is wrong.
    #[error("is damaged or cut short; ask for another copy")]
    Damaged,
    /// It is past the limit that a recording has too.
    #[error("is longer than {} minutes", Recording::MAX_TICKS / 60 / TICK_RATE as usize)]
    TooLong,
    /// The level in it cannot be read.
    #[error("has a bad level: {0}")]
    Level(#[from] LevelError),
    /// It is whole, but no play can have made it.
    #[error("is not a real run: {0}")]
    Forged(&'static str),
}

#[derive(Serialize, Deserialize)]
struct Body {
    player: String,
    /// For a level whose text does not name it.
    title: String,
    level: String,
    /// How many ticks each tilt was held, and how it differs from the one before.
    holds: Vec<(u32, i16, i16)>,
}

/// A run that has been stepped, and that reaches the goal.
#[derive(Clone, Debug)]
pub struct SharedRun {
    /// Who says that they played it.
    pub player: String,
    /// What was played.
    pub level: Arc<Level>,
    /// With the time and the gems that stepping gave.
    pub recording: Arc<Recording>,
    /// A level file with only that level.
    pub level_text: Arc<str>,
}

impl SharedRun {
    /// Steps `recording` on the level of `level_text`, which is called `title` unless it has a name.
    pub fn new(
        player: &str,
        title: &str,
        level_text: &str,
        recording: &Recording,
    ) -> Result<Self, RunError> {
        if recording.ticks as usize > Recording::MAX_TICKS {
            return Err(RunError::TooLong);
        }
        let mut pack = Pack::default();
        pack.read(title, level_text.as_bytes())?;
        let [entry] = pack.entries() else {
            return Err(RunError::Forged("it has several levels"));
        };
        let level = Arc::new(entry.level.clone());
        Ok(Self {
            player: name::clean(player, MAX_PLAYER_CHARS),
            recording: step_again(&level, &recording.tilts)?.into(),
            level,
            level_text: level_text.into(),
        })
    }

    /// Reads a file, and steps its run.
    pub fn read(bytes: &[u8]) -> Result<Self, RunError> {
        let rest = bytes.strip_prefix(SIGNATURE).ok_or(RunError::NotARun)?;
        let line_end = memchr::memchr(b'\n', rest).ok_or(RunError::Damaged)?;
        let version = str::from_utf8(&rest[..line_end])
            .ok()
            .and_then(|it| it.parse().ok());
        match version {
            Some(VERSION) => {}
            Some(newer) if newer > VERSION => return Err(RunError::Newer(newer)),
            _ => return Err(RunError::Damaged),
        }
        let (body, sum) = rest[line_end + 1..]
            .split_last_chunk()
            .ok_or(RunError::Damaged)?;
        if crc32fast::hash(&bytes[..bytes.len() - sum.len()]) != u32::from_le_bytes(*sum) {
            return Err(RunError::Damaged);
        }
        let Ok((body, [])) = postcard::take_from_bytes::<Body>(body) else {
            return Err(RunError::Damaged);
        };
        let (mut recording, mut tilt) = (Recording::default(), Tilt::LEVEL);
        for (held, right, down) in body.holds {
            recording.ticks = recording.ticks.saturating_add(held);
            if recording.ticks as usize > Recording::MAX_TICKS {
                return Err(RunError::TooLong);
            }
            (tilt.x, tilt.y) = (tilt.x.wrapping_add(right), tilt.y.wrapping_add(down));
            recording.tilts.resize(recording.ticks as usize, tilt);
        }
        Self::new(&body.player, &body.title, &body.level, &recording)
    }

    /// Its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut last = Tilt::LEVEL;
        let holds = self.recording.tilts.chunk_by(|a, b| a == b).map(|held| {
            let (before, tilt) = (std::mem::replace(&mut last, held[0]), held[0]);
            (
                held.len() as u32,
                tilt.x.wrapping_sub(before.x),
                tilt.y.wrapping_sub(before.y),
            )
        });
        let body = Body {
            player: self.player.clone(),
            title: self.level.name.clone(),
            level: self.level_text.to_string(),
            holds: holds.collect(),
        };
        let head = [SIGNATURE, format!("{VERSION}\n").as_bytes()].concat();
        let mut bytes = postcard::to_extend(&body, head).expect("a list takes any bytes");
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }
}

/// The run that `tilts` make by the game's own rules, if they end at the goal.
fn step_again(level: &Arc<Level>, tilts: &[Tilt]) -> Result<Recording, RunError> {
    if tilts.iter().any(|tilt| tilt.sines().length() > STEEPEST) {
        return Err(RunError::Forged(
            "it tilts the board further than any control can",
        ));
    }
    if tilts.first() == Some(&Tilt::LEVEL) {
        return Err(RunError::Forged("it begins before the first tilt"));
    }
    let (mut game, mut events) = (Game::new(Arc::clone(level), 1, None), Vec::new());
    for &tilt in tilts {
        game.step(tilt, &mut events);
        for event in events.drain(..) {
            match event {
                GameEvent::Cleared(run) if run.tilts.len() == tilts.len() => return Ok(run),
                GameEvent::Cleared(_) => return Err(RunError::Forged("it goes on after the goal")),
                GameEvent::Lost => return Err(RunError::Forged("it loses its last life")),
                GameEvent::Ball(_) => {}
            }
        }
    }
    Err(RunError::Forged(
        "its tilts do not bring the ball to the goal",
    ))
}
