//! Reading the replays of both clients.

use super::block::{self, Block};
use super::error::ReplayError;
use super::format::{
    EXTENSION_TAG, FIRST_LAZER_VERSION, MAX_UNPACKED_BYTES, TAIKO_MODE, TICKS_PER_SECOND,
    UNIX_EPOCH_TICKS,
};
use super::record::{Header, Replay};
use super::wire::Reader;
use super::{frames, mod_bits};
use crate::engine::files::text;
use crate::engine::time::SongTime;
use crate::taiko::chart::limits::MAX_NAME_CHARS;
use crate::taiko::rules::Rules;

pub(super) const MODES: [&str; 4] = ["osu!standard", "osu!taiko", "osu!catch", "osu!mania"];
const MD5_DIGITS: usize = 32;
/// The first versions with an online id of four bytes, and of eight.
const ONLINE_ID_VERSION: i32 = 20_121_008;
const LONG_ONLINE_ID_VERSION: i32 = 20_140_721;

impl Replay {
    /// Reads a `.osr` file. Its version picks the rule set, unless our extension names one.
    pub fn read(bytes: &[u8]) -> Result<Self, ReplayError> {
        Self::read_within(bytes, MAX_UNPACKED_BYTES)
    }

    /// As [`read`](Self::read), with a lower limit on the size of the frames once unpacked.
    pub fn read_within(bytes: &[u8], max_unpacked_bytes: usize) -> Result<Self, ReplayError> {
        let mut file = Reader(bytes);
        let (version, map_md5) = read_identity(&mut file)?;
        let player = text::cut(&file.string()?, MAX_NAME_CHARS).into();
        let _replay_hash = file.string()?;
        let header = read_header(&mut file)?;
        let bits = file.int()? as u32;
        let life = parse_life(&file.string()?);
        let ticks = i64::from_le_bytes(file.array()?);
        let frames = file
            .blob("frames", max_unpacked_bytes)?
            .ok_or(ReplayError::NoFrames)?;
        let block = read_block(file, version)?;
        let client = if version < FIRST_LAZER_VERSION {
            Rules::Stable
        } else {
            Rules::Lazer
        };
        Ok(Self {
            map_md5,
            player,
            unix_seconds: ticks.saturating_sub(UNIX_EPOCH_TICKS) / TICKS_PER_SECOND,
            rules: block.rules.unwrap_or(client),
            recorder: block.recorder,
            mods: block.mods.map_or_else(|| mod_bits::parse(bits), Ok)?,
            scroll_speed: block.scroll_speed,
            header: block.header.unwrap_or(header),
            verdict: block.verdict,
            life,
            frames: frames::parse(&frames)?,
        })
    }
}

/// The version and the map's MD5.
pub(super) fn read_identity(file: &mut Reader) -> Result<(i32, String), ReplayError> {
    let mut read = || {
        Some((
            file.array::<1>().ok()?[0],
            file.int().ok()?,
            file.string().ok()?,
        ))
    };
    let (mode, version, md5) = read().ok_or(ReplayError::NotAReplay)?;
    let is_md5 = md5.len() == MD5_DIGITS && md5.bytes().all(|digit| digit.is_ascii_hexdigit());
    match MODES.get(usize::from(mode)) {
        Some(_) if is_md5 && mode == TAIKO_MODE => Ok((version, md5.to_ascii_lowercase())),
        Some(name) if is_md5 => Err(ReplayError::OtherMode(name)),
        _ => Err(ReplayError::NotAReplay),
    }
}

pub(super) fn read_header(file: &mut Reader) -> Result<Header, ReplayError> {
    let (great, ok, _fifties) = (file.count()?, file.count()?, file.count()?);
    let (geki, katu, miss) = (file.count()?, file.count()?, file.count()?);
    let (score, max_combo) = (file.int()?.max(0) as u64, file.count()?);
    let [_is_full_combo] = file.array()?;
    Ok(Header {
        great,
        ok,
        miss,
        geki,
        katu,
        max_combo,
        score,
    })
}

fn parse_life(text: &str) -> Vec<(SongTime, f32)> {
    let point = |pair: &str| {
        let (time, health) = pair.split_once('|')?;
        let health = health
            .parse()
            .ok()
            .filter(|health| (0.0..=1.0).contains(health))?;
        Some((SongTime::from_ms(time.parse::<i32>().ok()?.into()), health))
    };
    text.split(',').filter_map(point).collect()
}

/// What follows the frames. In a stable replay, nothing there is needed unless we wrote it.
fn read_block(mut file: Reader, version: i32) -> Result<Block, ReplayError> {
    file.take(match version {
        LONG_ONLINE_ID_VERSION.. => size_of::<i64>(),
        ONLINE_ID_VERSION.. => size_of::<i32>(),
        _ => 0,
    })?;
    if version <= FIRST_LAZER_VERSION {
        let tag = &file.0[..file.0.len().min(EXTENSION_TAG.len())];
        if tag.is_empty() || !EXTENSION_TAG.starts_with(tag) {
            return Ok(Block::default());
        }
        file.take(EXTENSION_TAG.len())?;
    }
    file.blob(block::NAME, block::MAX_BYTES)?
        .map_or(Ok(Block::default()), |json| block::parse(&json))
}
