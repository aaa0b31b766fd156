//! The order in which a frame's sprites are drawn.

use std::ops::Range;
use std::sync::Arc;

use super::batch::BatchStyle;
use super::cutting::Pieces;
use super::instance::Instance;

/// The end of the run that sprites are still being added to.
const OPEN: usize = usize::MAX;

/// A depth to draw at. A higher layer covers a lower one, whichever was drawn first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer {
    depth: i8,
    cuts_hidden: bool,
}

impl Layer {
    /// Where each frame starts.
    pub const MAIN: Self = Self::at(0);
    /// For the large pictures at the back.
    pub const BACKDROP: Self = Self::at(-64).cutting_hidden();

    /// The layer this far in front of [`Self::MAIN`], or behind it if negative.
    pub const fn at(depth: i8) -> Self {
        Self {
            depth,
            cuts_hidden: false,
        }
    }

    /// A layer just in front of this one, in which no hidden pixel is drawn.
    ///
    /// Its opaque, upright sprites are not blended, and what they hide is cut out of it and of every
    /// such layer behind it. Each sprite is compared with all the others, so this is for tens of
    /// large sprites and not for thousands.
    pub const fn cutting_hidden(self) -> Self {
        Self {
            cuts_hidden: true,
            ..self
        }
    }

    pub(super) fn cuts_hidden(self) -> bool {
        self.cuts_hidden
    }
}

/// What one layer draws. A layer that cuts has only pieces, and any other has only runs.
struct Contents {
    layer: Layer,
    pieces: Pieces,
    /// Stretches of the frame's one list of sprites.
    runs: Vec<(Range<usize>, BatchStyle)>,
}

impl Contents {
    fn new(layer: Layer) -> Self {
        let (pieces, runs) = match layer.cuts_hidden {
            true => (Pieces::with_room(), Vec::new()),
            false => (Pieces::default(), Vec::with_capacity(32)),
        };
        Self {
            layer,
            pieces,
            runs,
        }
    }
}

/// Every layer that has been used, back to front. They are kept between frames for their buffers.
pub(super) struct Layers {
    all: Vec<Contents>,
    /// The layer whose last run is open.
    open: Option<Layer>,
    /// What [`BatchStyle::kept`] counts. A run of that style has none of the frame's own sprites.
    pub kept: Vec<Arc<[Instance]>>,
}

impl Default for Layers {
    fn default() -> Self {
        Self {
            all: [Layer::BACKDROP, Layer::MAIN].map(Contents::new).into(),
            open: None,
            kept: Vec::with_capacity(8),
        }
    }
}

impl Layers {
    pub fn clear(&mut self) {
        self.open = None;
        self.kept.clear();
        for contents in &mut self.all {
            contents.pieces.clear();
            contents.runs.clear();
        }
    }

    fn index_of(&mut self, layer: Layer) -> usize {
        let found = (self.all).binary_search_by_key(&layer, |contents| contents.layer);
        found.unwrap_or_else(|index| {
            self.all.insert(index, Contents::new(layer));
            index
        })
    }

    /// The sprites from number `start` on are in `layer`, and have `style`.
    pub fn start_run(&mut self, layer: Layer, style: BatchStyle, start: usize) {
        if let Some(open) = self.open.replace(layer) {
            let index = self.index_of(open);
            if let Some((run, _)) = self.all[index].runs.last_mut() {
                run.end = start;
            }
        }
        let index = self.index_of(layer);
        let runs = &mut self.all[index].runs;
        match runs.last_mut() {
            Some((run, same)) if run.end == start && *same == style => run.end = OPEN,
            _ => runs.push((start..OPEN, style)),
        }
    }

    /// Adds a sprite to a layer that cuts.
    pub fn push_piece(&mut self, layer: Layer, instance: Instance, style: BatchStyle) {
        let index = self.index_of(layer);
        let (behind, rest) = self.all.split_at_mut(index);
        let [own, in_front @ ..] = rest else {
            return;
        };
        if style.opaque {
            (behind.iter_mut()).for_each(|contents| contents.pieces.cut_out(instance.rect));
        }
        own.pieces.push(instance, style);
        for (cover, _) in in_front.iter().flat_map(|contents| &contents.pieces.opaque) {
            own.pieces.cut_out(cover.rect);
        }
    }

    pub fn piece_count(&self) -> usize {
        let count = |pieces: &Pieces| pieces.opaque.len() + pieces.blended.len();
        (self.all.iter())
            .map(|contents| count(&contents.pieces))
            .sum()
    }

    /// All that is drawn, back to front, given the list that the runs are stretches of.
    pub fn runs<'a>(
        &'a self,
        sprites: &'a [Instance],
    ) -> impl DoubleEndedIterator<Item = (Layer, &'a BatchStyle, &'a [Instance])> + Clone {
        self.all.iter().flat_map(move |contents| {
            let Contents {
                layer,
                pieces,
                runs,
            } = contents;
            let pieces = (pieces.opaque.iter().chain(&pieces.blended))
                .map(move |(instance, style)| (*layer, style, std::slice::from_ref(instance)));
            pieces.chain(runs.iter().map(move |(run, style)| {
                let run = match style.kept {
                    Some(index) => &self.kept[index as usize],
                    None => &sprites[run.start..run.end.min(sprites.len())],
                };
                (*layer, style, run)
            }))
        })
    }
}
