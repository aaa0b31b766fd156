//! Finding room for rectangles on one page, by the "maximal rectangles" method.
//!
//! Shelf packers leave a quarter of a page empty when backdrops and digits share it, and the
//! packers that do better cannot take a rectangle out again.

use glam::UVec2;

/// No bitmap is narrower or lower than one pixel and its border.
const SMALLEST_SIDE: u32 = 3;

/// Pixels from `min` up to but not including `max`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub min: UVec2,
    pub max: UVec2,
}

impl Area {
    pub fn at(min: UVec2, size: UVec2) -> Self {
        Self {
            min,
            max: min + size,
        }
    }

    fn holds(&self, size: UVec2) -> bool {
        self.min.x + size.x <= self.max.x && self.min.y + size.y <= self.max.y
    }

    fn encloses(&self, inner: &Self) -> bool {
        self.min.cmple(inner.min).all() && self.max.cmpge(inner.max).all()
    }

    /// Whether the two overlap once `other` has grown by `margin` all round.
    fn meets(&self, other: &Self, margin: u32) -> bool {
        self.min.y < other.max.y + margin
            && other.min.y < self.max.y + margin
            && self.min.x < other.max.x + margin
            && other.min.x < self.max.x + margin
    }

    /// Its parts left of, above, right of and below `hole`. They overlap, and may be inside out.
    fn around(self, hole: &Self) -> [Self; 4] {
        [
            Self {
                max: self.max.with_x(hole.min.x),
                ..self
            },
            Self {
                max: self.max.with_y(hole.min.y),
                ..self
            },
            Self {
                min: self.min.with_x(hole.max.x),
                ..self
            },
            Self {
                min: self.min.with_y(hole.max.y),
                ..self
            },
        ]
    }
}

/// The free space of one page.
pub struct Packer {
    /// Empty areas, each as large as it can be. They overlap one another.
    free: Vec<Area>,
    /// Whether some areas were given back, and so are not joined with their neighbours.
    is_fragmented: bool,
}

impl Packer {
    /// A page of `size` on which `taken` are in use.
    pub fn new(size: UVec2, mut taken: Vec<Area>) -> Self {
        let mut packer = Self {
            free: vec![Area::at(UVec2::ZERO, size)],
            is_fragmented: false,
        };
        // From the top down, few free areas exist at a time.
        taken.sort_unstable_by_key(|area| (area.min.y, area.min.x));
        taken.iter().for_each(|area| packer.take(area));
        packer
    }

    /// The highest, and then leftmost, place with room for `size`.
    pub fn find(&self, size: UVec2) -> Option<UVec2> {
        let places = self.free.iter().filter(|area| area.holds(size));
        places.map(|area| area.min).min_by_key(|at| (at.y, at.x))
    }

    pub fn take(&mut self, taken: &Area) {
        let (mut pieces, mut neighbours) = (Vec::new(), Vec::new());
        self.free.retain(|area| {
            if !area.meets(taken, 1) {
                return true;
            }
            let is_cut = area.meets(taken, 0);
            match is_cut {
                true => pieces.extend(area.around(taken)),
                false => neighbours.push(*area),
            }
            !is_cut
        });
        pieces.retain(|piece| piece.holds(UVec2::splat(SMALLEST_SIDE)));
        pieces
            .sort_unstable_by_key(|piece| std::cmp::Reverse((piece.max - piece.min).element_sum()));
        // Every piece borders on `taken`, so only an area that does too can enclose it.
        for piece in pieces {
            if !neighbours.iter().any(|area| area.encloses(&piece)) {
                neighbours.push(piece);
                self.free.push(piece);
            }
        }
    }

    pub fn give_back(&mut self, area: Area) {
        self.free.push(area);
        self.is_fragmented = true;
    }

    /// Whether a new packer of the same taken areas might find more room.
    pub fn is_fragmented(&self) -> bool {
        self.is_fragmented
    }
}
