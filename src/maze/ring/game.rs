//! One tick of a party, and each player's lives.

use std::sync::Arc;

use super::constants::{LIVES, MAX_BALLS, OUT_TICKS, REFILL_TICKS, SEATS, SETTLING_TICKS};
use super::course::Course;
use super::state::{Command, Event, Mode, Phase, Player, RingState, Seat, Settings};
use crate::maze::physics::{self, Board, EventKind, Fate, Tilt};

const USUAL_BOARD_EVENTS: usize = 128;

/// A party's game.
#[derive(Debug)]
pub struct Ring {
    pub(super) state: RingState,
    pub(super) settings: Settings,
    pub(super) course: Arc<Course>,
    pub(super) round: u32,
    /// Ticks since the last arrival, or since the phase began.
    pub(super) waited: u32,
    /// Ticks for which everyone present has been ready.
    pub(super) all_ready_for: u32,
    /// By seat.
    pub(super) boards: [Board; SEATS],
    pub(super) team_board: Board,
    pub(super) board_events: Vec<physics::Event>,
}

impl Ring {
    /// An empty lobby.
    pub fn new(course: Arc<Course>, settings: Settings) -> Self {
        let first = course.level(course.maze(0, 0));
        Self {
            state: RingState {
                players: Vec::with_capacity(SEATS),
                flights: Vec::with_capacity(SEATS * usize::from(MAX_BALLS)),
                standings: Vec::with_capacity(SEATS),
                ..RingState::default()
            },
            boards: std::array::from_fn(|_| Board::new(Arc::clone(first))),
            team_board: Board::new(Arc::clone(first)),
            board_events: Vec::with_capacity(USUAL_BOARD_EVENTS),
            settings,
            course,
            round: 0,
            waited: 0,
            all_ready_for: 0,
        }
    }

    /// Everything but the boards.
    pub fn state(&self) -> &RingState {
        &self.state
    }

    /// The board at `seat`, which means nothing while the seat is free.
    pub fn board(&self, seat: Seat) -> &Board {
        match self.state.mode {
            Mode::Ring => &self.boards[seat.index()],
            Mode::Together => &self.team_board,
        }
    }

    /// The mazes.
    pub fn course(&self) -> &Arc<Course> {
        &self.course
    }

    /// Goes to the lobby with other mazes.
    pub fn change_course(&mut self, course: Arc<Course>, events: &mut Vec<Event>) {
        self.course = course;
        self.command(Command::Lobby, events);
    }

    /// Carries out `command`, and adds what happened to `events`.
    pub fn command(&mut self, command: Command, events: &mut Vec<Event>) {
        match command {
            Command::Join(seat) => self.join(seat, events),
            Command::Leave(seat) => self.leave(seat, events),
            Command::Away(seat, away) => self.set_away(seat, away, events),
            Command::Ready(seat, ready) => self.set_ready(seat, ready),
            Command::StartRound => self.start_round(events),
            Command::StartEndless => self.start_endless(events),
            Command::Finish => self.finish(events),
            Command::Lobby => self.open_lobby(events),
            Command::Pause(paused) => self.state.paused = paused,
            Command::Mode(mode) if mode == self.state.mode => {}
            Command::Mode(mode) => {
                self.state.mode = mode;
                self.open_lobby(events);
            }
            Command::Skip => self.skip_level(events),
        }
        self.share_with_players();
    }

    /// Advances by one tick, with each seat's tilt, and adds what happened to `events`.
    pub fn step(&mut self, tilts: &[Tilt; SEATS], events: &mut Vec<Event>) {
        match self.state.mode {
            Mode::Ring => self.step_apart(tilts, events),
            Mode::Together => self.step_together(tilts, events),
        }
        self.share_with_players();
        if !self.state.paused {
            self.run_clock(events);
        }
    }

    fn step_apart(&mut self, tilts: &[Tilt; SEATS], events: &mut Vec<Event>) {
        if self.state.is_rolling() {
            self.fly(events);
            for index in 0..self.state.players.len() {
                self.run_timers(index, events);
                let seat = self.state.players[index].seat;
                self.roll(index, tilts[seat.index()], events);
            }
        }
        if self.state.phase == Phase::Countdown && !self.state.paused {
            // Level, so that the new balls drop in and lie still.
            (0..self.state.players.len()).for_each(|index| self.roll(index, Tilt::LEVEL, events));
        }
    }

    pub(super) fn index_of(&self, seat: Seat) -> Option<usize> {
        let mut players = self.state.players.iter();
        players.position(|player| player.seat == seat)
    }

    /// Lays out the maze that the player has reached, with all of their balls at its start.
    pub(super) fn lay_board(&mut self, index: usize) {
        let player = &mut self.state.players[index];
        player.maze = self.course.maze(self.round, player.goals);
        player.settling_for = None;
        let board = &mut self.boards[player.seat.index()];
        board.restart_on(self.course.terrain(player.maze));
        for _ in 0..player.balls {
            board.add_ball();
        }
    }

    pub(super) fn give_ball(&mut self, index: usize) {
        let player = &mut self.state.players[index];
        player.balls += 1;
        if player.settling_for.is_none() {
            self.boards[player.seat.index()].add_ball();
        }
    }

    fn join(&mut self, seat: Seat, events: &mut Vec<Event>) {
        let mut players = self.state.players.iter();
        if !players.any(|player| player.seat.index() == seat.index()) {
            let maze = self.course.maze(self.round, 0);
            self.state.players.push(Player::new(seat, maze));
            self.lay_board(self.state.players.len() - 1);
            self.waited = 0;
            self.rank();
            events.push(Event::Joined(seat));
        }
    }

    fn leave(&mut self, seat: Seat, events: &mut Vec<Event>) {
        if let Some(index) = self.index_of(seat) {
            self.step_aside(index, |player| player.away = true);
            self.state.players.remove(index);
            self.rank();
            events.push(Event::Left(seat));
        }
    }

    fn set_away(&mut self, seat: Seat, away: bool, events: &mut Vec<Event>) {
        let changes = |&index: &usize| self.state.players[index].away != away;
        let Some(index) = self.index_of(seat).filter(changes) else {
            return;
        };
        if away {
            self.step_aside(index, |player| player.away = true);
            self.lay_board(index);
            events.push(Event::Away(seat));
        } else {
            self.state.players[index].away = false;
            self.resume(index, events);
        }
    }

    fn resume(&mut self, index: usize, events: &mut Vec<Event>) {
        let player = self.state.players[index];
        if player.is_playing() {
            self.give_ball(index);
            events.push(Event::Back(player.seat));
        }
    }

    fn run_timers(&mut self, index: usize, events: &mut Vec<Event>) {
        if runs_out(&mut self.state.players[index].settling_for) {
            self.lay_board(index);
        }
        if runs_out(&mut self.state.players[index].out_for) {
            self.state.players[index].lives = LIVES;
            self.resume(index, events);
        }
        let player = &mut self.state.players[index];
        let is_empty = player.is_playing() && player.balls == 0;
        player.empty_for = if is_empty { player.empty_for + 1 } else { 0 };
        if player.empty_for >= REFILL_TICKS {
            self.give_ball(index);
        }
    }

    fn roll(&mut self, index: usize, tilt: Tilt, events: &mut Vec<Event>) {
        let seat = self.state.players[index].seat;
        self.board_events.clear();
        self.boards[seat.index()].step(tilt, &mut self.board_events);
        for happened in 0..self.board_events.len() {
            // While a board settles, its other balls can neither score nor cost a life.
            let counts = self.state.players[index].settling_for.is_none();
            match self.board_events[happened].kind {
                EventKind::Wall(speed) | EventKind::Ball(speed) => {
                    events.push(Event::Bump(seat, speed));
                }
                EventKind::Sank(Fate::Goal) if counts => self.score(index, events),
                EventKind::Sank(_) if counts => self.lose_life(index, events),
                _ => {}
            }
        }
    }

    fn score(&mut self, index: usize, events: &mut Vec<Event>) {
        let player = &mut self.state.players[index];
        player.goals += 1;
        player.lives = LIVES;
        player.balls -= 1;
        player.settling_for = Some(SETTLING_TICKS);
        let seat = player.seat;
        self.rank();
        events.push(Event::Goal(seat, self.pass_on(index)));
    }

    fn lose_life(&mut self, index: usize, events: &mut Vec<Event>) {
        let player = &mut self.state.players[index];
        player.lives -= 1;
        events.push(Event::Hole(player.seat));
        if player.lives == 0 {
            player.settling_for = Some(SETTLING_TICKS);
            events.push(Event::Out(player.seat));
            self.step_aside(index, |player| player.out_for = Some(OUT_TICKS));
        }
    }
}

/// Counts a running timer down, and says whether that stopped it.
pub(super) fn runs_out(timer: &mut Option<u32>) -> bool {
    let ends = timer.is_some_and(|ticks| ticks <= 1);
    *timer = timer.filter(|_| !ends).map(|ticks| ticks - 1);
    ends
}
