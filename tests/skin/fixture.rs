//! A small table of elements, and folders to load it from.

use std::io::Cursor;
use std::path::{Path, PathBuf};

use image::{ImageFormat, Rgba, RgbaImage};
use velodon::engine::files::Source;
use velodon::engine::skin::load::{Installed, Loader, Prepared, Request};
use velodon::engine::skin::{Element, Skin};
use velodon::engine::sprite::Atlas;

velodon::elements! {
    /// Test elements
    pub const TABLE;
    /// A still that a map may override.
    NOTE = Element::still("taikohitcircle").map().grey().crop(160);
    /// A still with a stand-in.
    BIG_NOTE = Element::still("taikobigcircle").or(NOTE);
    /// A still that a map may not override.
    LANE = Element::still("taiko-bar-right");
    /// An animation of two frames at most.
    FACE = Element::animation("taikohitcircleoverlay").grey().frames(2);
    /// An animation.
    BURST = Element::animation("taiko-hit300").map();
    /// The same files as a poster.
    RESULT = Element::poster("taiko-hit300");
    /// An animation without hyphens, drawn at half size.
    MASCOT = Element::animation_without_hyphen("pippidonidle").scale(0.5);
    /// An element that no skin needs.
    LIGHTING = Element::still("lighting").optional();
    /// An element that osu! does not know.
    BALL = Element::still("maze-ball").ours();
    /// An element that the default skin keeps to itself.
    FLOWERS = Element::still("taiko-flower-group").flourish();
    /// A font.
    SCORE = Element::font("Score", "score");
    /// A sound with an alias.
    DON = Element::sound("taiko-normal-hitnormal").map().also(&["hitnormal"]);
    /// A sound that a map may not override.
    KICK = Element::sound("nightcore-kick");
}

/// The width of every image, and the length of every sound, in the default skin.
pub const DEFAULT_SIZE: u32 = 99;
pub const RED: [u8; 4] = [200, 0, 0, 255];

pub fn encode(pixels: RgbaImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let pixels = image::DynamicImage::from(pixels);
    match format {
        ImageFormat::Jpeg => pixels.to_rgb8().write_to(&mut bytes, format).unwrap(),
        _ => pixels.write_to(&mut bytes, format).unwrap(),
    }
    bytes.into_inner()
}

pub fn png(width: u32, height: u32, colour: [u8; 4]) -> Vec<u8> {
    encode(
        RgbaImage::from_pixel(width, height, Rgba(colour)),
        ImageFormat::Png,
    )
}

pub fn wav(frames: u32) -> Vec<u8> {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 8000,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    (0..frames).for_each(|_| writer.write_sample(1000_i16).unwrap());
    writer.finalize().unwrap();
    bytes.into_inner()
}

/// A map with these further sections, and a don, a big kat, a roll and a swell in its first second.
pub fn chart(sections: &str) -> String {
    let objects = "0,0,400,1,0\n0,0,500,1,12\n0,0,600,2,0,L|9:9,1,50\n0,0,800,8,0,1000\n";
    let timing = "[TimingPoints]\n0,400\n";
    format!("osu file format v14\n[General]\nMode:1\n{sections}{timing}[HitObjects]\n{objects}")
}

/// A scratch folder. Tests tell its files apart by their sizes.
pub struct Folder(tempfile::TempDir);

impl Folder {
    /// Each file is a square image that many pixels wide, or a sound that many frames long.
    pub fn with(files: &[(&str, u32)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        std::fs::create_dir(folder.root()).unwrap();
        files
            .iter()
            .for_each(|&(name, size)| folder.put(name, size));
        folder
    }

    pub fn put(&self, name: &str, size: u32) {
        let is_sound = [".wav", ".mp3", ".ogg"]
            .iter()
            .any(|end| name.ends_with(end));
        self.write(
            name,
            if is_sound {
                wav(size)
            } else {
                png(size, size, RED)
            },
        );
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn root(&self) -> PathBuf {
        self.outside().join("skin")
    }

    /// The folder above, which is also scratch.
    pub fn outside(&self) -> &Path {
        self.0.path()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root().join(name)
    }

    pub fn source(&self) -> Option<Source> {
        Some(Source::open(&self.root()).unwrap())
    }

    pub fn request(&self) -> Request {
        Request {
            skin: self.source(),
            ..Request::default()
        }
    }
}

/// A loader, the default skin behind it, and an atlas.
pub struct Game {
    pub default: Folder,
    pub loader: Loader,
    pub atlas: Atlas,
    pub installed: Installed,
}

impl Game {
    pub fn new() -> Self {
        let default = Folder::with(&[]);
        let images = [NOTE, BIG_NOTE, LANE, FACE, BURST, MASCOT, BALL, FLOWERS];
        let images = images.map(|element| format!("{}.png", element.name));
        let glyphs = velodon::engine::skin::GLYPHS.map(|glyph| format!("score-{}.png", glyph.1));
        let sounds = [DON, KICK].map(|element| format!("{}.wav", element.name));
        for name in images.iter().chain(&glyphs).chain(&sounds) {
            default.put(name, DEFAULT_SIZE);
        }
        default.write("skin.ini", "[General]\nVersion: 2.7\nScoreOverlap: 6");
        Self {
            loader: loader(&default),
            default,
            atlas: Atlas::default(),
            installed: Installed::default(),
        }
    }

    pub fn with(files: &[(&str, u32)]) -> Self {
        Self::of(&Folder::with(files))
    }

    pub fn of(skin: &Folder) -> Self {
        let mut game = Self::new();
        game.load(&skin.request());
        game
    }

    pub fn load(&mut self, request: &Request) -> Prepared {
        let prepared = self.loader.load(request);
        self.installed.install(&prepared, &mut self.atlas);
        prepared
    }

    pub fn skin(&self) -> &Skin {
        &self.installed.skin
    }

    /// The width of each frame, in units.
    pub fn widths(&self, element: &Element) -> Vec<u32> {
        let frames = self.skin().frames(element).iter();
        frames.map(|image| image.size.x as u32).collect()
    }

    /// The first frame as the atlas holds it, border included.
    pub fn pixels(&self, element: &Element) -> &RgbaImage {
        let entry = self.atlas.entry(self.skin().image(element)).unwrap();
        entry.bitmap.pixels()
    }

    pub fn sound_length(&self, element: &Element, index: u32) -> Option<u32> {
        let sample = self.installed.sounds.numbered(element, index)?;
        Some(sample.frames().len() as u32)
    }
}

pub fn loader(default: &Folder) -> Loader {
    Loader::new(&[TABLE], default.source().unwrap()).with_subfolder("taiko")
}

/// A lazer layout with one of the skin's own pictures.
pub fn layout_showing(picture: &str) -> String {
    let class = "osu.Game.Skinning.SkinnableSprite, osu.Game";
    let part = serde_json::json!({ "Type": class, "Settings": { "sprite_name": picture } });
    serde_json::json!({ "Version": 1, "DrawableInfo": { "global": [part] } }).to_string()
}
