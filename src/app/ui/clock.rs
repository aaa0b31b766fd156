//! Song times for people.

use std::fmt;

use crate::engine::time::SongTime;

/// `time` in minutes, seconds and tenths, such as `1:07.5`.
pub fn clock(time: SongTime) -> impl fmt::Display {
    clock_to(time, 1)
}

/// `time` cut after this many `decimals` of a second, with hours if it has any.
pub fn clock_to(time: SongTime, decimals: u32) -> impl fmt::Display {
    let per_second = 10_u64.pow(decimals);
    let parts = time.ms().max(0.0).round() as u64 * per_second / 1000;
    fmt::from_fn(move |f| {
        match parts / per_second {
            seconds @ ..3600 => write!(f, "{}:{:02}", seconds / 60, seconds % 60)?,
            seconds => write!(
                f,
                "{}:{:02}:{:02}",
                seconds / 3600,
                seconds / 60 % 60,
                seconds % 60
            )?,
        }
        match decimals as usize {
            0 => Ok(()),
            width => write!(f, ".{:0width$}", parts % per_second),
        }
    })
}
