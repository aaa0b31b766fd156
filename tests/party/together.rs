//! Everyone leans one board.

use std::sync::Arc;

use velodon::maze::physics::{SINK_TICKS, Tilt};
use velodon::maze::ring::{Command, Course, Event, LIVES, Mode, Phase, Ring, SEATS, Settings};

use crate::setting::{BEAT, Host, cue, plain_course, seat};

struct Team(Ring);

impl Team {
    /// Endless play through a pack of three plain levels.
    fn of(players: usize) -> Self {
        let plain = plain_course();
        let level = (**plain.level(plain.maze(0, 0))).clone();
        let pack = Course::pack("Three", vec![level; 3]).unwrap();
        let mut team = Self(Ring::new(Arc::new(pack), Settings::default()));
        (0..players).for_each(|index| team.command(Command::Join(seat(index))));
        team.command(Command::Mode(Mode::Together));
        team.command(Command::StartEndless);
        team
    }

    fn command(&mut self, command: Command) {
        self.0.command(command, &mut Vec::new());
    }

    /// One tick in which the first players lean right by these sines.
    fn step(&mut self, leans: &[f64]) -> Vec<Event> {
        let (mut tilts, mut events) = ([Tilt::LEVEL; SEATS], Vec::new());
        (tilts.iter_mut().zip(leans)).for_each(|(tilt, &right)| *tilt = Tilt::new(right, 0.0));
        self.0.step(&tilts, &mut events);
        events
    }

    fn lean(&mut self, leans: &[f64]) -> f64 {
        self.step(leans);
        (self.0.board(seat(0)).state().tilt.sines().x * 1000.0).round() / 1000.0
    }

    /// Leans until `wanted`, and waits for the ball to sink.
    fn until(&mut self, right: f64, wanted: Event) {
        assert!((0..2000).any(|_| self.step(&[right]).contains(&wanted)));
        (0..SINK_TICKS).for_each(|_| drop(self.step(&[])));
    }
}

#[test]
fn the_board_takes_the_mean_of_those_who_lean() {
    let mut team = Team::of(16);
    assert_eq!(team.lean(&[0.6, 0.2]), 0.4);
    assert_eq!(team.lean(&[0.5, -0.5]), 0.0);
    assert_eq!(team.lean(&[0.6]), 0.6);
    assert_eq!(team.lean(&[0.01]), 0.01);
    assert!(team.lean(&[0.6, 0.001]) > 0.58);
    team.command(Command::Away(seat(1), true));
    team.command(Command::Leave(seat(2)));
    assert_eq!(team.lean(&[0.6, -0.6, -0.6]), 0.6);
    assert!(team.0.state().flights.is_empty());
}

#[test]
fn a_team_goes_through_a_pack_and_ends_after_its_last_level() {
    let mut team = Team::of(2);
    team.until(0.5, Event::TeamGoal);
    team.command(Command::Join(seat(2)));
    team.command(Command::Skip);
    let state = team.0.state();
    assert_eq!((state.team.level, state.team.cleared), (2, 1));
    assert!(
        state
            .players
            .iter()
            .all(|it| (it.maze, it.goals) == (state.team.maze, 1))
    );
    team.until(0.5, Event::TeamGoal);
    let state = team.0.state();
    assert_eq!((state.phase, state.standings.len()), (Phase::Standings, 3));
    assert!(
        state
            .standings
            .iter()
            .all(|row| (row.place, row.goals) == (1, 2))
    );
    team.command(Command::StartRound);
    assert_eq!(
        (team.0.state().team.level, team.0.state().team.cleared),
        (0, 0)
    );
}

#[test]
fn after_the_last_life_the_same_level_begins_again() {
    let mut team = Team::of(2);
    team.until(0.5, Event::TeamGoal);
    let lives = [(); 3].map(|()| {
        team.until(-0.5, Event::TeamHole);
        team.0.state().players[1].lives
    });
    assert_eq!((lives, team.0.state().team.level), ([2, 1, LIVES], 1));
    assert_eq!(team.0.board(seat(1)).state().balls.len(), 1);
}

#[test]
fn a_silent_phone_takes_nothing_from_the_rest_and_all_see_the_goal() {
    let mut host = Host::open();
    host.party.command(Command::Mode(Mode::Together));
    let (mut ada, mut ben) = (host.link.join("Ada"), host.link.join("Ben"));
    host.step(BEAT);
    ben.play(0.0, 0.3);
    ada.play(0.0, -0.1);
    let down = |host: &mut Host| host.step(BEAT).boards[0].tilt.sines().y;
    assert!((down(&mut host) - 0.1).abs() < 0.001);
    for _ in 0..12 {
        ada.play(0.0, -0.1);
        host.step(BEAT);
    }
    ada.play(0.0, -0.1);
    assert!((down(&mut host) + 0.1).abs() < 0.001);
    ben.play(0.0, 0.0);
    host.tilt_until_cue(&mut ada, 0.5, 0.0, "goal");
    assert!(cue(&ben.play(0.0, 0.0), "goal").is_some());
    assert_eq!(ben.roster["mode"], "together");
}
