//! One physics step against rapier2d's, on the same walls, balls and tilts. Prints JSON rows.
//!
//! Both run on one thread at 240 Hz, with continuous collisions and no sleeping. Rapier gets the
//! same restitution and drag, and is spared friction and spin, which we do not simulate.

// The physics is pure, so its source is compiled in without the GPU, audio and network crates.
extern crate self as velodon;

#[path = "../../../../src/engine"]
#[allow(dead_code, reason = "only the physics is timed")]
mod engine {
    pub mod files {
        pub mod text;
    }
}
#[path = "../../../../src/maze"]
#[allow(dead_code, unused_imports, reason = "only the physics is timed")]
mod maze {
    pub mod level;
    pub mod physics;
    pub mod route;
}
#[path = "../../../maze/scene.rs"]
mod scene;

use glam::DVec2;
use rapier2d::prelude::*;
use scene::Layout;
use velodon::maze::physics::{ACCELERATION, Board, DRAG, RESTITUTION, TICK_SECONDS};

/// A ball's radius in rapier's metres. Its tolerances are made for bodies about a metre wide.
const METRES: f64 = 0.5;
const WALLS: usize = 400;
/// Each side's best median is kept, so that other load on the machine counts less.
const ROUNDS: usize = 3;

fn vector(radii: DVec2) -> Vector {
    Vector::new((radii.x * METRES) as f32, (radii.y * METRES) as f32)
}

fn world(board: &Board) -> PhysicsWorld {
    let mut world = PhysicsWorld::new();
    world.integration_parameters.dt = TICK_SECONDS as f32;
    let smooth = |collider: ColliderBuilder| collider.restitution(RESTITUTION as f32).friction(0.0);
    for wall in &board.level().walls {
        let half = vector(wall.half);
        let collider = ColliderBuilder::cuboid(half.x, half.y)
            .translation(vector(wall.centre))
            .rotation(wall.axis.to_angle() as f32);
        world.insert_collider(smooth(collider), None);
    }
    for ball in &board.state().balls {
        let body = RigidBodyBuilder::dynamic()
            .translation(vector(ball.position))
            .linear_damping(DRAG as f32)
            .lock_rotations()
            .can_sleep(false)
            .ccd_enabled(true);
        world.insert(body, smooth(ColliderBuilder::ball(METRES as f32)));
    }
    world
}

fn time_rapier(board: &Board) -> f64 {
    let mut world = world(board);
    scene::time(|tilt| {
        world.gravity = vector(tilt.sines() * ACCELERATION);
        world.step();
    })[0]
}

fn main() {
    for (layout, name) in [(Layout::Maze, "maze"), (Layout::Heaps, "heaps")] {
        for balls in [64, 1000] {
            let board = scene::board(layout, WALLS, balls);
            let (mut ours, mut theirs) = (f64::INFINITY, f64::INFINITY);
            for _ in 0..ROUNDS {
                ours = ours.min(scene::time_board(board.clone())[0]);
                theirs = theirs.min(time_rapier(&board));
            }
            let row = serde_json::json!({
                "workload": format!("physics step, {name} of {WALLS} walls, {balls} balls"),
                "peer": "rapier2d 0.36",
                "ours": ours,
                "theirs": theirs,
                "unit": "µs",
                "ratio": theirs / ours,
            });
            println!("{row}");
        }
    }
}
