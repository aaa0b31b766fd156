//! The tables as a skin's author sees them: one entry for each set of files.

use super::{Element, Kind, Table};

impl Element {
    /// Whether both are made of the same files, as when one image is drawn at two scales.
    pub fn shares_files_with(&self, other: &Self) -> bool {
        match (self.kind, other.kind) {
            (Kind::Font { .. }, _) | (_, Kind::Font { .. }) => self.kind == other.kind,
            (own, others) => {
                self.name == other.name && (own == Kind::Sound) == (others == Kind::Sound)
            }
        }
    }
}

/// Each table's title and elements. Of elements that share their files, only the one that is drawn
/// largest is kept; tables left empty are dropped.
pub fn distinct_elements(tables: &[&Table]) -> Vec<(&'static str, Vec<&'static Element>)> {
    let is_largest = |element: &&'static Element| {
        let all = tables.iter().flat_map(|table| table.elements);
        let twins = all.filter(|other| other.shares_files_with(element));
        twins.rev().max_by(|a, b| a.scale.total_cmp(&b.scale)) == Some(element)
    };
    let distinct = |table: &&Table| {
        let elements: Vec<_> = table.elements.iter().copied().filter(is_largest).collect();
        (!elements.is_empty()).then_some((table.title, elements))
    };
    tables.iter().filter_map(distinct).collect()
}
