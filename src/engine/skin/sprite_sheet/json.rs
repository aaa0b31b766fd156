//! TexturePacker's JSON as a hash, an array or Phaser's list of textures. Aseprite writes the same.

use std::collections::HashMap;
use std::fmt;

use glam::{IVec2, Vec2, vec2};
use serde::Deserialize;
use serde::de::{Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Value;

use super::aseprite::{self, FrameTag};
use super::error::{MAX_SHEET_FRAMES, SheetError};
use super::layout::{Frame, Page, SpriteSheet, Turn, size_from};

#[derive(Deserialize)]
struct File {
    frames: Option<Entries>,
    #[serde(default)]
    textures: Vec<Texture>,
    #[serde(default)]
    meta: Texture,
}

/// An item of Phaser's `textures`, or the `meta` of a file with one page.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Texture {
    app: String,
    image: Option<String>,
    size: Option<Bounds>,
    /// A number, or one in quotes.
    scale: Value,
    frames: Option<Entries>,
    #[serde(rename = "frameTags")]
    tags: Vec<FrameTag>,
    #[serde(alias = "relatedMultiPacks")]
    related_multi_packs: Vec<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    #[serde(default)]
    filename: String,
    /// Its width and height are those of the upright image.
    frame: Bounds,
    #[serde(default)]
    rotated: bool,
    trimmed: Option<bool>,
    sprite_source_size: Option<Bounds>,
    source_size: Option<Bounds>,
    duration: Option<f32>,
}

#[derive(Clone, Copy, Deserialize)]
struct Bounds {
    #[serde(default)]
    x: f32,
    #[serde(default)]
    y: f32,
    w: f32,
    h: f32,
}

impl Bounds {
    fn corner(self) -> IVec2 {
        whole(vec2(self.x, self.y))
    }

    fn size(self) -> IVec2 {
        whole(vec2(self.w, self.h))
    }
}

fn whole(pixels: Vec2) -> IVec2 {
    pixels.round().as_ivec2()
}

/// A hash or an array. A hash keeps its order, since Aseprite's tags count its entries.
struct Entries(Vec<Entry>);

impl<'de> Deserialize<'de> for Entries {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl Entries {
    fn push<E: Error>(&mut self, entry: Entry) -> Result<(), E> {
        if self.0.len() == MAX_SHEET_FRAMES {
            return Err(E::custom(SheetError::TooManyFrames));
        }
        self.0.push(entry);
        Ok(())
    }
}

impl<'de> Visitor<'de> for Entries {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a hash or an array of frames")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(entry) = array.next_element()? {
            self.push(entry)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut hash: A) -> Result<Self, A::Error> {
        while let Some((filename, entry)) = hash.next_entry::<String, Entry>()? {
            self.push(Entry { filename, ..entry })?;
        }
        Ok(self)
    }
}

impl SpriteSheet {
    /// Reads the JSON of TexturePacker or Aseprite. `None` if it is JSON of some other kind.
    pub fn from_json(text: &str) -> Result<Option<Self>, SheetError> {
        let mentions = |key: &str| text.contains(&format!("\"{key}\""));
        if let Err(error) = serde_json::from_str::<IgnoredAny>(text) {
            return Err(match mentions("frames") || mentions("textures") {
                true => SheetError::Json(error),
                false => SheetError::NotJson(error),
            });
        }
        let keys: HashMap<String, IgnoredAny> = serde_json::from_str(text).unwrap_or_default();
        let has_list = keys.contains_key("frames") || keys.contains_key("textures");
        if !has_list || !(keys.contains_key("meta") || mentions("frame")) {
            return Ok(None);
        }
        let mut file: File = serde_json::from_str(text)?;
        let related = std::mem::take(&mut file.meta.related_multi_packs);
        if file.frames.is_some() {
            file.meta.frames = file.frames;
            file.textures.push(file.meta);
        }
        let pages = file.textures.into_iter().map(page);
        let pages = pages.collect::<Result<_, _>>()?;
        Self { pages, related }.checked().map(Some)
    }
}

fn page(texture: Texture) -> Result<Page, SheetError> {
    let entries = texture.frames.map_or(Vec::new(), |entries| entries.0);
    let mut frames: Vec<_> = entries.into_iter().map(frame).collect();
    let tags = aseprite::numbers_and_tags(&mut frames, &texture.tags, &texture.app)?;
    let scale = match &texture.scale {
        Value::Null => Some(1.0),
        Value::String(text) => text.trim().replace(',', ".").parse().ok(),
        number => number.as_f64().map(|scale| scale as f32),
    };
    Ok(Page {
        size: texture.size.map(|size| size_from(size.size())),
        scale: scale.ok_or(SheetError::Scale)?,
        tags,
        frames,
        ..Page::of(texture.image)
    })
}

fn frame(entry: Entry) -> Frame {
    // Aseprite counts its inner padding as part of the frame.
    let outer = entry.frame.size();
    let excess = outer.saturating_sub(entry.sprite_source_size.map_or(outer, Bounds::size));
    let is_padded = excess.x > 0 && excess.x == excess.y && excess.x % 2 == 0;
    let padding = if is_padded { excess / 2 } else { IVec2::ZERO };
    let size = outer.saturating_sub(2 * padding);
    let is_trimmed = entry.trimmed != Some(false);
    let kept = entry.sprite_source_size.filter(|_| is_trimmed);
    let source = entry.source_size.filter(|_| is_trimmed);
    Frame {
        name: entry.filename,
        number: None,
        duration_ms: entry.duration.map(|ms| ms as u32),
        position: entry.frame.corner().saturating_add(padding),
        size: size_from(size),
        turn: match entry.rotated {
            true => Turn::Clockwise,
            false => Turn::Upright,
        },
        offset: kept.map_or(IVec2::ZERO, Bounds::corner),
        full_size: size_from(source.map_or(size, Bounds::size)),
    }
}
