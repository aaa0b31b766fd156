//! The physics workloads, through the maze's own board.

#[path = "../../maze/scene.rs"]
#[allow(dead_code, reason = "the race does its own timing")]
mod scene;

use std::path::Path;

use anyhow::Context;
use scene::Layout;
use velodon::maze::physics::{ACCELERATION, Board, DRAG, Event, RESTITUTION, TICK_SECONDS, Tilt};

use crate::shared::rolling::{Course, Point, Wall, World};

const WALLS: usize = 400;
const STEPS: u32 = 1800;
const COURSES: [(&str, Layout, usize); 4] = [
    ("maze-64", Layout::Maze, 64),
    ("maze-1000", Layout::Maze, 1000),
    ("heaps-64", Layout::Heaps, 64),
    ("heaps-1000", Layout::Heaps, 1000),
];

struct Rolling {
    board: Board,
    tilts: Vec<Tilt>,
    events: Vec<Event>,
}

impl Rolling {
    fn new(layout: Layout, balls: usize) -> Self {
        Self {
            board: scene::board(layout, WALLS, balls),
            tilts: (0..STEPS).map(scene::tilt).collect(),
            events: Vec::new(),
        }
    }

    fn course(&self) -> Course {
        let walls = self.board.level().walls.iter().map(|wall| Wall {
            centre: wall.centre.into(),
            axis: wall.axis.into(),
            half: wall.half.into(),
        });
        let gravity = |tilt: &Tilt| (tilt.sines() * ACCELERATION).to_array();
        Course {
            walls: walls.collect(),
            balls: self.balls().into_iter().map(|ball| ball.0).collect(),
            gravity: self.tilts.iter().map(gravity).collect(),
            step_seconds: TICK_SECONDS,
            restitution: RESTITUTION,
            drag: DRAG,
        }
    }
}

impl World for Rolling {
    fn step(&mut self, step: usize) {
        self.events.clear();
        self.board.step(self.tilts[step], &mut self.events);
    }

    fn balls(&self) -> Vec<(Point, f64)> {
        let balls = self.board.state().balls.iter();
        Vec::from_iter(balls.map(|ball| (ball.position.into(), ball.velocity.length())))
    }
}

pub fn record(folder: &Path) -> anyhow::Result<()> {
    for (name, layout, balls) in COURSES {
        let course = Rolling::new(layout, balls).course();
        std::fs::write(folder.join(name), serde_json::to_vec(&course)?)?;
    }
    Ok(())
}

pub fn run(path: &Path) -> anyhow::Result<()> {
    let named = COURSES.into_iter().find(|(name, ..)| path.ends_with(name));
    let (_, layout, balls) = named.context("there is no such course")?;
    Course::read(path).run(&mut Rolling::new(layout, balls));
    Ok(())
}
