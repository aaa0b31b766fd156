//! The image of a sprite sheet's page, which is decoded only when a frame is needed.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use image::RgbaImage;

use crate::engine::files::{Source, Stamp};
use crate::engine::skin::load::fault::FileFault;
use crate::engine::skin::load::limits::MAX_FILE_BYTES;
use crate::engine::skin::load::picture::decode_whole_into;
use crate::engine::skin::raster::unpremultiply;
use crate::engine::sprite::{UVec2, image_size};

/// One version of a page's file.
#[derive(Debug)]
pub struct PageImage {
    /// Differs for every version.
    pub id: u64,
    pub name: String,
    /// From its header; zero if that cannot be read.
    pub size: UVec2,
    source: Source,
    checksum: u32,
    is_premultiplied: bool,
    state: Mutex<State>,
}

#[derive(Debug, Default)]
struct State {
    /// `None` if the file must be read to tell whether it has changed.
    stamp: Option<Stamp>,
    pixels: Weak<RgbaImage>,
    keeps_pixels: bool,
    kept: Option<Arc<RgbaImage>>,
    /// The memory of the last version, which is quicker to fill than new memory.
    spare: RgbaImage,
    fault: Option<Arc<FileFault>>,
}

impl PageImage {
    /// The file `name` as it is now. That is `earlier`, unless it has changed or had a fault.
    pub(super) fn open(
        source: &Source,
        name: &str,
        is_premultiplied: bool,
        earlier: Option<Arc<Self>>,
    ) -> Arc<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let stamp = source.stamp(name).filter(Stamp::is_settled);
        let mut earlier = earlier.filter(|earlier| {
            earlier.is_premultiplied == is_premultiplied && earlier.state().fault.is_none()
        });
        if let Some(earlier) = &earlier
            && stamp.is_some()
            && earlier.state().stamp == stamp
        {
            return earlier.clone();
        }
        // A fault shows when the pixels are asked for.
        let bytes = source.read(name, MAX_FILE_BYTES).unwrap_or_default();
        let checksum = crc32fast::hash(&bytes);
        if let Some(same) = earlier.take_if(|earlier| earlier.checksum == checksum) {
            same.state().stamp = stamp;
            return same;
        }
        let kept = earlier.and_then(|earlier| earlier.state().kept.take());
        let state = State {
            stamp,
            spare: kept.and_then(Arc::into_inner).unwrap_or_default(),
            ..State::default()
        };
        Arc::new(Self {
            id: COUNT.fetch_add(1, Ordering::Relaxed),
            name: name.into(),
            size: image_size(&bytes).unwrap_or_default(),
            source: source.clone(),
            checksum,
            is_premultiplied,
            state: Mutex::new(state),
        })
    }

    /// Has the pixels stay in memory once they have been decoded.
    pub(super) fn keep_pixels(&self) {
        self.state().keeps_pixels = true;
    }

    /// With straight alpha. They are decoded once for as long as somebody holds them.
    pub fn pixels(&self) -> Result<Arc<RgbaImage>, Arc<FileFault>> {
        let mut state = self.state();
        if let Some(fault) = &state.fault {
            return Err(fault.clone());
        }
        if let Some(pixels) = state.pixels.upgrade() {
            return Ok(pixels);
        }
        let pixels = match self.decode(std::mem::take(&mut state.spare)) {
            Ok(pixels) => Arc::new(pixels),
            Err(fault) => return Err(state.fault.insert(Arc::new(fault)).clone()),
        };
        state.pixels = Arc::downgrade(&pixels);
        state.kept = state.keeps_pixels.then(|| pixels.clone());
        Ok(pixels)
    }

    fn decode(&self, spare: RgbaImage) -> Result<RgbaImage, FileFault> {
        let bytes = self.source.read(&self.name, MAX_FILE_BYTES);
        let mut pixels = decode_whole_into(&bytes.map_err(|error| error.cause)?, spare)?;
        if UVec2::from(pixels.dimensions()) != self.size {
            return Err(FileFault::HalfWritten);
        }
        if self.is_premultiplied {
            unpremultiply(&mut pixels);
        }
        Ok(pixels)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
