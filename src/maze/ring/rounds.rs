//! From the lobby through a round to the standings.

use super::constants::{COUNTDOWN_TICKS, READY_TICKS, UNATTENDED_TICKS};
use super::game::{Ring, runs_out};
use super::state::{Event, Phase, Player, Seat, Standing};

impl Ring {
    pub(super) fn start_round(&mut self, events: &mut Vec<Event>) {
        if !self.state.players.is_empty() {
            self.start_afresh();
            self.begin(Phase::Countdown, Some(COUNTDOWN_TICKS), events);
        }
    }

    pub(super) fn start_endless(&mut self, events: &mut Vec<Event>) {
        self.start_afresh();
        self.begin(Phase::Endless, None, events);
    }

    pub(super) fn open_lobby(&mut self, events: &mut Vec<Event>) {
        self.start_afresh();
        self.begin(Phase::Lobby, None, events);
    }

    pub(super) fn finish(&mut self, events: &mut Vec<Event>) {
        if matches!(self.state.phase, Phase::Round | Phase::Endless) {
            self.state.flights.clear();
            self.begin(Phase::Standings, None, events);
        }
    }

    pub(super) fn set_ready(&mut self, seat: Seat, ready: bool) {
        if let Some(index) = self.index_of(seat) {
            self.state.players[index].ready = ready && self.state.phase.is_between_rounds();
        }
    }

    pub(super) fn run_clock(&mut self, events: &mut Vec<Event>) {
        if self.state.phase.is_between_rounds() {
            self.state.ticks_left = self.wait_for_round();
        }
        if runs_out(&mut self.state.ticks_left) {
            match self.state.phase {
                Phase::Lobby | Phase::Standings => self.start_round(events),
                Phase::Countdown => {
                    self.begin(Phase::Round, Some(self.settings.round_ticks), events);
                }
                Phase::Round | Phase::Endless => {
                    self.finish(events);
                    self.state.timed_out = true;
                }
            }
        }
    }

    /// Brings the standings up to date, unless they are a finished round's.
    pub(super) fn rank(&mut self) {
        if self.state.phase == Phase::Standings {
            return;
        }
        let (players, standings) = (&self.state.players, &mut self.state.standings);
        standings.clear();
        standings.extend(players.iter().map(|player| {
            Standing {
                place: 1 + players
                    .iter()
                    .filter(|other| other.goals > player.goals)
                    .count(),
                seat: player.seat,
                goals: player.goals,
            }
        }));
        standings.sort_by_key(|standing| standing.place);
    }

    /// Waits for one tick, and says how many were left before it.
    fn wait_for_round(&mut self) -> Option<u32> {
        let mut present = self.state.players.iter().filter(|player| !player.away);
        let anyone = present.clone().next().is_some();
        let all_ready = anyone && present.all(|player| player.ready);
        let agreed = count_while(all_ready, &mut self.all_ready_for, READY_TICKS);
        let alone = anyone && self.settings.unattended;
        let overdue = count_while(alone, &mut self.waited, UNATTENDED_TICKS);
        agreed.into_iter().chain(overdue).min()
    }

    fn begin(&mut self, phase: Phase, ticks: Option<u32>, events: &mut Vec<Event>) {
        (self.state.phase, self.state.ticks_left) = (phase, ticks);
        (self.state.paused, self.state.timed_out) = (false, false);
        self.rank();
        (self.waited, self.all_ready_for) = (0, 0);
        events.push(Event::Began(phase));
    }

    /// New mazes, and everyone as they were on joining.
    fn start_afresh(&mut self) {
        self.round += 1;
        self.state.flights.clear();
        for index in 0..self.state.players.len() {
            let Player {
                seat, maze, away, ..
            } = self.state.players[index];
            self.state.players[index] = Player {
                away,
                balls: u8::from(!away),
                ..Player::new(seat, maze)
            };
            self.lay_board(index);
        }
        self.start_team();
        self.share_with_players();
    }
}

/// Counts the ticks for which `holds` has held, and says how many of `limit` were left before this.
fn count_while(holds: bool, count: &mut u32, limit: u32) -> Option<u32> {
    let left = holds.then(|| limit.saturating_sub(*count));
    *count = if holds { *count + 1 } else { 0 };
    left
}
