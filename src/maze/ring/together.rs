//! The mode in which everyone leans one board.

use glam::DVec2;

use super::constants::{LIVES, SEATS, SETTLING_TICKS};
use super::game::{Ring, runs_out};
use super::state::{Event, Mode, Phase, Team};
use crate::maze::physics::{EventKind, Fate, Tilt};

/// A player whose tilt has this sine, about 3 degrees, counts in full.
const FULL_SAY: f64 = 0.05;

/// The mean tilt of those who lean. One who is level, as a silent phone is, takes nothing from the
/// rest, and one who is nearly level takes little, so that the board never jerks.
fn combined(leans: &[Tilt]) -> Tilt {
    let sines = || leans.iter().map(|lean| lean.sines());
    let voices: f64 = sines()
        .map(|lean| (lean.length() / FULL_SAY).min(1.0))
        .sum();
    let mean = sines().sum::<DVec2>() / voices.max(1.0);
    Tilt::new(mean.x, mean.y)
}

impl Ring {
    pub(super) fn start_team(&mut self) {
        self.state.team = Team::default();
        self.lay_team_board();
    }

    /// Goes on to the next level, which does not count as cleared.
    pub(super) fn skip_level(&mut self, events: &mut Vec<Event>) {
        if self.state.mode == Mode::Together && self.state.phase != Phase::Standings {
            self.state.team.is_leaving = true;
            self.move_on(events);
        }
    }

    pub(super) fn step_together(&mut self, tilts: &[Tilt; SEATS], events: &mut Vec<Event>) {
        let leans = &mut self.state.team.leans;
        *leans = [Tilt::LEVEL; SEATS];
        for player in self.state.players.iter().filter(|player| !player.away) {
            leans[player.seat.index()] = tilts[player.seat.index()];
        }
        if self.state.is_rolling() {
            self.roll_together(combined(&self.state.team.leans), events);
            if runs_out(&mut self.state.team.settling_for) {
                self.move_on(events);
            }
        } else if self.state.phase == Phase::Countdown && !self.state.paused {
            self.roll_together(Tilt::LEVEL, events);
        }
    }

    /// Gives every player the team's maze, lives and score.
    pub(super) fn share_with_players(&mut self) {
        if self.state.mode != Mode::Together {
            return;
        }
        let (team, mut has_new_score) = (self.state.team, false);
        for player in &mut self.state.players {
            has_new_score |= player.goals != team.cleared;
            (player.maze, player.goals) = (team.maze, team.cleared);
            (player.lives, player.balls) = (team.lives, 1);
        }
        if has_new_score {
            self.rank();
        }
    }

    fn roll_together(&mut self, tilt: Tilt, events: &mut Vec<Event>) {
        self.board_events.clear();
        self.team_board.step(tilt, &mut self.board_events);
        let team = &mut self.state.team;
        for event in &self.board_events {
            match event.kind {
                EventKind::Wall(speed) => events.push(Event::TeamBump(speed)),
                EventKind::Sank(Fate::Goal) => {
                    (team.cleared, team.lives) = (team.cleared + 1, LIVES);
                    (team.is_leaving, team.settling_for) = (true, Some(SETTLING_TICKS));
                    events.push(Event::TeamGoal);
                }
                EventKind::Sank(_) => {
                    team.lives = team.lives.saturating_sub(1);
                    team.settling_for = (team.lives == 0).then_some(SETTLING_TICKS);
                    events.push(Event::TeamHole);
                }
                _ => {}
            }
        }
    }

    /// Lays the next level, or the same one again. After a pack's last, play ends, but a warm-up
    /// goes round.
    fn move_on(&mut self, events: &mut Vec<Event>) {
        let team = &mut self.state.team;
        if std::mem::take(&mut team.is_leaving) {
            let is_last = self.course.length() == Some(team.level + 1);
            if is_last && matches!(self.state.phase, Phase::Round | Phase::Endless) {
                self.share_with_players();
                return self.finish(events);
            }
            team.level = if is_last { 0 } else { team.level + 1 };
        }
        self.lay_team_board();
    }

    fn lay_team_board(&mut self) {
        let team = &mut self.state.team;
        team.maze = self.course.maze(self.round, team.level);
        (team.lives, team.settling_for) = (LIVES, None);
        self.team_board.restart_on(self.course.terrain(team.maze));
        self.team_board.add_ball();
    }
}
