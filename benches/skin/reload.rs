//! From changing a file to the X server showing it, with the real workshop playing a scene.

use std::fs;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::process::Stdio;
use std::time::{Duration, Instant};

use anyhow::ensure;
use image::{ImageFormat, Rgba, RgbaImage};
use velodon::authoring::publish::start_skin;
use velodon::engine::files::Source;

use crate::median_and_max;
use crate::sheet::{self, Sheet};
use crate::support::desktop::Process;
use crate::support::{velodon, xvfb};

const SIZE: (u32, u32) = (1280, 720);
/// Each with the size of its `@2x` image.
const ELEMENTS: [(&str, u32, u32); 3] = [
    ("taikohitcircleoverlay", 256, 256),
    ("taikobigcircleoverlay", 256, 256),
    ("taiko-bar-right", 2048, 400),
];
const CHANGES: [&str; 5] = ["saved", "resized", "deleted", "added", "renamed into place"];
/// The rows of the screen that are searched. Some cross the lane.
const ROWS: std::ops::Range<u32> = 240..400;
/// The columns: the lane to the right of the target, where no note fades.
const LEFT: u32 = 290;
const WIDTH: usize = 610;
const ROW_STEP: usize = 8;
/// So many pixels in a row of one grey are an image of that grey.
const RUN: usize = 24;
const POLL: Duration = Duration::from_millis(1);
/// Uneven, so that the changes meet every moment of the scene's loop and of a frame.
const REST_MS: std::ops::Range<u64> = 100..400;
/// No author saves an atlas again before its last version has been checked.
const CHECK_TIME: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(60);

struct Screen(xvfb::Screen);

impl Screen {
    fn shows(&self, grey: u8) -> bool {
        ROWS.step_by(ROW_STEP).any(|y| {
            let row: [_; WIDTH] = self.0.pixels(LEFT, y);
            (row.split(|pixel| *pixel != [grey; 3])).any(|run| run.len() >= RUN)
        })
    }

    /// The time from starting `change` until `grey` shows.
    fn time(
        &self,
        grey: u8,
        change: impl FnOnce() -> std::io::Result<()>,
    ) -> anyhow::Result<Duration> {
        std::thread::sleep(Duration::from_millis(fastrand::u64(REST_MS)));
        ensure!(!self.shows(grey), "grey {grey} is on screen too early");
        let start = Instant::now();
        change()?;
        while !self.shows(grey) {
            ensure!(start.elapsed() < PATIENCE, "grey {grey} never showed");
            std::thread::sleep(POLL);
        }
        Ok(start.elapsed())
    }
}

/// Flat in the middle, to be recognised, and noisy above and below, to cost what art does.
fn png(width: u32, height: u32, grey: u8) -> anyhow::Result<Vec<u8>> {
    let pixels = RgbaImage::from_fn(width, height, |_, y| match y * 4 / height {
        1 | 2 => Rgba([grey, grey, grey, 255]),
        _ => Rgba([fastrand::u8(..32), 0, fastrand::u8(..32), 255]),
    });
    let mut bytes = Cursor::new(Vec::new());
    pixels.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// Makes each of [`CHANGES`] once, with greys from `first` up.
fn round(
    screen: &Screen,
    skin: &Path,
    element: (&str, u32, u32),
    first: u8,
) -> anyhow::Result<[Duration; 5]> {
    let (name, width, height) = element;
    let [sd, double] = ["", "@2x"].map(|suffix| skin.join(format!("{name}{suffix}.png")));
    let draft = skin.with_file_name("draft.png");
    let greys: [u8; 5] = std::array::from_fn(|step| first + 2 * step as u8);
    let [saved, added] = [png(width, height, greys[0])?, png(width, height, greys[3])?];
    let resized = png(width - 20, height - 20, greys[1])?;
    fs::write(&draft, png(width, height, greys[4])?)?;
    let saved = screen.time(greys[0], || fs::write(&double, saved))?;
    let resized = screen.time(greys[1], || fs::write(&double, resized))?;
    fs::write(sd, png(width / 2, height / 2, greys[2])?)?;
    Ok([
        saved,
        resized,
        screen.time(greys[2], || fs::remove_file(&double))?,
        screen.time(greys[3], || fs::write(&double, added))?,
        screen.time(greys[4], || fs::rename(&draft, &double))?,
    ])
}

/// A copy of `source` in which the elements have no frames, which would shadow the plain images.
fn working_copy(source: &Source, folder: PathBuf) -> anyhow::Result<PathBuf> {
    start_skin(source, &folder)?;
    for name in source.top_level_names() {
        if name.to_lowercase().contains("circleoverlay-") {
            fs::remove_file(folder.join(name))?;
        }
    }
    // The SVG sources would stand in for the deleted files.
    _ = fs::remove_dir_all(folder.join("svg"));
    Ok(folder)
}

fn open_workshop(screen: &Screen, home: &Path, skin: &Path) -> Process {
    let mut workshop = velodon(home);
    workshop
        .env("DISPLAY", &screen.0.server.display)
        .stderr(Stdio::null());
    workshop
        .args(["skin", "view"])
        .arg(skin)
        .arg(format!("--size={}x{}", SIZE.0, SIZE.1));
    Process::spawn(&mut workshop)
}

pub fn run_with_atlas(rounds: u32) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let skin = home.path().join("skin");
    let mut sheet = Sheet::write(&skin)?;
    let screen = Screen(xvfb::Screen::start(SIZE.0, SIZE.1));
    let _workshop = open_workshop(&screen, home.path(), &skin);
    let mut greys = [101, 131].into_iter().cycle();
    let mut save = |change| {
        let grey = greys.next().unwrap_or_default();
        let png = sheet.changed(change, grey)?;
        std::thread::sleep(CHECK_TIME);
        screen.time(grey, || fs::write(skin.join("sheet.png"), png))
    };
    save(0)?;
    println!("From saving it to the screen, ms\nchanged       median     max");
    for (change, name) in sheet::CHANGES.into_iter().enumerate() {
        let times = (0..rounds).map(|_| save(change));
        let (median, max) = median_and_max(times.collect::<anyhow::Result<_>>()?);
        println!("{name:<12} {median:>7.1} {max:>7.1}");
    }
    Ok(())
}

pub fn run(source: &Source, rounds: u32) -> anyhow::Result<()> {
    let home = tempfile::tempdir()?;
    let skin = working_copy(source, home.path().join("skin"))?;
    let screen = Screen(xvfb::Screen::start(SIZE.0, SIZE.1));
    let _workshop = open_workshop(&screen, home.path(), &skin);
    round(&screen, &skin, ELEMENTS[2], 61)?;

    println!(
        "\nFrom a change on disk to the screen, ms\nelement                change              median     max"
    );
    for (element, first) in ELEMENTS.into_iter().zip([101, 131, 161]) {
        let times = (0..rounds).map(|_| round(&screen, &skin, element, first));
        let times = times.collect::<anyhow::Result<Vec<_>>>()?;
        for (index, change) in CHANGES.iter().enumerate() {
            let (median, max) = median_and_max(times.iter().map(|round| round[index]).collect());
            println!("{:<22} {change:<18} {median:>7.1} {max:>7.1}", element.0);
        }
    }
    Ok(())
}
