//! An SVG with everything that it refers to, all read from within the skin.

use std::collections::BTreeMap;
use std::sync::Arc;

use resvg::usvg::roxmltree::{self, Attribute, Node, ParsingOptions};

use crate::engine::files::{Source, text};
use crate::engine::skin::load::fault::FileFault;
use crate::engine::skin::load::file_name::resolve;
use crate::engine::skin::load::svg_error::SvgError;

/// The most bytes in an SVG and the files that it refers to.
pub const MAX_SVG_BYTES: u64 = 16 << 20;

/// The renderer knows one file only, so each SVG that this one takes shapes from is copied into it.
#[derive(Default, Hash)]
pub struct Document {
    pub(super) text: String,
    /// The linked pictures. The text refers to each by its key.
    pub(super) pictures: BTreeMap<String, (String, Arc<Vec<u8>>)>,
}

struct Gathering<'a> {
    source: &'a Source,
    /// The SVG itself, and then those that it refers to.
    files: Vec<String>,
    bytes: u64,
    document: Document,
}

impl Document {
    pub fn read(source: &Source, name: &str) -> Result<Self, FileFault> {
        let mut gathering = Gathering {
            source,
            files: vec![name.into()],
            bytes: 0,
            document: Self::default(),
        };
        let (mut text, mut parts) = (gathering.rewritten(0)?, String::new());
        let mut done = 1;
        while done < gathering.files.len() {
            parts += &gathering.rewritten(done)?;
            done += 1;
        }
        if let Some(closing_tag) = text.rfind("</").filter(|_| !parts.is_empty()) {
            text.insert_str(closing_tag, &format!("<defs>{parts}</defs>"));
        }
        gathering.document.text = text;
        Ok(gathering.document)
    }

    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        std::hash::Hash::hash(self, &mut hasher);
        hasher.finalize()
    }
}

/// What the ids of the file at `index` begin with, so that no two files share one.
fn id_prefix(index: usize) -> String {
    match index {
        0 => String::new(),
        _ => format!("part{index}-"),
    }
}

impl Gathering<'_> {
    fn read(&mut self, name: &str) -> Result<Vec<u8>, FileFault> {
        let bytes = self.source.read(name, MAX_SVG_BYTES);
        let bytes = bytes.map_err(|error| error.cause)?;
        self.bytes += bytes.len() as u64;
        if self.bytes > MAX_SVG_BYTES {
            return Err(crate::engine::files::Cause::TooLarge(MAX_SVG_BYTES).into());
        }
        Ok(bytes.into())
    }

    /// The text of the file at `index` up to the end of its root, with its references made local.
    /// Only the first file keeps what stands before its root.
    fn rewritten(&mut self, index: usize) -> Result<String, FileFault> {
        let bytes = self.read(&self.files[index].clone())?;
        let text = text::decode(&bytes);
        let options = ParsingOptions {
            allow_dtd: true,
            ..ParsingOptions::default()
        };
        let xml = roxmltree::Document::parse_with_options(&text, options);
        let xml = xml.map_err(SvgError::from)?;
        let root = xml.root_element().range();
        let (mut result, mut copied) = (String::new(), if index == 0 { 0 } else { root.start });
        for node in xml.root_element().descendants() {
            let has_words = |node: Node| node.text().is_some_and(|text| !text.trim().is_empty());
            if node.tag_name().name() == "text" && node.descendants().any(has_words) {
                return Err(SvgError::Text.into());
            }
            for attribute in node.attributes() {
                let range = attribute.range_value();
                if let Some(value) = self.local_value(index, node, attribute)?
                    && let Some(before) = text.get(copied..range.start)
                {
                    result += before;
                    result += &escaped(&value);
                    copied = range.end;
                }
            }
        }
        Ok(result + text.get(copied..root.end).unwrap_or_default())
    }

    /// `None` if the attribute can stay as it is.
    fn local_value(
        &mut self,
        index: usize,
        node: Node,
        attribute: Attribute,
    ) -> Result<Option<String>, FileFault> {
        let value = attribute.value();
        let local = match (attribute.name(), node.tag_name().name()) {
            ("id", _) => id_prefix(index) + value,
            ("href", "a") => return Ok(None),
            ("href", _) if value.trim_start().starts_with("data:") => return Ok(None),
            ("href", _) => match self.shape(index, value)? {
                Some(shape) => shape,
                None => self.picture(index, value)?,
            },
            _ => self.with_local_urls(index, value)?,
        };
        Ok((local != value).then_some(local))
    }

    /// The local name of the shape that `reference` names as `#id` or `file#id`, if it does.
    fn shape(&mut self, index: usize, reference: &str) -> Result<Option<String>, SvgError> {
        let (owner, id) = match reference.split_once('#') {
            Some(("", id)) => (index, id),
            Some((file, id)) => (self.part(index, file)?, id),
            None => return Ok(None),
        };
        Ok(Some(format!("#{}{id}", id_prefix(owner))))
    }

    /// Paints, clips and filters are named as `url(#id)`, also within a `style`.
    fn with_local_urls(&mut self, index: usize, value: &str) -> Result<String, SvgError> {
        let mut pieces = value.split("url(");
        let mut local = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (reference, rest) = piece.split_at(piece.find(')').unwrap_or_default());
            let shape = self.shape(index, reference.trim_matches([' ', '"', '\'']))?;
            local.extend(["url(", shape.as_deref().unwrap_or(reference), rest]);
        }
        Ok(local)
    }

    fn find(&self, index: usize, reference: &str) -> Result<String, SvgError> {
        let name = resolve(&self.files[index], &reference.replace("%20", " "));
        let found = name.and_then(|name| self.source.find(&name));
        found.ok_or_else(|| SvgError::Missing(text::excerpt(reference).into()))
    }

    /// The index of the SVG that the one at `index` calls `reference`.
    fn part(&mut self, index: usize, reference: &str) -> Result<usize, SvgError> {
        let name = self.find(index, reference)?;
        let known = self.files.iter().position(|file| *file == name);
        Ok(known.unwrap_or_else(|| {
            self.files.push(name);
            self.files.len() - 1
        }))
    }

    /// Reads a linked picture, and returns its key.
    fn picture(&mut self, index: usize, reference: &str) -> Result<String, FileFault> {
        let name = self.find(index, reference)?;
        let key = format!("picture-{:08x}", crc32fast::hash(name.as_bytes()));
        if !self.document.pictures.contains_key(&key) {
            let bytes = Arc::new(self.read(&name)?);
            self.document.pictures.insert(key.clone(), (name, bytes));
        }
        Ok(key)
    }
}

fn escaped(value: &str) -> String {
    let value = value.replace('&', "&amp;").replace('<', "&lt;");
    value.replace('"', "&quot;").replace('\'', "&apos;")
}
