//! What a party looks like at one tick, what it can be told, and what it reports.

use serde::Serialize;

use super::constants::{FLIGHT_TICKS, LIVES, ROUND_SECONDS, SEATS};
use super::course::MazeId;
use crate::maze::physics::{TICK_RATE, Tilt};

/// One player's hold on one of the [`SEATS`] places. Whoever sits there next gets another `Seat`
/// with the same index, so an event or a result never names the wrong player. It says nothing of
/// the order in the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Seat(u32);

impl Seat {
    /// The seat of the first player in each place, by index.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..SEATS as u32).map(Self)
    }

    /// Which place it is, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize % SEATS
    }

    /// The same place, for the player who sits there after this one.
    pub const fn successor(self) -> Self {
        Self(self.0.wrapping_add(SEATS as u32))
    }
}

/// How a party is run.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The length of a round.
    pub round_ticks: u32,
    /// Whether rounds begin by themselves, because nobody is at the host.
    pub unattended: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            round_ticks: ROUND_SECONDS * TICK_RATE,
            unattended: false,
        }
    }
}

/// What the players do with one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mode {
    /// Each has a board, and passes balls to the next.
    #[default]
    Ring,
    /// All lean one board.
    Together,
}

/// How the players are doing when they play together.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Team {
    /// The maze on their board.
    pub maze: MazeId,
    /// How many levels of the course come before it.
    pub level: u32,
    /// Levels cleared in this round.
    pub cleared: u32,
    /// At none, the level begins again.
    pub lives: u8,
    /// How each player leans, by seat.
    pub leans: [Tilt; SEATS],
    /// After a goal or the last life, the ticks until the board is laid anew.
    pub(super) settling_for: Option<u32>,
    /// Whether it is then laid with the next level.
    pub(super) is_leaving: bool,
}

/// Where a party has got to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    /// Players gather and warm up, by the full rules.
    #[default]
    Lobby,
    /// The boards of a round are shown, still.
    Countdown,
    /// Play against the clock.
    Round,
    /// The boards are still, and the result is shown.
    Standings,
    /// Play with no clock.
    Endless,
}

impl Phase {
    /// Whether a round can begin because everyone is ready.
    pub(crate) const fn is_between_rounds(self) -> bool {
        matches!(self, Self::Lobby | Self::Standings)
    }
}

/// How one player is doing in the present round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Player {
    /// Also the index of their board.
    pub seat: Seat,
    /// The maze on their board.
    pub maze: MazeId,
    /// At none, they are out for a while.
    pub lives: u8,
    /// Goals in this round.
    pub goals: u32,
    /// The balls that they hold.
    pub balls: u8,
    /// Whether they want the next round to begin.
    pub ready: bool,
    /// Whether their phone has gone quiet.
    pub away: bool,
    /// While they are out, the ticks until they are back.
    pub out_for: Option<u32>,
    /// After a goal or the last life, the ticks until the ball has sunk and the board is laid anew.
    pub(super) settling_for: Option<u32>,
    pub(super) empty_for: u32,
}

impl Player {
    pub(super) const fn new(seat: Seat, maze: MazeId) -> Self {
        Self {
            seat,
            maze,
            lives: LIVES,
            goals: 0,
            balls: 1,
            ready: false,
            away: false,
            out_for: None,
            settling_for: None,
            empty_for: 0,
        }
    }

    /// Whether they can be passed a ball.
    pub const fn is_playing(&self) -> bool {
        !self.away && self.out_for.is_none()
    }
}

/// One row of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// From 1. Players with equal goals share a place.
    pub place: usize,
    /// After a round, this player may have left.
    pub seat: Seat,
    /// Goals in the round.
    pub goals: u32,
}

/// A ball on its way from one board to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Flight {
    /// Who passed it. They may have left since.
    pub from: Seat,
    /// Who will get it.
    pub to: Seat,
    /// Ticks in the air so far.
    pub ticks: u32,
}

impl Flight {
    /// From 0 to 1, `blend` of the way through the last tick.
    pub(crate) fn progress(&self, blend: f32) -> f32 {
        ((self.ticks as f32 - 1.0 + blend) / FLIGHT_TICKS as f32).max(0.0)
    }
}

/// Everything in a party that changes.
#[derive(Debug, Default, PartialEq)]
pub struct RingState {
    /// What is played.
    pub mode: Mode,
    /// It means nothing unless the mode is [`Mode::Together`].
    pub team: Team,
    /// Where it has got to.
    pub phase: Phase,
    /// Whether the host has stopped the clock and the boards.
    pub paused: bool,
    /// Ticks until the next phase, if that is known.
    pub ticks_left: Option<u32>,
    /// In joining order, which is the ring's.
    pub players: Vec<Player>,
    /// Balls in the air.
    pub flights: Vec<Flight>,
    /// Best first, and otherwise in the ring's order. Once play has ended they stay as they are,
    /// whoever leaves or joins.
    pub standings: Vec<Standing>,
    /// Whether the clock ended the round whose standings are shown, and not the host.
    pub timed_out: bool,
}

impl RingState {
    /// Whoever sits at `seat`.
    pub fn player(&self, seat: Seat) -> Option<&Player> {
        self.players.iter().find(|player| player.seat == seat)
    }

    /// False in a pause, in the countdown and after a round.
    pub(crate) fn is_rolling(&self) -> bool {
        !self.paused && !matches!(self.phase, Phase::Countdown | Phase::Standings)
    }
}

/// `clone_from` reuses the lists, so that publishing a state allocates nothing.
impl Clone for RingState {
    fn clone(&self) -> Self {
        let mut copy = Self::default();
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        (self.phase, self.paused) = (source.phase, source.paused);
        (self.mode, self.team) = (source.mode, source.team);
        self.ticks_left = source.ticks_left;
        self.players.clone_from(&source.players);
        self.flights.clone_from(&source.flights);
        self.standings.clone_from(&source.standings);
        self.timed_out = source.timed_out;
    }
}

/// An order to the ring. One that names an empty seat, or makes no sense now, is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    /// Seats a player at the end of the ring.
    Join(Seat),
    /// Frees a seat.
    Leave(Seat),
    /// Says that a player has stopped sending input, or has started again.
    Away(Seat, bool),
    /// Says whether a player wants the next round to begin.
    Ready(Seat, bool),
    /// Begins a round, or a rematch.
    StartRound,
    /// Begins play with no clock.
    StartEndless,
    /// Ends a round or endless play now, and shows the standings.
    Finish,
    /// Goes back to the lobby.
    Lobby,
    /// Stops or restarts the clock and the boards.
    Pause(bool),
    /// Goes to the lobby of another mode.
    Mode(Mode),
    /// Takes those who play together on to their next level.
    Skip,
}

/// Something that happened in the ring.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// A phase began.
    Began(Phase),
    /// A player took a seat.
    Joined(Seat),
    /// A player gave up or lost a seat.
    Left(Seat),
    /// A player went quiet.
    Away(Seat),
    /// A player who was out or away plays again.
    Back(Seat),
    /// A ball struck a wall or a ball at this many radii a second.
    Bump(Seat, f64),
    /// A ball fell, and cost a life.
    Hole(Seat),
    /// That was the last life.
    Out(Seat),
    /// A player scored, and a ball left for the second seat unless every board is full.
    Goal(Seat, Option<Seat>),
    /// A ball came to the first seat from the second.
    Gift(Seat, Seat),
    /// The ball that everyone steers struck a wall at this many radii a second.
    TeamBump(f64),
    /// It was lost, and cost a life.
    TeamHole,
    /// It reached the goal.
    TeamGoal,
}
