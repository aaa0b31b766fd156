//! Reading and writing a layout.

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::component::Component;
use super::object::Object;
use crate::engine::files::text;

/// The file of the figures around a play.
pub const HUD_FILE: &str = "MainHUDComponents.json";
/// The file of those that stand on the playfield.
pub const PLAYFIELD_FILE: &str = "Playfield.json";
/// The section that every mode shows.
pub const GLOBAL: &str = "global";
/// The size of the largest file that is read.
pub const MAX_LAYOUT_BYTES: u64 = 4 << 20;
const MAX_SECTIONS: usize = 100;
const MAX_COMPONENTS: usize = 500;
const SECTIONS_KEY: &str = "DrawableInfo";

/// Why a file is no layout.
#[derive(Debug, thiserror::Error)]
pub enum LayoutError {
    /// It is not JSON, or neither an object nor a list.
    #[error("not a layout: {0}")]
    Json(#[from] serde_json::Error),
    /// A value is missing, of the wrong kind or over a limit.
    #[error("{0}")]
    Content(String),
}

/// The contents of one layout file.
#[derive(Clone, Debug)]
pub struct Layout {
    /// The file's top level. The sections in it are written from `sections`.
    fields: Object,
    sections: Vec<(String, Vec<Component>)>,
    has_crlf: bool,
    has_last_line_end: bool,
}

/// A layout with no sections.
impl Default for Layout {
    fn default() -> Self {
        let mut fields = Object::default();
        fields.set("Version", 1);
        fields.set(SECTIONS_KEY, ());
        Self {
            fields,
            sections: Vec::new(),
            has_crlf: false,
            has_last_line_end: false,
        }
    }
}

impl Layout {
    /// Reads any [version](Self::version) of the format.
    pub fn parse(bytes: &[u8]) -> Result<Self, LayoutError> {
        let json = text::decode(bytes);
        let mut layout = Self {
            has_crlf: json.contains("\r\n"),
            has_last_line_end: json.ends_with('\n'),
            ..Self::default()
        };
        // The first format is the global section alone.
        let sections = if json.trim_start().starts_with('[') {
            let list = serde_json::from_str(&json)?;
            layout.set_version(0);
            Object(vec![(GLOBAL.into(), list)])
        } else {
            layout.fields = serde_json::from_str(&json)?;
            let sections = layout.fields.get(SECTIONS_KEY);
            sections.map_err(LayoutError::Content)?.unwrap_or_default()
        };
        layout.fields.set(SECTIONS_KEY, ());
        if sections.0.len() > MAX_SECTIONS {
            let fault = format!("has over the limit of {MAX_SECTIONS} sections");
            return Err(LayoutError::Content(fault));
        }
        for (name, list) in sections.0 {
            let place = |fault| format!("section `{}`: {fault}", text::excerpt(&name));
            let components = read_section(list.get()).map_err(place);
            layout.set_section(&name, Some(components.map_err(LayoutError::Content)?));
        }
        Ok(layout)
    }

    /// The format's version, which is 0 if the file names none.
    pub fn version(&self) -> i64 {
        self.fields.get("Version").ok().flatten().unwrap_or(0)
    }

    /// For a game that has brought an older layout up to date.
    pub fn set_version(&mut self, version: i64) {
        self.fields.set("Version", version);
    }

    /// The components in the section `name`, back to front. Where a layout lacks a section, a game
    /// shows its usual components; an empty one shows none.
    pub fn section(&self, name: &str) -> Option<&[Component]> {
        let section = self.sections.iter().find(|section| section.0 == name)?;
        Some(&section.1)
    }

    /// Replaces, adds or removes the section `name`.
    pub fn set_section(&mut self, name: &str, components: Option<Vec<Component>>) {
        let index = self.sections.iter().position(|section| section.0 == name);
        match (index, components) {
            (Some(index), Some(components)) => self.sections[index].1 = components,
            (Some(index), None) => drop(self.sections.remove(index)),
            (None, Some(components)) => self.sections.push((name.into(), components)),
            (None, None) => {}
        }
    }

    /// The components of all sections.
    pub fn components(&self) -> impl Iterator<Item = &Component> {
        self.sections.iter().flat_map(|section| &section.1)
    }

    /// The file's text. What has not been changed reads as it did, line ends included.
    pub fn to_json(&self) -> String {
        let json = serde_json::to_string_pretty(self).expect("a layout holds only plain values");
        let json = json.replace("\r\n", "\n") + if self.has_last_line_end { "\n" } else { "" };
        match self.has_crlf {
            true => json.replace('\n', "\r\n"),
            false => json,
        }
    }
}

fn read_section(json: &str) -> Result<Vec<Component>, String> {
    let list: Vec<Object> = serde_json::from_str(json).or(Err("not a list of components"))?;
    if list.len() > MAX_COMPONENTS {
        return Err(format!("over the limit of {MAX_COMPONENTS} components"));
    }
    let read = |(fields, number)| {
        Component::read(fields).map_err(|fault| format!("component {number}: {fault}"))
    };
    list.into_iter().zip(1..).map(read).collect()
}

impl Serialize for Layout {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        for (key, value) in &self.fields.0 {
            match key.eq_ignore_ascii_case(SECTIONS_KEY) {
                true => map.serialize_entry(key, &Sections(&self.sections))?,
                false => map.serialize_entry(key, value)?,
            }
        }
        map.end()
    }
}

struct Sections<'a>(&'a [(String, Vec<Component>)]);

impl Serialize for Sections<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, components)| (name, components)))
    }
}
