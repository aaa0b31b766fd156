//! Runs every check on a skin.

use std::collections::HashMap;

use super::merge::merged;
use super::problem::{Issue, Problem};
use super::sheet::SheetInspector;
use super::stale::StaleFinder;
use super::subject::Subject;
use super::{art, colour_vision, gaps, hit_sounds, other_modes, reading, unused};
use crate::engine::files::Stamp;
use crate::engine::skin::load::{Loader, MemoryBudget, Prepared, Request};

/// The half that is not on screen is decoded only for its sizes and faults, so it is kept small.
const THUMBNAIL_PIXELS_PER_UNIT: f32 = 0.5;
const THUMBNAIL_PIXELS: u64 = 8 << 20;

/// Finds the problems in a skin. Keep it, and the next check decodes only what changed and also
/// notices a file that was saved to no effect.
pub struct Checker {
    /// Loads the SD images when the request has `@2x` ones, and the other way round.
    other_half: Loader,
    /// Each file as the first check saw it.
    first_seen: Option<HashMap<String, Stamp>>,
    stale: StaleFinder,
    sheets: SheetInspector,
}

impl Checker {
    /// A checker for one skin, as `loader` loads it. Made before the first load, it spares decoding
    /// the pages of atlases twice.
    pub fn new(loader: &Loader) -> Self {
        loader.keep_pages();
        Self {
            other_half: loader.without_default().with_budget(MemoryBudget {
                pixels: THUMBNAIL_PIXELS,
                ..MemoryBudget::default()
            }),
            first_seen: None,
            stale: StaleFinder::default(),
            sheets: SheetInspector::default(),
        }
    }

    /// The problems in the player's skin, worst first. `prepared` is what `request` loaded.
    pub fn check(&mut self, request: &Request, prepared: &Prepared) -> Vec<Problem> {
        let other_request = Request {
            skin: request.skin.clone(),
            doubles: !request.doubles,
            pixels_per_unit: THUMBNAIL_PIXELS_PER_UNIT,
            ..Request::default()
        };
        let other_half = self.other_half.load_beside(&other_request, prepared);
        let (hd, sd) = match request.doubles {
            true => (prepared, &other_half),
            false => (&other_half, prepared),
        };
        let Some(listing) = hd.skin_files() else {
            return Vec::new();
        };
        let stamp = |name: &String| Some((name.clone(), listing.source.stamp(name)?));
        let names = listing.names.iter().chain(&listing.sheets.files);
        let first_seen = (self.first_seen).get_or_insert_with(|| names.filter_map(stamp).collect());
        let subject = Subject {
            hd,
            sd,
            listing,
            first_seen,
        };
        let mut problems = reading::problems(&subject, prepared);
        let (unused, recognised) = unused::problems(&subject);
        let has_use = |name: &str| recognised.contains(name) || other_modes::owns_file(name);
        let findings = self.sheets.findings(&listing.sheets, has_use).into_iter();
        problems.extend(findings.map(|(sheet, found)| Problem::new(sheet, Issue::Sheet(found))));
        problems.extend(unused);
        problems.extend(self.stale.problems(&subject));
        problems.extend(art::problems(&subject));
        problems.extend(colour_vision::problem(prepared));
        problems.extend(hit_sounds::problems(&subject));
        problems.extend(gaps::problems(&subject));
        let mut problems = merged(problems);
        problems.sort_by_key(|problem| problem.issue.severity());
        problems
    }
}
