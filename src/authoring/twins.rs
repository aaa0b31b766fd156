//! Whether an SD image still shows what its `@2x` twin does.

use std::time::Duration;

use glam::U8Vec4;
use image::RgbaImage;

use crate::engine::skin::load::SkinFile;
use crate::engine::skin::load::listing::Listing;
use crate::engine::sprite::{UVec2, premultiply, resize};

/// Twins written within this time of each other were exported or copied together.
const SAME_EXPORT: Duration = Duration::from_secs(5);
/// Cells this many SD pixels wide even out the differences between ways of halving an image.
const CELL_SIDE: u32 = 4;
const MOST_CELLS_A_SIDE: u32 = 32;
/// Of 255: the most by which one cell may stray from its twin's, and the visible cells on average.
const CELL_TOLERANCE: u8 = 40;
const MEAN_TOLERANCE: u64 = 8;

/// An image, blurred until its SD and `@2x` versions are alike.
pub struct Likeness {
    size: UVec2,
    /// Premultiplied.
    cells: RgbaImage,
}

/// How an SD image differs from its twin.
#[derive(Clone, Copy)]
pub enum Mismatch {
    /// With the sizes of the `@2x` and the SD image.
    Size(UVec2, UVec2),
    Picture,
}

impl Likeness {
    pub fn of(file: &SkinFile, mut pixels: RgbaImage) -> Self {
        let size = UVec2::from(pixels.dimensions());
        let cell_side = if file.double {
            2 * CELL_SIDE
        } else {
            CELL_SIDE
        };
        let grid = (size / cell_side).clamp(UVec2::ONE, UVec2::splat(MOST_CELLS_A_SIDE));
        premultiply(&mut pixels);
        let cells = resize(pixels, grid);
        Self { size, cells }
    }

    fn is_blank(&self) -> bool {
        self.cells.iter().all(|level| *level == 0)
    }

    /// `self` is the `@2x` image.
    pub fn mismatch(&self, sd: &Self) -> Option<Mismatch> {
        if self.is_blank() && sd.is_blank() {
            return None;
        }
        // Half of an odd size is rounded one way or the other.
        let error = (self.size.as_ivec2() - 2 * sd.size.as_ivec2()).abs();
        if error.max_element() > 1 {
            return Some(Mismatch::Size(self.size, sd.size));
        }
        let theirs = resize(sd.cells.clone(), self.cells.dimensions().into());
        let is_stale = strays(&self.cells, &theirs) || strays(&theirs, &self.cells);
        is_stale.then_some(Mismatch::Picture)
    }
}

/// Whether `cells` has colours that `other` has not in the same places. A cell may match any blend of
/// its neighbours, since twins that were cropped by hand lie a few pixels apart.
fn strays(cells: &RgbaImage, other: &RgbaImage) -> bool {
    let (mut count, mut sum, mut worst) = (0, 0, 0);
    for (x, y, cell) in cells.enumerate_pixels() {
        let around = |middle: u32| [middle.wrapping_sub(1), middle, middle + 1];
        let near = around(y)
            .into_iter()
            .flat_map(|y| around(x).map(|x| (x, y)));
        // Beyond the edge all is transparent.
        let near = near.map(|(x, y)| other.get_pixel_checked(x, y).map_or([0; 4], |near| near.0));
        let (low, high) = near.fold((U8Vec4::MAX, U8Vec4::MIN), |(low, high), near| {
            (low.min(near.into()), high.max(near.into()))
        });
        let stray = difference(cell.0, U8Vec4::from(cell.0).clamp(low, high).into());
        count += u64::from(cell[3].max(high.w) > 0);
        (sum, worst) = (sum + u64::from(stray), worst.max(stray));
    }
    worst > CELL_TOLERANCE || sum > count * MEAN_TOLERANCE
}

/// The largest difference between their channels.
pub fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).fold(0, |most, channel| most.max(a[channel].abs_diff(b[channel])))
}

/// Whether the author worked on `sd` last, so that it is the twin that is out of date.
pub fn was_saved_after(listing: &Listing, sd: &SkinFile, double: &SkinFile) -> bool {
    let time = |file: &SkinFile| {
        listing
            .source
            .stamp(listing.sheets.holder(&file.name))?
            .modified
    };
    let lead = time(sd).zip(time(double));
    let lead = lead.and_then(|(saved, twin_saved)| saved.duration_since(twin_saved).ok());
    lead.is_some_and(|lead| lead > SAME_EXPORT)
}
