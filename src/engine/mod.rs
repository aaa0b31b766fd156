//! Everything that a 2D game needs, and nothing about either of ours. Sound, files and skins are
//! Cargo features, which `docs/engine.md` lists.
//!
//! | To | Use |
//! |---|---|
//! | Open a window and get a call for each frame | [`host::run`] and [`host::App`] |
//! | Draw pictures, shapes and text | [`sprite::Canvas`] and [`sprite::Sprite`] |
//! | Draw in layers, from video, or with a shader of your own | [`sprite::Layer`], [`sprite::Textures`] and [`sprite::Shader`] |
//! | Read keys, mouse, pads and MIDI, each with its time | [`input::InputEvent`] |
//! | Play a song and effects, and know what is being heard | [`audio::Audio`] and [`time::SongTime`] |
//! | Read a folder, a zip or embedded files alike | [`files::Source`] |
//! | Let players replace art and sounds, live | [`elements!`](crate::elements) and [`skin`] |
//! | Do slow work that no frame waits for | [`task::Task`] |
//! | Draw without a window, for tests and videos | [`gpu::Offscreen`] and [`host::Headless`] |
//!
//! # A whole game
//!
//! A ball crosses a line each second. Press any key as it does, and see how late you were.
//!
//! ```no_run
//! use velodon::engine::audio::{Audio, DeviceChoice, Sample, Voice};
//! use velodon::engine::host::{self, App, Display, Frame, HostError, Pace};
//! use velodon::engine::input::{Input, InputEvent};
//! use velodon::engine::sprite::{Canvas, Color, TextStyle, vec2};
//! use velodon::engine::time::SongTime;
//!
//! struct Beat {
//!     canvas: Canvas,
//!     audio: Audio,
//!     click: Sample,
//!     error_ms: f64,
//! }
//!
//! /// From -500 to 500.
//! fn ms_after_beat(time: SongTime) -> f64 {
//!     (time.ms() + 500.0).rem_euclid(1000.0) - 500.0
//! }
//!
//! impl App for Beat {
//!     fn input(&mut self, event: &InputEvent) {
//!         if let Input::Pressed(_) = event.input {
//!             // The press's own stamp, so the frame rate does not matter.
//!             self.error_ms = ms_after_beat(self.audio.anchor(event.at).position);
//!             self.audio.play_sample(&self.click, Voice::default());
//!         }
//!     }
//!
//!     fn frame(&mut self, frame: &Frame) -> Pace {
//!         // The time at which this frame will be on the screen.
//!         let x = ms_after_beat(self.audio.anchor(frame.seen).position) as f32;
//!         let (canvas, reach) = (&mut self.canvas, vec2(0.0, 60.0));
//!         canvas.begin(frame.size);
//!         canvas.transform(frame.size.as_vec2() / 2.0, 1.0);
//!         canvas.line(-reach, reach, 4.0, Color::WHITE);
//!         canvas.disc(vec2(x, 0.0), 24.0, Color::hex(0xffb53c));
//!         canvas.counter(format_args!("{:+.1} ms", self.error_ms), reach, TextStyle::new(24.0));
//!         Pace::Full
//!     }
//!
//!     fn canvas(&self) -> &Canvas {
//!         &self.canvas
//!     }
//! }
//!
//! fn main() -> Result<(), HostError> {
//!     host::run("Beat", None, Display::default(), |_window| {
//!         let mut audio = Audio::start(DeviceChoice::default());
//!         audio.play();
//!         let click = Sample::synthesize(48_000, 960, |seconds| 0.4 * (seconds * 6000.0).sin());
//!         Beat { canvas: Canvas::default(), audio, click, error_ms: 0.0 }
//!     })
//! }
//! ```
//!
//! # From there
//!
//! - **Pictures.** [`sprite::decode_image`] and [`sprite::Bitmap::new`] are the slow part, and run
//!   on any thread. [`sprite::Atlas::insert`] then gives an [`sprite::OwnedImage`] for any number of
//!   sprites. `examples/fireflies.rs` draws 2,000.
//! - **A song.** Give an [`audio::Song`] to [`audio::Audio::load`]. The clock above then follows it,
//!   and [`audio::Audio::schedule`] starts a sound on an exact sample.
//! - **Sound that waits for no frame.** The [`host::App`] runs on the Frame thread.
//!   [`host::Window::set_tap`] runs a closure on Main as each event arrives; give it an
//!   [`audio::Clock`] and [`audio::Voices`].
//! - **Files.** Read them on a thread of your own. Every read takes a limit, and every
//!   [`files::FileError`] names its file.

#[cfg(feature = "audio")]
pub mod audio;
#[cfg(feature = "games")]
pub(crate) mod axis;
#[cfg(feature = "files")]
pub mod files;
pub mod gpu;
pub mod host;
pub mod input;
pub(crate) mod memory;
pub(crate) mod priority;
#[cfg(feature = "skins")]
#[cfg_attr(
    not(feature = "games"),
    allow(
        dead_code,
        unused_imports,
        reason = "some of it serves only the tools for authors"
    )
)]
pub mod skin;
pub mod sprite;
pub mod task;
mod threads;
pub mod time;

pub use priority::hurry_this_thread;
pub(crate) use threads::{exit_at_once, spawn};
