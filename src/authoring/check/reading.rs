//! Files and lines that could not be read, or not in full.

use std::mem::discriminant;

use super::problem::{Issue, Problem};
use super::subject::Subject;
use crate::engine::skin::Layer;
use crate::engine::skin::load::{FileFault, Prepared};
use crate::engine::skin::sprite_sheet::SheetError;

/// `shown` is the half of `subject` that is on screen. A limit on the whole skin is one problem,
/// however many files it touches.
pub fn problems(subject: &Subject, shown: &Prepared) -> Vec<Problem> {
    let bad_files = subject.hd.bad_files.iter().chain(&subject.sd.bad_files);
    let (mut left_out, unreadable): (Vec<_>, Vec<_>) = bad_files
        .filter(|bad| bad.file.layer == Layer::Skin)
        // The check of the sheets names all such frames, and marks them.
        .filter(|bad| !matches!(*bad.fault, FileFault::Sheet(SheetError::OutsidePage(_))))
        .partition(|bad| bad.fault.is_of_whole_skin());
    let mut problems: Vec<_> = (unreadable.into_iter())
        .map(|bad| {
            let (fault, kept) = (bad.fault.clone(), bad.kept);
            Problem::new(&bad.file.name, Issue::Unreadable { fault, kept })
        })
        .collect();

    left_out.sort_by_cached_key(|bad| (bad.fault.to_string(), &bad.file.name));
    left_out.dedup_by_key(|bad| &bad.file.name);
    for files in left_out.chunk_by(|a, b| discriminant(&*a.fault) == discriminant(&*b.fault)) {
        let (fault, others) = (files[0].fault.clone(), files.len() - 1);
        let issue = Issue::LeftOut { fault, others };
        problems.push(Problem::new(&files[0].file.name, issue));
    }

    let mut reduced = shown.reduced().filter(|file| file.layer == Layer::Skin);
    if let Some(first) = reduced.next() {
        let others = reduced.count();
        problems.push(Problem::new(&first.name, Issue::Reduced { others }));
    }

    let ini = subject.ini_name();
    let lines = subject.hd.bad_lines.iter().cloned();
    problems.extend(lines.map(|line| Problem::new(&ini, Issue::BadLine(line))));
    problems
}
