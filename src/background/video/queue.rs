//! The frames that a worker has decoded ahead.

use std::collections::VecDeque;
use std::io::Read;
use std::process::{Child, ChildStdout};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use image::RgbaImage;

use super::file::VideoFile;
use crate::engine::priority::{for_busy_threads, sparing_one_core};
use crate::engine::spawn;
use crate::engine::sprite::Pixels;

/// How many frames wait to be shown.
const FRAMES_AHEAD: usize = 4;
/// Further ahead than this, starting ffmpeg anew is quicker than decoding the way there.
const LONGEST_SKIP_SECONDS: f64 = 2.0;

/// Decodes whichever frames are asked for. Dropping it ends the worker and its ffmpeg,
/// and waits for neither.
pub struct FrameQueue {
    /// Until the first frame is asked for, when it goes to the worker.
    file: Option<VideoFile>,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// The first frame that is still to be shown.
    wanted: u64,
    /// The frames just before `next`.
    ready: VecDeque<Pixels>,
    /// The frame that ffmpeg writes next.
    next: u64,
    /// Whether it writes no more.
    has_ended: bool,
    spare: Vec<RgbaImage>,
    process: Option<Child>,
    is_closed: bool,
}

impl State {
    fn first_ready(&self) -> u64 {
        self.next - self.ready.len() as u64
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait<'a>(&self, state: MutexGuard<'a, State>) -> MutexGuard<'a, State> {
        (self.changed.wait(state)).unwrap_or_else(PoisonError::into_inner)
    }
}

impl FrameQueue {
    pub fn new(file: VideoFile) -> Self {
        let shared = Arc::<Shared>::default();
        shared.lock().spare.reserve(2 * FRAMES_AHEAD);
        let file = Some(file);
        Self { file, shared }
    }

    /// An export `waits` for each frame and takes every core. A play needs one for its keys.
    fn start(&self, file: VideoFile, waits: bool) {
        let shared = self.shared.clone();
        spawn("video", move || {
            let decode = || work(&file, &shared);
            match waits {
                true => decode(),
                false => for_busy_threads(|| sparing_one_core(decode)),
            }
            end(shared.lock().process.take());
        });
    }

    /// The latest decoded frame up to `frame`, with its number. If `waits`, that is `frame` itself,
    /// unless the video ends before it.
    pub fn take(&mut self, frame: u64, waits: bool) -> Option<(u64, Pixels)> {
        if let Some(file) = self.file.take() {
            self.start(file, waits);
        }
        let (mut state, mut latest) = (self.shared.lock(), None);
        loop {
            let before = (state.wanted, state.ready.len());
            while let number = state.first_ready()
                && number <= frame
                && let Some(pixels) = state.ready.pop_front()
            {
                let skipped = latest.replace((number, pixels));
                (state.spare).extend(skipped.map(|(_, pixels)| pixels.into_buffer()));
            }
            let has_it = matches!(latest, Some((number, _)) if number == frame);
            state.wanted = frame + u64::from(has_it);
            if before != (state.wanted, state.ready.len()) {
                self.shared.changed.notify_all();
            }
            if has_it || !waits || state.has_ended && state.next <= frame {
                return latest;
            }
            state = self.shared.wait(state);
        }
    }

    /// Lets a later frame be decoded into the buffer of one that is no longer shown.
    pub fn give_back(&self, pixels: Pixels) {
        self.shared.lock().spare.push(pixels.into_buffer());
    }
}

impl Drop for FrameQueue {
    fn drop(&mut self) {
        let mut state = self.shared.lock();
        state.is_closed = true;
        // The worker may be waiting for its output.
        _ = state.process.as_mut().map(Child::kill);
        drop(state);
        self.shared.changed.notify_all();
    }
}

fn work(file: &VideoFile, shared: &Shared) {
    let longest_skip = (LONGEST_SKIP_SECONDS * file.fps) as u64;
    let mut output = restart(file, shared, 0);
    loop {
        let mut state = shared.lock();
        let is_far = !state.has_ended && state.wanted > state.next + longest_skip;
        if state.is_closed {
            return;
        } else if state.wanted < state.first_ready() || is_far {
            let frame = state.wanted;
            drop(state);
            output = restart(file, shared, frame);
        } else if state.has_ended || state.ready.len() >= FRAMES_AHEAD {
            drop(shared.wait(state));
        } else {
            let spare = state.spare.pop();
            drop(state);
            let mut buffer = spare.unwrap_or_else(|| RgbaImage::new(file.size.x, file.size.y));
            let is_read =
                (output.as_mut()).is_some_and(|pipe| pipe.read_exact(&mut buffer).is_ok());
            let pixels = is_read.then(|| Pixels::new(buffer));
            let mut state = shared.lock();
            (state.has_ended, state.next) = (!is_read, state.next + u64::from(is_read));
            state.ready.extend(pixels);
            shared.changed.notify_all();
        }
    }
}

/// Replaces the process with one that starts at `frame`, and returns its output.
fn restart(file: &VideoFile, shared: &Shared, frame: u64) -> Option<ChildStdout> {
    let started = file.decode_from(frame);
    let mut process = (started.map_err(|error| tracing::warn!("{error}"))).ok();
    let output = process.as_mut().and_then(|process| process.stdout.take());
    #[cfg(target_os = "linux")]
    output.iter().for_each(crate::ffmpeg::widen);
    let mut guard = shared.lock();
    let state = &mut *guard;
    (state.spare).extend(state.ready.drain(..).map(Pixels::into_buffer));
    (state.next, state.has_ended) = (frame, false);
    let earlier = std::mem::replace(&mut state.process, process);
    drop(guard);
    end(earlier);
    output
}

fn end(process: Option<Child>) {
    if let Some(mut process) = process {
        _ = process.kill();
        _ = process.wait();
    }
}
