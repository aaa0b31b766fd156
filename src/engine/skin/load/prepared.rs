//! A skin that has been decoded.

use std::sync::Arc;

use super::asset::{Asset, Content};
use super::choose::{Choice, Layers};
use super::fault::FileFault;
use super::listing::{Listing, Medium, SkinFile};
use super::picture::Picture;
use crate::engine::files::Stamp;
use crate::engine::skin::layout::Layout;
use crate::engine::skin::{BadLine, Element, Ini, Layer};
use crate::engine::sprite::Bitmap;

/// What a player is told of the images that are [reduced](Prepared::reduced).
pub(crate) const REDUCED: &str =
    "shown with less detail, as the skin's images are over their limit on memory";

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
    /// Where the player's skin puts the figures.
    pub layouts: Layouts,
    pub(crate) layers: Layers,
}

/// A skin's layout files, where it has them.
#[derive(Clone, Debug, Default)]
pub struct Layouts {
    /// That of the figures around a play.
    pub hud: Option<Arc<Layout>>,
    /// That of the figures on the playfield.
    pub playfield: Option<Arc<Layout>>,
    pub(crate) pictures: Vec<LayoutPicture>,
}

/// A picture that a layout calls `name`.
#[derive(Clone, Debug)]
pub(crate) struct LayoutPicture {
    pub name: String,
    pub file: String,
    /// Of its file, or of its frame in a sprite sheet.
    pub version: (Option<Stamp>, Option<u64>),
    pub bitmap: Bitmap,
}

impl Prepared {
    /// The `skin.ini` of the player's skin, or of the default if none was chosen.
    pub fn ini(&self) -> &Ini {
        &self.layers.ini
    }

    /// One line for a player on what is not shown as the files have it, if there is anything.
    pub fn warning(&self) -> Option<String> {
        let describe = |file: &SkinFile| {
            let listing = self.layers.listing(file.layer, Medium::Image);
            let listing = listing.or(self.layers.sounds_of_map.as_ref())?;
            Some(listing.source.describe(&file.name))
        };
        let (file, fault, count) = match self.bad_files.first() {
            Some(bad) => (&bad.file, bad.fault.to_string(), self.bad_files.len()),
            None => (
                self.reduced().next()?,
                REDUCED.into(),
                self.reduced().count(),
            ),
        };
        let more = match count - 1 {
            0 => String::new(),
            others => format!(" (and {others} more)"),
        };
        Some(format!("{}: {fault}{more}", describe(file)?))
    }

    /// The images that have lost detail to keep within the memory budget.
    pub fn reduced(&self) -> impl Iterator<Item = &SkinFile> {
        let pictures = self.supplied.iter().flat_map(Supplied::pictures);
        pictures.filter_map(|(_, file, picture)| picture.reduced.then_some(file))
    }

    /// The files of the player's skin, if one was chosen.
    pub(crate) fn skin_files(&self) -> Option<&Listing> {
        self.layers.listing(Layer::Skin, Medium::Image)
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
    /// Which file it is, and in which layer.
    pub file: SkinFile,
    /// What is wrong with it.
    pub fault: Arc<FileFault>,
    /// Whether an earlier version of it is still in use. If not, the next file in line is.
    pub kept: bool,
}
