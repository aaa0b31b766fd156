//! `velodon skin`.

use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use velodon::engine::files::Source;

use crate::fixture::*;
use crate::support::{json_of, project, velodon};

pub fn skin(scratch: &Folder, action: &str, path: impl AsRef<Path>) -> Command {
    let mut command = velodon(scratch.outside());
    command.current_dir(scratch.outside());
    command.args(["skin", action]).arg(path.as_ref());
    command
}

fn check(path: impl AsRef<Path>) -> Value {
    json_of(skin(&Folder::with(&[]), "check", path).args(["--height", "720"]))
}

fn element<'a>(report: &'a Value, name: &str) -> &'a Value {
    let mut elements = report["elements"].as_array().unwrap().iter();
    elements.find(|element| element["name"] == name).unwrap()
}

fn errors(report: &Value) -> Vec<&Value> {
    let problems = report["problems"].as_array().unwrap().iter();
    problems
        .filter(|problem| problem["severity"] != "note")
        .collect()
}

#[track_caller]
pub fn assert_fails(output: &Output, words: &str) {
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(
        message.contains(words) && message.lines().count() == 1,
        "{message}"
    );
}

#[test]
fn a_bad_ini_line_is_reported_and_the_later_prefix_holds() {
    let report = check(project("tests/inputs/bad-ini-line.osk"));
    assert!(matches!(errors(&report)[..], [p] if p["file"] == "skin.ini" && p["line"] == 7));
    let digits: Vec<_> = (0..10)
        .map(|digit| format!("digits/n-{digit}.png"))
        .collect();
    assert_eq!(element(&report, "ScorePrefix")["source"], "skin");
    assert_eq!(element(&report, "ScorePrefix")["files"], json!(digits));
}

#[test]
fn an_empty_sound_stays_the_skins_and_a_corrupt_one_is_reported_and_falls_back() {
    let report = check(project("tests/inputs/muted-and-corrupt-sounds.osk"));
    assert_eq!(element(&report, "taiko-normal-hitnormal")["source"], "skin");
    assert_eq!(
        element(&report, "taiko-normal-hitclap")["source"],
        "default"
    );
    assert!(matches!(errors(&report)[..], [p] if p["file"] == "taiko-normal-hitclap.wav"));
}

#[test]
fn a_check_fails_only_when_strict_and_still_prints_its_report() {
    let folder = Folder::with(&[("taikohitcirlce.png", 4)]);
    let lenient = skin(&folder, "check", "skin").output().unwrap();
    assert!(lenient.status.success());
    assert!(String::from_utf8_lossy(&lenient.stdout).contains("did you mean taikohitcircle.png?"));
    let strict = skin(&folder, "check", "skin")
        .arg("--strict")
        .output()
        .unwrap();
    assert_fails(&strict, "1 problem");
    assert_eq!(strict.stdout, lenient.stdout);

    let only_notes = Folder::with(&[("cursor.png", 4)]);
    let report = json_of(skin(&only_notes, "check", "skin").arg("--strict"));
    assert_eq!(
        (&report["problem_count"], &report["not_drawn"]),
        (&json!(0), &json!(["cursor.png"]))
    );
}

#[test]
fn a_skin_that_cannot_be_opened_is_named() {
    let folder = Folder::with(&[]);
    folder.write("broken.osk", "PK not a zip");
    for name in ["skin/broken.osk", "absent"] {
        assert_fails(&skin(&folder, "check", name).output().unwrap(), name);
    }
}

#[test]
fn a_new_skin_passes_a_strict_check_before_and_after_packing() {
    let scratch = Folder::with(&[]);
    json_of(&mut skin(&scratch, "new", "Night Owl"));
    let packed = json_of(skin(&scratch, "pack", "Night Owl").args(["-o", "owl.osk"]));
    assert!(
        !packed["left_out"].as_array().unwrap().is_empty(),
        "the SVG sources are copied"
    );
    let [folder, archive] =
        ["Night Owl", "owl.osk"].map(|name| json_of(skin(&scratch, "check", name).arg("--strict")));
    assert_eq!(folder, archive);
    assert_eq!(folder["name"], "Night Owl");
    for element in folder["elements"].as_array().unwrap() {
        assert!(
            element["source"] == "skin" || element["files"] == json!([]),
            "{element}"
        );
    }
}

#[test]
fn a_new_skin_never_overwrites_files() {
    let folder = Folder::with(&[]);
    folder.write("skin.ini", "mine");
    assert_fails(
        &skin(&folder, "new", "skin").output().unwrap(),
        "already exists",
    );
    assert_eq!(folder.source().unwrap().names(), ["skin.ini"]);
}

#[test]
fn packing_keeps_other_modes_and_fonts_and_leaves_out_source_art() {
    let kept = [
        "LICENSE",
        "cursor.png",
        "fonts/n-0.png",
        "skin.ini",
        "太鼓.wav",
    ];
    let left_out = [
        "a.psd",
        "b.SVG",
        "old.osk",
        "source/big.png",
        ".git/HEAD",
        "note.png~",
    ];
    let folder = Folder::with(&[]);
    kept.iter()
        .chain(&left_out)
        .for_each(|name| folder.write(name, name));
    json_of(skin(&folder, "pack", "skin").args(["-o", "skin/old.osk"]));
    let archive = Source::open(&folder.path("old.osk")).unwrap();
    assert_eq!(archive.names(), kept);
    assert_eq!(
        *archive.read("太鼓.wav", 99).unwrap(),
        *"太鼓.wav".as_bytes()
    );
}

#[test]
fn packing_an_empty_folder_writes_nothing() {
    let folder = Folder::with(&[]);
    assert_fails(
        &skin(&folder, "pack", "skin")
            .args(["-o", "a.osk"])
            .output()
            .unwrap(),
        "no images",
    );
    assert!(!folder.outside().join("a.osk").exists());
}

#[test]
fn the_atlas_index_points_at_each_images_pixels() {
    let (folder, colour) = (Folder::with(&[]), [200, 100, 0, 51]);
    folder.write("taiko-bar-left.png", png(30, 20, colour));
    json_of(skin(&folder, "atlas", "skin").args(["-o", "out", "--height", "768"]));
    let out = folder.outside().join("out");
    let index: Value =
        serde_json::from_slice(&std::fs::read(out.join("atlas.json")).unwrap()).unwrap();
    let mut images = index["images"].as_array().unwrap().iter();
    let cell = images.find(|cell| cell["source"] == "skin").unwrap();
    assert_eq!(cell["element"], "taiko-bar-left");
    let [page, x, y, width, height] =
        ["page", "x", "y", "width", "height"].map(|key| cell[key].as_u64().unwrap() as u32);
    assert_eq!((width, height), (30, 20));
    let page = image::open(out.join(index["pages"][page as usize].as_str().unwrap())).unwrap();
    assert!(
        page.crop_imm(x, y, width, height)
            .into_rgba8()
            .pixels()
            .all(|pixel| pixel.0 == colour)
    );
}
