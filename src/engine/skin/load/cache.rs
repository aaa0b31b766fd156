//! Decoded files, kept so that loading again redoes only what changed.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::asset::{Asset, Content};
use super::choose::{Choice, Layers};
use super::fault::FileFault;
use super::limits::{self, MAX_FILE_BYTES, MAX_SKIN_BYTES, MAX_SKIN_PIXELS, MemoryBudget};
use super::listing::{Medium, Origin, SkinFile};
use super::picture::{Picture, Recipe, decode_whole, pixels_in};
use super::svg::Document;
use crate::engine::audio::Sample;
use crate::engine::files::{Source, Stamp};
use crate::engine::skin::{Element, Kind, Layer};
use crate::engine::sprite::{MAX_IMAGE_PIXELS, UVec2, image_size};

/// Files are read once for their size and then decoded. This many bytes are held in between, and
/// further files are read twice.
const MAX_HELD_BYTES: u64 = 48 << 20;
/// All cores together decode no more pixels at once than the largest image has.
const PIXELS_AT_ONCE: u64 = MAX_IMAGE_PIXELS;

/// An element's key and one of its files. Elements share no decoding, as each has its own scale.
type Key = (u64, SkinFile);

/// What is known of one file.
#[derive(Default)]
pub struct Slot {
    /// `None` if the file must be read to tell whether it has changed.
    stamp: Option<Stamp>,
    checksum: Option<u32>,
    /// For a frame of a sprite sheet, in place of a stamp.
    frame_version: Option<u64>,
    /// An image's size, from its header.
    size: UVec2,
    /// The most frames that a sound can have.
    most_frames: u64,
    /// The last version that could be decoded.
    pub good: Option<Arc<Asset>>,
    /// What is wrong with the present version.
    pub fault: Option<Arc<FileFault>>,
}

impl Slot {
    fn failed(fault: Arc<FileFault>) -> Self {
        Self {
            fault: Some(fault),
            ..Self::default()
        }
    }

    fn content(&self) -> Option<&Content> {
        Some(&self.good.as_ref()?.content)
    }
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
    origin: Origin<'a>,
    /// `None` for a sound.
    recipe: Option<Recipe>,
    stamp: Stamp,
    slot: Slot,
    has_changed: bool,
    held: Option<Cow<'static, [u8]>>,
}

impl Cache {
    pub fn slot(&self, element: &Element, file: &SkinFile) -> Option<&Slot> {
        self.slots.get(&(element.key(), file.clone()))
    }

    pub fn forget(&mut self, is_gone: impl Fn(&SkinFile) -> bool) {
        self.slots.retain(|(_, file), _| !is_gone(file));
    }

    /// Brings the slot of every chosen file up to date.
    pub fn refresh(&mut self, choices: &[Choice], layers: &Layers, budget: MemoryBudget) {
        let jobs = choices
            .iter()
            .flat_map(|choice| (choice.files.iter().flatten()).map(move |file| (choice, file)));
        let mut jobs: Vec<_> = jobs
            .filter_map(|(choice, file)| self.job(choice, file, layers))
            .collect();
        // Sizes are known before anything is decoded, so an absurd skin costs no time.
        self.shed(&mut jobs, MAX_SKIN_BYTES, Job::bytes, FileFault::SkinBytes);
        let held_bytes = AtomicU64::new(0);
        (jobs.par_iter_mut()).for_each(|job| job.look_for_change(&held_bytes));
        let pixels = Job::file_pixels;
        self.shed(&mut jobs, MAX_SKIN_PIXELS, pixels, FileFault::SkinPixels);
        set_allowances(&mut jobs, budget.pixels);
        let mut long_sounds = take_long_sounds(&mut jobs, budget.sound_frames);
        decode_page_by_page(&mut jobs);
        let used: u64 = jobs.iter().map(Job::users_sound_frames).sum();
        decode_while_they_fit(&mut long_sounds, budget.sound_frames.saturating_sub(used));
        let jobs = jobs.into_iter().chain(long_sounds);
        self.slots.extend(jobs.map(|job| (job.key, job.slot)));
    }

    fn job<'a>(&mut self, choice: &Choice, file: &SkinFile, layers: &'a Layers) -> Option<Job<'a>> {
        let element = choice.element;
        let recipe = (element.kind != Kind::Sound).then(|| Recipe {
            double: file.double,
            grey: choice.is_grey(),
            crop_units: element.crop,
            covers_screen: element.covers_screen,
            pixels_per_unit: layers.pixels_per_unit * element.scale,
            allowance: None,
        });
        let listing = layers.listing(file.layer, Medium::of(element))?;
        let (source, origin) = (&listing.source, listing.origin(file));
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
            stamp: match origin {
                Origin::Frame(_) => Stamp::default(),
                _ => source.stamp(&file.name).unwrap_or_default(),
            },
            key,
            source,
            origin,
            recipe,
            has_changed: false,
            held: None,
        })
    }

    /// Gives up the costliest elements until the rest cost no more than `limit`.
    fn shed<'a>(
        &mut self,
        jobs: &mut Vec<Job<'a>>,
        limit: u64,
        cost: fn(&Job<'a>) -> u64,
        fault: FileFault,
    ) {
        let mut sum = 0;
        let totals = users_totals(jobs, cost).into_iter();
        let over = totals.filter_map(|(element, total)| {
            sum += total;
            (sum > limit).then_some(element)
        });
        let (over, fault): (HashSet<_>, _) = (over.collect(), Arc::new(fault));
        // Their files are then passed over everywhere, so they are not decoded as stand-ins either.
        let of_those = (jobs.iter()).filter(|job| job.is_users() && over.contains(&job.key.0));
        let files: HashSet<_> = of_those.map(|job| job.key.1.clone()).collect();
        for job in jobs.extract_if(.., |job| files.contains(&job.key.1)) {
            self.slots.insert(job.key, Slot::failed(fault.clone()));
        }
    }
}

fn users_totals<'a>(jobs: &[Job<'a>], cost: fn(&Job<'a>) -> u64) -> Vec<(u64, u64)> {
    let users = jobs.iter().filter(|job| job.is_users());
    limits::totals(users.map(|job| (job.key.0, cost(job))))
}

fn set_allowances(jobs: &mut [Job], budget: u64) {
    let shares = limits::fair_shares(&users_totals(jobs, Job::shrunk_pixels), budget);
    for job in jobs.iter_mut().filter(|job| job.is_users()) {
        let wanted = job.shrunk_pixels() as f64;
        if let Some(recipe) = &mut job.recipe {
            let share = shares.get(&job.key.0);
            recipe.allowance = share.map(|share| ((wanted * share) as u64).max(1));
        }
    }
}

/// Leaves the sounds that are sure to fit in `budget`, and returns the others, shortest first.
fn take_long_sounds<'a>(jobs: &mut Vec<Job<'a>>, budget: u64) -> Vec<Job<'a>> {
    jobs.sort_by_key(|job| job.slot.most_frames);
    let mut sum = 0;
    let is_over = |job: &mut Job| {
        sum += job.slot.most_frames * u64::from(job.is_users());
        sum > budget && job.is_users()
    };
    jobs.extract_if(.., is_over).collect()
}

fn decode_while_they_fit(sounds: &mut [Job], budget: u64) {
    let (mut sum, fault) = (0, Arc::new(FileFault::SkinSounds));
    for job in sounds {
        if sum <= budget {
            job.decode_if_needed();
            sum += job.users_sound_frames();
        }
        if sum > budget {
            (job.slot, job.held) = (Slot::failed(fault.clone()), None);
        }
    }
}

/// Only one page of a sprite sheet is in memory at a time, and only if one of its frames is needed.
fn decode_page_by_page(jobs: &mut [Job]) {
    jobs.sort_by_key(|job| job.origin.page_id());
    for page in jobs.chunk_by_mut(|a, b| a.origin.page_id() == b.origin.page_id()) {
        if page
            .iter()
            .any(|job| job.has_changed || !job.suits_recipe())
        {
            let _held = page[0].origin.hold_page();
            decode_on_all_cores(page);
        }
    }
}

fn decode_on_all_cores(jobs: &mut [Job]) {
    // With the largest first, all cores finish together.
    jobs.sort_by_key(|job| Reverse(job.file_pixels() + job.slot.most_frames / 4));
    let cores = rayon::current_num_threads();
    let mut rest = jobs;
    while let Some(largest) = rest.iter().map(Job::file_pixels).max() {
        let at_once = (PIXELS_AT_ONCE / largest.max(1)).max(1) as usize;
        let count = if at_once < cores { at_once } else { rest.len() };
        let (now, later) = rest.split_at_mut(count.min(rest.len()));
        now.iter_mut().par_bridge().for_each(Job::decode_if_needed);
        rest = later;
    }
}

impl Job<'_> {
    /// The default skin is ours, and is under no limit.
    fn is_users(&self) -> bool {
        self.key.1.layer != Layer::Default
    }

    fn bytes(&self) -> u64 {
        Some(self.stamp.len)
            .filter(|&len| len <= MAX_FILE_BYTES)
            .unwrap_or(0)
    }

    fn file_pixels(&self) -> u64 {
        pixels_in(self.slot.size)
    }

    fn shrunk_pixels(&self) -> u64 {
        let readable = self.recipe.filter(|_| self.file_pixels() > 0);
        readable.map_or(0, |recipe| pixels_in(recipe.shrunk(self.slot.size)))
    }

    fn users_sound_frames(&self) -> u64 {
        match self.slot.content() {
            Some(Content::Sound(sample)) if self.is_users() => sample.frames().len() as u64,
            _ => 0,
        }
    }

    fn read(&mut self) -> Result<Cow<'static, [u8]>, Arc<FileFault>> {
        let read = self.source.read(&self.key.1.name, MAX_FILE_BYTES);
        read.map_err(|error| {
            (self.slot.stamp, self.slot.checksum) = (None, None);
            self.slot.fault.insert(Arc::new(error.cause.into())).clone()
        })
    }

    fn look_for_change(&mut self, held_bytes: &AtomicU64) {
        match self.origin {
            Origin::File => self.look_at_file(held_bytes),
            Origin::Frame(frame) => {
                let version = Some(frame.version());
                self.has_changed = self.slot.frame_version != version;
                (self.slot.frame_version, self.slot.size) = (version, frame.size);
                (self.slot.stamp, self.slot.checksum) = (None, None);
            }
            // It may refer to other files, so its own stamp says too little.
            Origin::Svg(zoom) => {
                let document = Document::read(self.source, &self.key.1.name).ok();
                let checksum = document.as_ref().map(Document::checksum);
                self.has_changed = checksum.is_none() || self.slot.checksum != checksum;
                self.slot.checksum = checksum;
                if let Some(document) = document.filter(|_| self.has_changed) {
                    self.slot.size = document.size(zoom).unwrap_or_default();
                }
            }
        }
    }

    fn look_at_file(&mut self, held_bytes: &AtomicU64) {
        self.slot.frame_version = None;
        if self.slot.stamp == Some(self.stamp) {
            return;
        }
        let Ok(bytes) = self.read() else {
            return;
        };
        self.slot.stamp = Some(self.stamp).filter(Stamp::is_settled);
        let checksum = crc32fast::hash(&bytes);
        self.has_changed = self.slot.checksum.replace(checksum) != Some(checksum);
        if !self.has_changed {
            return;
        }
        match self.recipe {
            Some(_) => self.slot.size = image_size(&bytes).unwrap_or_default(),
            None => self.slot.most_frames = Sample::expected_frames(&bytes),
        }
        let length = bytes.len() as u64;
        if held_bytes.fetch_add(length, Ordering::Relaxed) + length <= MAX_HELD_BYTES {
            self.held = Some(bytes);
        }
    }

    fn suits_recipe(&self) -> bool {
        match (self.slot.content(), self.recipe) {
            (Some(Content::Picture(picture)), Some(recipe)) => picture.follows(recipe),
            _ => true,
        }
    }

    fn decode_if_needed(&mut self) {
        if self.suits_recipe() && !self.has_changed {
            return;
        }
        match self.decode() {
            Ok(asset) => (self.slot.good, self.slot.fault) = (Some(asset), None),
            Err(fault) => self.slot.fault = Some(fault),
        }
    }

    fn decode(&mut self) -> Result<Arc<Asset>, Arc<FileFault>> {
        let asset = |content, checksum| Ok(Arc::new(Asset::new(content, checksum)));
        let picture = |pixels, recipe| Content::Picture(Picture::new(pixels, recipe));
        match (self.origin, self.recipe) {
            (Origin::Frame(frame), Some(recipe)) => {
                // Saving a page changes few of its frames, and the others stay on the GPU.
                let checksum = frame.checksum()?;
                match &self.slot.good {
                    Some(good) if good.checksum == checksum && self.suits_recipe() => {
                        Ok(good.clone())
                    }
                    _ => asset(picture(frame.pixels()?, recipe), checksum),
                }
            }
            (Origin::Svg(zoom), Some(recipe)) => {
                let document = Document::read(self.source, &self.key.1.name)?;
                asset(picture(document.draw(zoom)?, recipe), document.checksum())
            }
            (_, recipe) => {
                let bytes = self.held.take().map_or_else(|| self.read(), Ok)?;
                let content = match recipe {
                    Some(recipe) => picture(decode_whole(&bytes)?, recipe),
                    None => Content::Sound(Sample::decode(bytes).map_err(FileFault::from)?),
                };
                asset(content, self.slot.checksum.unwrap_or_default())
            }
        }
    }
}
