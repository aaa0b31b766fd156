//! A JSON object that keeps its keys' order and its values' text.

use std::fmt;

use serde::de::{DeserializeOwned, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

#[derive(Clone, Debug, Default)]
pub struct Object(pub Vec<(String, Box<RawValue>)>);

impl Object {
    /// `None` if the key is missing or null. Its letter case does not matter.
    pub fn get<T: DeserializeOwned>(&self, key: &str) -> Result<Option<T>, String> {
        let Some((_, text)) = self
            .0
            .iter()
            .rfind(|field| field.0.eq_ignore_ascii_case(key))
        else {
            return Ok(None);
        };
        serde_json::from_str(text.get())
            .map_err(|_| format!("`{key}` has a value of the wrong kind"))
    }

    pub fn set(&mut self, key: &str, value: impl Serialize) {
        let text = to_raw_value(&value).expect("a layout holds only plain values");
        match self
            .0
            .iter_mut()
            .rfind(|field| field.0.eq_ignore_ascii_case(key))
        {
            Some(field) => field.1 = text,
            None => self.0.push((key.into(), text)),
        }
    }
}

impl Serialize for Object {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

impl<'de> Deserialize<'de> for Object {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object {
    type Value = Self;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(field) = map.next_entry()? {
            self.0.push(field);
        }
        Ok(self)
    }
}
