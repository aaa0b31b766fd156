//! One entry of a layout.

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value};

use super::object::Object;
use super::placement::Placement;
use crate::engine::sprite::{Color, Vec2, vec2};

/// An anchor is the sum of one of each of these: top, middle or bottom, and left, middle or right.
const ROW_BITS: [u32; 3] = [1, 2, 4];
const COLUMN_BITS: [u32; 3] = [8, 16, 32];

/// A figure, a bar or a picture, by the name of its class.
#[derive(Clone, Debug)]
pub struct Component {
    /// Where it stands.
    pub placement: Placement,
    class: String,
    size: [Option<f32>; 2],
    settings: Map<String, Value>,
    /// All that the file says, and the placement that this stands for.
    written: (Object, Placement),
}

#[derive(Deserialize, Serialize)]
struct Point {
    #[serde(default, alias = "X")]
    x: f32,
    #[serde(default, alias = "Y")]
    y: f32,
}

impl Component {
    /// One with its usual size and settings. `type_name` is `Namespace.Class, Assembly`.
    pub fn new(type_name: &str, placement: Placement) -> Self {
        let mut fields = Object::default();
        fields.set("Type", type_name);
        write_placement(&mut fields, placement);
        fields.set("Settings", Map::new());
        fields.set("Children", [(); 0]);
        Self {
            placement,
            class: class_in(type_name),
            size: [None; 2],
            settings: Map::new(),
            written: (fields, placement),
        }
    }

    /// The same with a width and a height of its own.
    pub fn with_size(mut self, size: Vec2) -> Self {
        self.written.0.set("Width", size.x);
        self.written.0.set("Height", size.y);
        self.size = size.to_array().map(Some);
        self
    }

    pub(super) fn read(fields: Object) -> Result<Self, String> {
        let name: String = fields.get("Type")?.ok_or("`Type` is missing")?;
        let point = |key| {
            fields
                .get(key)
                .map(|point| point.map(|Point { x, y }| vec2(x, y)))
        };
        let anchor = |key| fields.get(key).map(|bits| anchor_of(bits.unwrap_or(0)));
        let placement = Placement {
            anchor: anchor("Anchor")?,
            origin: anchor("Origin")?,
            position: point("Position")?.unwrap_or(Vec2::ZERO),
            scale: point("Scale")?.unwrap_or(Vec2::ONE),
            rotation: fields.get("Rotation")?.unwrap_or(0.0),
            has_fixed_anchor: fields.get("UsesFixedAnchor")?.unwrap_or(false),
        };
        if !(placement.position * placement.scale * placement.rotation).is_finite() {
            return Err("a number is too large".into());
        }
        Ok(Self {
            placement,
            class: class_in(&name),
            size: [fields.get("Width")?, fields.get("Height")?],
            settings: fields.get("Settings")?.unwrap_or_default(),
            written: (fields, placement),
        })
    }

    /// The class's name without its namespace, such as `LegacyScoreCounter`.
    pub fn class(&self) -> &str {
        &self.class
    }

    /// Its width and height before scaling, each from `usual` if the file gives none.
    pub fn size_or(&self, usual: Vec2) -> Vec2 {
        let [width, height] = self
            .size
            .map(|side| side.filter(|side| side.is_normal() && *side > 0.0));
        vec2(width.unwrap_or(usual.x), height.unwrap_or(usual.y))
    }

    /// The setting `name`, if it is a number. A choice is written as its index.
    pub fn number(&self, name: &str) -> Option<f32> {
        let number = self.settings.get(name)?.as_f64()? as f32;
        number.is_finite().then_some(number)
    }

    /// The setting `name`, if it is a switch.
    pub fn switch(&self, name: &str) -> Option<bool> {
        self.settings.get(name)?.as_bool()
    }

    /// The setting `name`, if it is text.
    pub fn text(&self, name: &str) -> Option<&str> {
        self.settings.get(name)?.as_str()
    }

    /// The setting `name`, if it is `#RRGGBB` or `#RRGGBBAA`.
    pub fn color(&self, name: &str) -> Option<Color> {
        let digits = self.text(name)?.strip_prefix('#')?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Color::hex(value)),
            8 => Some(Color(value.to_be_bytes())),
            _ => None,
        }
    }

    /// The file that it shows, if it is one of the skin's own pictures.
    pub fn picture_name(&self) -> Option<&str> {
        self.text("sprite_name").filter(|name| !name.is_empty())
    }
}

impl Serialize for Component {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (mut fields, written) = self.written.clone();
        if written != self.placement {
            write_placement(&mut fields, self.placement);
        }
        fields.serialize(serializer)
    }
}

fn class_in(type_name: &str) -> String {
    let path = type_name.split(',').next().unwrap_or_default();
    path.rsplit('.').next().unwrap_or_default().trim().into()
}

fn write_placement(fields: &mut Object, placement: Placement) {
    let point = |Vec2 { x, y }| Point { x, y };
    fields.set("Position", point(placement.position));
    fields.set("Rotation", placement.rotation);
    fields.set("Scale", point(placement.scale));
    fields.set("Anchor", bits_of(placement.anchor));
    fields.set("Origin", bits_of(placement.origin));
    fields.set("UsesFixedAnchor", placement.has_fixed_anchor);
}

fn anchor_of(bits: u32) -> Vec2 {
    let share = |all: [u32; 3]| all.iter().rposition(|bit| bits & bit != 0).unwrap_or(0) as f32;
    vec2(share(COLUMN_BITS), share(ROW_BITS)) / 2.0
}

fn bits_of(anchor: Vec2) -> u32 {
    let index = |share: f32| ((2.0 * share).round() as usize).min(2);
    COLUMN_BITS[index(anchor.x)] | ROW_BITS[index(anchor.y)]
}
