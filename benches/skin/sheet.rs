//! From saving a 4096×4096 atlas to its frames being on the GPU, as the workshop loads them.

use std::fs;
use std::io::Cursor;
use std::path::Path;
use std::time::{Duration, Instant};

use image::{ImageFormat, Rgba, RgbaImage, imageops};
use serde_json::{Map, json};
use velodon::app::skin_tables;
use velodon::authoring::live::{Live, Update};
use velodon::bundled;
use velodon::engine::files::Source;
use velodon::engine::gpu::Offscreen;
use velodon::engine::skin::SCREEN_HEIGHT;
use velodon::engine::skin::load::{Installed, Request};
use velodon::engine::sprite::{Canvas, uvec2};

use crate::median_and_max;

const SIDE: u32 = 4096;
const PADDING: u32 = 2;
const LANE: (u32, u32) = (2048, 400);
pub const CHANGES: [&str; 2] = ["one frame", "every frame"];

/// A page full of the default skin's `@2x` art, with a lane of one grey in its top left corner.
pub struct Sheet(RgbaImage);

impl Sheet {
    /// Writes it into `folder`, as the only art of a skin.
    pub fn write(folder: &Path) -> anyhow::Result<Self> {
        let default = bundled::default_skin();
        let mut images = Vec::new();
        for name in default.top_level_names() {
            if name.ends_with("@2x.png") && !name.starts_with("taiko-bar-right") {
                let image = image::load_from_memory(&default.read(&name, u64::MAX)?)?;
                images.extend((image.height() <= 800).then(|| (name, image.into_rgba8())));
            }
        }
        images.sort_by_key(|(_, image)| image.height());
        let lane = (
            "taiko-bar-right@2x.png".into(),
            RgbaImage::new(LANE.0, LANE.1),
        );
        let (mut page, mut frames) = (RgbaImage::new(SIDE, SIDE), Map::new());
        let (mut x, mut y, mut row_height) = (0, 0, 0);
        for (name, image) in [lane].into_iter().chain(images) {
            let (w, h) = image.dimensions();
            if x + w > SIDE {
                (x, y, row_height) = (0, y + row_height + PADDING, 0);
            }
            if y + h <= SIDE {
                imageops::replace(&mut page, &image, x.into(), y.into());
                frames.insert(name, json!({ "frame": { "x": x, "y": y, "w": w, "h": h } }));
                (x, row_height) = (x + w + PADDING, row_height.max(h));
            }
        }
        let (count, mut sheet) = (frames.len(), Self(page));
        let (json, png) = (json!({ "frames": frames }), sheet.changed(0, 0)?);
        fs::create_dir_all(folder)?;
        fs::write(folder.join("sheet.json"), json.to_string())?;
        fs::write(folder.join("sheet.png"), &png)?;
        let megabytes = png.len() as f64 / 1e6;
        println!("\nA {SIDE}×{SIDE} atlas of {count} frames, {megabytes:.1} MB");
        Ok(sheet)
    }

    /// Its file after the change at this index of [`CHANGES`], with a lane of this `grey`.
    pub fn changed(&mut self, change: usize, grey: u8) -> anyhow::Result<Vec<u8>> {
        if change == 1 {
            let visible = self.0.pixels_mut().filter(|pixel| pixel[3] > 0);
            visible.for_each(|pixel| pixel[2] ^= 1);
        }
        let lane = RgbaImage::from_pixel(LANE.0, LANE.1, Rgba([grey, grey, grey, 255]));
        imageops::replace(&mut self.0, &lane, 0, 0);
        let mut bytes = Cursor::new(Vec::new());
        self.0.write_to(&mut bytes, ImageFormat::Png)?;
        Ok(bytes.into_inner())
    }
}

/// Waits for the first update that `is_wanted`.
fn wait_for(live: &Live, mut is_wanted: impl FnMut(Update) -> bool) {
    while !live.poll().is_some_and(&mut is_wanted) {
        std::thread::sleep(Duration::from_micros(500));
    }
}

pub fn run(rounds: u32) -> anyhow::Result<()> {
    let folder = tempfile::tempdir()?;
    let mut sheet = Sheet::write(folder.path())?;
    let request = Request {
        skin: Some(Source::open(folder.path())?),
        pixels_per_unit: 1080.0 / SCREEN_HEIGHT,
        ..Request::default()
    };
    let live = Live::start(bundled::skin_loader(&skin_tables()), request);
    let mut target = Offscreen::new(uvec2(64, 64))?;
    let (mut canvas, mut installed) = (Canvas::default(), Installed::default());
    let mut follow = |start: Instant| {
        let mut shown = Duration::ZERO;
        wait_for(&live, |update| {
            if let Update::Loaded(prepared, _) = &update {
                canvas.begin(target.size());
                installed.install(prepared, &mut canvas.atlas);
                target.draw(&canvas);
                _ = target.gpu().finish();
                shown = start.elapsed();
            }
            matches!(update, Update::Checked(_))
        });
        (shown, start.elapsed())
    };
    follow(Instant::now());
    println!("From saving it, at 1080p, ms\nchanged      on the GPU     max  checked     max");
    for (change, name) in CHANGES.into_iter().enumerate() {
        let mut times = Vec::new();
        for round in 0..rounds {
            let png = sheet.changed(change, (1 + change as u32 + 2 * round) as u8)?;
            let start = Instant::now();
            fs::write(folder.path().join("sheet.png"), png)?;
            times.push(follow(start));
        }
        let (shown, checked) = times.into_iter().unzip();
        let ((shown, latest), (checked, last)) = (median_and_max(shown), median_and_max(checked));
        println!("{name:<12} {shown:>10.1} {latest:>7.1} {checked:>8.1} {last:>7.1}");
    }
    Ok(())
}
