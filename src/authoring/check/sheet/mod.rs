//! Faults in an author's own sprite sheets.

mod edges;
mod finding;
mod inspector;
mod spacing;
mod waste;

pub use finding::{Finding, FindingKind};
pub use inspector::SheetInspector;
pub use waste::wasted_percent;
