//! What `skin check` prints.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use crate::authoring::check::{Issue, Problem, Severity, family};
use crate::authoring::sheet::{Sheet, Usage};
use crate::cli::Output;
use crate::engine::skin::load::Prepared;
use crate::engine::skin::{Kind, Layer};

/// The width to which lists of names are wrapped.
const LINE_WIDTH: usize = 100;

#[derive(Serialize)]
pub struct Report<'a> {
    name: &'a str,
    author: &'a str,
    version: f32,
    elements: Vec<ElementRow<'a>>,
    /// The errors and warnings among `problems`.
    pub problem_count: usize,
    problems: Vec<ProblemRow<'a>>,
    not_drawn: &'a [String],
    atlas: Usage,
}

#[derive(Serialize)]
struct ElementRow<'a> {
    name: String,
    kind: &'static str,
    source: Layer,
    /// Empty for an optional element that no skin has.
    files: Vec<&'a str>,
}

#[derive(Serialize)]
struct ProblemRow<'a> {
    file: &'a str,
    message: String,
    severity: Severity,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    /// For a fault in an atlas, one word for it.
    #[serde(skip_serializing_if = "Option::is_none")]
    kind: Option<&'static str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    frames: &'a [String],
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    other_files: &'a [String],
    #[serde(skip)]
    issue: &'a Issue,
}

impl<'a> Report<'a> {
    pub fn new(prepared: &'a Prepared, problems: &'a [Problem]) -> Self {
        let row = |problem: &'a Problem| ProblemRow {
            file: &problem.file,
            message: problem.message(),
            severity: problem.issue.severity(),
            line: match &problem.issue {
                Issue::BadLine(line) => Some(line.number),
                _ => None,
            },
            kind: match &problem.issue {
                Issue::Sheet(finding) => Some(finding.kind.label()),
                _ => None,
            },
            frames: match &problem.issue {
                Issue::Sheet(finding) => &finding.frames,
                _ => &[],
            },
            other_files: &problem.others,
            issue: &problem.issue,
        };
        let not_drawn = problems.iter().find_map(|problem| match &problem.issue {
            Issue::NotDrawn { files } => Some(files.as_slice()),
            _ => None,
        });
        let ini = prepared.ini();
        Self {
            name: &ini.name,
            author: &ini.author,
            version: ini.version,
            elements: element_rows(prepared),
            problem_count: problems.iter().filter(|problem| problem.counts()).count(),
            problems: problems.iter().map(row).collect(),
            not_drawn: not_drawn.unwrap_or_default(),
            atlas: Sheet::new(prepared).usage(),
        }
    }

    pub fn readable(&self) -> String {
        let name = Some(self.name).filter(|name| !name.is_empty());
        let by = Some(self.author).filter(|author| !author.is_empty());
        let heading = format!(
            "{}{}, version {:.1}\n",
            name.unwrap_or("Unnamed skin"),
            by.map_or(String::new(), |author| format!(" by {author}")),
            self.version
        );
        let atlas = format!("Atlas: {}\n", usage(self.atlas));
        let parts = [
            heading,
            self.readable_elements(),
            self.readable_problems(),
            atlas,
        ];
        parts.join("\n")
    }

    fn readable_elements(&self) -> String {
        let (own, default): (Vec<_>, Vec<_>) = (self.elements.iter())
            .filter(|row| !row.files.is_empty())
            .partition(|row| row.source == Layer::Skin);
        let rows = own.iter().map(|row| match row.files[..] {
            [first, _, .., last] => [
                row.name.clone(),
                format!("{first} … {last} ({})", row.files.len()),
            ],
            _ => [row.name.clone(), row.files.join(", ")],
        });
        let default = default.iter().map(|row| row.name.as_str());
        Output::table(["Element", "Files in the skin"], rows)
            + &list("From the default skin", default)
    }

    fn readable_problems(&self) -> String {
        let is_default = |row: &&ProblemRow| matches!(row.issue, Issue::OsuDefault { .. });
        let (defaults, mut lines): (Vec<_>, Vec<_>) = self.problems.iter().partition(is_default);
        lines.retain(|row| !matches!(row.issue, Issue::NotDrawn { .. }));
        let line = |row: &&ProblemRow| {
            format!("{}: {}: {}\n", row.severity.label(), row.file, row.message)
        };
        let defaults = defaults.iter().map(|row| row.file);
        let not_drawn = abridged(self.not_drawn);
        format!(
            "{}\n{}{}{}",
            count(self.problem_count, "problem"),
            lines.iter().map(line).collect::<String>(),
            list(
                "Not in the skin, so osu! would use its own default",
                defaults
            ),
            list(
                "For osu!, and not drawn or played by Velodon",
                not_drawn.iter().map(String::as_str)
            ),
        )
    }
}

/// One row for each name, however many elements draw it.
fn element_rows(prepared: &Prepared) -> Vec<ElementRow<'_>> {
    let mut rows: Vec<ElementRow> = Vec::new();
    let mut places = HashMap::new();
    for &element in &prepared.elements {
        let kind = match element.kind {
            Kind::Sound => "sound",
            Kind::Font { .. } => "font",
            _ => "image",
        };
        let place = *places.entry((element.label(), kind)).or_insert(rows.len());
        if place == rows.len() {
            rows.push(ElementRow {
                name: element.label(),
                kind,
                source: Layer::Default,
                files: Vec::new(),
            });
        }
        let (row, supplied) = (&mut rows[place], prepared.find(element));
        let Some(choice) = supplied.map(|supplied| &supplied.choice) else {
            continue;
        };
        if choice.layer < row.source {
            row.source = choice.layer;
            row.files.clear();
        }
        for file in choice.files.iter().flatten() {
            if file.layer == row.source && !row.files.contains(&file.name.as_str()) {
                row.files.push(&file.name);
            }
        }
    }
    rows
}

/// The names of `files`, with one for the many frames or digits of an element.
fn abridged(files: &[String]) -> Vec<String> {
    const MOST_LISTED: usize = 4;
    let mut families = BTreeMap::<_, Vec<_>>::new();
    for file in files {
        families.entry(family(file)).or_default().push(file.clone());
    }
    let names = families
        .into_iter()
        .flat_map(|(family, files)| match files.len() {
            ..=MOST_LISTED => files,
            _ => vec![family],
        });
    names.collect()
}

/// Nothing if there are no names.
fn list<'a>(title: &str, names: impl ExactSizeIterator<Item = &'a str>) -> String {
    if names.len() == 0 {
        return String::new();
    }
    let mut text = format!("\n{title} ({}):", names.len());
    let mut width = LINE_WIDTH;
    for name in names {
        if width + name.len() + 2 > LINE_WIDTH {
            text.push('\n');
            width = 0;
        }
        text.push_str("  ");
        text.push_str(name);
        width += name.len() + 2;
    }
    text + "\n"
}

pub fn usage(usage: Usage) -> String {
    format!(
        "{} of {}×{}, {:.0}% full, {:.0} MB",
        count(usage.pages as usize, "page"),
        usage.width,
        usage.height,
        usage.occupancy * 100.0,
        usage.bytes as f64 / 1e6
    )
}

pub fn count(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
