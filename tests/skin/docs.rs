//! The element tables: the docs list them, and the bundled skins fill them.

use velodon::app::skin_tables;
use velodon::authoring::check::{Checker, Severity};
use velodon::bundled;
use velodon::engine::skin::load::Request;
use velodon::engine::skin::{Element, Kind, Need, distinct_elements};

use crate::support::project;

const MARKER: &str = "<!-- Made from the code: VELODON_UPDATE=1 cargo test --test skin docs -->\n";

fn files(element: &Element) -> String {
    let name = element.name;
    match element.kind {
        Kind::Still | Kind::Poster | Kind::Sound => format!("`{name}`"),
        Kind::Animation { separator } => format!("`{name}`, `{separator}0` …"),
        Kind::Font { ini_key } => format!("`{name}-0` …, by `{ini_key}Prefix`"),
    }
}

fn description(element: &Element) -> String {
    let mut sentences = vec![element.about.to_owned()];
    for other in skin_tables().iter().flat_map(|table| table.elements) {
        if other.shares_files_with(element) && !sentences.iter().any(|s| s == other.about) {
            sentences.push(other.about.into());
        }
    }
    sentences.extend(
        element
            .stand_in
            .map(|other| format!("Else `{}`.", other.name)),
    );
    sentences.extend(
        (element.leader).map(|other| format!("Not lent to a skin with its own `{}`.", other.name)),
    );
    sentences.join(" ")
}

fn row(element: &Element) -> String {
    let flags = [
        (element.from_map, "map"),
        (element.grey, "grey"),
        (element.crop.is_some(), "crop"),
        (element.need == Need::Optional, "optional"),
        (element.need == Need::Flourish, "no fallback"),
        (element.need == Need::Ours, "ours"),
    ];
    let flags: Vec<_> = flags
        .iter()
        .filter(|flag| flag.0)
        .map(|flag| flag.1)
        .collect();
    let size = element
        .usual_size
        .map_or(String::new(), |[width, height]| format!("{width}×{height}"));
    format!(
        "| {} | {size} | {} | {} |\n",
        files(element),
        flags.join(", "),
        description(element)
    )
}

#[test]
fn the_docs_list_every_element_as_the_code_declares_it() {
    let mut tables = String::new();
    for (title, elements) in distinct_elements(&skin_tables()) {
        tables +=
            &format!("\n### {title}\n\n| Files | SD size | Flags | Use |\n|---|---|---|---|\n");
        tables.extend(elements.into_iter().map(row));
    }
    let path = project("docs/skins.md");
    let page = std::fs::read_to_string(&path)
        .unwrap()
        .replace("\r\n", "\n");
    let (prose, listed) = page.split_once(MARKER).unwrap();
    if std::env::var_os("VELODON_UPDATE").is_some() {
        return std::fs::write(path, [prose, MARKER, &tables].concat()).unwrap();
    }
    assert!(listed == tables, "docs/skins.md is out of date. {MARKER}");
}

#[test]
fn no_two_declarations_of_an_element_disagree() {
    let all: Vec<_> = skin_tables()
        .iter()
        .flat_map(|table| table.elements)
        .collect();
    for a in &all {
        for b in all.iter().filter(|b| b.key() == a.key()) {
            let traits =
                |e: &Element| (e.name, e.from_map, e.grey, e.crop, e.max_frames, e.stand_in);
            assert_eq!(traits(a), traits(b), "the loader would keep only the first");
        }
    }
}

#[test]
fn the_default_skin_has_every_element_that_is_not_optional_and_no_bundled_skin_has_a_fault() {
    for name in bundled::skin_names() {
        let request = Request {
            skin: bundled::skin(name),
            ..Request::default()
        };
        let mut loader = bundled::skin_loader(&skin_tables());
        let prepared = loader.load(&request);
        for element in prepared
            .elements
            .iter()
            .filter(|element| matches!(element.need, Need::Expected | Need::Ours))
        {
            assert!(prepared.find(element).is_some(), "{}", element.name);
        }
        let problems = Checker::new(&loader).check(&request, &prepared);
        let fault = problems
            .iter()
            .find(|problem| problem.issue.severity() != Severity::Note);
        assert!(fault.is_none(), "{name}: {fault:?}");
    }
}
