//! A made-up sprite sheet, with faults planted in it on request.

use std::path::Path;

use image::{Rgba, RgbaImage};
use serde_json::{Map, json};

/// Each kind of fault, by the word that marks it.
pub const FAULTS: [&str; 7] = [
    "overlap",
    "outside",
    "padding",
    "bleeding",
    "fringe",
    "duplicate",
    "waste",
];
const SIDE: u32 = 60;

/// A disc with a soft edge, which is mixed with black if it `has_fringe`.
fn disc(colour: [u8; 3], has_fringe: bool) -> RgbaImage {
    RgbaImage::from_fn(SIDE, SIDE, |x, y| {
        let radius = SIDE as f32 / 2.0;
        let distance = (x as f32 + 0.5 - radius).hypot(y as f32 + 0.5 - radius);
        let cover = (radius - distance).clamp(0.0, 1.0);
        let [red, green, blue] = colour.map(|level| match has_fringe {
            true => (f32::from(level) * cover) as u8,
            false => level,
        });
        Rgba([red, green, blue, (cover * 255.0) as u8])
    })
}

/// Writes `sheet.png` and `sheet.json`, which have ten frames in two rows and only these `faults`.
pub fn write(folder: &Path, faults: &[&str]) {
    let has = |fault: &str| faults.contains(&fault);
    let (width, height) = if has("waste") { (520, 440) } else { (400, 160) };
    let (mut page, mut frames) = (RgbaImage::new(width, height), Map::new());
    for number in 0..10_u32 {
        let (mut x, y) = (10 + number % 5 * 80, 10 + number / 5 * 80);
        let shade = if number == 6 && has("duplicate") {
            5
        } else {
            number as u8
        };
        let colour = [250, 100 + shade * 15, 240 - shade * 20];
        match number {
            1 if has("overlap") => x -= 35,
            3 if has("padding") => x -= 19,
            9 if has("outside") => x = width - 30,
            _ => {}
        }
        let art = disc(colour, number == 7 && has("fringe"));
        image::imageops::replace(&mut page, &art, x.into(), y.into());
        if number == 8 && has("bleeding") {
            (y..y + SIDE).for_each(|y| page.put_pixel(x + SIDE, y, Rgba([0, 255, 0, 255])));
        }
        let frame = json!({ "frame": { "x": x, "y": y, "w": SIDE, "h": SIDE } });
        frames.insert(format!("score-{number}.png"), frame);
    }
    std::fs::create_dir_all(folder).unwrap();
    page.save(folder.join("sheet.png")).unwrap();
    let sheet = json!({ "frames": frames, "meta": { "image": "sheet.png" } });
    std::fs::write(folder.join("sheet.json"), sheet.to_string()).unwrap();
}
