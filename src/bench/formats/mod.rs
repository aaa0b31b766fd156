//! Results as tables, plots, a page and a log of frames.

pub mod columns;
mod csv;
mod markdown;
mod page;
pub mod picture;
mod plot;

pub use csv::write_csv;
pub use markdown::markdown;
pub use page::{MAX_RESULTS, page};
pub use plot::Plot;
