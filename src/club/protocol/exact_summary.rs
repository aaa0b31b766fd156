//! A [`Summary`] in a message. Its own form leaves out a missing scroll speed, which postcard, as
//! it names no fields, could not read back. No play has a speed of 0, so that stands for none.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::taiko::rules::Summary;

pub fn serialize<S: Serializer>(summary: &Summary, serializer: S) -> Result<S::Ok, S::Error> {
    let mut summary = summary.clone();
    if !serializer.is_human_readable() {
        summary.scroll_speed.get_or_insert(0);
    }
    summary.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Summary, D::Error> {
    let mut summary = Summary::deserialize(deserializer)?;
    summary.scroll_speed.take_if(|speed| *speed == 0);
    Ok(summary)
}
