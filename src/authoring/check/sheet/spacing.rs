//! Frames that overlap or lie too close together.

use super::finding::Found;
use crate::engine::skin::sprite_sheet::Frame;

/// Room for each of two neighbours to have a border of its own.
const LEAST_GAP: f32 = 2.0;

/// The overlaps among the frames at `indices`, and then the gaps that are too narrow.
pub fn overlaps_and_gaps(frames: &[Frame], indices: &[usize]) -> (Found, Found) {
    let mut areas: Vec<_> = (indices.iter().map(|&index| (index, frames[index].area()))).collect();
    areas.sort_by(|a, b| a.1.min.x.total_cmp(&b.1.min.x));
    let (mut overlaps, mut gaps) = (Found::default(), Found::default());
    let mut is_overlapped = vec![false; frames.len()];
    for (place, &(index, area)) in areas.iter().enumerate() {
        let reach = area.inset(-LEAST_GAP);
        let near = (areas[place + 1..].iter()).take_while(|other| other.1.min.x < reach.max.x);
        for &(other, other_area) in near {
            let is_known = is_overlapped[index] && is_overlapped[other];
            if is_known || reach.intersection(other_area).is_empty() {
                continue;
            }
            let shared = area.intersection(other_area);
            if shared.is_empty() {
                gaps.add(
                    &[index, other],
                    reach.intersection(other_area.inset(-LEAST_GAP)),
                );
            } else {
                (is_overlapped[index], is_overlapped[other]) = (true, true);
                overlaps.add(&[index, other], shared);
            }
        }
    }
    (overlaps, gaps)
}
