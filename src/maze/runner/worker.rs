//! The thread's side of a runner.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use super::{Counters, Frame, Schedule, Simulation};

const RATE_WINDOW: Duration = Duration::from_secs(1);
const USUAL_EVENTS: usize = 256;

pub(super) struct Worker<S: Simulation> {
    pub simulation: S,
    pub input: triple_buffer::Output<S::Input>,
    pub commands: Receiver<S::Command>,
    pub frames: triple_buffer::Input<Frame<S::State>>,
    pub events: rtrb::Producer<S::Event>,
    pub stop: Arc<AtomicBool>,
}

impl<S: Simulation> Worker<S> {
    pub fn run(mut self, started: Instant) {
        let mut schedule = Schedule::default();
        let mut counters = Counters::default();
        let mut window = (Duration::ZERO, 0);
        let mut fresh = Vec::with_capacity(USUAL_EVENTS);
        let mut waiting = VecDeque::with_capacity(USUAL_EVENTS);
        while !self.stop.load(Ordering::Relaxed) {
            let now = started.elapsed();
            let Some(due) = schedule.take(now) else {
                // Spinning would wake closer to the deadline when idle, and far later under load.
                std::thread::sleep(schedule.next_due().saturating_sub(now));
                continue;
            };
            (counters.ticks, counters.skipped) = (schedule.ticks, schedule.skipped);
            counters.worst_lateness = counters.worst_lateness.max(now - due);
            if now - window.0 >= RATE_WINDOW {
                counters.rate = (counters.ticks - window.1) as f64 / (now - window.0).as_secs_f64();
                window = (now, counters.ticks);
            }
            self.tick(started + due, counters, &mut fresh);
            waiting.extend(fresh.drain(..));
            self.deliver(&mut waiting);
        }
    }

    fn tick(&mut self, due: Instant, counters: Counters, events: &mut Vec<S::Event>) {
        for command in self.commands.try_iter() {
            self.simulation.command(command, events);
        }
        let frame = self.frames.input_buffer_mut();
        self.simulation.snapshot(&mut frame.previous);
        self.simulation.step(self.input.read(), events);
        self.simulation.snapshot(&mut frame.current);
        (frame.due, frame.counters) = (due, counters);
        self.frames.publish();
    }

    fn deliver(&mut self, waiting: &mut VecDeque<S::Event>) {
        while let Some(event) = waiting.pop_front() {
            if let Err(rtrb::PushError::Full(event)) = self.events.push(event) {
                return waiting.push_front(event);
            }
        }
    }
}
