//! The images and sounds in one layer, by name.

use std::collections::{BTreeMap, HashSet};
use std::sync::{Arc, Mutex};

use image::RgbaImage;
use rayon::prelude::*;

use super::fault::FileFault;
use super::file_name::{DOUBLE, IMAGE_EXTENSIONS, SOUND_EXTENSIONS, image_key, png_name};
use super::limits::MAX_FILE_BYTES;
use super::picture::{decode_whole, pixels_in};
use super::sheets::{FrameFile, Sheets};
use super::svg::{Document, SvgSource, sources_in_use};
use crate::engine::files::{Source, name};
use crate::engine::skin::{Element, Kind, Layer};
use crate::engine::sprite::{UVec2, image_size};

/// Images with more pixels than this are worked on one at a time.
const LARGE_PIXELS: u64 = 8 << 20;

/// An image or sound file in one of the layers.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SkinFile {
    /// The layer that it is in.
    pub layer: Layer,
    /// Its name there, as really spelled. For a frame of a sprite sheet, the file that it stands for.
    pub name: String,
    /// Whether it is an `@2x` image.
    pub double: bool,
}

/// Whether a name is an image's or a sound's. One name can be both.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Medium {
    Image,
    Sound,
}

impl Medium {
    pub fn of(element: &Element) -> Self {
        match element.kind {
            Kind::Sound => Self::Sound,
            _ => Self::Image,
        }
    }
}

/// Which files of a source count.
#[derive(Clone, Copy)]
pub struct Scope<'a> {
    pub layer: Layer,
    pub doubles: bool,
    /// A folder whose files beat those beside it.
    pub subfolder: Option<&'a str>,
    /// What the files are for.
    pub elements: &'a [&'static Element],
}

#[derive(Debug)]
pub struct Listing {
    pub layer: Layer,
    pub source: Source,
    /// Every listed file, whatever its kind, with the sheets' frames in place of the sheets.
    pub names: Vec<String>,
    pub sheets: Sheets,
    /// The SVGs that are drawn in place of images, by their own names.
    pub svgs: BTreeMap<String, SvgSource>,
    /// The rivals for each name without `@2x` and extension, in lower case, best first.
    stems: BTreeMap<(Medium, String), Vec<SkinFile>>,
}

/// Where an image's pixels come from.
#[derive(Clone, Copy)]
pub enum Origin<'a> {
    File,
    Frame(&'a FrameFile),
    /// With the factor on the SVG's own size.
    Svg(f32),
}

impl Origin<'_> {
    /// Tells the pages of sprite sheets apart.
    pub fn page_id(self) -> Option<u64> {
        match self {
            Self::Frame(frame) => Some(frame.page.image.id),
            _ => None,
        }
    }

    /// While this is held, the frames of its page are cut out without decoding that again.
    pub fn hold_page(self) -> Option<Arc<RgbaImage>> {
        match self {
            Self::Frame(frame) => frame.page.image.pixels().ok(),
            _ => None,
        }
    }
}

impl Listing {
    /// The files `names` of `source`, among which are `sheets`.
    pub fn new(source: &Source, mut names: Vec<String>, sheets: Sheets, scope: Scope) -> Self {
        let of_sheets: HashSet<_> = sheets.files.iter().collect();
        names.retain(|name| !of_sheets.contains(name));
        names.extend(sheets.frames.keys().cloned());
        let images =
            (names.iter()).filter_map(|name| Some((image_key(name)?.0, sheets.holder(name))));
        let svgs = match scope.layer {
            Layer::Skin => sources_in_use(source, &names, images, scope.elements),
            _ => BTreeMap::new(),
        };
        let files = names.iter().flat_map(|name| rank(name, name, scope));
        let drawn = svgs.iter().flat_map(|(name, svg)| {
            [true, false].map(|double| rank(name, &png_name(&svg.stem, double), scope))
        });
        let mut ranked: Vec<_> = files.chain(drawn.flatten()).collect();
        ranked.sort();
        let mut stems = BTreeMap::<_, Vec<_>>::new();
        for (_, stem, file) in ranked {
            stems.entry(stem).or_default().push(file);
        }
        Self {
            layer: scope.layer,
            source: source.clone(),
            names,
            sheets,
            svgs,
            stems,
        }
    }

    pub fn origin(&self, file: &SkinFile) -> Origin<'_> {
        if let Some(svg) = self.svgs.get(&file.name) {
            let density = |double: bool| if double { 2.0 } else { 1.0 };
            return Origin::Svg(density(file.double) / density(svg.is_double));
        }
        (self.sheets.frames.get(&file.name)).map_or(Origin::File, Origin::Frame)
    }

    /// What `work` makes of each image as its file has it, with straight alpha. It uses all cores.
    pub fn map_images<T: Send>(
        &self,
        files: &[SkinFile],
        work: impl Fn(&SkinFile, RgbaImage) -> T + Sync,
    ) -> Vec<Result<T, Arc<FileFault>>> {
        let origin = |index: usize| self.origin(&files[index]);
        let mut order: Vec<_> = (0..files.len()).collect();
        order.sort_by_cached_key(|&index| origin(index).page_id());
        let (turn, mut results) = (Mutex::new(()), Vec::new());
        for page in order.chunk_by(|&a, &b| origin(a).page_id() == origin(b).page_id()) {
            let _held = origin(page[0]).hold_page();
            results.par_extend(page.par_iter().map(|&index| {
                let (file, mut _turn) = (&files[index], None);
                let pixels = self.decode(file, |size| {
                    _turn = (pixels_in(size) > LARGE_PIXELS).then(|| turn.lock());
                });
                (index, pixels.map(|pixels| work(file, pixels)))
            }));
        }
        results.sort_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }

    /// Calls `make_room` with the image's size before it takes that much memory.
    pub(super) fn decode(
        &self,
        file: &SkinFile,
        make_room: impl FnOnce(UVec2),
    ) -> Result<RgbaImage, Arc<FileFault>> {
        match self.origin(file) {
            Origin::File => {
                let bytes = self.source.read(&file.name, MAX_FILE_BYTES);
                let bytes = bytes.map_err(|error| FileFault::from(error.cause))?;
                make_room(image_size(&bytes).unwrap_or_default());
                Ok(decode_whole(&bytes)?)
            }
            Origin::Frame(frame) => {
                make_room(frame.size);
                frame.pixels()
            }
            Origin::Svg(zoom) => {
                let document = Document::read(&self.source, &file.name)?;
                make_room(document.size(zoom)?);
                Ok(document.draw(zoom)?)
            }
        }
    }

    /// The files that could supply `stem`, best first.
    pub fn rivals(&self, medium: Medium, stem: &str) -> &[SkinFile] {
        (self.stems.get(&(medium, name::key(stem)))).map_or(&[], Vec::as_slice)
    }

    /// Each number that follows `start` in a stem, and its files, in order. `01` is not a number.
    pub fn numbered(&self, medium: Medium, start: &str) -> Vec<(u32, &[SkinFile])> {
        let start = name::key(start);
        let stems = (self.stems.range((medium, start.clone())..)).map_while(|(key, files)| {
            Some((
                key.1.strip_prefix(&start).filter(|_| key.0 == medium)?,
                files,
            ))
        });
        let mut numbered: Vec<_> = stems
            .filter_map(|(rest, files)| {
                let number = (rest.parse().ok()).filter(|number: &u32| number.to_string() == rest);
                Some((number?, files.as_slice()))
            })
            .collect();
        numbered.sort();
        numbered
    }
}

/// Smaller is better: in the subfolder, then an SVG in use, then `@2x`, then the extension.
type Rank = (bool, bool, bool, usize);

/// The stems that the file `real` can supply as the file `stands_for`. A file in the subfolder also
/// keeps its full name, which a font's prefix may use.
fn rank(real: &str, stands_for: &str, scope: Scope) -> Vec<(Rank, (Medium, String), SkinFile)> {
    let key = name::key(stands_for);
    let Some((stem, extension)) = key.rsplit_once('.') else {
        return Vec::new();
    };
    let place = |extensions: &[&str]| extensions.iter().position(|known| *known == extension);
    let (medium, place) = match (place(&IMAGE_EXTENSIONS), place(&SOUND_EXTENSIONS)) {
        (Some(place), _) => (Medium::Image, place),
        (_, Some(place)) => (Medium::Sound, place),
        _ => return Vec::new(),
    };
    let halved = (stem.strip_suffix(DOUBLE)).filter(|_| medium == Medium::Image && scope.doubles);
    let (stem, double) = (halved.unwrap_or(stem), halved.is_some());
    let inner = (scope.subfolder).and_then(|folder| stem.strip_prefix(folder)?.strip_prefix('/'));
    let file = SkinFile {
        layer: scope.layer,
        name: real.into(),
        double,
    };
    let stems = [(inner, false), (Some(stem), true)].into_iter();
    stems
        .filter_map(|(stem, outer)| {
            Some((
                (outer, real == stands_for, !double, place),
                (medium, stem?.into()),
                file.clone(),
            ))
        })
        .collect()
}
