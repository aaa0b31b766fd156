//! The physics race: one course for each contender, timed and watched by the same code. Lengths are
//! ball radii.

use std::path::Path;
use std::time::Instant;

use serde::{Deserialize, Serialize};

use super::trial::median;

/// Steps before the timing starts, in which the balls gather.
const WARM_UP: usize = 600;
/// The balls are looked at once in this many steps.
const STEPS_PER_LOOK: usize = 60;

pub type Point = [f64; 2];

#[derive(Serialize, Deserialize)]
pub struct Course {
    pub walls: Vec<Wall>,
    /// Where each ball starts, at rest.
    pub balls: Vec<Point>,
    /// The acceleration in each step.
    pub gravity: Vec<Point>,
    pub step_seconds: f64,
    pub restitution: f64,
    pub drag: f64,
}

#[derive(Serialize, Deserialize)]
pub struct Wall {
    pub centre: Point,
    /// The unit direction of its own x axis.
    pub axis: Point,
    pub half: Point,
}

pub trait World {
    /// Runs the step with this number.
    fn step(&mut self, step: usize);
    /// Each ball's position and speed.
    fn balls(&self) -> Vec<(Point, f64)>;
}

/// How long a step took, and what the balls did.
#[derive(Default, Serialize)]
struct Outcome {
    step_us: f64,
    mean_speed: f64,
    /// The furthest that a ball was ever seen inside a wall, and inside another ball.
    deepest_in_wall: f64,
    deepest_in_ball: f64,
    /// The balls' centre of mass at each look.
    path: Vec<Point>,
}

impl Course {
    pub fn read(path: &Path) -> Self {
        serde_json::from_slice(&std::fs::read(path).expect("a course")).expect("a course")
    }

    /// Prints the outcome as a line of JSON.
    pub fn run(&self, world: &mut impl World) {
        let (mut outcome, mut times) = (Outcome::default(), Vec::new());
        for step in 0..self.gravity.len() {
            let start = Instant::now();
            world.step(step);
            times.push(start.elapsed());
            if (step + 1) % STEPS_PER_LOOK == 0 {
                self.look(&world.balls(), &mut outcome);
            }
        }
        outcome.step_us = median(&mut times[WARM_UP..]).as_secs_f64() * 1e6;
        outcome.mean_speed /= outcome.path.len() as f64;
        println!("{}", serde_json::json!(outcome));
    }

    fn look(&self, balls: &[(Point, f64)], outcome: &mut Outcome) {
        let (share, mut centre) = (1.0 / balls.len() as f64, [0.0; 2]);
        for (index, &([x, y], speed)) in balls.iter().enumerate() {
            outcome.mean_speed += speed * share;
            centre = [centre[0] + x * share, centre[1] + y * share];
            for wall in &self.walls {
                let depth = 1.0 - wall.distance([x, y]);
                outcome.deepest_in_wall = outcome.deepest_in_wall.max(depth);
            }
            for ([other_x, other_y], _) in &balls[..index] {
                let depth = 2.0 - length([x - other_x, y - other_y]);
                outcome.deepest_in_ball = outcome.deepest_in_ball.max(depth);
            }
        }
        outcome.path.push(centre);
    }
}

impl Wall {
    fn distance(&self, point: Point) -> f64 {
        let (x, y) = (point[0] - self.centre[0], point[1] - self.centre[1]);
        let [cos, sin] = self.axis;
        let own = [x * cos + y * sin, y * cos - x * sin];
        length([0, 1].map(|axis| (own[axis].abs() - self.half[axis]).max(0.0)))
    }
}

fn length([x, y]: Point) -> f64 {
    (x * x + y * y).sqrt()
}
