//! A skin, and a map's own images, in play and in the results.

use image::RgbImage;
use velodon::app::taiko::setup::Setup;
use velodon::authoring::publish::pack;
use velodon::engine::files::Source;
use velodon::engine::sprite::uvec2;
use velodon::taiko::rules::{Mod, Mods, Rules};

use crate::harness::{Game, Route, Scratch};
use crate::support::{corpus, json_of, velodon};
use crate::workshop::{MAGENTA, paint, places};

fn autoplay(scratch: &Scratch) -> Game {
    let mods = Mods::default().with(Mod::Auto);
    let setup = Setup::new(scratch.chart(&[400, 500]), Rules::Stable, mods);
    let mut game = scratch.open_with(uvec2(640, 360), |_| Route::play(setup));
    game.wait_for_title("Playing").step(400);
    game
}

fn watch_to_the_end(game: &mut Game) -> &mut Game {
    game.step_until("the results", |game| game.title().contains("Results"))
        .step(3000)
}

#[test]
fn the_results_show_the_maps_own_images_also_after_its_replay() {
    let scratch = Scratch::new();
    paint(&scratch.path("few/taiko-hit0.png"), 160, 160, MAGENTA);
    let mut game = autoplay(&scratch);
    assert!(!places(watch_to_the_end(&mut game), MAGENTA).is_empty());
    game.walk(&[("Right Right Enter", "Replay"), ("Escape", "Results")]);
    assert!(!places(game.step(3000), MAGENTA).is_empty());
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn each_real_skin_plays_to_its_results_as_a_folder_and_as_an_archive_and_looks_as_rendered() {
    /// The top of the drum panel, which no note, light or number reaches.
    fn panel(picture: &RgbImage) -> Vec<u8> {
        image::imageops::crop_imm(picture, 0, 121, 12, 12)
            .to_image()
            .into_raw()
    }
    for folder in corpus("skins").read_dir().unwrap() {
        let (folder, mut scratch) = (folder.unwrap().path(), Scratch::new());
        let (archive, picture) = (scratch.path("packed.osk"), scratch.path("picture.png"));
        pack(
            &Source::open(&folder).unwrap(),
            &archive,
            velodon::bundled::skin_loader(&velodon::app::skin_tables()),
        )
        .unwrap();
        scratch.chart(&[400]);
        let mut render = velodon(&scratch.path("other home"));
        render
            .args(["render", "--size=640x360", "--at=0", "--skin"])
            .arg(&folder);
        json_of(render.arg(scratch.path("few")).arg("-o").arg(&picture));
        let rendered = panel(&image::open(&picture).unwrap().into_rgb8());
        for skin in [&folder, &archive] {
            scratch = scratch.with(|settings| settings.play.skin = skin.display().to_string());
            let mut game = autoplay(&scratch);
            let shown = panel(&game.picture());
            assert!(
                shown
                    .iter()
                    .zip(&rendered)
                    .all(|(a, b)| a.abs_diff(*b) <= 2),
                "{skin:?}"
            );
            assert!(game.cx().toasts.is_empty(), "{skin:?}: {:?}", game.texts());
            watch_to_the_end(&mut game);
        }
    }
}
