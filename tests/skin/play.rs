//! Skins in `velodon play`, in a real window.

use std::path::Path;

use image::RgbaImage;

use crate::commands::skin;
use crate::fixture::{Folder, chart, png};
use crate::support::desktop::{Desktop, Game};
use crate::support::{corpus, json_of, velodon, wait_for};

const MAGENTA: [u8; 4] = [255, 0, 255, 255];
const SIZE: &str = "--size=640x360";
/// The top of the drum panel at that size, which no note, light or number reaches.
const PANEL: (u32, u32, u32, u32) = (0, 121, 12, 12);

fn autoplay<'a>(desktop: &'a Desktop, song: &Folder, skin: &Path) -> Game<'a> {
    let mut play = desktop.command(env!("CARGO_BIN_EXE_velodon"));
    play.args(["play", "--auto", "--fps=30", SIZE, "--skin"]);
    desktop.open(play.arg(skin).arg(song.root()))
}

#[test]
fn the_results_show_the_maps_own_images() {
    let (desktop, song) = (Desktop::new(), Folder::with(&[]));
    song.write("chart.osu", chart(""));
    song.write("taiko-hit0.png", png(160, 160, MAGENTA));
    let game = autoplay(&desktop, &song, Path::new("default"));
    game.wait_for_title("Results");
    let shows_it = || (game.screenshot().pixels()).any(|pixel| pixel.0 == MAGENTA);
    wait_for("the map's image", || shows_it().then_some(()));
    // Also after the replay, which puts the map's images on and off by itself.
    game.walk(&[("Right Right Return", "Replay"), ("Escape", "Results")]);
    game.walk(&[("Left Left Return", "Analysis"), ("Escape", "Results")]);
    wait_for("the map's image", || shows_it().then_some(()));
}

fn panel_of(picture: &RgbaImage) -> Vec<u8> {
    let (x, y, width, height) = PANEL;
    (image::imageops::crop_imm(picture, x, y, width, height).to_image()).into_raw()
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn each_real_skin_plays_to_its_results_as_a_folder_and_as_an_archive_and_looks_as_rendered() {
    let (desktop, song, scratch) = (Desktop::with_audio(), Folder::with(&[]), Folder::with(&[]));
    song.write("chart.osu", chart(""));
    let (archive, picture) = (desktop.path("packed.osk"), desktop.path("picture.png"));
    for folder in corpus("skins").read_dir().unwrap() {
        let folder = folder.unwrap().path();
        json_of(skin(&scratch, "pack", &folder).arg("-o").arg(&archive));
        let mut render = velodon(&desktop.home());
        render
            .args(["render", SIZE, "--at=0", "--skin"])
            .arg(&folder);
        json_of(render.arg(song.root()).arg("-o").arg(&picture));
        let rendered = panel_of(&image::open(&picture).unwrap().into_rgba8());
        for source in [&folder, &archive] {
            let game = autoplay(&desktop, &song, source);
            game.wait_for_title("Playing");
            game.keys("space");
            wait_for(&format!("{folder:?} as {source:?}"), || {
                let shown = panel_of(&game.screenshot());
                let mut pairs = shown.iter().zip(&rendered);
                pairs.all(|(a, b)| a.abs_diff(*b) <= 2).then_some(())
            });
            game.walk(&[("space", "Results")]);
            assert_eq!(game.stderr(), "", "{folder:?}");
            game.keys("Escape");
            game.finish();
        }
    }
}
