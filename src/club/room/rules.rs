//! What each person in a room may do, and what time does.

use std::collections::HashMap;

use super::people::{Attendance, next_player};
use super::rounds;
use crate::club::protocol::limits::{
    KEEP_PLACE_MS, MAX_BEST_OF, MAX_KNOCKS, MAX_SONG_BYTES, OVERTIME_MS,
};
use crate::club::protocol::{
    Action, Knock, LaneStatus, MatchChange, MemberId, Phase, Pick, Picking, PressLog, Presses,
    Readiness, Refusal, Role, RoomId, RoomState,
};
use crate::taiko::rules::{Mods, Summary};

/// What happens when the host is gone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    /// Someone else takes over, as in a club.
    Passes,
    /// Nobody does, since the server is the host's own and ends with them.
    Fixed,
}

/// One room: its people, its match and the presses of its latest round.
#[derive(Debug)]
pub struct Room {
    state: RoomState,
    tenure: Tenure,
    attendance: Attendance,
    /// One for each lane of the latest round.
    logs: Vec<PressLog>,
    /// How long the picked chart takes to play.
    pick_length_ms: f64,
    picks: u32,
    knocks: u32,
    answers: HashMap<u32, bool>,
    has_changed: bool,
}

impl Room {
    /// An empty room, which `host` is about to enter.
    pub fn new(id: RoomId, name: String, host: MemberId, tenure: Tenure) -> Self {
        Self {
            state: RoomState {
                id,
                name,
                host,
                picker: host,
                ..RoomState::default()
            },
            tenure,
            attendance: Attendance::default(),
            logs: Vec::new(),
            pick_length_ms: 0.0,
            picks: 0,
            knocks: 0,
            answers: HashMap::new(),
            has_changed: false,
        }
    }

    /// What everyone in it sees.
    pub fn state(&self) -> &RoomState {
        &self.state
    }

    /// The presses of each lane of the latest round.
    pub fn logs(&self) -> &[PressLog] {
        &self.logs
    }

    /// Whether the state may have changed since this was last asked.
    pub fn take_change(&mut self) -> bool {
        std::mem::take(&mut self.has_changed)
    }

    /// Lets a member in, or back in.
    pub fn enter(
        &mut self,
        member: MemberId,
        name: &str,
        role: Role,
        now_ms: f64,
    ) -> Result<(), Refusal> {
        (self.attendance).enter(&mut self.state, (member, name), role, now_ms)?;
        self.changed(now_ms);
        Ok(())
    }

    /// Notes that a member's connection has dropped. They keep their place and their lane a while.
    pub fn drop_out(&mut self, member: MemberId, now_ms: f64) {
        self.attendance.drop_out(&mut self.state, member, now_ms);
        self.changed(now_ms);
    }

    /// Takes a member out for good.
    pub fn leave(&mut self, member: MemberId, now_ms: f64) {
        self.attendance.leave(&mut self.state, member);
        self.changed(now_ms);
    }

    /// Has a guest wait for the host's answer, and returns the id of their knock.
    pub fn knock(&mut self, name: String) -> Result<u32, Refusal> {
        if self.state.knocks.len() >= MAX_KNOCKS {
            return Err(Refusal::RoomFull);
        }
        self.knocks = self.knocks.wrapping_add(1);
        let id = self.knocks;
        self.state.knocks.push(Knock { id, name });
        self.has_changed = true;
        Ok(id)
    }

    /// Whether the host lets that guest in, once they have said.
    pub fn answer_to(&self, knock: u32) -> Option<bool> {
        self.answers.get(&knock).copied()
    }

    /// Forgets a knock, answered or not.
    pub fn end_knock(&mut self, id: u32) {
        self.state.knocks.retain(|knock| knock.id != id);
        self.answers.remove(&id);
        self.has_changed = true;
    }

    /// Makes `pick` the next song, and gives it its number. At its own speed its longest
    /// difficulty takes `length_ms`.
    pub fn pick(&mut self, mut pick: Pick, length_ms: f64) -> Result<(), Refusal> {
        self.check_picker(pick.by)?;
        let mods = Mods::NONE.with_rate(pick.rate);
        pick.rate = mods.map_err(|_| Refusal::OutOfRange)?.rate();
        pick.song_bytes.take_if(|bytes| *bytes > MAX_SONG_BYTES);
        self.picks += 1;
        pick.number = self.picks;
        self.pick_length_ms = length_ms / pick.rate;
        self.set_pick(Some(pick));
        Ok(())
    }

    /// Whether `member` may pick now.
    pub fn check_picker(&self, member: MemberId) -> Result<(), Refusal> {
        self.check_idle()?;
        ((member == self.state.picker).then_some(())).ok_or(Refusal::NotThePicker)
    }

    fn set_pick(&mut self, pick: Option<Pick>) {
        self.state.pick = pick;
        for person in &mut self.state.people {
            (person.readiness, person.difficulty) = (Readiness::NotReady, 0);
        }
        self.has_changed = true;
    }

    /// Does what `member` asks, if they may.
    pub fn act(&mut self, member: MemberId, action: Action, now_ms: f64) -> Result<(), Refusal> {
        let mut people = self.state.people.iter();
        let place = (people.position(|person| person.id == member)).ok_or(Refusal::NoSuchRoom)?;
        let is_host = member == self.state.host;
        match action {
            Action::Configure(_) | Action::Answer { .. } | Action::Remove(_) if !is_host => {
                return Err(Refusal::NotTheHost);
            }
            Action::Start if !is_host && member != self.state.picker => {
                return Err(Refusal::NotTheHost);
            }
            Action::Configure(change) => self.configure(change)?,
            Action::SetRole(role) if role == self.state.people[place].role => {}
            Action::SetRole(role) => {
                if !self.attendance.make_space(&mut self.state, role, now_ms) {
                    return Err(Refusal::RoomFull);
                }
                let people = self.state.people.iter_mut();
                (people.filter(|person| person.id == member)).for_each(|person| person.role = role);
            }
            Action::SetReadiness { pick, readiness } => {
                if let Some(pick) = self.state.pick.as_ref().filter(|own| own.number == pick) {
                    self.state.people[place].readiness = match readiness {
                        Readiness::Ready(own) => Readiness::Ready(pick.mods_for(own).seeded(0)),
                        other => other,
                    };
                }
            }
            Action::SetDifficulty { pick, index } => {
                if let Some(pick) = self.state.pick.as_ref().filter(|own| own.number == pick) {
                    if usize::from(index) >= pick.difficulties.len() {
                        return Err(Refusal::OutOfRange);
                    }
                    self.state.people[place].difficulty = index;
                }
            }
            Action::Start => {
                self.check_idle()?;
                let lanes = rounds::start(&mut self.state, now_ms)?.lanes.len();
                self.logs = vec![PressLog::default(); lanes];
            }
            Action::GiveUp(round) => {
                if let Some(lane) = rounds::open_lane(&self.state, member, round) {
                    rounds::end_lane(&mut self.state, lane, LaneStatus::Left);
                }
            }
            Action::Answer { knock, lets_in } => {
                if self.state.knocks.iter().any(|own| own.id == knock) {
                    self.end_knock(knock);
                    self.answers.insert(knock, lets_in);
                }
            }
            Action::Remove(other) if other == member => return Err(Refusal::OutOfRange),
            Action::Remove(other) => self.attendance.remove(&mut self.state, other),
        }
        self.changed(now_ms);
        Ok(())
    }

    fn configure(&mut self, change: MatchChange) -> Result<(), Refusal> {
        self.check_idle()?;
        let mut new = self.state.settings;
        match change {
            MatchChange::Goal(goal) => new.goal = goal,
            MatchChange::BestOf(rounds @ 1..=MAX_BEST_OF) => new.best_of = rounds,
            MatchChange::BestOf(_) => return Err(Refusal::OutOfRange),
            MatchChange::Picking(picking) => new.picking = picking,
        }
        let old = std::mem::replace(&mut self.state.settings, new);
        if (old.goal, old.best_of) != (new.goal, new.best_of) {
            rounds::begin_match(&mut self.state);
        }
        Ok(())
    }

    fn check_idle(&self) -> Result<(), Refusal> {
        (self.state.running()).map_or(Ok(()), |_| Err(Refusal::Playing))
    }

    /// Adds to a player's log. Returns their lane's index and what was new, for the others.
    pub fn add_presses(
        &mut self,
        member: MemberId,
        presses: Presses,
    ) -> Result<Option<(u8, Presses)>, Refusal> {
        let Some(lane) = rounds::open_lane(&self.state, member, presses.round) else {
            return Ok(None);
        };
        let new = self.logs[lane].add(presses)?;
        if self.logs[lane].is_complete() {
            rounds::end_lane(&mut self.state, lane, LaneStatus::Finished);
            self.has_changed = true;
        }
        Ok(new.map(|new| (lane as u8, new)))
    }

    /// Ends a round that is being judged, with a summary for each lane.
    pub fn conclude(&mut self, summaries: Vec<Summary>, now_ms: f64) {
        if (self.state.running()).is_none_or(|round| round.phase != Phase::Judging) {
            return;
        }
        rounds::conclude(&mut self.state, summaries);
        if self.state.settings.picking == Picking::GoesRound {
            self.pass_the_pick();
            self.set_pick(None);
        }
        self.changed(now_ms);
    }

    /// Stops waiting for those who have been away, or playing, for too long.
    pub fn pass_time(&mut self, now_ms: f64) {
        while let Some(id) = self.attendance.away_for(KEEP_PLACE_MS, now_ms) {
            self.attendance.leave(&mut self.state, id);
            self.has_changed = true;
        }
        let duties = (self.state.host, self.state.picker);
        self.hand_on_duties(now_ms);
        self.has_changed |= duties != (self.state.host, self.state.picker);
        while let Some(lane) = self.abandoned_lane(now_ms) {
            rounds::end_lane(&mut self.state, lane, LaneStatus::Left);
            self.has_changed = true;
        }
    }

    fn changed(&mut self, now_ms: f64) {
        self.has_changed = true;
        self.pass_time(now_ms);
    }

    fn hand_on_duties(&mut self, now_ms: f64) {
        let state = &mut self.state;
        if self.tenure == Tenure::Passes && !self.attendance.is_expected(state, state.host, now_ms)
        {
            let anyone = state.people.iter().find(|person| !person.is_away);
            let heir = next_player(state, state.host).or(anyone.map(|person| person.id));
            state.host = heir.unwrap_or(state.host);
        }
        let plays = (state.person(state.picker)).is_some_and(|own| own.role == Role::Player);
        if state.settings.picking == Picking::Host {
            state.picker = state.host;
        } else if !plays || !self.attendance.is_expected(state, state.picker, now_ms) {
            self.pass_the_pick();
        }
    }

    fn pass_the_pick(&mut self) {
        self.state.picker = next_player(&self.state, self.state.picker).unwrap_or(self.state.host);
    }

    /// A lane to end. One whose player may still return stays open while anyone else plays.
    fn abandoned_lane(&self, now_ms: f64) -> Option<usize> {
        let round = self.state.running()?;
        let is_late = now_ms > round.starts_at_ms + self.pick_length_ms + OVERTIME_MS;
        let lanes = round.lanes.iter().enumerate();
        let mut open = lanes.filter(|(_, lane)| lane.status == LaneStatus::Playing);
        let is_expected = |player| self.attendance.is_expected(&self.state, player, now_ms);
        let goes_on = !is_late && open.clone().any(|(_, lane)| is_expected(lane.player));
        let found = open.find(|(_, lane)| !goes_on || self.state.person(lane.player).is_none());
        found.map(|(index, _)| index)
    }
}
