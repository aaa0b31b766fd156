//! A loaded skin, as a view reads it.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::Arc;

use super::layout::Layout;
use super::{Element, Ini};
use crate::engine::sprite::{Image, OwnedImage};

/// Where an element can come from, in the order in which they are asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Layer {
    /// The folder of the map being played.
    Map,
    /// The player's skin.
    Skin,
    /// The skin that fills every gap.
    Default,
}

/// The characters of a number font, and how their file names end.
pub const GLYPHS: [(char, &str); 14] = [
    ('0', "0"),
    ('1', "1"),
    ('2', "2"),
    ('3', "3"),
    ('4', "4"),
    ('5', "5"),
    ('6', "6"),
    ('7', "7"),
    ('8', "8"),
    ('9', "9"),
    (',', "comma"),
    ('.', "dot"),
    ('%', "percent"),
    ('x', "x"),
];

/// The images of every element. Each look-up takes constant time and allocates nothing.
///
/// An element that no layer has, or that was not in the loaded tables, is blank.
#[derive(Clone, Debug, Default)]
pub struct Skin {
    pub(super) art: ByElement<ElementImages>,
    pub(super) ini: Ini,
    pub(super) default_ini: Ini,
    /// Keeps the images in the atlas, by asset.
    pub(super) images: HashMap<u64, OwnedImage>,
    pub(super) hud_layout: Option<Arc<Layout>>,
    pub(super) playfield_layout: Option<Arc<Layout>>,
    pub(super) layout_pictures: HashMap<String, OwnedImage>,
}

#[derive(Clone, Debug)]
pub(super) struct ElementImages {
    /// An animation's frames, or a font's glyphs in the order of [`GLYPHS`].
    pub frames: Vec<Image>,
    pub layer: Layer,
    /// For each [`Layer`], whether it has the element under its own name.
    pub offered: [bool; 3],
    pub stood_in: bool,
    pub overlap: f32,
}

impl Skin {
    /// The element's image, or its first frame.
    pub fn image(&self, element: &Element) -> Image {
        self.frame(element, 0)
    }

    /// Frame `index`, starting again after the last.
    pub fn frame(&self, element: &Element, index: usize) -> Image {
        let frames = self.frames(element);
        (index.checked_rem(frames.len())).map_or(Image::BLANK, |index| frames[index])
    }

    /// Every frame: one for a still, none if no layer has the element.
    pub fn frames(&self, element: &Element) -> &[Image] {
        self.art(element).map_or(&[], |art| &art.frames)
    }

    /// The digits and signs of an element that is a font.
    pub fn font(&self, element: &Element) -> NumberFont<'_> {
        NumberFont {
            glyphs: self.frames(element),
            overlap: self.art(element).map_or(0.0, |art| art.overlap),
        }
    }

    /// The layer that supplied the element, if any did. A blank image counts as supplied.
    pub fn layer(&self, element: &Element) -> Option<Layer> {
        self.art(element).map(|art| art.layer)
    }

    /// Whether `layer` has the element, even if another layer won.
    pub fn layer_has(&self, layer: Layer, element: &Element) -> bool {
        self.art(element)
            .is_some_and(|art| art.offered[layer as usize])
    }

    /// Whether the images are those of the element's [stand-in](Element::or).
    pub fn stood_in(&self, element: &Element) -> bool {
        self.art(element).is_some_and(|art| art.stood_in)
    }

    /// The `skin.ini` of the player's skin, or of the default if none was chosen.
    pub fn ini(&self) -> &Ini {
        &self.ini
    }

    /// The `skin.ini` for which the element's images were drawn. Its version says how to lay them
    /// out: art from the default skin keeps the default's layout in an old skin.
    pub fn ini_of(&self, element: &Element) -> &Ini {
        match self.layer(element) {
            Some(Layer::Default) => &self.default_ini,
            _ => &self.ini,
        }
    }

    /// Where the skin puts the figures around a play, if it says.
    pub fn hud_layout(&self) -> Option<&Arc<Layout>> {
        self.hud_layout.as_ref()
    }

    /// The figures that the skin puts on the playfield, if it says.
    pub fn playfield_layout(&self) -> Option<&Arc<Layout>> {
        self.playfield_layout.as_ref()
    }

    /// The picture that one of those layouts calls `name`; blank if the skin lacks it.
    pub fn layout_picture(&self, name: &str) -> Image {
        (self.layout_pictures.get(name)).map_or(Image::BLANK, |image| **image)
    }

    fn art(&self, element: &Element) -> Option<&ElementImages> {
        self.art.get(&element.key())
    }
}

/// Digits and a few signs.
#[derive(Clone, Copy, Debug)]
pub struct NumberFont<'a> {
    glyphs: &'a [Image],
    /// How many units each glyph overlaps the next; negative leaves a gap.
    pub overlap: f32,
}

impl NumberFont<'_> {
    /// The image of a character in [`GLYPHS`]; blank for any other.
    #[inline]
    pub fn glyph(&self, character: char) -> Image {
        // The digits come first, in order.
        let digit = character.to_digit(10).map(|digit| digit as usize);
        let index = digit.or_else(|| GLYPHS.iter().position(|glyph| glyph.0 == character));
        *(index.and_then(|index| self.glyphs.get(index))).unwrap_or(&Image::BLANK)
    }
}

/// A map from [`Element::key`].
pub(super) type ByElement<T> = HashMap<u64, T, BuildHasherDefault<AlreadyHashed>>;

#[derive(Default)]
pub(super) struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, _: &[u8]) {
        unreachable!("keys are u64")
    }

    fn write_u64(&mut self, key: u64) {
        self.0 = key;
    }
}
