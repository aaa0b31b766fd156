//! Runs every check on each page of a skin's sprite sheets.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use image::RgbaImage;

use super::finding::{Finding, FindingKind, Found};
use super::{edges, spacing, waste};
use crate::engine::skin::load::sheets::{FrameFile, SheetPage, Sheets};
use crate::engine::sprite::{Rect, UVec2, Vec2, premultiply, visible_bounds};

/// A copy of a frame with fewer pixels than this costs less than its padding.
const SMALLEST_DUPLICATE: usize = 64;

/// Looks at a page again only when it has changed.
#[derive(Default)]
pub struct SheetInspector {
    known: Vec<(Arc<SheetPage>, Vec<Finding>)>,
}

impl SheetInspector {
    /// Each finding with the file of its sheet. `has_use` says whether osu! or Velodon knows a name.
    pub fn findings<'a>(
        &mut self,
        sheets: &'a Sheets,
        has_use: impl Fn(&str) -> bool,
    ) -> Vec<(&'a str, Finding)> {
        let earlier = std::mem::take(&mut self.known);
        let is_useful =
            !sheets.overridden.is_empty() || sheets.frames.keys().any(|name| has_use(name));
        let mut all = Vec::new();
        for page in &sheets.pages {
            let same = |(known, _): &&(Arc<SheetPage>, _)| {
                known.image.id == page.image.id && known.layout == page.layout
            };
            let same = earlier.iter().find(same);
            let mut findings = same.map_or_else(|| inspect(page), |known| known.1.clone());
            self.known.push((page.clone(), findings.clone()));
            findings.extend(losers(page, &sheets.repeated).finding(FindingKind::SameName, page));
            findings
                .extend(losers(page, &sheets.overridden).finding(FindingKind::Overridden, page));
            if !is_useful && !sheets.frames.is_empty() {
                let frames = Found::frames(page, 0..page.layout.frames.len());
                findings.extend(frames.finding(FindingKind::Nameless, page));
            }
            all.extend(
                findings
                    .into_iter()
                    .map(|finding| (page.sheet.as_str(), finding)),
            );
        }
        all
    }
}

fn losers(page: &Arc<SheetPage>, files: &[(String, FrameFile)]) -> Found {
    let own = files
        .iter()
        .filter(|(_, file)| Arc::ptr_eq(&file.page, page));
    Found::frames(page, own.map(|(_, file)| file.index))
}

/// Nothing for a page that cannot be decoded, which is reported as such.
fn inspect(page: &SheetPage) -> Vec<Finding> {
    let Ok(pixels) = page.image.pixels() else {
        return Vec::new();
    };
    let (frames, size) = (&page.layout.frames, page.image.size);
    let (mut inside, outside): (Vec<_>, Vec<_>) =
        (0..frames.len()).partition(|&index| frames[index].is_within(size));
    // Packers give identical frames one place.
    let mut places = HashSet::new();
    inside.retain(|&index| {
        let frame = &frames[index];
        frame.size.min_element() > 0 && places.insert((frame.position, frame.extent()))
    });
    let (overlaps, gaps) = spacing::overlaps_and_gaps(frames, &inside);
    let apart = inside
        .iter()
        .copied()
        .filter(|index| !overlaps.frames.contains(index));
    let apart: Vec<_> = apart.collect();
    let mut found = vec![
        (FindingKind::Outside, Found::frames(page, outside)),
        (FindingKind::Overlap, overlaps),
        (FindingKind::Padding, gaps),
        (FindingKind::Durations, uneven_durations(page)),
    ];
    found.extend(inspect_pixels(page, &pixels, &apart));
    if let Some(stated) = page.layout.size.filter(|stated| *stated != size) {
        let mut whole = Found::default();
        whole.add(&[], Rect::at(Vec2::ZERO, size.as_vec2()));
        found.push((FindingKind::WrongSize(size, stated), whole));
    }
    let findings = (found.into_iter()).filter_map(|(kind, found)| found.finding(kind, page));
    findings.chain(waste::empty_page(page, &inside)).collect()
}

fn inspect_pixels(
    page: &SheetPage,
    pixels: &RgbaImage,
    indices: &[usize],
) -> [(FindingKind, Found); 4] {
    let [mut bleeding, mut fringes, mut duplicates, mut untrimmed] =
        [(); 4].map(|()| Found::default());
    let mut first_with = HashMap::new();
    for &index in indices {
        let frame = &page.layout.frames[index];
        for strip in edges::bleeding(frame, pixels) {
            bleeding.add(&[index], strip);
        }
        let mut own = frame.cut_trimmed(pixels);
        // An image that is blank hides its element, on purpose.
        let Some((min, max)) = visible_bounds(&own) else {
            continue;
        };
        if edges::has_dark_fringe(&own, max - min) {
            fringes.add(&[index], frame.area());
        }
        let count = |size: UVec2| size.as_dvec2().element_product();
        if waste::wasted_percent(count(max - min), count(frame.size)).is_some() {
            untrimmed.add(&[index], frame.area());
        }
        premultiply(&mut own);
        let first = *(first_with.entry((frame.size, crc32fast::hash(&own)))).or_insert(index);
        if first != index && own.pixels().len() >= SMALLEST_DUPLICATE {
            if !duplicates.frames.contains(&first) {
                duplicates.add(&[first], page.layout.frames[first].area());
            }
            duplicates.add(&[index], frame.area());
        }
    }
    [
        (FindingKind::Bleeding, bleeding),
        (FindingKind::Fringe, fringes),
        (FindingKind::Duplicate, duplicates),
        (FindingKind::Untrimmed, untrimmed),
    ]
}

/// The frames of each tag that last longer or shorter than its first.
fn uneven_durations(page: &SheetPage) -> Found {
    let duration = |index: usize| page.layout.frames[index].duration_ms;
    let uneven = page.layout.tags.iter().flat_map(|tag| {
        let frames = tag.frames.iter().copied();
        frames.filter(move |&index| duration(index) != duration(tag.frames[0]))
    });
    Found::frames(page, uneven)
}
