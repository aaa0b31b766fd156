//! How a server judges what it is sent: from the chart and the presses alone. Pure.

mod judging;
mod rhythm;

pub use judging::{
    Judged, check_sizes, judge_lane, judge_replay, read_chart, read_difficulties, size_of_chart,
};
pub use rhythm::Rhythm;
