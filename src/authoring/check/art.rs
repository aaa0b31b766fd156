//! Problems in the images that are used.

use super::problem::{Issue, Problem};
use super::sheet::wasted_percent;
use super::subject::{Subject, from_skin};
use crate::engine::skin::load::{Picture, SkinFile};
use crate::engine::skin::{Element, Layer};
use crate::engine::sprite::UVec2;

const ROLL_MIDDLE: &str = "taiko-roll-middle";

pub fn problems(subject: &Subject) -> Vec<Problem> {
    let mut problems = Vec::new();
    for supplied in from_skin(subject.hd) {
        let element = supplied.choice.element;
        // An element that has lost detail has a line about its size already.
        let is_reduced = supplied.pictures().any(|(.., picture)| picture.reduced);
        for (_, file, picture) in supplied.pictures() {
            // An image that is blank hides its element, on purpose.
            if file.layer != Layer::Skin || picture.bitmap.extent() == UVec2::ZERO {
                continue;
            }
            // An atlas keeps no margins, and is checked by itself.
            let is_loose = !subject.listing.sheets.frames.contains_key(&file.name);
            let issues = [
                waste(picture).filter(|_| is_loose && !is_reduced),
                cropping(element, file, picture),
                wide_roll(element, picture),
            ];
            let issues = issues.into_iter().flatten();
            problems.extend(issues.map(|issue| Problem::new(&file.name, issue)));
        }
    }
    problems
}

fn waste(picture: &Picture) -> Option<Issue> {
    let (size, shown) = (picture.file_size, picture.bitmap.visible_part().size());
    let whole = size.as_dvec2().element_product();
    let percent = wasted_percent(whole * shown.as_dvec2().element_product(), whole)?;
    Some(Issue::Wasteful { percent, size })
}

fn cropping(element: &Element, file: &SkinFile, picture: &Picture) -> Option<Issue> {
    let pixels_per_unit = if file.double { 2 } else { 1 };
    let units = element.crop?;
    (picture.file_size.max_element() > units * pixels_per_unit).then_some(Issue::Cropped { units })
}

fn wide_roll(element: &Element, picture: &Picture) -> Option<Issue> {
    let width = picture.file_size.x;
    (element.name == ROLL_MIDDLE && picture.units.x > 1.0).then_some(Issue::WideRoll { width })
}
