//! Decoded files, kept so that loading again redoes only what changed.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::choose::{Choice, Layers};
use super::listing::{Medium, SkinFile};
use super::picture::{Picture, Recipe};
use super::{MAX_FILE_BYTES, MAX_SKIN_BYTES, MAX_SKIN_PIXELS};
use crate::engine::audio::Sample;
use crate::engine::files::{Cause, Source, Stamp};
use crate::engine::skin::{Element, Kind, Layer};
use crate::engine::sprite::{DecodeError, image_size};

/// A decoded file.
#[derive(Debug)]
pub struct Asset {
    /// Differs for every decoding.
    pub(super) id: u64,
    /// What the file holds.
    pub content: Content,
}

/// What a file holds.
#[derive(Debug)]
pub enum Content {
    /// An image.
    Picture(Picture),
    /// A sound. One of no length mutes its element.
    Sound(Sample),
}

/// Why a file cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum FileFault {
    /// It could not be read.
    #[error(transparent)]
    Read(#[from] Cause),
    /// It is no usable image.
    #[error(transparent)]
    Image(#[from] DecodeError),
    /// It is no usable sound.
    #[error(transparent)]
    Sound(#[from] crate::engine::audio::DecodeError),
    /// It was cut off while being saved.
    #[error("empty or only partly written")]
    HalfWritten,
    /// Its element is the largest in a skin over [`MAX_SKIN_BYTES`].
    #[error("left out, as the skin's files are over the limit of {} MB", MAX_SKIN_BYTES >> 20)]
    SkinBytes,
    /// Its element is the largest in a skin over [`MAX_SKIN_PIXELS`].
    #[error("left out, as the skin would decode to over the limit of {} megapixels", MAX_SKIN_PIXELS >> 20)]
    SkinPixels,
}

/// An element's key and one of its files. Elements share no decoding, as each has its own scale.
type Key = (u64, SkinFile);

/// What is known of one file.
#[derive(Default)]
pub struct Slot {
    /// `None` if the file must be read to tell whether it has changed.
    stamp: Option<Stamp>,
    checksum: Option<u32>,
    pixels: u64,
    /// The last version that could be decoded.
    pub good: Option<Arc<Asset>>,
    /// What is wrong with the present version.
    pub fault: Option<Arc<FileFault>>,
}

#[derive(Default)]
pub struct Cache {
    slots: HashMap<Key, Slot>,
    /// Files that another loader has just decoded, which are taken as they are.
    pub borrowed: HashMap<Key, Arc<Asset>>,
}

/// A file that is wanted, with its slot taken out of the cache.
struct Job<'a> {
    key: Key,
    source: &'a Source,
    /// `None` for a sound.
    recipe: Option<Recipe>,
    stamp: Stamp,
    slot: Slot,
    /// Set if they need decoding.
    bytes: Option<Cow<'static, [u8]>>,
}

impl Cache {
    pub fn slot(&self, element: &Element, file: &SkinFile) -> Option<&Slot> {
        self.slots.get(&(element.key(), file.clone()))
    }

    pub fn forget(&mut self, is_gone: impl Fn(&SkinFile) -> bool) {
        self.slots.retain(|(_, file), _| !is_gone(file));
    }

    /// Brings the slot of every chosen file up to date.
    pub fn refresh(&mut self, choices: &[Choice], layers: &Layers) {
        let jobs = choices
            .iter()
            .flat_map(|choice| (choice.files.iter().flatten()).map(move |file| (choice, file)));
        let mut jobs: Vec<_> = jobs
            .filter_map(|(choice, file)| self.job(choice, file, layers))
            .collect();
        // Sizes are known before anything is decoded, so an absurd skin costs no time.
        self.shed(
            &mut jobs,
            MAX_SKIN_BYTES,
            |job| job.bytes_to_read(),
            || FileFault::SkinBytes,
        );
        jobs.par_iter_mut().for_each(Job::read_if_changed);
        self.shed(
            &mut jobs,
            MAX_SKIN_PIXELS,
            |job| job.slot.pixels,
            || FileFault::SkinPixels,
        );
        // With the largest first, all cores finish together.
        jobs.sort_by_key(|job| Reverse(job.slot.pixels + job.bytes_to_read()));
        let changed = jobs.iter_mut().filter(|job| job.bytes.is_some());
        changed.par_bridge().for_each(Job::decode);
        (self.slots).extend(jobs.into_iter().map(|job| (job.key, job.slot)));
    }

    fn job<'a>(&mut self, choice: &Choice, file: &SkinFile, layers: &'a Layers) -> Option<Job<'a>> {
        let element = choice.element;
        let recipe = (element.kind != Kind::Sound).then(|| Recipe {
            double: file.double,
            grey: choice.is_grey(),
            crop_units: element.crop,
            covers_screen: element.covers_screen,
            pixels_per_unit: layers.pixels_per_unit * element.scale,
        });
        let source = &layers.listing(file.layer, Medium::of(element))?.source;
        let key = (element.key(), file.clone());
        if let Some(asset) = self.borrowed.get(&key) {
            let slot = Slot {
                good: Some(asset.clone()),
                ..Slot::default()
            };
            self.slots.insert(key, slot);
            return None;
        }
        Some(Job {
            slot: self.slots.remove(&key).unwrap_or_default(),
            stamp: source.stamp(&file.name).unwrap_or_default(),
            key,
            source,
            recipe,
            bytes: None,
        })
    }

    /// Gives up the costliest elements until the rest cost no more than `limit`.
    fn shed(
        &mut self,
        jobs: &mut Vec<Job>,
        limit: u64,
        cost: impl Fn(&Job) -> u64,
        fault: impl FnOnce() -> FileFault,
    ) {
        let is_users = |job: &&Job| job.key.1.layer != Layer::Default;
        let mut costs = HashMap::<u64, u64>::new();
        for job in jobs.iter().filter(is_users) {
            let sum = costs.entry(job.key.0).or_default();
            *sum = sum.saturating_add(cost(job));
        }
        let mut costs: Vec<_> = costs.into_iter().collect();
        costs.sort_by_key(|&(element, cost)| (cost, element));
        let mut total = 0_u64;
        costs.retain(|(_, cost)| {
            total = total.saturating_add(*cost);
            total > limit
        });
        let fault = Arc::new(fault());
        let is_shed = |job: &mut Job| is_users(&&*job) && costs.iter().any(|c| c.0 == job.key.0);
        for job in jobs.extract_if(.., is_shed) {
            let slot = Slot {
                fault: Some(fault.clone()),
                ..Slot::default()
            };
            self.slots.insert(job.key, slot);
        }
    }
}

impl Job<'_> {
    fn bytes_to_read(&self) -> u64 {
        Some(self.stamp.len)
            .filter(|&len| len <= MAX_FILE_BYTES)
            .unwrap_or(0)
    }

    fn read_if_changed(&mut self) {
        let suits = match (self.slot.good.as_deref(), self.recipe) {
            (
                Some(Asset {
                    content: Content::Picture(picture),
                    ..
                }),
                Some(recipe),
            ) => picture.follows(recipe),
            _ => true,
        };
        if suits && self.slot.stamp == Some(self.stamp) {
            return;
        }
        let stamp = Some(self.stamp).filter(Stamp::is_settled);
        match self.source.read(&self.key.1.name, MAX_FILE_BYTES) {
            Ok(bytes) => {
                let checksum = Some(crc32fast::hash(&bytes));
                if !suits || checksum != self.slot.checksum {
                    self.slot.pixels = match self.recipe {
                        Some(_) => {
                            image_size(&bytes).map_or(0, |size| size.element_product().into())
                        }
                        None => Sample::expected_frames(&bytes),
                    };
                    self.bytes = Some(bytes);
                }
                (self.slot.stamp, self.slot.checksum) = (stamp, checksum);
            }
            Err(error) => {
                (self.slot.stamp, self.slot.checksum) = (None, None);
                self.slot.fault = Some(Arc::new(error.cause.into()));
            }
        }
    }

    fn decode(&mut self) {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let Some(bytes) = self.bytes.take() else {
            return;
        };
        let content = match self.recipe {
            Some(recipe) => Picture::decode(&bytes, recipe).map(Content::Picture),
            None => Sample::decode(bytes)
                .map(Content::Sound)
                .map_err(FileFault::from),
        };
        match content {
            Ok(content) => {
                let id = COUNT.fetch_add(1, Ordering::Relaxed);
                self.slot.good = Some(Arc::new(Asset { id, content }));
                self.slot.fault = None;
            }
            Err(fault) => self.slot.fault = Some(Arc::new(fault)),
        }
    }
}
