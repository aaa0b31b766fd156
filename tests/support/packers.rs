//! Packs images the way that TexturePacker, Aseprite and libGDX describe, with no code of the game's.

use std::path::Path;

use image::{GenericImageView, RgbaImage};
use serde_json::{Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// TexturePacker's JSON hash: a file for each page, which names the others.
    Hash,
    Array,
    /// TexturePacker's for Phaser: one file with a list of `textures`.
    Phaser,
    /// An array with `duration`s. Aseprite never rotates.
    Aseprite,
    /// With `xy`, `size`, `orig` and `offset`.
    OldLibgdx,
    /// With `bounds` and `offsets`, and premultiplied pages.
    Libgdx,
}

pub const FORMATS: [Format; 6] = [
    Format::Hash,
    Format::Array,
    Format::Phaser,
    Format::Aseprite,
    Format::OldLibgdx,
    Format::Libgdx,
];
const PADDING: u32 = 2;

struct Placed<'a> {
    name: &'a str,
    image: &'a RgbaImage,
    /// The left, top, width and height of what is left after trimming.
    kept: [u32; 4],
    is_rotated: bool,
    at: [u32; 2],
}

/// Writes `sheet-0.png` and so on into `folder`, with their descriptions. Every second image is
/// rotated. A page is `side` pixels wide and high, unless one image needs more.
pub fn pack(folder: &Path, images: &[(String, RgbaImage)], format: Format, side: u32) {
    let mut pages: Vec<Vec<Placed>> = vec![Vec::new()];
    let (mut x, mut y, mut row_height) = (0, 0, 0);
    for (index, (name, image)) in images.iter().enumerate() {
        let mut placed = Placed {
            name,
            image,
            kept: trim(image),
            is_rotated: index % 2 == 1 && format != Format::Aseprite,
            at: [0, 0],
        };
        let [width, height] = placed.extent();
        if x > 0 && x + width > side {
            (x, y, row_height) = (0, y + row_height + PADDING, 0);
        }
        if y > 0 && y + height > side {
            pages.push(Vec::new());
            (x, y, row_height) = (0, 0, 0);
        }
        placed.at = [x, y];
        pages.last_mut().unwrap().push(placed);
        (x, row_height) = (x + width + PADDING, row_height.max(height));
    }

    std::fs::create_dir_all(folder).unwrap();
    let write = |name: &str, text: String| std::fs::write(folder.join(name), text).unwrap();
    let (mut textures, mut atlas) = (Vec::new(), String::new());
    for (number, page) in pages.iter().enumerate() {
        let (image, pixels) = (format!("sheet-{number}.png"), draw(page, format));
        pixels.save(folder.join(&image)).unwrap();
        let (w, h) = pixels.dimensions();
        let mut meta = json!({ "image": image, "format": "RGBA8888", "size": { "w": w, "h": h } });
        let array = Value::from_iter(page.iter().map(|placed| placed.json(format)));
        match format {
            Format::Hash | Format::Array | Format::Aseprite => {
                let others = (0..pages.len()).filter(|other| *other != number);
                let others = others.map(|other| format!("sheet-{other}.json"));
                meta["scale"] = "1".into();
                match format {
                    Format::Aseprite => meta["app"] = "https://www.aseprite.org/".into(),
                    _ => meta["related_multi_packs"] = Value::from_iter(others),
                }
                let hash = page.iter().map(|placed| (placed.name, placed.json(format)));
                let frames = if format == Format::Hash {
                    Value::from_iter(hash)
                } else {
                    array
                };
                let file = json!({ "frames": frames, "meta": meta });
                write(&format!("sheet-{number}.json"), format!("{file:#}"));
            }
            Format::Phaser => {
                (meta["scale"], meta["frames"]) = (1.into(), array);
                textures.push(meta);
                let file = json!({ "textures": textures, "meta": { "version": "3.0" } });
                write("sheet.json", file.to_string());
            }
            Format::OldLibgdx | Format::Libgdx => {
                let pma = if format == Format::Libgdx {
                    "pma:true\n"
                } else {
                    ""
                };
                atlas += &format!(
                    "\n{image}\nsize: {w},{h}\nfilter: Linear,Linear\nrepeat: none\n{pma}"
                );
                atlas.extend(page.iter().map(|placed| placed.libgdx(format)));
                write("sheet.atlas", atlas.clone());
            }
        }
    }
}

/// Packers keep one pixel of a blank image.
fn trim(image: &RgbaImage) -> [u32; 4] {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    for (x, y, _) in image.enumerate_pixels().filter(|pixel| pixel.2[3] > 0) {
        (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
    }
    match left {
        u32::MAX => [0, 0, 1, 1],
        _ => [left, top, right - left + 1, bottom - top + 1],
    }
}

fn draw(page: &[Placed], format: Format) -> RgbaImage {
    let end = |axis: usize| {
        page.iter()
            .map(|placed| placed.at[axis] + placed.extent()[axis])
            .max()
    };
    let mut pixels = RgbaImage::new(end(0).unwrap(), end(1).unwrap());
    let is_libgdx = matches!(format, Format::OldLibgdx | Format::Libgdx);
    for placed in page {
        let [left, top, width, height] = placed.kept;
        for (x, y, mut pixel) in placed.image.view(left, top, width, height).pixels() {
            let (x, y) = match (placed.is_rotated, is_libgdx) {
                (false, _) => (x, y),
                // Clockwise, the top left corner ends at the top right.
                (true, false) => (height - 1 - y, x),
                // Anticlockwise, it ends at the bottom left.
                (true, true) => (y, width - 1 - x),
            };
            if format == Format::Libgdx {
                let alpha = f32::from(pixel[3]) / 255.0;
                (0..3).for_each(|channel| {
                    pixel[channel] = (f32::from(pixel[channel]) * alpha).round() as u8
                });
            }
            pixels.put_pixel(placed.at[0] + x, placed.at[1] + y, pixel);
        }
    }
    pixels
}

impl Placed<'_> {
    fn extent(&self) -> [u32; 2] {
        let [_, _, width, height] = self.kept;
        if self.is_rotated {
            [height, width]
        } else {
            [width, height]
        }
    }

    /// `w` and `h` are those before rotating.
    fn json(&self, format: Format) -> Value {
        let [x, y, w, h] = self.kept;
        let mut entry = json!({
            "frame": { "x": self.at[0], "y": self.at[1], "w": w, "h": h },
            "rotated": self.is_rotated,
            "trimmed": (w, h) != self.image.dimensions(),
            "spriteSourceSize": { "x": x, "y": y, "w": w, "h": h },
            "sourceSize": { "w": self.image.width(), "h": self.image.height() },
        });
        if format != Format::Hash {
            entry["filename"] = self.name.into();
        }
        if format == Format::Aseprite {
            entry["duration"] = 100.into();
        }
        entry
    }

    /// The name has no extension, the size is that before rotating, and the offset is from the
    /// bottom left corner.
    fn libgdx(&self, format: Format) -> String {
        let (name, rotate) = (self.name.rsplit_once('.').unwrap().0, self.is_rotated);
        let ([x, y], [left, top, w, h]) = (self.at, self.kept);
        let (full_w, full_h) = self.image.dimensions();
        let bottom = full_h - top - h;
        match format {
            Format::OldLibgdx => format!(
                "{name}\n  rotate: {rotate}\n  xy: {x}, {y}\n  size: {w}, {h}\n  orig: {full_w}, {full_h}\n  offset: {left}, {bottom}\n  index: -1\n"
            ),
            _ => format!(
                "{name}\nbounds:{x},{y},{w},{h}\noffsets:{left},{bottom},{full_w},{full_h}\n{}",
                if rotate { "rotate:true\n" } else { "" }
            ),
        }
    }
}
