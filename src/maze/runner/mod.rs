//! The thread that steps a simulation 240 times a second.
//!
//! It shares no lock with any other. Input and state travel as "newest wins"; commands and events
//! travel in queues that lose nothing.

mod schedule;
mod solo;
mod worker;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use schedule::{MAX_CATCH_UP, Schedule};
pub use solo::Pause;

use super::physics::TICK_RATE;
use worker::Worker;

/// Events in flight. Any more wait on the thread's side.
const EVENT_QUEUE: usize = 4096;

/// Something that advances in ticks.
pub trait Simulation: Send + 'static {
    /// What steers it; only the newest counts. Keep it free of heap data.
    type Input: Clone + Default + Send + 'static;
    /// An order to it; each is carried out, before the next tick.
    type Command: Send + 'static;
    /// What it shows.
    type State: Clone + Default + Send + 'static;
    /// What it reports.
    type Event: Send + 'static;

    /// Carries out a command.
    fn command(&mut self, command: Self::Command, events: &mut Vec<Self::Event>);
    /// Advances by one tick.
    fn step(&mut self, input: &Self::Input, events: &mut Vec<Self::Event>);
    /// Overwrites `state`, which is some older one. Use `clone_from` to reuse its lists.
    fn snapshot(&self, state: &mut Self::State);
}

/// The newest two states.
#[derive(Clone, Debug)]
pub struct Frame<T> {
    /// Just before the last tick, and after the commands that came before it.
    pub previous: T,
    /// Just after the last tick.
    pub current: T,
    /// When the last tick was due.
    pub due: Instant,
    /// How the thread is keeping time.
    pub counters: Counters,
}

impl<T> Frame<T> {
    /// How far from `previous` (0) to `current` (1) to draw at `now`. The picture is one tick behind.
    pub fn blend(&self, now: Instant) -> f32 {
        (now.saturating_duration_since(self.due).as_secs_f32() * TICK_RATE as f32).min(1.0)
    }
}

/// How the thread is keeping time.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counters {
    /// Ticks made.
    pub ticks: u64,
    /// Ticks given up, being more than [`MAX_CATCH_UP`] late.
    pub skipped: u64,
    /// Ticks a second, measured over about the last second; zero during the first.
    pub rate: f64,
    /// The longest that any tick began after it was due.
    pub worst_lateness: Duration,
}

/// Sends the newest input, from any one thread.
pub struct Steering<T: Send>(triple_buffer::Input<T>);

impl<T: Send> Steering<T> {
    /// Replaces the input. The next tick uses it.
    pub fn set(&mut self, input: T) {
        self.0.write(input);
    }
}

/// A running simulation. Dropping it stops the thread.
pub struct Runner<S: Simulation> {
    frames: triple_buffer::Output<Frame<S::State>>,
    events: rtrb::Consumer<S::Event>,
    commands: Sender<S::Command>,
    started: Instant,
    stop: Arc<AtomicBool>,
    thread: Option<JoinHandle<()>>,
}

impl<S: Simulation> Runner<S> {
    /// Starts stepping `simulation`.
    pub fn start(simulation: S) -> std::io::Result<(Self, Steering<S::Input>)> {
        let started = Instant::now();
        let mut state = S::State::default();
        simulation.snapshot(&mut state);
        let (frames_in, frames) = triple_buffer::triple_buffer(&Frame {
            previous: state.clone(),
            current: state,
            due: started,
            counters: Counters::default(),
        });
        let (steering, input) = triple_buffer::triple_buffer(&S::Input::default());
        let (events_in, events) = rtrb::RingBuffer::new(EVENT_QUEUE);
        let (commands, orders) = mpsc::channel();
        let stop = Arc::new(AtomicBool::new(false));
        let worker = Worker {
            simulation,
            input,
            commands: orders,
            frames: frames_in,
            events: events_in,
            stop: Arc::clone(&stop),
        };
        let thread = thread::Builder::new()
            .name("physics".into())
            .spawn(move || worker.run(started))?;
        let runner = Self {
            frames,
            events,
            commands,
            started,
            stop,
            thread: Some(thread),
        };
        Ok((runner, Steering(steering)))
    }

    /// The newest two states.
    pub fn frame(&mut self) -> &Frame<S::State> {
        self.frames.read()
    }

    /// The oldest event not yet taken. [`frame`](Self::frame) is never older than it.
    pub fn next_event(&mut self) -> Option<S::Event> {
        self.events.pop().ok()
    }

    /// Queues a command.
    pub fn send(&self, command: S::Command) {
        // This fails only after a panic on the thread, which `is_running` reports.
        let _ = self.commands.send(command);
    }

    /// A way to queue commands from another thread.
    pub fn commands(&self) -> Sender<S::Command> {
        self.commands.clone()
    }

    /// The instant that deadlines are counted from.
    pub fn started(&self) -> Instant {
        self.started
    }

    /// False once the simulation has panicked.
    pub fn is_running(&self) -> bool {
        self.thread
            .as_ref()
            .is_some_and(|thread| !thread.is_finished())
    }
}

impl<S: Simulation> Drop for Runner<S> {
    fn drop(&mut self) {
        self.stop.store(true, Ordering::Relaxed);
        if let Some(thread) = self.thread.take() {
            // A panic there has been reported by the panic hook already.
            let _ = thread.join();
        }
    }
}
