//! The physics race in rapier: `rapier COURSE ITERATIONS`.
//!
//! No ball is a bullet, and continuous collisions are off altogether, since no ball here is fast
//! enough to need them. Friction and spin are off too, as Velodon has neither.

use rapier2d::prelude::*;
use velodon_peers::rolling::{Course, Point, World};

/// A ball's radius in rapier's metres. Its tolerances are made for bodies about a metre wide.
const METRES: f64 = 0.5;

fn vector([x, y]: Point) -> Vector {
    Vector::new((x * METRES) as f32, (y * METRES) as f32)
}

struct Rapier<'a> {
    course: &'a Course,
    world: PhysicsWorld,
}

impl<'a> Rapier<'a> {
    fn new(course: &'a Course, iterations: usize) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = course.step_seconds as f32;
        world.integration_parameters.num_solver_iterations = iterations;
        world.integration_parameters.max_ccd_substeps = 0;
        let smooth = |collider: ColliderBuilder| {
            (collider.restitution(course.restitution as f32)).friction(0.0)
        };
        for wall in &course.walls {
            let half = vector(wall.half);
            let collider = ColliderBuilder::cuboid(half.x, half.y)
                .translation(vector(wall.centre))
                .rotation(wall.axis[1].atan2(wall.axis[0]) as f32);
            world.insert_collider(smooth(collider), None);
        }
        for &ball in &course.balls {
            // A change of gravity does not wake a sleeping body.
            let body = RigidBodyBuilder::dynamic()
                .translation(vector(ball))
                .linear_damping(course.drag as f32)
                .lock_rotations()
                .can_sleep(false);
            world.insert(body, smooth(ColliderBuilder::ball(METRES as f32)));
        }
        Self { course, world }
    }
}

impl World for Rapier<'_> {
    fn step(&mut self, step: usize) {
        self.world.gravity = vector(self.course.gravity[step]);
        self.world.step();
    }

    fn balls(&self) -> Vec<(Point, f64)> {
        let radii = |metres: f32| f64::from(metres) / METRES;
        let ball = |(_, body): (_, &RigidBody)| {
            let position = body.translation().to_array().map(radii);
            (position, radii(body.linvel().length()))
        };
        self.world.bodies.iter().map(ball).collect()
    }
}

fn main() {
    let [course, iterations] = &Vec::from_iter(std::env::args().skip(1))[..] else {
        panic!("usage: rapier COURSE ITERATIONS")
    };
    let course = Course::read(course.as_ref());
    let iterations = iterations.parse().expect("a number of iterations");
    course.run(&mut Rapier::new(&course, iterations));
}
