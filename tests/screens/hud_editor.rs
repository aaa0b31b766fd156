//! The HUD editor, and the workshop's switch between stable and lazer.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use velodon::app::ui::theme::AMBER;
use velodon::engine::files::Source;
use velodon::engine::input::{Button, MouseButton};
use velodon::engine::skin::layout::HUD_FILE;
use velodon::engine::sprite::{Vec2, vec2};
use velodon::taiko::view::elements::{HEALTH_FRAME, LARGE_COMBO_FONT, MASCOT_IDLE};

use crate::harness::{Game, Route, Scratch};
use crate::support::project;

fn file(position: [f32; 2]) -> Value {
    json!({"Version": 1, "Mystery": [1, 2], "DrawableInfo": {
        "global": [
            {"Type": "osu.Game.Skinning.LegacyHealthDisplay, osu.Game, Version=1.2", "Position": {"x": position[0], "y": position[1]},
             "Scale": {"x": 0.5, "y": 0.5}, "Anchor": 9, "Origin": 9, "Depth": 3, "Settings": {"new": true}},
            {"Type": "Some.Future.Gadget, osu.Game", "Anchor": 12, "Origin": 12, "Children": [{"a": 1}]},
        ],
        "mania": [{"Type": "osu.Game.Screens.Play.HUD.BPMCounter, osu.Game"}],
    }})
}

fn authors_skin(scratch: &Scratch) -> PathBuf {
    let folder = scratch.path("Owl");
    fs::create_dir_all(&folder).unwrap();
    fs::write(
        folder.join("skin.ini"),
        "[General]\nName: Owl\nAuthor: Ann\n",
    )
    .unwrap();
    fs::write(folder.join(HUD_FILE), file([100.0, 100.0]).to_string()).unwrap();
    folder
}

fn open(scratch: &Scratch, skin: Option<&Path>) -> Game {
    let mut game = scratch.open(Route::HudEditor(
        skin.map(|skin| Source::open(skin).unwrap()),
    ));
    game.wait_until("the layout", |game| game.shows("Health bar"));
    game.step(100);
    game
}

fn health_bar(game: &mut Game) -> Option<Vec2> {
    let cx = game.cx();
    let image = cx.art.skin.image(HEALTH_FRAME);
    let mut sprites = cx.ui.canvas.instances();
    sprites
        .find(|sprite| image.is_shown_by(sprite))
        .map(|sprite| sprite.rect.centre())
}

fn saved(folder: &Path) -> Value {
    serde_json::from_slice(&fs::read(folder.join(HUD_FILE)).unwrap()).unwrap()
}

#[test]
fn a_part_is_moved_scaled_and_hidden_and_all_else_in_the_file_is_kept() {
    let scratch = Scratch::new();
    let folder = authors_skin(&scratch);
    let (original, mut game) = (saved(&folder), open(&scratch, Some(&folder)));
    let from = health_bar(&mut game).unwrap();
    let size = game.cx().ui.size().as_vec2();
    let to = size * vec2(0.82, 0.72);
    game.drag(from, to).step(20);
    assert!(health_bar(&mut game).unwrap().distance(to) < 2.0);
    game.wheel(2.0)
        .show_picture("hud-editor")
        .click("Save")
        .assert_shows("Saved");

    let mut now = saved(&folder);
    let bar = now["DrawableInfo"]["global"][0].take();
    assert_eq!((&bar["Anchor"], &bar["Origin"]), (&json!(36), &json!(36)));
    assert!((bar["Scale"]["x"].as_f64().unwrap() - 0.55).abs() < 0.01);
    let old = &original["DrawableInfo"]["global"][0];
    assert!(
        ["Type", "Depth", "Settings"]
            .iter()
            .all(|key| bar[key] == old[key])
    );
    now["DrawableInfo"]["global"][0] = old.clone();
    assert_eq!(now, original);
    let backup = fs::read_to_string(folder.join(format!("{HUD_FILE} 1.bak")));
    assert_eq!(backup.unwrap(), original.to_string());

    game.point_at(to)
        .tap(Button::Mouse(MouseButton::Right))
        .step(20);
    assert_eq!(health_bar(&mut game), None);
    game.press("ctrl+s");
    assert_eq!(
        saved(&folder)["DrawableInfo"]["global"],
        json!([original["DrawableInfo"]["global"][1]])
    );
    let mut game = open(&scratch, Some(&folder));
    assert!(health_bar(game.click("Show").step(20)).is_some());
    assert_eq!(health_bar(game.press("ctrl+z").step(20)), None);
}

#[test]
fn a_layout_saved_elsewhere_shows_at_once_and_is_kept_if_edits_replace_it() {
    let scratch = Scratch::new();
    let folder = authors_skin(&scratch);
    let mut game = open(&scratch, Some(&folder));
    let first = health_bar(&mut game).unwrap();
    fs::write(folder.join(HUD_FILE), file([100.0, 500.0]).to_string()).unwrap();
    game.wait_until("the new place", |game| {
        health_bar(game).unwrap().y > first.y + 100.0
    });

    game.click("Health bar").press("shift+Right ctrl+s Right");
    fs::write(folder.join(HUD_FILE), "half a fi").unwrap();
    game.click("Save");
    assert_eq!(saved(&folder)["Mystery"], json!([1, 2]));
    let backup = fs::read_to_string(folder.join(format!("{HUD_FILE} 2.bak")));
    assert_eq!(backup.unwrap(), "half a fi");
}

#[test]
fn a_players_edit_of_an_archive_or_someone_elses_folder_goes_into_a_copy_that_is_then_chosen() {
    let elsewhere = Scratch::new();
    for skin in [
        project("tests/inputs/bad-ini-line.osk"),
        authors_skin(&elsewhere),
    ] {
        let scratch =
            Scratch::new().with(|settings| settings.play.skin = skin.display().to_string());
        let mut game = scratch.open(Route::SkinPicker);
        game.click("Edit HUD")
            .wait_until("the layout", |game| game.shows("Health bar"));
        game.click("Add a part…")
            .show_picture("hud-editor-add")
            .click("BPM");
        game.press("Escape")
            .click("Save and leave")
            .wait_for_title("- Skins");
        let copy = PathBuf::from(&game.cx().settings.play.skin);
        assert!(copy.starts_with(scratch.home().data) && game.cx().art.skin.hud_layout().is_some());
        let added = saved(&copy)["DrawableInfo"]["taiko"][3]["Type"].take();
        assert_eq!(added, "osu.Game.Screens.Play.HUD.BPMCounter, osu.Game");
        let [old, new] =
            [&skin, &copy].map(|skin| Source::open(skin).unwrap().read("skin.ini", 9999).unwrap());
        assert_eq!(old, new);
    }
    assert_eq!(saved(&elsewhere.path("Owl")), file([100.0, 100.0]));
}

#[test]
fn a_corner_scales_a_part_of_the_built_in_skin_and_reset_takes_the_layout_away_again() {
    let scratch = Scratch::new();
    let mut game = open(&scratch, None);
    game.step(5000)
        .click("Score")
        .show_picture("hud-editor-usual");
    let ui = &game.cx().ui;
    let on_right = ui
        .instances()
        .filter(|sprite| sprite.rect.min.x > ui.size().x as f32 / 2.0);
    let handles = on_right.filter(|sprite| sprite.color == AMBER);
    let squares = handles.filter(|sprite| (sprite.rect.width() - sprite.rect.height()).abs() < 0.1);
    let corners = Vec::from_iter(squares.map(|sprite| sprite.rect.centre()));
    let (top_right, bottom_left) = (corners[1], corners[2]);
    game.drag(bottom_left, top_right + 2.0 * (bottom_left - top_right));
    game.click("Accuracy").press("Delete").click("Save");

    let copy = PathBuf::from(&game.cx().settings.play.skin);
    let sections = saved(&copy)["DrawableInfo"].take();
    let score = &sections["global"][0];
    assert!((score["Scale"]["y"].as_f64().unwrap() - 2.0 * 0.96).abs() < 0.1);
    assert!(score["Position"]["x"].as_f64().unwrap().abs() < 0.01 && score["Anchor"] == 33);
    assert!(sections["global-hidden"][0].is_object() && sections["taiko"].is_null());
    game.click("Reset").click("Save");
    assert_eq!(saved(&copy)["DrawableInfo"], json!({}));
}

#[test]
fn the_workshop_previews_stable_without_the_layout_and_lazer_with_it() {
    let scratch = Scratch::new();
    let skin = Source::open(&authors_skin(&scratch)).unwrap();
    let mut game = scratch.open(Route::Workshop { skin, chart: None });
    let in_stable = health_bar(game.wait_for_title("problems").step(100)).unwrap();
    let in_lazer = health_bar(game.click("Lazer").step(100)).unwrap();
    assert!(in_lazer.y > in_stable.y + 30.0);
    let cx = game.show_picture("workshop-lazer").cx();
    let times = cx.art.skin.font(LARGE_COMBO_FONT).glyph('x');
    assert!(
        cx.ui
            .canvas
            .instances()
            .any(|sprite| times.is_shown_by(sprite))
    );

    game.click("Edit HUD")
        .wait_until("the layout", |game| game.shows("Health bar"));
    game.press("Escape").wait_for_title("Workshop - Owl");
    game.wait_until("the skin", |game| health_bar(game) == Some(in_lazer));
}

#[test]
fn a_skins_mascot_stays_off_the_home_screen() {
    let elsewhere = Scratch::new();
    let folder = authors_skin(&elsewhere);
    fs::copy(
        project("skins/default/scorebar-bg.png"),
        folder.join("pippidonidle0.png"),
    )
    .unwrap();
    let scratch = Scratch::new().with(|settings| settings.play.skin = folder.display().to_string());
    let mut game = scratch.open(Route::Home(None));
    let cx = game.step(100).cx();
    let mascot = cx.art.skin.image(MASCOT_IDLE);
    assert!(
        mascot.size.y < 100.0
            && !cx
                .ui
                .canvas
                .instances()
                .any(|sprite| mascot.is_shown_by(sprite))
    );
}
