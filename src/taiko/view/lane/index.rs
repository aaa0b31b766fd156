//! Finds what may be on screen without looking at the rest.
//!
//! Items are in time order, but at different speeds any of them can be in view. So each run of
//! eight has an [`Extent`] that bounds them all, each run of eight runs has one too, and so on. A
//! search enters only the runs that can reach the screen. Nothing here depends on the screen's size.

use crate::engine::sprite::Vec2;
use crate::engine::time::SongTime;

const FAN_OUT: usize = 8;

/// Bounds on where and when some items can be.
#[derive(Clone, Copy)]
pub struct Extent {
    first_place: f64,
    last_place: f64,
    end: SongTime,
    slowest: f32,
}

impl Extent {
    /// An item that lies between two places, and is of no interest for long after `end`.
    pub fn new(places: [f64; 2], end: SongTime, speed: Vec2) -> Self {
        Self {
            first_place: places[0].min(places[1]),
            last_place: places[0].max(places[1]),
            end,
            slowest: speed.abs().max_element(),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            first_place: self.first_place.min(other.first_place),
            last_place: self.last_place.max(other.last_place),
            end: self.end.max(other.end),
            slowest: self.slowest.min(other.slowest),
        }
    }
}

/// What a search looks for.
pub struct Window {
    /// How far the lane has scrolled.
    pub place: f64,
    /// The farthest that anything visible is from the target, along either axis, before mods.
    pub reach: f64,
    /// What ended before this is gone.
    pub since: SongTime,
}

impl Window {
    fn may_show(&self, extent: &Extent) -> bool {
        let gap = (extent.first_place - self.place).max(self.place - extent.last_place);
        extent.end >= self.since && gap * f64::from(extent.slowest) <= self.reach
    }
}

/// The extents of runs of items, from the shortest runs up.
pub struct Index {
    levels: Vec<Vec<Extent>>,
}

impl Index {
    pub fn new<T>(items: &[T], extent: impl Fn(&T) -> Extent) -> Self {
        let mut levels = vec![runs(items, extent)];
        while let Some(top) = levels.last().filter(|top| top.len() > 1) {
            levels.push(runs(top, |extent| *extent));
        }
        Self { levels }
    }

    /// Refills `found` with the items that may be in `window`, in order, up to its capacity.
    pub fn search<T>(
        &self,
        items: &[T],
        extent: impl Fn(&T) -> Extent,
        window: &Window,
        found: &mut Vec<u32>,
    ) {
        found.clear();
        self.enter(
            self.levels.len(),
            0,
            &|index| items.get(index).map(&extent),
            window,
            found,
        );
    }

    /// Searches the children of one run, which are the items themselves at `height` 0.
    fn enter(
        &self,
        height: usize,
        run: usize,
        item: &impl Fn(usize) -> Option<Extent>,
        window: &Window,
        found: &mut Vec<u32>,
    ) {
        for child in run * FAN_OUT..(run + 1) * FAN_OUT {
            let extent = match height {
                0 => item(child),
                _ => self.levels[height - 1].get(child).copied(),
            };
            match extent.filter(|_| found.len() < found.capacity()) {
                None => return,
                Some(extent) if !window.may_show(&extent) => {}
                Some(_) if height == 0 => found.push(child as u32),
                Some(_) => self.enter(height - 1, child, item, window, found),
            }
        }
    }
}

fn runs<T>(items: &[T], extent: impl Fn(&T) -> Extent) -> Vec<Extent> {
    items
        .chunks(FAN_OUT)
        .filter_map(|run| run.iter().map(&extent).reduce(Extent::union))
        .collect()
}
