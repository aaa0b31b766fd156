//! The daily maze, as a level file.

use std::sync::Arc;

use jiff::civil::{Date, date};
use jiff::{Timestamp, tz::TimeZone};

use crate::maze::bot;
use crate::maze::level::{Pack, daily_level};

const SECONDS_A_DAY: i64 = 24 * 60 * 60;

/// The date in UTC, so that everyone has the same maze at the same moment.
pub fn today() -> Date {
    Timestamp::now().to_zoned(TimeZone::UTC).date()
}

/// The level file of `day`, with the medals that the bot earns on it.
pub(super) fn file(day: Date) -> String {
    let number = day.duration_since(date(1970, 1, 1)).as_secs() / SECONDS_A_DAY;
    let mut text = daily_level(number as i32, &format!("Daily {day}"));
    let mut pack = Pack::default();
    if pack.read("", text.as_bytes()).is_ok()
        && let Some(run) = bot::play(&Arc::new(pack.entries()[0].level.clone()))
    {
        let [gold, silver, bronze] = bot::medals(&run);
        text += &format!("medals {gold} {silver} {bronze}\n");
    }
    text
}
