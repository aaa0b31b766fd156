//! A room together with the connections of its people.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use crate::club::outlet::Outlet;
use crate::club::protocol::limits::{SONG_PART_BYTES, SONG_PARTS_AHEAD};
use crate::club::protocol::{
    Lane, MemberId, Phase, PressLog, Presses, Refusal, SongPart, ToClient, encode,
};
use crate::club::referee::judge_lane;
use crate::club::room::Room;
use crate::taiko::chart::Chart;
use crate::taiko::rules::Summary;

/// Judges a round's lanes, which is too slow for the server's own thread.
pub type Judging = Box<dyn FnOnce() -> Vec<Summary> + Send>;

pub struct LiveRoom {
    pub room: Room,
    /// The pick's difficulties. No pick is taken during a round.
    pub charts: Vec<Arc<Chart>>,
    /// Of those who are not away.
    pub outlets: Vec<(MemberId, Outlet)>,
    /// How many parts of the song each guest has asked for and not had.
    parts_owed: HashMap<MemberId, u32>,
    last_judged_round: u32,
}

impl LiveRoom {
    pub fn new(room: Room) -> Self {
        Self {
            room,
            charts: Vec::new(),
            outlets: Vec::new(),
            parts_owed: HashMap::new(),
            last_judged_round: 0,
        }
    }

    pub fn outlet_of(&self, member: MemberId) -> Option<&Outlet> {
        let mut outlets = self.outlets.iter();
        outlets.find_map(|(id, outlet)| (*id == member).then_some(outlet))
    }

    pub fn detach(&mut self, member: MemberId) -> Option<Outlet> {
        self.parts_owed.remove(&member);
        let place = self.outlets.iter().position(|(id, _)| *id == member)?;
        Some(self.outlets.remove(place).1)
    }

    /// Sends all the presses of the latest round.
    pub fn catch_up(&self, outlet: &Outlet) {
        let round = self.room.state().round.as_ref();
        for (lane, log) in (0..).zip(self.room.logs()) {
            let number = round.map_or(0, |round| round.number);
            outlet.send(&ToClient::Presses(lane, log.whole(number)));
        }
    }

    /// A press goes out at once. Releases and the passing of time may share the next one's write.
    pub fn relay(&mut self, from: MemberId, presses: Presses) -> Result<(), Refusal> {
        let Some((lane, new)) = self.room.add_presses(from, presses)? else {
            return Ok(());
        };
        let is_urgent = new.changes.iter().any(|change| change.held != 0);
        let (message, now) = (encode(&ToClient::Presses(lane, new)), Instant::now());
        for (_, outlet) in self.outlets.iter().filter(|(id, _)| *id != from) {
            match is_urgent {
                true => outlet.send_encoded(&message),
                false => outlet.send_unhurried(&message, now),
            }
        }
        Ok(())
    }

    pub fn want_song(&mut self, guest: MemberId, offset: u32) {
        let pick = self.room.state().pick.as_ref();
        if let Some(picker) = pick.and_then(|pick| self.outlet_of(pick.by)) {
            picker.send(&ToClient::SongWanted(guest, offset));
            let owed = self.parts_owed.entry(guest).or_default();
            *owed = (*owed + 1).min(2 * SONG_PARTS_AHEAD);
        }
    }

    /// Passes on only what the guest has asked for.
    pub fn pass_song_part(&mut self, from: MemberId, guest: MemberId, part: SongPart) {
        let is_picker = (self.room.state().pick.as_ref()).is_some_and(|pick| pick.by == from);
        if is_picker
            && part.bytes.len() <= SONG_PART_BYTES as usize
            && let Some(owed @ 1..) = self.parts_owed.get_mut(&guest)
        {
            *owed -= 1;
            (self.outlet_of(guest)).inspect(|outlet| outlet.send(&ToClient::SongPart(part)));
        }
    }

    /// Shows everyone any change, and returns the judging of a round that has just ended.
    pub fn publish(&mut self) -> Option<Judging> {
        if !self.room.take_change() {
            return None;
        }
        let state = self.room.state();
        let message = encode(&ToClient::State(Box::new(state.clone())));
        self.outlets.retain(|(id, outlet)| {
            let stays = state.person(*id).is_some();
            match stays {
                true => outlet.send_encoded(&message),
                false => outlet.close_with(&ToClient::Closed(Refusal::RemovedFromRoom)),
            }
            stays
        });
        let round = state.running()?;
        if round.phase != Phase::Judging || round.number == self.last_judged_round {
            return None;
        }
        self.last_judged_round = round.number;
        let (charts, round) = (self.charts.clone(), round.clone());
        let logs = self.room.logs().to_vec();
        Some(Box::new(move || {
            let judge = |(lane, log): (&Lane, &PressLog)| {
                let chart = charts[usize::from(lane.difficulty)].clone();
                judge_lane(chart, round.pick.rules, lane.mods, log)
            };
            round.lanes.iter().zip(&logs).map(judge).collect()
        }))
    }
}
