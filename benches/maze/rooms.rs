//! Balls thrown about sealed rooms, among walls that slide and turn.

use std::f64::consts::TAU;
use std::sync::Arc;

use glam::DVec2;
use velodon::maze::level::limits::WALL_SPEED;
use velodon::maze::level::{Action, Colour, Disc, Door, Level, Motion, MovingWall, Switch, Wall};
use velodon::maze::physics::{Ball, Board, EventKind, Fate, Phase, Tilt};

const ROOM: f64 = 20.0;
const BALLS_A_ROOM: usize = 7;
/// Each ball is thrown about once in this many ticks.
const TICKS_A_THROW: usize = 100;

/// What happened in the rooms.
#[derive(Debug, Default)]
pub struct Tally {
    /// Steps of one rolling ball.
    pub ball_steps: u64,
    pub impacts: u64,
    pub crushed: u64,
    /// Ball-steps that ended in another room.
    pub escapes: u64,
    /// Ball-steps that ended in a wall, a door or a ball.
    pub overlaps: u64,
}

/// A square of sealed rooms. Their walls have no thickness, and the moving walls sweep through them.
pub struct Rooms {
    board: Board,
    random: fastrand::Rng,
    /// The corner of each ball's room, in the board's order.
    homes: Vec<DVec2>,
    /// By room, the positions of its balls.
    neighbours: Vec<Vec<DVec2>>,
    side: u32,
    pub tally: Tally,
}

impl Rooms {
    pub fn new(seed: u64, side: u32) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut rooms = Self {
            board: Board::new(Arc::new(level(&mut random, side))),
            random,
            homes: Vec::new(),
            neighbours: vec![Vec::new(); (side * side) as usize],
            side,
            tally: Tally::default(),
        };
        for corner in corners(side) {
            (0..BALLS_A_ROOM).for_each(|_| rooms.add_ball(corner));
        }
        rooms
    }

    /// Throws some balls at up to `top_speed`, steps, and looks at every ball. A crushed ball is
    /// replaced in its room.
    pub fn step(&mut self, tilt: Tilt, top_speed: f64) {
        for index in 0..self.homes.len() {
            if self.random.usize(..TICKS_A_THROW) == 0 {
                let direction = DVec2::from_angle(self.random.f64() * TAU);
                let id = self.board.state().balls[index].id;
                self.board
                    .throw(id, direction * top_speed * self.random.f64());
            }
        }
        let mut events = Vec::new();
        self.board.step(tilt, &mut events);
        self.inspect();
        for event in events {
            match event.kind {
                EventKind::Wall(_) | EventKind::Ball(_) => self.tally.impacts += 1,
                EventKind::Sank(Fate::Crushed) => {
                    self.tally.crushed += 1;
                    let mut balls = self.board.state().balls.iter();
                    let index = balls.position(|ball| ball.id == event.ball);
                    let corner = self.homes.remove(index.expect("it is sinking"));
                    self.board.remove_ball(event.ball);
                    self.add_ball(corner);
                }
                _ => {}
            }
        }
    }

    fn add_ball(&mut self, corner: DVec2) {
        let mut place = || point_in(corner, &mut self.random);
        while self.board.add_ball_at(place(), DVec2::ZERO).is_none() {}
        self.homes.push(corner);
    }

    fn inspect(&mut self) {
        let (level, state) = (self.board.level(), self.board.state());
        let movers: Vec<Wall> = (level.movers.iter())
            .map(|mover| mover.pose(state.seconds()))
            .collect();
        self.neighbours.iter_mut().for_each(Vec::clear);
        for (
            &Ball {
                position, phase, ..
            },
            &corner,
        ) in state.balls.iter().zip(&self.homes)
        {
            let room = (corner.y / ROOM) as usize * self.side as usize + (corner.x / ROOM) as usize;
            self.tally.escapes += u64::from((position / ROOM).floor() * ROOM != corner);
            let mut overlaps = self.board.terrain().clearance(position, 0.1) < 0.0
                || (state.openness(room) < 1.0 && level.doors[room].shape.distance(position) < 1.0);
            if phase == Phase::Rolling {
                // Only the walls of its own room and those around it can get this near.
                let mut near = movers
                    .iter()
                    .filter(|wall| (wall.centre - position).abs().max_element() < ROOM);
                overlaps |= near.any(|wall| wall.distance(position) < 1.0)
                    || self.neighbours[room]
                        .iter()
                        .any(|other| other.distance(position) < 2.0);
                self.neighbours[room].push(position);
                self.tally.ball_steps += 1;
            }
            self.tally.overlaps += u64::from(overlaps);
        }
    }
}

fn corners(side: u32) -> impl Iterator<Item = DVec2> {
    (0..side * side).map(move |room| DVec2::new((room % side).into(), (room / side).into()) * ROOM)
}

fn point_in(corner: DVec2, random: &mut fastrand::Rng) -> DVec2 {
    corner + DVec2::new(random.f64(), random.f64()) * ROOM
}

/// Each room has a slanted wall, a post, a door, a switch, a sliding wall and a turning one.
fn level(random: &mut fastrand::Rng, side: u32) -> Level {
    let length = ROOM * f64::from(side);
    let mut level = Level::enclosed(DVec2::splat(length), 0.0);
    for line in (1..side).map(|line| ROOM * f64::from(line)) {
        for along in [DVec2::X, DVec2::Y] {
            let from = (DVec2::ONE - along) * line;
            level
                .walls
                .push(Wall::line(from, from + along * length, 0.0));
        }
    }
    for (room, corner) in corners(side).enumerate() {
        let [speed, turning, phase, width] = [(); 4].map(|()| random.f64());
        let [a, b, c, d, e, f, g, h, i, j, k] = [(); 11].map(|()| point_in(corner, random));
        level
            .walls
            .extend([Wall::line(a, b, 0.3), Wall::post(Disc::new(c, 0.8))]);
        let colour = Colour::ALL[room % 4];
        level.doors.push(Door {
            shape: Wall::line(d, e, 0.0),
            colour,
            starts_open: room % 3 == 0,
        });
        level.switches.push(Switch {
            disc: Disc::new(f, 1.5),
            colour,
            action: if room % 5 < 2 {
                Action::For(0.3)
            } else {
                Action::Off
            },
        });
        level.movers.push(MovingWall {
            shape: Wall::line(g, g.midpoint(h), width),
            motion: Motion::Slide {
                path: vec![DVec2::ZERO, i - g],
                speed: speed * WALL_SPEED.end(),
                phase,
            },
        });
        let turner = |period| MovingWall {
            shape: Wall::line(j, j.midpoint(k), 0.0),
            motion: Motion::Turn {
                pivot: j.lerp(k, 0.1),
                period,
            },
        };
        let tip_speed = (2.0 * turning - 1.0) * WALL_SPEED.end();
        level
            .movers
            .push(turner(turner(1.0).top_speed() / tip_speed));
    }
    level
}
