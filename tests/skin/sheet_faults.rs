//! What the check finds in an author's atlas.

use velodon::authoring::check::{Finding, Issue};
use velodon::engine::sprite::Rect;

use crate::faulty_sheet::{self, FAULTS};
use crate::fixture::*;
use crate::problems::{all_problems, problems};

fn findings(faults: &[&str]) -> Vec<Finding> {
    let skin = Folder::with(&[]);
    faulty_sheet::write(&skin.root(), faults);
    let problems = all_problems(&skin.request()).into_iter();
    let of_sheets = problems.filter_map(|problem| match problem.issue {
        Issue::Sheet(finding) => Some(finding),
        _ => None,
    });
    of_sheets.collect()
}

#[test]
fn nothing_is_reported_on_a_clean_sheet() {
    let skin = Folder::with(&[]);
    faulty_sheet::write(&skin.root(), &[]);
    assert_eq!(problems(&skin), [""; 0]);
}

#[test]
fn each_planted_fault_is_found_alone_and_names_its_frames() {
    let frames: [&[u32]; 7] = [&[0, 1], &[9], &[2, 3], &[8], &[7], &[5, 6], &[]];
    for (fault, frames) in FAULTS.into_iter().zip(frames) {
        let found = findings(&[fault]);
        let names: Vec<_> = frames
            .iter()
            .map(|digit| format!("score-{digit}.png"))
            .collect();
        assert!(
            matches!(&found[..], [one] if one.kind.label() == fault && one.frames == names),
            "{fault}: {found:#?}"
        );
    }
    assert_eq!(findings(&FAULTS).len(), FAULTS.len());
}

#[test]
fn a_mark_lies_where_the_fault_is() {
    assert_eq!(
        findings(&["overlap"])[0].marks,
        [Rect::new(55.0, 10.0, 15.0, 60.0)]
    );
    assert_eq!(
        findings(&["bleeding"])[0].marks,
        [Rect::new(310.0, 90.0, 1.0, 60.0)]
    );
}

#[test]
fn a_sheet_says_why_its_frames_are_not_drawn() {
    let skin = Folder::with(&[("score-3.png", 60)]);
    faulty_sheet::write(&skin.root(), &[]);
    assert!(
        matches!(&problems(&skin)[..], [one] if one.contains("loose files win over frames (score-3.png)"))
    );
    let text = std::fs::read_to_string(skin.path("sheet.json")).unwrap();
    skin.write("sheet.json", text.replace("score-", "my sprites/score-"));
    assert!(problems(&skin)[0].contains("no frame is named like an element"));
}

#[test]
fn outlines_and_shadows_are_no_dark_fringes() {
    let default = velodon::bundled::default_skin();
    let names = [
        "scoreentry-0@2x",
        "score-8",
        "ranking-graph",
        "scorebar-bg",
        "go",
        "maze-shadow",
    ];
    let images = names.map(|name| {
        let name = format!("{name}.png");
        let image = image::load_from_memory(&default.read(&name, u64::MAX).unwrap());
        (name, image.unwrap().into_rgba8())
    });
    let skin = Folder::with(&[]);
    crate::packers::pack(&skin.root(), &images, crate::packers::Format::Hash, 1024);
    let lines = problems(&skin);
    assert!(
        lines.iter().all(|line| !line.contains("fringe")),
        "{lines:?}"
    );
}
