//! A song on its way from the picker to a guest. The guest asks for each part, a few ahead.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use super::connection::Connection;
use crate::club::protocol::limits::{
    MAX_PLAYERS, MAX_SONG_BYTES, MAX_WATCHERS, SONG_PART_BYTES, SONG_PARTS_AHEAD,
};
use crate::club::protocol::{MemberId, Pick, SongPart, ToServer};
use crate::net::Digest;

/// After this long without a part, as when either side has dropped, the guest asks again.
const ASK_AGAIN_AFTER: Duration = Duration::from_secs(5);
/// The picker's own presses wait behind no more than this.
const MAX_BACKLOG_BYTES: usize = 4 * SONG_PART_BYTES as usize;
const MAX_WANTS: usize = (MAX_PLAYERS + MAX_WATCHERS) * SONG_PARTS_AHEAD as usize;

/// The picker's side.
pub struct Upload {
    chart: Digest,
    archive: Vec<u8>,
    wants: VecDeque<(MemberId, u32)>,
}

impl Upload {
    pub fn new(chart: Digest, archive: Vec<u8>) -> Self {
        Self {
            chart,
            archive,
            wants: VecDeque::new(),
        }
    }

    pub fn want(&mut self, guest: MemberId, offset: u32) {
        if self.wants.len() < MAX_WANTS && !self.wants.contains(&(guest, offset)) {
            self.wants.push_back((guest, offset));
        }
    }

    pub fn is_wanted(&self) -> bool {
        !self.wants.is_empty()
    }

    /// Sends as many of the wanted parts as the connection has room for, if `pick` is this song.
    pub fn send(&mut self, pick: Option<&Pick>, connection: &Connection) {
        let Some(pick) = pick.filter(|pick| pick.chart.sha256 == self.chart) else {
            return self.wants.clear();
        };
        while connection.backlog() < MAX_BACKLOG_BYTES
            && let Some((guest, offset)) = self.wants.pop_front()
        {
            let rest = self.archive.get(offset as usize..).unwrap_or_default();
            let part = SongPart {
                pick: pick.number,
                offset,
                bytes: rest[..rest.len().min(SONG_PART_BYTES as usize)].into(),
            };
            connection.send(&ToServer::SongPart(guest, part));
        }
    }
}

/// The guest's side.
pub struct Download {
    pub pick: Pick,
    pub archive: Vec<u8>,
    size: u32,
    asked_until: u32,
    heard_at: Instant,
}

impl Download {
    /// `None` if the song cannot be sent.
    pub fn of(pick: &Pick) -> Option<Self> {
        Some(Self {
            size: pick.song_bytes.filter(|&size| size <= MAX_SONG_BYTES)?,
            pick: pick.clone(),
            archive: Vec::new(),
            asked_until: 0,
            heard_at: Instant::now(),
        })
    }

    fn received(&self) -> u32 {
        self.archive.len() as u32
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.received() as f32 / self.size.max(1) as f32
    }

    pub fn is_whole(&self) -> bool {
        self.received() == self.size
    }

    pub fn ask(&mut self, connection: &Connection) {
        if self.heard_at.elapsed() >= ASK_AGAIN_AFTER {
            (self.asked_until, self.heard_at) = (self.received(), Instant::now());
        }
        let ahead = self.received() + SONG_PARTS_AHEAD * SONG_PART_BYTES;
        while self.asked_until < ahead.min(self.size) {
            connection.send(&ToServer::WantSong(self.asked_until));
            self.asked_until += SONG_PART_BYTES;
        }
    }

    /// Takes `part` if it is the next one, and of the right size.
    pub fn add(&mut self, part: &SongPart) {
        let due = (self.size - self.received()).min(SONG_PART_BYTES) as usize;
        if (part.pick, part.offset, part.bytes.len()) == (self.pick.number, self.received(), due) {
            self.archive.extend(&part.bytes);
            self.asked_until = self.asked_until.max(self.received());
            self.heard_at = Instant::now();
        }
    }
}
