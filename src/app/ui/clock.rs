//! Song times for people.

use std::fmt;

use crate::engine::time::SongTime;

/// `time` in minutes, seconds and tenths, such as `1:07.5`.
pub fn clock(time: SongTime) -> impl fmt::Display {
    let tenths = (time.ms().max(0.0) / 100.0).round() as u64;
    fmt::from_fn(move |f| {
        write!(
            f,
            "{}:{:02}.{}",
            tenths / 600,
            tenths / 10 % 60,
            tenths % 10
        )
    })
}
