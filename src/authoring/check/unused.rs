//! Files that the game does not show, and why not.

use std::collections::HashSet;

use super::near_miss::Speller;
use super::other_modes;
use super::problem::{Issue, Problem};
use super::subject::{Subject, from_skin};
use crate::engine::skin::load::choose::names;
use crate::engine::skin::load::layouts::picture_files;
use crate::engine::skin::load::listing::Medium;
use crate::engine::skin::load::{Prepared, SkinFile};
use crate::engine::skin::{Element, Kind, Layer};

/// The most unknown files whose spelling is checked; a skin for all of osu!'s modes has a few thousand.
const MAX_STRANGERS: usize = 10_000;

struct Audit<'a> {
    subject: &'a Subject<'a>,
    /// The files that are used or already reported as unreadable, with and without `@2x`.
    used: HashSet<&'a str>,
    used_in_sd: HashSet<&'a str>,
    /// The files that have some element's name, or that a layout names.
    recognised: HashSet<&'a str>,
    problems: Vec<Problem>,
}

/// Also returns the files that have some element's name, or that a layout names.
pub fn problems<'a>(subject: &'a Subject<'a>) -> (Vec<Problem>, HashSet<&'a str>) {
    let mut audit = Audit {
        subject,
        used: accounted_for(subject.hd),
        used_in_sd: accounted_for(subject.sd),
        recognised: HashSet::new(),
        problems: Vec::new(),
    };
    for element in &subject.hd.elements {
        names(element).for_each(|name| audit.element(element, name));
    }
    let pictures = picture_files(subject.listing).into_iter();
    (audit.recognised).extend(pictures.map(|file| file.name.as_str()));
    let speller = Speller::new(subject.hd);
    let strangers = subject.listing.names.iter();
    let strangers = strangers.filter(|file| !audit.recognised.contains(file.as_str()));
    let (for_osu, strangers): (Vec<_>, Vec<_>) =
        strangers.partition(|file| other_modes::owns_file(file));
    for file in strangers.into_iter().take(MAX_STRANGERS) {
        let issue = speller
            .likely(file)
            .map(|likely| Issue::NearMiss { likely });
        (audit.problems).extend(issue.map(|issue| Problem::new(file, issue)));
    }
    if let Some(&first) = for_osu.first() {
        let files = for_osu.into_iter().cloned().collect();
        (audit.problems).push(Problem::new(first, Issue::NotDrawn { files }));
    }
    (audit.problems, audit.recognised)
}

fn accounted_for(prepared: &Prepared) -> HashSet<&str> {
    let chosen = from_skin(prepared).flat_map(|supplied| supplied.choice.files.iter().flatten());
    (chosen.chain(&prepared.layers.unusable))
        .filter(|file| file.layer == Layer::Skin)
        .map(|file| file.name.as_str())
        .collect()
}

impl<'a> Audit<'a> {
    fn element(&mut self, element: &Element, name: &str) {
        let Subject { hd, listing, .. } = *self.subject;
        let choice = hd.find(element).map(|supplied| &supplied.choice);
        let choice = choice.filter(|choice| choice.layer == Layer::Skin);
        let winner = |index: usize| choice?.files.get(index)?.as_ref();
        let separator = match element.kind {
            Kind::Font { .. } => {
                let stems = hd.layers.glyph_stems(element, Layer::Skin);
                for (glyph, stem) in stems.iter().enumerate() {
                    self.rivals(listing.rivals(Medium::Image, stem), winner(glyph));
                }
                return;
            }
            Kind::Animation { separator } => Some(separator),
            Kind::Poster => Some("-"),
            Kind::Still | Kind::Sound => None,
        };
        self.rivals(listing.rivals(Medium::of(element), name), winner(0));
        let Some(start) = separator.map(|separator| format!("{name}{separator}")) else {
            return;
        };
        let is_own_run = choice.is_some_and(|choice| choice.animated && !choice.stood_in);
        let shown = choice.filter(|_| is_own_run).map_or(0, |c| c.files.len());
        let mut is_reported = element.kind == Kind::Poster;
        for (frame, files) in listing.numbered(Medium::Image, &start) {
            let is_shown = (frame as usize) < shown;
            self.rivals(files, winner(frame as usize).filter(|_| is_shown));
            if !is_shown && !is_reported && !self.used.contains(files[0].name.as_str()) {
                is_reported = true;
                let missing = format!("{start}{shown}.png");
                let issue = match shown == element.max_frames {
                    true => Issue::SurplusFrames { most: shown },
                    false => Issue::Gap { missing },
                };
                self.problems.push(Problem::new(&files[0].name, issue));
            }
        }
    }

    fn rivals(&mut self, files: &'a [SkinFile], winner: Option<&SkinFile>) {
        for file in files {
            self.recognised.insert(&file.name);
            let Some(winner) = winner.filter(|_| !self.used.contains(file.name.as_str())) else {
                continue;
            };
            let by = winner.name.clone();
            let is_twin = winner.double && self.used_in_sd.contains(file.name.as_str());
            let issue = match is_twin {
                true => continue,
                false if self.subject.listing.svgs.contains_key(&by) => Issue::Outdated { svg: by },
                false => Issue::Shadowed { by },
            };
            self.problems.push(Problem::new(&file.name, issue));
        }
    }
}
