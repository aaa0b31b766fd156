//! A skin as the loose files that osu! reads.

use std::collections::{BTreeMap, HashSet};

use image::RgbaImage;

use super::error::{BrokenFile, PublishError};
use super::listing::{check_size, every_name, is_hidden};
use crate::authoring::check::{Checker, Severity};
use crate::engine::files::text::Decoded;
use crate::engine::files::{Source, has_extension};
use crate::engine::skin::Layer;
use crate::engine::skin::load::file_name::{SOURCE_FOLDERS, image_key, png_name};
use crate::engine::skin::load::listing::Listing;
use crate::engine::skin::load::{INI_NAME, Loader, MAX_INI_BYTES, Prepared, Request, SkinFile};

/// Formats that are compressed already.
pub const COMPRESSED_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "mp3", "ogg"];
/// The other formats that games read. osu!lazer keeps a skin's layout in JSON.
const PLAIN_EXTENSIONS: [&str; 3] = ["wav", "ini", "json"];
const DOCUMENT_EXTENSIONS: [&str; 2] = ["txt", "md"];
/// The skin is loaded for its list of files and its faults, so its images can be small.
const PIXELS_PER_UNIT: f32 = 0.5;

pub struct Loose {
    prepared: Prepared,
    /// By the name that each gets. Its own name differs if it is drawn from an SVG.
    pub files: BTreeMap<String, SkinFile>,
    /// Source art, atlases, and other files that no game reads.
    pub left_out: Vec<String>,
    pub errors: Vec<BrokenFile>,
}

impl Loose {
    pub fn of(skin: &Source, mut loader: Loader) -> Result<Self, PublishError> {
        let ini = skin.read(INI_NAME, MAX_INI_BYTES).unwrap_or_default();
        let ini = Decoded::new(&ini, || skin.language()).text;
        let ini = ini.to_lowercase().replace('\\', "/");
        let (wanted, left_out): (Vec<_>, Vec<_>) = (every_name(skin)?.into_iter())
            .filter(|name| !is_hidden(name))
            .partition(|name| {
                (is_for_games(name) || is_document(name)) && !is_working_file(name, &ini)
            });
        check_size(skin, &wanted)?;

        let request = Request {
            skin: Some(skin.clone()),
            pixels_per_unit: PIXELS_PER_UNIT,
            ..Request::default()
        };
        let mut checker = Checker::new(&loader);
        let prepared = loader.load(&request);
        let problems = checker.check(&request, &prepared);
        let errors =
            (problems.iter()).filter(|problem| problem.issue.severity() == Severity::Error);
        let errors = errors.map(|problem| BrokenFile {
            file: problem.file.clone(),
            message: problem.message(),
        });
        let mut loose = Self {
            prepared,
            files: wanted.into_iter().map(as_it_is).collect(),
            left_out,
            errors: errors.collect(),
        };
        loose.replace_sheets_by_frames();
        loose.replace_images_by_svgs();
        loose.left_out.sort();
        match loose.files.keys().any(|name| is_for_games(name)) {
            true => Ok(loose),
            false => Err(PublishError::NotASkin(skin.to_string())),
        }
    }

    pub fn listing(&self) -> &Listing {
        self.prepared.skin_files().expect("a skin was asked for")
    }

    /// Whether `file` is no file of the skin, but is cut from an atlas or drawn from an SVG.
    pub fn is_made(&self, file: &SkinFile) -> bool {
        let listing = self.listing();
        listing.sheets.frames.contains_key(&file.name) || listing.svgs.contains_key(&file.name)
    }

    /// What `work` makes of each of the images `names`. One that cannot be read is reported instead.
    pub fn convert<T: Send>(
        &mut self,
        names: Vec<String>,
        work: impl Fn(&SkinFile, RgbaImage) -> T + Sync,
    ) -> Vec<(String, T)> {
        let files: Vec<_> = names.iter().map(|name| self.files[name].clone()).collect();
        let results = self.listing().map_images(&files, work);
        let mut converted = Vec::new();
        for ((name, file), result) in names.into_iter().zip(files).zip(results) {
            match result {
                Ok(result) => converted.push((name, result)),
                Err(fault) => self.report(&file, fault.to_string()),
            }
        }
        converted
    }

    /// A file gets one line, and so does an atlas with its page.
    fn report(&mut self, file: &SkinFile, message: String) {
        let frame = self.listing().sheets.frames.get(&file.name);
        let names = frame.map_or([&file.name; 2], |frame| {
            [&frame.page.sheet, &frame.page.image.name]
        });
        if !self.errors.iter().any(|error| names.contains(&&error.file)) {
            let file = names[0].clone();
            self.errors.push(BrokenFile { file, message });
        }
    }

    fn replace_sheets_by_frames(&mut self) {
        let sheets = &self.listing().sheets;
        let frames: Vec<_> = sheets.frames.keys().cloned().map(as_it_is).collect();
        for name in sheets.files.clone() {
            self.left_out
                .extend(self.files.remove(&name).map(|file| file.name));
        }
        self.files.extend(frames);
    }

    /// An SVG that cannot be drawn leaves its images as they are.
    fn replace_images_by_svgs(&mut self) {
        let drawn = self.listing().svgs.iter().flat_map(|(name, svg)| {
            [false, true].map(|double| (png_name(&svg.stem, double), skin_file(name, double)))
        });
        let (names, files): (Vec<_>, Vec<_>) = drawn.unzip();
        let results = self.listing().map_images(&files, |_, _| ());
        let mut good = Vec::new();
        for ((name, file), result) in names.into_iter().zip(files).zip(results) {
            match result {
                Ok(()) => good.push((name, file)),
                Err(fault) => self.report(&file, fault.to_string()),
            }
        }
        let keys: HashSet<_> = good.iter().map(|(name, _)| image_key(name)).collect();
        self.files
            .retain(|name, _| !keys.contains(&image_key(name)));
        self.files.extend(good);
    }
}

fn skin_file(name: &str, double: bool) -> SkinFile {
    SkinFile {
        layer: Layer::Skin,
        name: name.into(),
        double,
    }
}

fn as_it_is(name: String) -> (String, SkinFile) {
    let file = skin_file(&name, image_key(&name).is_some_and(|(_, double)| double));
    (name, file)
}

fn is_for_games(name: &str) -> bool {
    has_extension(name, &COMPRESSED_EXTENSIONS) || has_extension(name, &PLAIN_EXTENSIONS)
}

/// No extension covers `LICENSE` and `README`.
fn is_document(name: &str) -> bool {
    has_extension(name, &DOCUMENT_EXTENSIONS) || std::path::Path::new(name).extension().is_none()
}

/// Whether it is in a folder of working files that `skin.ini` does not refer to.
fn is_working_file(name: &str, ini: &str) -> bool {
    let name = name.to_lowercase();
    name.split_once('/').is_some_and(|(folder, _)| {
        SOURCE_FOLDERS.contains(&folder) && !ini.contains(&format!("{folder}/"))
    })
}
