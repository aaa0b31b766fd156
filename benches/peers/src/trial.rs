//! One run of one contender: `PROGRAM RECORDING cpu|frame WAY SECONDS`.
//!
//! It prints the median in milliseconds. It then draws the first frame until it is killed, so that
//! its picture can be checked.

use std::path::Path;
use std::time::{Duration, Instant};

use super::idle_opengl::IdleOpenGl;
use super::lists::Lists;
use super::recording::Recording;

/// The first frames compile shaders and grow buffers.
const WARM_UP: (u32, Duration) = (3, Duration::from_millis(100));
const FEWEST_FRAMES: usize = 5;
/// After this many frames, the first frame has come through every queue to the screen.
const SETTLING_FRAMES: u32 = 3;

#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// The CPU time from a finished list until the frame has been submitted.
    Cpu,
    /// The time from one frame in a window to the next.
    Frame,
}

pub struct Trial {
    pub lists: Lists,
    pub measure: Measure,
    /// Which of the contender's ways of drawing to use.
    pub way: String,
    /// The number of the frame to draw.
    pub frame: u32,
    opengl: Option<IdleOpenGl>,
    length: Duration,
    first_frame: Option<Instant>,
    first_sample: Option<Instant>,
    frame_start: Instant,
    cpu_start: Duration,
    samples: Vec<Duration>,
    /// How often the first frame has been drawn since the last sample.
    settled: u32,
}

impl Trial {
    pub fn new(arguments: &[String]) -> Self {
        let [recording, measure, way, seconds] = arguments else {
            panic!("usage: RECORDING cpu|frame WAY SECONDS")
        };
        Self {
            lists: Lists::new(Recording::read(Path::new(recording))),
            measure: match measure.as_str() {
                "cpu" => Measure::Cpu,
                _ => Measure::Frame,
            },
            way: way.clone(),
            frame: 0,
            opengl: None,
            length: Duration::from_secs_f64(seconds.parse().expect("a number of seconds")),
            first_frame: None,
            first_sample: None,
            frame_start: Instant::now(),
            cpu_start: Duration::ZERO,
            samples: Vec::new(),
            settled: 0,
        }
    }

    pub fn from_arguments() -> Self {
        Self::new(&Vec::from_iter(std::env::args().skip(1)))
    }

    /// Call it once the context is open. Returns whether frames are to be presented.
    pub fn prepare_opengl(&mut self) -> bool {
        self.opengl = (self.measure == Measure::Cpu).then(IdleOpenGl::start);
        self.opengl.is_none()
    }

    /// Moves the list on, and starts this thread's clock.
    pub fn begin_frame(&mut self) {
        let now = Instant::now();
        let interval = now - std::mem::replace(&mut self.frame_start, now);
        if self.measure == Measure::Frame {
            self.add(interval);
        } else {
            // The driver's threads share this core, and finish the last frame meanwhile.
            std::thread::yield_now();
        }
        let age = now - *self.first_frame.get_or_insert(now);
        if self.frame >= WARM_UP.0 && age >= WARM_UP.1 {
            self.first_sample.get_or_insert(now);
        }
        let has_lasted = (self.first_sample).is_some_and(|first| now - first >= self.length);
        if has_lasted && self.samples.len() >= FEWEST_FRAMES {
            (self.frame, self.settled) = (0, self.settled + 1);
            self.report();
        } else {
            self.frame += 1;
        }
        self.lists.go_to(self.frame);
        self.cpu_start = cpu_time(libc::CLOCK_THREAD_CPUTIME_ID);
    }

    /// The whole frame is with the driver.
    pub fn handed_over(&mut self) {
        self.opengl.iter().for_each(IdleOpenGl::submit);
        self.add_cpu(cpu_time(libc::CLOCK_THREAD_CPUTIME_ID) - self.cpu_start);
    }

    /// In place of [`Self::handed_over`], for a contender with several threads.
    pub fn add_cpu(&mut self, time: Duration) {
        if self.measure == Measure::Cpu {
            self.add(time);
        }
    }

    fn add(&mut self, sample: Duration) {
        if self.first_sample.is_some() && self.settled == 0 {
            self.samples.push(sample);
        }
    }

    fn report(&mut self) {
        let frames = match self.measure {
            Measure::Cpu => 0,
            Measure::Frame => SETTLING_FRAMES,
        };
        if self.settled == frames + 1 {
            println!("{}", median(&mut self.samples).as_secs_f64() * 1000.0);
        }
    }
}

pub fn median(times: &mut [Duration]) -> Duration {
    *times.select_nth_unstable(times.len() / 2).1
}

pub fn cpu_time(clock: libc::clockid_t) -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };
    // SAFETY: the call only fills in `time`.
    unsafe { libc::clock_gettime(clock, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
