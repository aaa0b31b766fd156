//! SVG sources.

use std::time::{Duration, SystemTime};

use velodon::authoring::publish::start_skin;
use velodon::engine::skin::load::Content;
use velodon::{app, bundled};

use crate::fixture::*;

pub fn svg(width: u32, body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="8">{body}</svg>"#)
}

pub const GREEN_FILL: &str = r##"<rect width="100%" height="100%" fill="#00c800"/>"##;
const GREEN: [u8; 4] = [0, 200, 0, 255];

pub fn set_age(skin: &Folder, name: &str, seconds: u64) {
    let file = std::fs::File::options().write(true).open(skin.path(name));
    let time = SystemTime::now() - Duration::from_secs(seconds);
    file.unwrap().set_modified(time).unwrap();
}

fn warning(skin: &Folder) -> String {
    Game::new()
        .load(&skin.request())
        .warning()
        .unwrap_or_default()
}

#[test]
fn an_svg_with_no_png_is_drawn_in_both_sizes_and_again_when_saved() {
    for (name, units) in [
        ("svg/lighting.svg", 12),
        ("Lighting.SVG", 12),
        ("lighting@2x.svg", 6),
    ] {
        let skin = Folder::with(&[]);
        skin.write(name, svg(12, GREEN_FILL));
        let mut game = Game::of(&skin);
        assert_eq!(game.widths(LIGHTING), [units]);
        assert_eq!(game.pixels(LIGHTING).width(), 2 * units + 2);
        assert_eq!(game.pixels(LIGHTING)[(3, 3)].0, GREEN);
        skin.write(name, svg(24, GREEN_FILL));
        game.load(&skin.request());
        assert_eq!(game.widths(LIGHTING), [2 * units]);
    }
}

#[test]
fn an_svg_is_drawn_only_if_it_was_changed_after_each_of_its_pngs() {
    // The ages of the SVG, the SD image and the @2x image. A copy writes its files a moment apart.
    for (ages, width) in [
        ([10, 60, 60], 12),
        ([60, 10, 10], 20),
        ([30, 10, 60], 20),
        ([59, 60, 60], 20),
    ] {
        let skin = Folder::with(&[("lighting.png", 20), ("lighting@2x.png", 40)]);
        skin.write("svg/lighting.svg", svg(12, GREEN_FILL));
        let names = ["svg/lighting.svg", "lighting.png", "lighting@2x.png"];
        (names.iter().zip(ages)).for_each(|(name, age)| set_age(&skin, name, age));
        assert_eq!(Game::of(&skin).widths(LIGHTING), [width], "{ages:?}");
    }
}

#[test]
fn the_svgs_of_deleted_frames_do_not_pass_over_a_newer_plain_image() {
    let skin = Folder::with(&[("pippidonidle.png", 20)]);
    skin.write("svg/pippidonidle0.svg", svg(12, GREEN_FILL));
    set_age(&skin, "svg/pippidonidle0.svg", 60);
    assert_eq!(Game::of(&skin).widths(MASCOT), [20]);
}

#[test]
fn a_broken_svg_is_named_and_its_png_is_drawn() {
    for (text, cause) in [
        ("<svg".into(), "not a readable SVG"),
        (svg(99_999, GREEN_FILL), "over the limit"),
        (svg(8, "<text>300</text>"), "convert the text to paths"),
    ] {
        let skin = Folder::with(&[("lighting.png", 20)]);
        set_age(&skin, "lighting.png", 60);
        skin.write("lighting.svg", text);
        assert_eq!(Game::of(&skin).widths(LIGHTING), [20]);
        let warning = warning(&skin);
        assert!(
            warning.contains("lighting.svg") && warning.contains(cause),
            "{warning}"
        );
    }
}

#[test]
fn an_svg_takes_shapes_and_pictures_from_within_the_skin_only() {
    let skin = Folder::with(&[]);
    let part = svg(8, &format!(r#"<g id="fill">{GREEN_FILL}</g>"#));
    for folder in [skin.outside(), &skin.root()] {
        std::fs::write(folder.join("_part.svg"), &part).unwrap();
        std::fs::write(folder.join("photo.png"), png(8, 8, GREEN)).unwrap();
    }
    let absolute = format!("{}/", skin.outside().display());
    for body in [
        r##"<use href="WAY_part.svg#fill"/>"##,
        r#"<image href="WAYphoto.png" width="8" height="8"/>"#,
    ] {
        skin.write("svg/lighting.svg", svg(8, &body.replace("WAY", "../")));
        assert_eq!(Game::of(&skin).pixels(LIGHTING)[(8, 8)].0, GREEN);
        for way in ["../../", &absolute, &format!("file://{absolute}")] {
            skin.write("svg/lighting.svg", svg(8, &body.replace("WAY", way)));
            assert!(warning(&skin).contains("which is not in the skin"), "{way}");
        }
    }
}

#[test]
fn a_new_skin_draws_its_pngs_until_a_source_or_one_of_its_parts_is_saved() {
    let skin = Folder::with(&[]);
    start_skin(&bundled::default_skin(), &skin.root()).unwrap();
    let mut loader = bundled::skin_loader(&app::skin_tables());
    let request = || velodon::engine::skin::load::Request {
        pixels_per_unit: 0.25,
        ..skin.request()
    };
    let before = loader.load(&request());
    let part = skin.path("svg/_raptor.svg");
    std::fs::write(&part, std::fs::read(&part).unwrap()).unwrap();
    let after = loader.load(&request());
    assert!(after.bad_files.is_empty(), "{:?}", after.bad_files);
    let mut redrawn = Vec::new();
    for (old, new) in before.supplied.iter().zip(&after.supplied) {
        assert!(
            old.pictures()
                .all(|(_, file, _)| !file.name.ends_with(".svg"))
        );
        let Some((_, file, picture)) = new
            .pictures()
            .find(|(_, file, _)| file.name.ends_with(".svg"))
        else {
            continue;
        };
        let Content::Picture(png) = &old.assets[0].as_ref().unwrap().content else {
            panic!("{} is no image", file.name);
        };
        // The PNGs were drawn by another program, and have a palette.
        let (drawn, png) = (picture.whole(), png.whole());
        let error: u64 = (drawn.iter().zip(png.iter()))
            .map(|(a, b)| u64::from(a.abs_diff(*b)))
            .sum();
        assert!(error < 2 * drawn.len() as u64, "{}", file.name);
        redrawn.push(new.choice.element.name);
    }
    assert!(redrawn.contains(&"pippidonidle") && !redrawn.contains(&"taikohitcircle"));
}
