//! What is wrong with a skin, and why each file was chosen.

mod art;
mod explain;
mod gaps;
mod near_miss;
mod other_modes;
mod problem;
mod unused;

use std::collections::HashMap;

pub use explain::why_chosen;
pub use problem::{Issue, Problem, Severity};

use super::Layer;
use super::load::listing::{Listing, Medium};
use super::load::{INI_NAME, Loader, Prepared, Request, Supplied};
use crate::engine::files::Stamp;

/// The half that is not on screen is decoded only for its sizes and faults, so it is kept small.
const THUMBNAIL_PIXELS_PER_UNIT: f32 = 0.5;

/// Finds the problems in a skin. Keep it, and the next check decodes only what changed and also
/// notices a file that was saved to no effect.
pub struct Checker {
    /// Loads the SD images when the request has `@2x` ones, and the other way round.
    other_half: Loader,
    /// Each file as the first check saw it.
    first_seen: Option<HashMap<String, Stamp>>,
}

/// A skin loaded both with and without its `@2x` images.
struct Subject<'a> {
    hd: &'a Prepared,
    sd: &'a Prepared,
    listing: &'a Listing,
    first_seen: &'a HashMap<String, Stamp>,
}

impl Checker {
    /// A checker for one skin, as `loader` loads it.
    pub fn new(loader: &Loader) -> Self {
        Self {
            other_half: loader.without_default(),
            first_seen: None,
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
        let Some(listing) = hd.layers.listing(Layer::Skin, Medium::Image) else {
            return Vec::new();
        };
        let stamp = |name: &String| Some((name.clone(), listing.source.stamp(name)?));
        let first_seen = (self.first_seen)
            .get_or_insert_with(|| listing.names.iter().filter_map(stamp).collect());
        let subject = Subject {
            hd,
            sd,
            listing,
            first_seen,
        };
        let mut problems = subject.unreadable();
        problems.extend(unused::problems(&subject));
        problems.extend(art::problems(&subject));
        problems.extend(gaps::problems(&subject));
        let mut seen = std::collections::HashSet::new();
        problems.retain(|problem| seen.insert((problem.file.clone(), problem.issue.to_string())));
        problems.sort_by_key(|problem| problem.issue.severity());
        problems
    }
}

impl Subject<'_> {
    fn unreadable(&self) -> Vec<Problem> {
        let files = (self.hd.bad_files.iter().chain(&self.sd.bad_files))
            .filter(|bad| bad.file.layer == Layer::Skin)
            .map(|bad| {
                let (fault, kept) = (bad.fault.clone(), bad.kept);
                Problem::new(&bad.file.name, Issue::Unreadable { fault, kept })
            });
        let ini = self.ini_name();
        let lines = self.hd.bad_lines.iter().cloned();
        let lines = lines.map(|line| Problem::new(&ini, Issue::BadLine(line)));
        files.chain(lines).collect()
    }

    fn ini_name(&self) -> String {
        (self.listing.source.find(INI_NAME)).unwrap_or_else(|| INI_NAME.into())
    }
}

/// What the player's skin supplies.
fn from_skin(prepared: &Prepared) -> impl Iterator<Item = &Supplied> {
    (prepared.supplied.iter()).filter(|supplied| supplied.choice.layer == Layer::Skin)
}
