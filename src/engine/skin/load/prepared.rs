//! A skin that has been decoded.

use std::sync::Arc;

use super::cache::{Asset, Content, FileFault};
use super::choose::{Choice, Layers};
use super::listing::{Medium, SkinFile};
use super::picture::Picture;
use crate::engine::skin::{BadLine, Element, Ini};

/// Every element's pixels or samples, and how they were chosen. It is whole in itself, so any
/// number of them may be skipped before one is [installed](super::Installed::install).
#[derive(Debug)]
pub struct Prepared {
    /// Every element that was asked for, in the order of the tables.
    pub elements: Vec<&'static Element>,
    /// Those that some layer has, in the same order.
    pub supplied: Vec<Supplied>,
    /// The files that were wanted and could not be used.
    pub bad_files: Vec<BadFile>,
    /// The skipped lines of the `skin.ini` in the player's skin.
    pub bad_lines: Vec<BadLine>,
    pub(in crate::engine::skin) layers: Layers,
}

impl Prepared {
    /// The `skin.ini` of the player's skin, or of the default if none was chosen.
    pub fn ini(&self) -> &Ini {
        &self.layers.ini
    }

    /// One line for a player on the files that could not be used, if there are any.
    pub fn warning(&self) -> Option<String> {
        let (first, others) = self.bad_files.split_first()?;
        let listing = self.layers.listing(first.file.layer, Medium::Image);
        let source = &listing.or(self.layers.sounds_of_map.as_ref())?.source;
        let more = match others.len() {
            0 => String::new(),
            count => format!(" (and {count} more; `velodon skin check` lists a skin's)"),
        };
        Some(format!(
            "{}: {}{more}",
            source.describe(&first.file.name),
            first.fault
        ))
    }

    /// What supplies `element`, apart from a map's sounds.
    pub fn find(&self, element: &Element) -> Option<&Supplied> {
        (self.supplied.iter()).find(|s| s.choice.element == element && s.choice.number == 0)
    }
}

/// An element's files, decoded.
#[derive(Debug)]
pub struct Supplied {
    /// Which files they are.
    pub choice: Choice,
    /// What each of [`Choice::files`] holds.
    pub assets: Vec<Option<Arc<Asset>>>,
}

impl Supplied {
    /// Each image with its file and its index among the frames or glyphs.
    pub fn pictures(&self) -> impl Iterator<Item = (usize, &SkinFile, &Picture)> {
        let pairs = self.choice.files.iter().zip(&self.assets).enumerate();
        pairs.filter_map(|(index, (file, asset))| match &asset.as_ref()?.content {
            Content::Picture(picture) => Some((index, file.as_ref()?, picture)),
            _ => None,
        })
    }
}

/// A file that was wanted and could not be used.
#[derive(Debug)]
pub struct BadFile {
    /// The file.
    pub file: SkinFile,
    /// What is wrong with it.
    pub fault: Arc<FileFault>,
    /// Whether an earlier version of it is still in use. If not, the next file in line is.
    pub kept: bool,
}
