//! The arguments that name some levels.

use std::path::PathBuf;

use jiff::civil::Date;

use crate::store::maze::{Origin, today};

#[derive(clap::Args)]
pub struct OriginArgs {
    /// A level file or a folder of them [default: the campaign]
    levels: Option<PathBuf>,
    /// The daily maze of a date such as 2027-01-31 [default: today, in UTC]
    #[arg(long, value_name = "DATE", conflicts_with = "levels")]
    daily: Option<Option<Date>>,
}

impl OriginArgs {
    pub fn origin(self) -> Origin {
        match self.daily {
            Some(date) => Origin::Daily(date.unwrap_or_else(today)),
            None => self.levels.map_or(Origin::Campaign, Origin::Path),
        }
    }
}
