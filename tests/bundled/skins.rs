use std::fs;

use image::RgbaImage;
use velodon::bundled::skin_names;
use velodon::engine::audio::Sample;

use crate::support::{json_of, project, velodon};

type Matrix = [[f64; 3]; 3];

/// How a viewer sees linear RGB, after Machado, Oliveira and Fernandes (2009).
#[rustfmt::skip]
const VIEWERS: [(&str, Matrix); 4] = [
    ("usual sight", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protanopia", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deuteranopia", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    ("tritanopia", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
];
const LUMINANCE: [f64; 3] = [0.2126, 0.7152, 0.0722];

fn picture(path: &str) -> RgbaImage {
    image::open(project(path)).unwrap().into_rgba8()
}

fn sound(path: &str) -> Vec<f64> {
    let sample = Sample::decode(fs::read(project(path)).unwrap()).unwrap();
    sample
        .frames()
        .iter()
        .map(|frame| f64::from(frame[0]))
        .collect()
}

fn luminance(colour: [u8; 4], viewer: &Matrix) -> f64 {
    let linear = [0, 1, 2].map(|channel| (f64::from(colour[channel]) / 255.0).powf(2.2));
    let dot = |a: &[f64; 3], b: &[f64; 3]| a.iter().zip(b).map(|(a, b)| a * b).sum::<f64>();
    dot(
        &LUMINANCE,
        &viewer.map(|row| dot(&row, &linear).clamp(0.0, 1.0)),
    )
}

#[test]
fn every_bundled_skin_passes_a_strict_check() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(skin_names().count(), 2);
    for name in skin_names() {
        let mut check = velodon(home.path());
        let report = json_of(check.args(["skin", "check", name, "--strict"]));
        assert_eq!(report["problems"], serde_json::json!([]), "{name}");
    }
}

#[test]
fn the_default_lane_drum_panel_and_banners_are_opaque() {
    for name in ["bar-left", "bar-right", "slider", "slider-fail"] {
        for suffix in ["", "@2x"] {
            let picture = picture(&format!("skins/default/taiko-{name}{suffix}.png"));
            assert!(
                picture.pixels().all(|pixel| pixel[3] == 255),
                "{name}{suffix}"
            );
        }
    }
}

#[test]
fn contrast_notes_differ_in_lightness_for_every_viewer() {
    let [don, kat] = ["don", "kat"].map(|colour| {
        let mark = picture(&format!("skins/contrast/taiko-{colour}-mark.png"));
        // The side that shows from under the note before.
        mark.get_pixel(mark.width() * 4 / 5, mark.height() / 2).0
    });
    for (name, viewer) in &VIEWERS {
        let ratio = (luminance(kat, viewer) + 0.05) / (luminance(don, viewer) + 0.05);
        assert!(ratio > 2.0, "{name}: {ratio}");
    }
}

#[test]
fn drum_sounds_strike_on_their_first_sample() {
    for skin in skin_names() {
        for set in ["normal", "soft", "drum"] {
            for hit in ["normal", "clap"] {
                let path = format!("skins/{skin}/taiko-{set}-hit{hit}.wav");
                let sound = sound(&path);
                let peak = sound.iter().fold(0.0, |peak, level| level.abs().max(peak));
                assert!(sound[0].abs() > peak / 4.0, "{path}");
            }
        }
    }
}

#[test]
fn the_mazes_loops_repeat_without_a_click() {
    let floors = ["temple", "glacier", "foundry", "ice", "sand"].map(|it| format!("roll-{it}.ogg"));
    let others = ["roll.wav", "wind.ogg", "hum.wav"].map(String::from);
    for name in floors.into_iter().chain(others) {
        let sound = sound(&format!("skins/default/maze-{name}"));
        let steps = sound.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let usual_step = steps.sum::<f64>() / sound.len() as f64;
        let seam = (sound[0] - sound[sound.len() - 1]).abs();
        // A tone may be at its steepest there.
        let smooth = (3.0 * usual_step).max(1.1 * (sound[1] - sound[0]).abs());
        assert!(seam < smooth, "{name}: {seam} {smooth}");
    }
}
