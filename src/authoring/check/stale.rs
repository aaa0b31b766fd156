//! SD images that have come apart from their `@2x` twins.

use std::collections::{HashMap, HashSet};

use super::problem::{Issue, Problem};
use super::subject::{Subject, from_skin};
use crate::authoring::twins::{Likeness, Mismatch, was_saved_after};
use crate::engine::skin::Layer;
use crate::engine::skin::load::file_name::image_key;
use crate::engine::skin::load::{SkinFile, Supplied};

/// Comparing takes a second decoding, so of a huge skin only the smaller images are compared.
const MAX_COMPARED_PIXELS: u64 = 192 << 20;

/// One version of an image: its file and that file's checksum.
type Version = (SkinFile, u32);

/// Decodes an image again only when it has changed.
#[derive(Default)]
pub struct StaleFinder {
    likenesses: HashMap<Version, Likeness>,
}

impl StaleFinder {
    pub fn problems(&mut self, subject: &Subject) -> Vec<Problem> {
        let pairs = pairs(subject);
        let wanted: HashSet<_> = pairs.iter().flatten().collect();
        self.likenesses
            .retain(|version, _| wanted.contains(version));
        let new = (wanted.into_iter()).filter(|version| !self.likenesses.contains_key(version));
        let new: Vec<_> = new.cloned().collect();
        let files: Vec<_> = new.iter().map(|version| version.0.clone()).collect();
        let made = new
            .into_iter()
            .zip(subject.listing.map_images(&files, Likeness::of));
        (self.likenesses).extend(made.filter_map(|(version, made)| Some((version, made.ok()?))));
        let problem = |[double, sd]: &[Version; 2]| {
            let mismatch = self
                .likenesses
                .get(double)?
                .mismatch(self.likenesses.get(sd)?);
            problem(subject, &double.0, &sd.0, mismatch)
        };
        pairs.iter().filter_map(problem).collect()
    }
}

fn problem(
    subject: &Subject,
    double: &SkinFile,
    sd: &SkinFile,
    mismatch: Option<Mismatch>,
) -> Option<Problem> {
    let has_changed = |file: &SkinFile| {
        let holder = subject.listing.sheets.holder(&file.name);
        subject.first_seen.get(holder) != subject.listing.source.stamp(holder).as_ref()
    };
    let is_saved_last = was_saved_after(subject.listing, sd, double);
    let by = double.name.clone();
    Some(match mismatch {
        Some(Mismatch::Size(size, twin_size)) => {
            let twin = sd.name.clone();
            Problem::new(
                &by,
                Issue::NotTwice {
                    size,
                    twin,
                    twin_size,
                },
            )
        }
        Some(Mismatch::Picture) if is_saved_last || (has_changed(sd) && !has_changed(double)) => {
            Problem::new(&sd.name, Issue::SavedInVain { by })
        }
        Some(Mismatch::Picture) => Problem::new(&sd.name, Issue::Stale { double: by }),
        None => return None,
    })
}

/// Each `@2x` image in use, with its SD twin.
fn pairs(subject: &Subject) -> Vec<[Version; 2]> {
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    for hd in from_skin(subject.hd) {
        let Some(sd) = subject.sd.find(hd.choice.element) else {
            continue;
        };
        for (index, file, picture) in hd.pictures().filter(|(_, file, _)| file.double) {
            let stem = |file: &SkinFile| image_key(&file.name).map(|key| key.0);
            if let Some((double, twin)) = version(hd, index).zip(version(sd, index))
                && stem(file).is_some_and(|own| Some(own) == stem(&twin.0))
                && seen.insert(file)
            {
                pairs.push((
                    picture.file_size.as_u64vec2().element_product(),
                    [double, twin],
                ));
            }
        }
    }
    pairs.sort_by_key(|pair| pair.0);
    let mut total = 0;
    let affordable = pairs.into_iter().take_while(|(pixels, _)| {
        total += pixels;
        total <= MAX_COMPARED_PIXELS
    });
    let mut pairs: Vec<_> = affordable.map(|pair| pair.1).collect();
    pairs.sort();
    pairs
}

fn version(supplied: &Supplied, index: usize) -> Option<Version> {
    let file = supplied.choice.files.get(index)?.clone()?;
    let checksum = supplied.assets.get(index)?.as_ref()?.checksum;
    (file.layer == Layer::Skin).then_some((file, checksum))
}
