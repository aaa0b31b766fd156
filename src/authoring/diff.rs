//! What differs between two versions of a skin, element by element.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use glam::i64vec2;
use image::{Rgba, RgbaImage};
use serde::Serialize;

use super::encode::encode;
use super::twins::difference;
use crate::engine::files::{FileError, Source, write_file};
use crate::engine::skin::layout::{HUD_FILE, Layout, PLAYFIELD_FILE};
use crate::engine::skin::load::{
    Asset, Content, INI_NAME, Layouts, Loader, MemoryBudget, Picture, Prepared, Request, Supplied,
};
use crate::engine::skin::raster::{paste, unpremultiply};
use crate::engine::skin::{Element, GLYPHS, Kind, Layer};
use crate::engine::sprite::{Bitmap, resize};

/// Rounding, as in a premultiplied page, moves a channel by no more than this, of 255.
const TOLERANCE: u8 = 2;
/// At this scale no image loses detail.
const PIXELS_PER_UNIT: f32 = 8.0;
const PIXELS_PER_SKIN: u64 = 64 << 20;
const PANEL_GAP: u32 = 8;
const MARK: Rgba<u8> = Rgba([255, 0, 255, 255]);

/// One element that is drawn or played differently.
#[derive(Debug, Serialize)]
pub struct Change {
    /// Its name; or `skin.ini` or a layout's file, for what those change.
    pub element: String,
    /// How it differs, for a person.
    pub what: String,
    /// The first frame that differs, before and after.
    #[serde(skip)]
    pictures: [Option<Picture>; 2],
}

/// Loads both skins as the game would, each with a loader from `loader`, and compares them.
/// Where the files are kept does not count: a skin equals its atlas and its archive.
pub fn diff(before: &Source, after: &Source, loader: impl Fn() -> Loader) -> Vec<Change> {
    let budget = MemoryBudget {
        pixels: PIXELS_PER_SKIN,
        ..MemoryBudget::default()
    };
    let skins = [before, after].map(|skin| {
        loader().with_budget(budget).load(&Request {
            skin: Some(skin.clone()),
            pixels_per_unit: PIXELS_PER_UNIT,
            ..Request::default()
        })
    });
    let elements = skins[0].elements.iter();
    let mut changes: Vec<_> = (elements.filter_map(|element| compare(element, &skins))).collect();
    let mut seen = HashSet::new();
    changes.retain(|change| seen.insert(change.element.clone()));
    changes.extend(compare_inis(&skins));
    changes.extend(compare_layouts(&skins[0].layouts, &skins[1].layouts));
    changes
}

fn compare_layouts(old: &Layouts, new: &Layouts) -> Vec<Change> {
    let value = |layout: &Option<Arc<Layout>>| {
        serde_json::from_str::<serde_json::Value>(&layout.as_ref()?.to_json()).ok()
    };
    let files = [
        (HUD_FILE, &old.hud, &new.hud),
        (PLAYFIELD_FILE, &old.playfield, &new.playfield),
    ];
    let moved = (files
        .into_iter()
        .filter(|(_, old, new)| value(old) != value(new)))
    .map(|(file, ..)| Change::of(file, "another layout".into()));
    let redrawn = new.pictures.iter().filter(|picture| {
        let before = old.pictures.iter().find(|other| other.name == picture.name);
        before.is_none_or(|before| !are_equal(&before.bitmap, &picture.bitmap))
    });
    let redrawn = redrawn.map(|picture| Change::of(&picture.name, "another picture".into()));
    let is_kept = |name: &str| new.pictures.iter().any(|other| other.name == name);
    let removed = old.pictures.iter().filter(|old| !is_kept(&old.name));
    let removed = removed.map(|picture| Change::of(&picture.name, "removed".into()));
    moved.chain(redrawn).chain(removed).collect()
}

fn are_equal(a: &Bitmap, b: &Bitmap) -> bool {
    a.visible_part() == b.visible_part() && a.pixels() == b.pixels()
}

fn compare_inis(skins: &[Prepared; 2]) -> Option<Change> {
    let [old, new] = skins.each_ref().map(Prepared::ini);
    let mut keys = Vec::new();
    if old.version != new.version {
        keys.push(format!(
            "Version {:.1}, was {:.1}",
            new.version, old.version
        ));
    }
    if old.animation_framerate != new.animation_framerate {
        keys.push("another AnimationFramerate".into());
    }
    (!keys.is_empty()).then(|| Change::of(INI_NAME, keys.join("; ")))
}

fn compare(element: &Element, skins: &[Prepared; 2]) -> Option<Change> {
    let found = skins.each_ref().map(|skin| skin.find(element));
    let assets = |index: usize| found.map(|supplied| supplied?.assets.get(index)?.as_deref());
    let counts = found.map(|supplied| supplied.map_or(0, |supplied| supplied.assets.len()));
    let greys = found.map(|supplied| supplied.is_some_and(|supplied| supplied.choice.is_grey()));
    let mut differences = (0..counts[0].max(counts[1]))
        .filter_map(|index| Some((index, compare_assets(assets(index), greys[0] == greys[1])?)));
    let Some((index, how)) = differences.next() else {
        return compare_overlaps(element, skins);
    };
    let more = match differences.count() {
        0 => String::new(),
        others => format!(" (and {others} more)"),
    };
    let is_own = found.map(|supplied| supplied.is_some_and(|s| s.choice.layer == Layer::Skin));
    let what = match (is_own, element.kind) {
        ([false, true], _) => "added".into(),
        ([true, false], _) => "removed".into(),
        _ if counts[0] != counts[1] => format!("frames: {}, was {}", counts[1], counts[0]),
        (_, Kind::Font { .. }) => format!("glyph {}: {how}{more}", GLYPHS[index].0),
        _ if counts[0] > 1 => format!("frame {index}: {how}{more}"),
        _ => how,
    };
    let pictures = assets(index).map(|asset| match &asset?.content {
        Content::Picture(picture) => Some(picture.clone()),
        Content::Sound(_) => None,
    });
    Some(Change {
        pictures,
        ..Change::of(&element.label(), what)
    })
}

fn compare_overlaps(element: &Element, skins: &[Prepared; 2]) -> Option<Change> {
    let Kind::Font { ini_key } = element.kind else {
        return None;
    };
    let [old, new] = skins.each_ref().map(|skin| {
        let overlap = |font: &Supplied| skin.layers.ini_of(font.choice.layer).overlap(ini_key);
        skin.find(element).map_or(0.0, overlap)
    });
    (old != new).then(|| Change::of(&element.label(), format!("overlap {new}, was {old}")))
}

/// `is_loaded_alike` says whether the same file would give the same picture.
fn compare_assets(assets: [Option<&Asset>; 2], is_loaded_alike: bool) -> Option<String> {
    let [Some(old), Some(new)] = assets else {
        return (assets[0].is_some() != assets[1].is_some()).then(|| "added or removed".into());
    };
    match (&old.content, &new.content) {
        (Content::Picture(before), Content::Picture(after)) => {
            let is_same_file = old.checksum == new.checksum && before.units == after.units;
            compare_pictures(before, after).filter(|_| !(is_same_file && is_loaded_alike))
        }
        (Content::Sound(old), Content::Sound(new))
            if (old.frames(), old.sample_rate()) == (new.frames(), new.sample_rate()) =>
        {
            None
        }
        _ => Some("another sound".into()),
    }
}

fn compare_pictures(old: &Picture, new: &Picture) -> Option<String> {
    let (before, after) = (old.units, new.units);
    if before != after {
        return Some(format!(
            "{}×{} in SD, was {}×{}",
            after.x, after.y, before.x, before.y
        ));
    }
    if are_equal(&old.bitmap, &new.bitmap) {
        return None;
    }
    if old.shrunk_size != new.shrunk_size {
        let is_finer = new.shrunk_size.x > old.shrunk_size.x;
        return Some(
            if is_finer {
                "@2x, was SD"
            } else {
                "SD, was @2x"
            }
            .into(),
        );
    }
    let (before, after) = (old.whole(), new.whole());
    let pixels = before.pixels().zip(after.pixels());
    let differences = pixels.map(|(a, b)| difference(a.0, b.0));
    let (count, most) = (differences.filter(|difference| *difference > TOLERANCE))
        .fold((0_u64, 0), |(count, most), one| (count + 1, most.max(one)));
    (count > 0).then(|| format!("{count} of its pixels, by up to {most} of 255"))
}

impl Change {
    fn of(element: &str, what: String) -> Self {
        Self {
            element: element.into(),
            what,
            pictures: [None, None],
        }
    }

    /// Writes `ELEMENT.diff.png` into `folder`: before, after, and the pixels that differ. Returns
    /// its name, or `None` if this is no change to an image.
    pub fn write_picture(&self, folder: &Path) -> Result<Option<String>, FileError> {
        let Some(picture) = self.side_by_side() else {
            return Ok(None);
        };
        let name = format!("{}.diff.png", self.element);
        write_file(&folder.join(&name), &encode(&name, &picture))?;
        Ok(Some(name))
    }

    fn side_by_side(&self) -> Option<RgbaImage> {
        let pictures = || self.pictures.iter().flatten();
        let finest = pictures().map(|picture| picture.shrunk_size.x as f32 / picture.units.x);
        let units = pictures()
            .map(|picture| picture.units)
            .reduce(|a, b| a.max(b))?;
        let largest = pictures()
            .map(|picture| picture.shrunk_size.max_element())
            .max()?;
        let scale = finest
            .fold(0.0, f32::max)
            .min(largest as f32 / units.max_element());
        let size = (units * scale).ceil().as_uvec2();
        let [before, after] = self.pictures.each_ref().map(|picture| {
            let mut panel = RgbaImage::new(size.x, size.y);
            if let Some(picture) = picture {
                let pixels = resize(picture.whole(), (picture.units * scale).round().as_uvec2());
                paste(&mut panel, &pixels, i64vec2(0, 0));
            }
            panel
        });
        let marked = RgbaImage::from_fn(size.x, size.y, |x, y| {
            let (old, new) = (before[(x, y)].0, after[(x, y)].0);
            match difference(old, new) > TOLERANCE {
                true => MARK,
                false => Rgba(new.map(|level| level / 4)),
            }
        });
        let mut all = RgbaImage::new(3 * size.x + 2 * PANEL_GAP, size.y);
        for (index, panel) in (0..).zip([before, after, marked]) {
            paste(
                &mut all,
                &panel,
                i64vec2(index * i64::from(size.x + PANEL_GAP), 0),
            );
        }
        unpremultiply(&mut all);
        Some(all)
    }
}
