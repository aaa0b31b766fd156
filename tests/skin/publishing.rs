//! `skin pack` with atlases and SVGs, `skin atlas --format` and `skin diff`.

use image::{ImageFormat, RgbaImage};
use serde_json::{Value, json};
use velodon::engine::files::Source;

use crate::commands::{assert_fails, skin};
use crate::fixture::*;
use crate::packers::{Format, pack};
use crate::sheets::lopsided;
use crate::support::json_of;
use crate::svg::{GREEN_FILL, set_age, svg};

const BLUE: [u8; 4] = [0, 0, 200, 255];

fn packed(folder: &Folder) -> (Value, impl Fn(&str) -> RgbaImage + use<>) {
    let report = json_of(skin(folder, "pack", "skin").args(["-o", "a.osk"]));
    let archive = Source::open(&folder.outside().join("a.osk")).unwrap();
    let image = move |name: &str| image::load_from_memory(&archive.read(name, u64::MAX).unwrap());
    (report, move |name: &str| image(name).unwrap().into_rgba8())
}

#[test]
fn packing_cuts_an_atlas_into_loose_files() {
    let folder = Folder::with(&[]);
    let images = ["cursor.png", "taiko-glow@2x.png"].map(|name| (name.to_owned(), lopsided(9, 4)));
    pack(&folder.root(), &images, Format::OldLibgdx, 64);
    let (report, image) = packed(&folder);
    assert_eq!(
        report["files"],
        json!(["cursor.png", "taiko-glow.png", "taiko-glow@2x.png"])
    );
    assert_eq!(report["left_out"], json!(["sheet-0.png", "sheet.atlas"]));
    let (cut, original) = (image("taiko-glow@2x.png"), &images[1].1);
    assert_eq!(cut.dimensions(), original.dimensions());
    assert!((cut.pixels().zip(original.pixels())).all(|(a, b)| a == b || a[3].max(b[3]) == 0));
}

#[test]
fn packing_makes_the_sd_images_that_are_missing_or_stale_and_changes_none_of_the_authors() {
    let folder = Folder::with(&[("good.png", 8), ("resized.png", 5)]);
    let names = ["missing", "stale", "good", "resized", "reworked"];
    names
        .iter()
        .for_each(|name| folder.put(&format!("{name}@2x.png"), 16));
    folder.write("stale.png", png(8, 8, BLUE));
    folder.write("reworked.png", png(8, 8, BLUE));
    set_age(&folder, "reworked@2x.png", 60);
    let (report, image) = packed(&folder);
    assert_eq!(
        report["halved"],
        json!(["missing.png", "resized.png", "stale.png"])
    );
    for name in names {
        let colour = if name == "reworked" { BLUE } else { RED };
        let sd = image(&format!("{name}.png"));
        assert_eq!((sd.dimensions(), sd[(4, 4)].0), ((8, 8), colour), "{name}");
    }
    assert_eq!(
        std::fs::read(folder.path("stale.png")).unwrap(),
        png(8, 8, BLUE)
    );
    assert!(!folder.path("missing.png").exists());
}

#[test]
fn packing_draws_the_svgs_that_are_in_use_and_names_the_errors_that_it_ships() {
    let folder = Folder::with(&[("lighting.png", 8), ("go.png", 8), ("ready.png", 8)]);
    for name in ["lighting", "go", "count1"] {
        folder.write(&format!("svg/{name}.svg"), svg(8, GREEN_FILL));
    }
    folder.write("svg/ready.svg", "<svg");
    folder.write("taikohitcircle.png", "broken");
    for older in ["lighting.png", "ready.png", "svg/go.svg"] {
        set_age(&folder, older, 60);
    }
    let (report, image) = packed(&folder);
    let made = [
        "count1.png",
        "count1@2x.png",
        "lighting.png",
        "lighting@2x.png",
    ];
    assert_eq!(report["made"], json!(made));
    let greens = ["lighting.png", "go.png", "ready.png"].map(|name| image(name)[(4, 4)][1]);
    assert_eq!((greens, image("count1@2x.png").width()), ([200, 0, 0], 16));
    let told = skin(&folder, "pack", "skin")
        .args(["-o", "a.osk"])
        .output()
        .unwrap()
        .stdout;
    let told = String::from_utf8(told).unwrap();
    assert!(
        told.contains("error: taikohitcircle.png: ") && told.contains("error: svg/ready.svg: ")
    );
}

#[test]
fn an_exported_atlas_is_the_same_skin_and_has_no_fault() {
    let folder = Folder::with(&[
        ("combobreak.wav", 50),
        ("lighting.jpg", 9),
        ("go.png", 20),
        ("ready.png", 20),
    ]);
    folder.write("skin.ini", "[General]\nName: Owl\nVersion: 2.5");
    for (name, image) in [
        ("lighting.png", lopsided(9, 4)),
        ("taiko-glow@2x.png", lopsided(21, 30)),
        ("taiko-hit0.png", RgbaImage::new(40, 40)),
        (
            "taiko-slider.png",
            RgbaImage::from_pixel(4100, 1, RED.into()),
        ),
    ] {
        folder.write(name, encode(image, ImageFormat::Png));
    }
    let export = || {
        let mut command = skin(&folder, "atlas", "skin");
        command.args(["-o", "out", "--format", "texturepacker"]);
        command
    };
    json_of(&mut export());
    let names = Source::open(&folder.outside().join("out")).unwrap().names();
    assert_eq!(
        names,
        [
            "atlas-0.json",
            "atlas-0.png",
            "combobreak.wav",
            "skin.ini",
            "taiko-slider.png"
        ]
    );
    assert_eq!(
        json_of(skin(&folder, "diff", "skin").arg("out"))["changed"],
        json!([])
    );
    let report = json_of(skin(&folder, "check", "out").args(["--strict", "--height", "240"]));
    assert!(
        report["problems"]
            .as_array()
            .unwrap()
            .iter()
            .all(|row| row["kind"].is_null())
    );
    assert_fails(&export().output().unwrap(), "already exists");
}

#[test]
fn a_diff_names_each_changed_element_pictures_it_and_fails() {
    let files = [
        ("lighting.png", 8),
        ("go.png", 8),
        ("ready.png", 8),
        ("combobreak.wav", 50),
        ("cursor.png", 8),
    ];
    let (before, after) = (Folder::with(&files), Folder::with(&files));
    before.write("skin.ini", "Name: One\nVersion: 2.5");
    after.write("skin.ini", "Name: Two\nVersion: 2.5");
    after.put("cursor.png", 9);
    after.write("go.png", png(8, 8, [201, 0, 0, 255]));
    let mut touched = RgbaImage::from_pixel(8, 8, RED.into());
    touched.put_pixel(2, 3, BLUE.into());
    after.write("lighting.png", encode(touched, ImageFormat::Png));
    after.put("combobreak.wav", 60);
    std::fs::remove_file(after.path("ready.png")).unwrap();

    let mut diff = skin(&before, "diff", "skin");
    let output = diff
        .arg(after.root())
        .args(["-o", "changes", "--json"])
        .output()
        .unwrap();
    assert_fails(&output, "differ in 3 elements");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        report["changed"],
        json!(["lighting", "ready", "combobreak"])
    );
    assert_eq!(
        report["changes"][0]["what"],
        "1 of its pixels, by up to 200 of 255"
    );
    let picture = image::open(before.outside().join("changes/lighting.diff.png"))
        .unwrap()
        .into_rgba8();
    let panels = [0, 16, 32].map(|left| picture[(left + 2, 3)].0);
    assert_eq!(panels, [RED, BLUE, [255, 0, 255, 255]]);
}
