//! Balls between boards.

use super::constants::{FLIGHT_TICKS, MAX_BALLS};
use super::game::Ring;
use super::state::{Event, Flight, Mode, Player, Seat};

impl Ring {
    /// Sends a ball from the player at `index`, and says to whom.
    pub(super) fn pass_on(&mut self, index: usize) -> Option<Seat> {
        let from = self.state.players[index].seat;
        let to = self.next_with_room(index)?;
        self.state.flights.push(Flight { from, to, ticks: 0 });
        Some(to)
    }

    /// Takes a player out of play by `change`. One of their balls goes on and the rest are lost;
    /// those on their way to the player fly on to the next.
    pub(super) fn step_aside(&mut self, index: usize, change: impl FnOnce(&mut Player)) {
        let player = &mut self.state.players[index];
        let (seat, was_playing) = (player.seat, player.is_playing());
        change(player);
        player.balls = 0;
        if was_playing && self.state.mode == Mode::Ring {
            self.pass_on(index);
        }
        for flight in (0..self.state.flights.len()).rev() {
            if self.state.flights[flight].to == seat {
                match self.next_with_room(index) {
                    Some(next) => self.state.flights[flight].to = next,
                    None => drop(self.state.flights.remove(flight)),
                }
            }
        }
    }

    pub(super) fn fly(&mut self, events: &mut Vec<Event>) {
        let flights = self.state.flights.iter_mut();
        flights.for_each(|flight| flight.ticks += 1);
        // All take equally long, so the first to leave is the first to land.
        let has_landed = |flight: &Flight| flight.ticks >= FLIGHT_TICKS;
        while self.state.flights.first().is_some_and(has_landed) {
            let Flight { from, to, .. } = self.state.flights.remove(0);
            let has_room = |&index: &usize| self.state.players[index].balls < MAX_BALLS;
            if let Some(index) = self.index_of(to).filter(has_room) {
                self.give_ball(index);
                events.push(Event::Gift(to, from));
            }
        }
    }

    /// The first player after `index` who can take another ball; at last, that player again.
    fn next_with_room(&self, index: usize) -> Option<Seat> {
        let (before, after) = self.state.players.split_at(index + 1);
        let has_room = |player: &&Player| {
            let flights = self.state.flights.iter();
            let coming = flights.filter(|flight| flight.to == player.seat).count();
            player.is_playing() && usize::from(player.balls) + coming < usize::from(MAX_BALLS)
        };
        let next = after.iter().chain(before).find(has_room)?;
        Some(next.seat)
    }
}
