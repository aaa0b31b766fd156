//! Sound, the song clock and input devices.

mod calibration;
mod charts;
mod clock;
mod damage;
mod decode;
mod devices;
mod effects;
mod mix;
mod rates;
mod signal;
#[path = "../support/mod.rs"]
mod support;
mod timeline;
mod watch;
mod window;
