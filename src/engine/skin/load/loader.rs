//! Finding and decoding every element.

use std::collections::{HashMap, HashSet};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::cache::Cache;
use super::choose::{Choice, Layers};
use super::fault::FileFault;
use super::layouts;
use super::limits::{MAX_INI_BYTES, MemoryBudget};
use super::listing::{Listing, Medium, Scope, SkinFile};
use super::prepared::{BadFile, Layouts, Prepared, Supplied};
use super::sheets::{SheetReader, Sheets};
use crate::engine::files::{Cause, Source, text};
use crate::engine::skin::sprite_sheet::SheetError;
use crate::engine::skin::{BadLine, Element, Ini, Kind, Layer, Table};

/// The name of a skin's settings file.
pub const INI_NAME: &str = "skin.ini";

/// What to load.
#[derive(Clone, Debug)]
pub struct Request {
    /// The player's skin; `None` for the default alone.
    pub skin: Option<Source>,
    /// The map's folder, if its images may override the skin's.
    pub map_images: Option<Source>,
    /// The map's folder, if its sounds may override the skin's.
    pub map_sounds: Option<Source>,
    /// The screen's height in pixels over its height in units. Images keep no finer detail.
    pub pixels_per_unit: f32,
    /// Whether the player's skin may supply `@2x` images.
    pub doubles: bool,
}

/// The default skin, at the full detail of `@2x` art.
impl Default for Request {
    fn default() -> Self {
        Self {
            skin: None,
            map_images: None,
            map_sounds: None,
            pixels_per_unit: 2.0,
            doubles: true,
        }
    }
}

/// Loads skins for a fixed set of elements. Keep it, and the next load decodes only what changed;
/// a file that has become unreadable meanwhile keeps its last good version.
#[derive(Default)]
pub struct Loader {
    elements: Vec<&'static Element>,
    default: Option<Source>,
    subfolder: Option<&'static str>,
    budget: MemoryBudget,
    cache: Cache,
    /// The skin, the map's images and the map's sounds to which the cache belongs.
    sources: [Option<String>; 3],
    last_ini: Option<Ini>,
    last_layouts: Layouts,
    /// Shared with the loaders that are made from this one, so that a page is decoded once for all.
    sheets: Arc<Mutex<SheetReaders>>,
}

#[derive(Default)]
struct SheetReaders {
    by_layer: HashMap<Layer, SheetReader>,
    keep_pages: bool,
}

impl Loader {
    /// A loader for the elements in `tables`, which takes from `default` what a skin lacks.
    pub fn new(tables: &[&Table], default: Source) -> Self {
        let mut seen = HashSet::new();
        let elements = tables.iter().flat_map(|table| table.elements).copied();
        Self {
            elements: elements
                .filter(|element| seen.insert(element.key()))
                .collect(),
            default: Some(default),
            ..Self::default()
        }
    }

    /// A fresh loader of the same elements, which leaves out what a skin lacks.
    pub(crate) fn without_default(&self) -> Self {
        Self {
            elements: self.elements.clone(),
            subfolder: self.subfolder,
            sheets: self.sheets.clone(),
            ..Self::default()
        }
    }

    /// From now on the pages of sprite sheets stay decoded, for tools that look at them.
    pub(crate) fn keep_pages(&self) {
        self.sheet_readers().keep_pages = true;
    }

    fn sheet_readers(&self) -> MutexGuard<'_, SheetReaders> {
        self.sheets.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Lets the files in this folder of a skin, named in lower case, beat those beside it.
    pub fn with_subfolder(self, subfolder: &'static str) -> Self {
        Self {
            subfolder: Some(subfolder),
            ..self
        }
    }

    /// Keeps the player's skin and the map's files within `budget` instead of the default one.
    pub fn with_budget(self, budget: MemoryBudget) -> Self {
        Self { budget, ..self }
    }

    /// The files on disk that `request` can take an element or a layout's picture from,
    /// without decoding any.
    pub fn input_files(&self, request: &Request) -> Vec<PathBuf> {
        let ini = request
            .skin
            .as_ref()
            .and_then(|skin| self.read_ini(skin).ok());
        let mut layers = self.layers(request, ini.map(|(ini, _)| ini));
        // Passing over each round's winners brings up the files that they shadow.
        let mut paths = Vec::new();
        loop {
            let choices = self
                .elements
                .iter()
                .flat_map(|element| layers.choose(element));
            let files = choices.flat_map(|choice| {
                let medium = Medium::of(choice.element);
                (choice.files.into_iter().flatten()).map(move |file| (medium, file))
            });
            let files: Vec<_> = files.collect();
            if files.is_empty() {
                paths.extend(request.skin.iter().flat_map(|skin| skin.file_of(INI_NAME)));
                for Listing { sheets, source, .. } in &layers.images {
                    paths.extend(sheets.files.iter().flat_map(|name| source.file_of(name)));
                }
                if let Some(skin) = layers.listing(Layer::Skin, Medium::Image) {
                    let pictures = layouts::picture_files(skin).into_iter();
                    paths.extend(pictures.flat_map(|file| skin.source.file_of(&file.name)));
                }
                return paths;
            }
            for (medium, file) in files {
                let listing = layers.listing(file.layer, medium);
                paths.extend(listing.and_then(|listing| listing.source.file_of(&file.name)));
                layers.unusable.insert(file);
            }
        }
    }

    /// Loads every element. A file that cannot be used is passed over, and listed in the result.
    pub fn load(&mut self, request: &Request) -> Prepared {
        self.load_only(request, self.elements.clone())
    }

    /// Loads every element, but takes the files that `loaded` has from there, at its scale.
    pub(crate) fn load_beside(&mut self, request: &Request, loaded: &Prepared) -> Prepared {
        for Supplied { choice, assets } in &loaded.supplied {
            let files = choice.files.iter().zip(assets);
            let decoded = files.filter_map(|(file, asset)| file.clone().zip(asset.clone()));
            (self.cache.borrowed)
                .extend(decoded.map(|(file, asset)| ((choice.element.key(), file), asset)));
        }
        let prepared = self.load(request);
        self.cache.borrowed.clear();
        prepared
    }

    /// Loads some of the elements, such as those of a first screen. A later load reuses them.
    pub fn load_only(&mut self, request: &Request, elements: Vec<&'static Element>) -> Prepared {
        self.forget_other_sources(request);
        let mut bad_files = Vec::new();
        let (ini, bad_lines) = self.read_skin_ini(request.skin.as_ref(), &mut bad_files);
        let mut layers = self.layers(request, ini);
        let choices = loop {
            let choose = |&element| layers.choose(element);
            let choices: Vec<_> = elements.iter().flat_map(choose).collect();
            self.cache.refresh(&choices, &layers, self.budget);
            let known = layers.unusable.len();
            for bad in choices.iter().flat_map(|choice| self.bad_files(choice)) {
                if !bad.kept {
                    layers.unusable.insert(bad.file.clone());
                }
                bad_files.push(bad);
            }
            if layers.unusable.len() == known {
                break choices;
            }
        };
        if let Some(skin) = layers.listing(Layer::Skin, Medium::Image) {
            self.last_layouts = layouts::read(skin, &self.last_layouts, &mut bad_files);
        }
        blame_sheets(&mut bad_files, &layers);
        bad_files.sort_by(|a, b| a.file.cmp(&b.file));
        bad_files.dedup_by(|a, b| a.file == b.file);
        Prepared {
            supplied: choices
                .into_iter()
                .map(|choice| self.supply(choice))
                .collect(),
            elements,
            layers,
            bad_files,
            bad_lines,
            layouts: self.last_layouts.clone(),
        }
    }

    fn forget_other_sources(&mut self, request: &Request) {
        let sources = [&request.skin, &request.map_images, &request.map_sounds]
            .map(|source| source.as_ref().map(Source::to_string));
        if sources[0] != self.sources[0] {
            self.cache.forget(|file| file.layer == Layer::Skin);
            self.last_ini = None;
            self.last_layouts = Layouts::default();
        }
        if sources[1..] != self.sources[1..] {
            self.cache.forget(|file| file.layer == Layer::Map);
        }
        self.sources = sources;
    }

    fn font_keys(&self) -> Vec<&'static str> {
        let key = |element: &&Element| match element.kind {
            Kind::Font { ini_key } => Some(ini_key),
            _ => None,
        };
        self.elements.iter().filter_map(key).collect()
    }

    fn read_ini(&self, source: &Source) -> Result<(Ini, Vec<BadLine>), FileFault> {
        let bytes = match source.read(INI_NAME, MAX_INI_BYTES) {
            Ok(bytes) => bytes,
            Err(error) if matches!(error.cause, Cause::Missing) => return Ok(Default::default()),
            Err(error) => return Err(error.cause.into()),
        };
        let text = text::Decoded::new(&bytes, || source.language()).text;
        let parsed = Ini::parse(&text, &self.font_keys());
        let has_changed = self.last_ini.as_ref().is_some_and(|last| *last != parsed.0);
        if has_changed && (text.is_empty() || text.ends_with('\0')) {
            return Err(FileFault::HalfWritten);
        }
        Ok(parsed)
    }

    fn read_skin_ini(
        &mut self,
        skin: Option<&Source>,
        bad_files: &mut Vec<BadFile>,
    ) -> (Option<Ini>, Vec<BadLine>) {
        match skin.map(|skin| self.read_ini(skin)) {
            None => (None, Vec::new()),
            Some(Ok((mut ini, bad_lines))) => {
                if let Some(earlier) = &self.last_ini {
                    ini.restore(&bad_lines, earlier);
                }
                (Some(self.last_ini.insert(ini).clone()), bad_lines)
            }
            Some(Err(fault)) => {
                bad_files.push(BadFile {
                    file: SkinFile {
                        layer: Layer::Skin,
                        name: INI_NAME.into(),
                        double: false,
                    },
                    fault: Arc::new(fault),
                    kept: self.last_ini.is_some(),
                });
                (Some(self.last_ini.clone().unwrap_or_default()), Vec::new())
            }
        }
    }

    fn layers(&self, request: &Request, ini: Option<Ini>) -> Layers {
        let default_ini = self.default.as_ref().map(|source| self.read_ini(source));
        let default_ini = default_ini.and_then(Result::ok).unwrap_or_default().0;
        let ini = ini.unwrap_or_else(|| default_ini.clone());
        let list = |source: &Option<Source>, layer, ini: &Ini| {
            let subfolder = self.subfolder.filter(|_| layer == Layer::Skin);
            let prefixes = self
                .font_keys()
                .into_iter()
                .filter_map(|key| ini.prefix(key));
            let font_depth = prefixes.map(|prefix| prefix.split('/').count()).max();
            let depth = font_depth.unwrap_or(1) + usize::from(subfolder.is_some());
            let scope = Scope {
                layer,
                doubles: layer == Layer::Default || (layer == Layer::Skin && request.doubles),
                subfolder,
                elements: &self.elements,
            };
            let source = source.as_ref()?;
            let names = source.names_within(depth);
            let sheets = self.read_sheets(source, &names, scope);
            Some(Listing::new(source, names, sheets, scope))
        };
        let images = [
            list(&request.map_images, Layer::Map, &ini),
            list(&request.skin, Layer::Skin, &ini),
            list(&self.default, Layer::Default, &default_ini),
        ];
        Layers {
            images: images.into_iter().flatten().collect(),
            sounds_of_map: list(&request.map_sounds, Layer::Map, &Ini::default()),
            ini,
            default_ini,
            pixels_per_unit: request.pixels_per_unit,
            doubles: request.doubles,
            subfolder: self.subfolder,
            unusable: HashSet::new(),
        }
    }

    /// A map's folder has none.
    fn read_sheets(&self, source: &Source, names: &[String], scope: Scope) -> Sheets {
        if scope.layer == Layer::Map {
            return Sheets::default();
        }
        let mut readers = self.sheet_readers();
        let keeps_pages = readers.keep_pages;
        let reader = readers.by_layer.entry(scope.layer).or_default();
        reader.read(source, names, scope.elements, scope.subfolder, keeps_pages)
    }

    fn bad_files<'a>(&'a self, choice: &'a Choice) -> impl Iterator<Item = BadFile> + 'a {
        choice.files.iter().flatten().filter_map(|file| {
            let slot = self.cache.slot(choice.element, file)?;
            Some(BadFile {
                fault: slot.fault.clone()?,
                file: file.clone(),
                kept: slot.good.is_some(),
            })
        })
    }

    fn supply(&self, choice: Choice) -> Supplied {
        let asset = |file: &Option<SkinFile>| {
            self.cache
                .slot(choice.element, file.as_ref()?)?
                .good
                .clone()
        };
        Supplied {
            assets: choice.files.iter().map(asset).collect(),
            choice,
        }
    }
}

/// Puts each frame's fault down to its sheet or page, and adds the sheets' own faults.
fn blame_sheets(bad_files: &mut Vec<BadFile>, layers: &Layers) {
    for Listing { layer, sheets, .. } in &layers.images {
        let file = |name: &String| SkinFile {
            layer: *layer,
            name: name.clone(),
            double: false,
        };
        let own = bad_files.iter_mut().filter(|bad| bad.file.layer == *layer);
        for bad in own.filter(|bad| !bad.fault.is_of_whole_skin()) {
            if let Some(frame) = sheets.frames.get(&bad.file.name) {
                bad.file = match *bad.fault {
                    FileFault::Sheet(SheetError::OutsidePage(_)) => file(&frame.page.sheet),
                    _ => file(&frame.page.image.name),
                };
            }
        }
        // Of a file's faults, the first is the one that is told.
        let of_sheets = sheets.faults.iter().map(|sheet| BadFile {
            file: file(&sheet.sheet),
            fault: sheet.fault.clone(),
            kept: sheet.kept,
        });
        bad_files.splice(..0, of_sheets);
    }
}
