//! One line for one cause.

use std::collections::{HashMap, HashSet};
use std::mem::discriminant;

use super::problem::{Issue, Problem};
use crate::engine::skin::load::file_name::split_double;

/// A number this large at the end of a name, with no hyphen before it, is part of the name.
const SMALLEST_NAME_NUMBER: u32 = 100;

/// Keeps the first of the problems of one kind among the files of one element, and counts the rest.
pub fn merged(problems: Vec<Problem>) -> Vec<Problem> {
    let (mut merged, mut places) = (Vec::<Problem>::new(), HashMap::new());
    let mut seen = HashSet::new();
    for problem in problems {
        let message = problem.issue.to_string();
        if !seen.insert((problem.file.clone(), message.clone())) {
            continue;
        }
        let stands_alone = matches!(
            problem.issue,
            Issue::BadLine(_)
                | Issue::Sheet(_)
                | Issue::OsuDefault { .. }
                | Issue::MissingFont { .. }
        );
        let cause = match stands_alone {
            true => format!("{}: {message}", problem.file),
            false => family(&problem.file),
        };
        let place = *(places.entry((discriminant(&problem.issue), cause))).or_insert(merged.len());
        match merged.get_mut(place) {
            Some(first) if first.file != problem.file => first.others.push(problem.file),
            Some(_) => {}
            None => merged.push(problem),
        }
    }
    merged
}

/// One name for the frames or digits of one element in both sizes, such as `score-*.png`.
pub fn family(file: &str) -> String {
    let file = file.to_lowercase();
    let (stem, extension) = file.rsplit_once('.').unwrap_or((&file, ""));
    let stem = split_double(stem).0;
    let start = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_small = stem[start.len()..]
        .parse()
        .is_ok_and(|n: u32| n < SMALLEST_NAME_NUMBER);
    let is_frame = is_small || start.ends_with(['-', '_', ' ']);
    match is_frame {
        true => format!("{start}*.{extension}"),
        false => format!("{stem}.{extension}"),
    }
}
