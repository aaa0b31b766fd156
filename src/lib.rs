//! A sprite engine, and two games built on it: an osu!-exact taiko and a tilt maze.
//!
//! **To write a game of your own, start at [`engine`].** It knows neither game. The other modules
//! are the `velodon` program. They come with the `games` feature, and are public for the program's
//! tests and benchmarks.
//!
//! | Module | Job |
//! |---|---|
//! | [`engine`] | Window, sprites, text, sound, input, files and skins |
//! | [`net`] | Certificates, invitations, addresses and connection limits for servers |
//! | [`authoring`] | Checking, following and packing osu! skins |
//! | [`bundled`] | The skins, songs and levels in the binary |
//! | [`taiko`] | Charts, rules, replays and their view, with no I/O |
//! | [`maze`] | Levels, physics, their view and the party server |
//! | [`playback`] | A song, its players and their sounds |
//! | [`store`] | Settings, songs and scores on disk |
//! | [`club`] | Rooms and leaderboards: protocol, server and client |
//! | [`background`] | A map's storyboard and video, from their files to the canvas |
//! | [`export`] | Picture, sound and video files |
//! | [`mod@bench`] | Benchmark mode |
//! | [`app`] | The screens |
//! | [`cli`] | The commands |
//!
//! Each uses only those above it, and the two games never use each other.

#[cfg(feature = "games")]
pub mod app;
#[cfg(feature = "games")]
pub mod authoring;
#[cfg(feature = "games")]
pub mod background;
#[cfg(feature = "games")]
pub mod bench;
#[cfg(feature = "games")]
pub mod bundled;
#[cfg(feature = "games")]
pub mod cli;
#[cfg(feature = "games")]
pub mod club;
pub mod engine;
#[cfg(feature = "games")]
pub mod export;
#[cfg(feature = "games")]
mod ffmpeg;
#[cfg(feature = "games")]
pub mod maze;
#[cfg(feature = "games")]
pub mod net;
#[cfg(feature = "games")]
pub mod playback;
#[cfg(feature = "games")]
pub mod store;
#[cfg(feature = "games")]
pub mod taiko;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
