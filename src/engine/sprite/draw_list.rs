//! A frame's sprites, in order.

use std::mem::MaybeUninit;
use std::ops::Range;

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::backdrop::Backdrop;
use super::{Instance, Rect, Sprite};

/// Fewer sprites than this are placed sooner than another thread wakes.
const PARALLEL_CHUNK: usize = 16_384;

/// Whether this many instances are placed or copied sooner by all cores than by one.
pub(crate) fn is_worth_sharing(instances: usize) -> bool {
    instances >= 2 * PARALLEL_CHUNK && rayon::current_num_threads() > 1
}

/// How a [`DrawList`] turns units into pixels, and where it clips.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Space {
    /// Pixels a unit.
    pub scale: f32,
    /// The pixel position of the units' origin.
    pub offset: Vec2,
    /// Nothing is drawn outside these pixels.
    pub clip: Rect,
}

impl Space {
    /// A position in units, in pixels.
    #[inline(always)]
    pub fn to_pixels(&self, units: Vec2) -> Vec2 {
        units * self.scale + self.offset
    }

    /// A position in pixels, in units.
    pub fn to_units(&self, pixels: Vec2) -> Vec2 {
        (pixels - self.offset) / self.scale
    }

    /// A rectangle in units, with its edges moved to the nearest whole pixels.
    pub fn snap(&self, rect: Rect) -> Rect {
        let snap = |corner| self.to_units(self.to_pixels(corner).round());
        Rect {
            min: snap(rect.min),
            max: snap(rect.max),
        }
    }
}

/// One draw call.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    /// Which of [`DrawList::instances`] it draws.
    pub instances: Range<u32>,
    /// Whether they replace what is behind them.
    pub opaque: bool,
    /// The pixels that it is limited to, if not the whole target.
    pub scissor: Option<Rect>,
}

/// A place in a [`DrawList`]'s order.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

/// The sprites of one frame; later ones cover earlier ones. Reuse it, and it stops allocating.
pub struct DrawList {
    size: UVec2,
    space: Space,
    backdrop: Backdrop,
    sprites: Vec<Instance>,
    /// The runs of `sprites` that are rotated and cross their clip, so cannot be cropped.
    scissored: Vec<(Range<u32>, Rect)>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            size: UVec2::ZERO,
            space: Space {
                scale: 1.0,
                offset: Vec2::ZERO,
                clip: Rect::default(),
            },
            backdrop: Backdrop::default(),
            sprites: Vec::with_capacity(4096),
            scissored: Vec::with_capacity(16),
        }
    }
}

impl DrawList {
    /// Starts an empty, black frame of `size` pixels, with one unit a pixel.
    pub fn begin(&mut self, size: UVec2) {
        self.size = size;
        self.space = Space {
            scale: 1.0,
            offset: Vec2::ZERO,
            clip: self.target(),
        };
        self.backdrop.clear();
        self.sprites.clear();
        self.scissored.clear();
    }

    /// The frame's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    fn target(&self) -> Rect {
        Rect::at(Vec2::ZERO, self.size.as_vec2())
    }

    /// The current transform and clip. Pass it to [`Self::set_space`] to undo later changes.
    pub fn space(&self) -> Space {
        self.space
    }

    /// Replaces the transform and clip.
    pub fn set_space(&mut self, space: Space) {
        self.space = space;
    }

    /// From now on the origin is at `origin`, and a unit is `scale` of the present ones.
    pub fn transform(&mut self, origin: Vec2, scale: f32) {
        self.space.offset = self.space.to_pixels(origin);
        self.space.scale *= scale;
    }

    /// From now on, draws only what is also within `rect`.
    pub fn clip(&mut self, rect: Rect) {
        let pixels = Rect {
            min: self.space.to_pixels(rect.min),
            max: self.space.to_pixels(rect.max),
        };
        self.space.clip = self.space.clip.intersection(pixels);
    }

    /// The area within the clip, in units.
    pub fn visible(&self) -> Rect {
        Rect {
            min: self.space.to_units(self.space.clip.min),
            max: self.space.to_units(self.space.clip.max),
        }
    }

    /// Draws a sprite over all earlier ones. One that cannot be seen costs the GPU nothing.
    #[inline(always)]
    pub fn push(&mut self, sprite: Sprite) {
        let instance = Instance::new(&sprite, &self.space);
        // Written in place even if it is taken back, which is quicker than keeping a copy at hand.
        self.sprites.push(instance);
        if instance.is_invisible() | !self.space.clip.encloses(instance.bounds()) {
            self.clip_last();
        }
    }

    #[inline(never)]
    fn clip_last(&mut self) {
        let Some(instance) = self.sprites.pop().filter(|last| !last.is_invisible()) else {
            return;
        };
        let clip = self.space.clip;
        if instance.rotation == 0 {
            self.sprites.extend(instance.cropped(clip));
        } else if !instance.bounds().intersection(clip).is_empty() {
            self.sprites.push(instance);
            self.scissor_from(self.sprites.len() - 1);
        }
    }

    fn scissor_from(&mut self, start: usize) {
        let (run, clip) = (start as u32..self.sprites.len() as u32, self.space.clip);
        match self.scissored.last_mut() {
            _ if clip.encloses(Rect::at(Vec2::ZERO, self.size.as_vec2())) => {}
            Some((last, same)) if last.end == run.start && *same == clip => last.end = run.end,
            _ => self.scissored.push((run, clip)),
        }
    }

    /// Pushes one sprite for each item, in order, on all cores if there are enough of them.
    ///
    /// It leaves culling and clipping to the GPU, so within a clip it costs a draw call.
    pub fn push_all<T: Sync>(&mut self, items: &[T], sprite: impl Fn(&T) -> Sprite + Sync) {
        let (start, space) = (self.sprites.len(), self.space);
        self.sprites.reserve(items.len());
        let slots = &mut self.sprites.spare_capacity_mut()[..items.len()];
        if is_worth_sharing(items.len()) {
            (slots.par_chunks_mut(PARALLEL_CHUNK))
                .zip(items.par_chunks(PARALLEL_CHUNK))
                .for_each(|(slots, items)| place(slots, items, &space, &sprite));
        } else {
            place(slots, items, &space, &sprite);
        }
        // SAFETY: `place` has written one slot for each item.
        unsafe { self.sprites.set_len(start + items.len()) };
        self.scissor_from(start);
    }

    /// Draws a large, unrotated layer over the earlier layers but behind all pushed sprites.
    ///
    /// Whatever an opaque layer hides is not drawn, and the layer itself is not blended. Each call
    /// looks at all earlier layers, so this is for tens of sprites and not for thousands.
    pub fn backdrop(&mut self, sprite: Sprite) {
        let instance = Instance::new(&sprite.rotation(0.0), &self.space);
        match instance
            .cropped(self.space.clip)
            .filter(|layer| !layer.is_invisible())
        {
            Some(layer) if sprite.image.opaque && sprite.color.0[3] == 255 && !sprite.additive => {
                self.backdrop.push_opaque(layer);
            }
            layer => self.backdrop.blended.extend(layer),
        }
    }

    /// The place of the next sprite.
    pub fn mark(&self) -> Mark {
        Mark(self.sprites.len())
    }

    /// Multiplies the alpha of each sprite pushed since `mark`.
    pub fn fade_since(&mut self, mark: Mark, factor: f32) {
        for instance in self.sprites.iter_mut().skip(mark.0) {
            instance.color = instance.color.alpha(factor);
        }
    }

    /// The instances, back to front, in three runs that count as one for [`Batch::instances`].
    pub fn runs(&self) -> [&[Instance]; 3] {
        [&self.backdrop.opaque, &self.backdrop.blended, &self.sprites]
    }

    /// All instances, back to front.
    pub fn instances(&self) -> impl DoubleEndedIterator<Item = &Instance> {
        self.runs().into_iter().flatten()
    }

    /// How many instances there are.
    pub fn len(&self) -> usize {
        self.runs().iter().map(|run| run.len()).sum()
    }

    /// Whether the frame draws nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The draw calls that the frame needs, in order.
    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        let (opaque, end) = (self.backdrop.opaque.len() as u32, self.len() as u32);
        let base = end - self.sprites.len() as u32;
        let scissored = self
            .scissored
            .iter()
            .map(move |(run, clip)| (base + run.start..base + run.end, Some(*clip)));
        let mut next = opaque;
        let blended = scissored
            .chain([(end..end, None)])
            .flat_map(move |(instances, scissor)| {
                let before = std::mem::replace(&mut next, instances.end)..instances.start;
                [
                    Batch {
                        instances: before,
                        opaque: false,
                        scissor: None,
                    },
                    Batch {
                        instances,
                        opaque: false,
                        scissor,
                    },
                ]
            });
        let first = Batch {
            instances: 0..opaque,
            opaque: true,
            scissor: None,
        };
        [first]
            .into_iter()
            .chain(blended)
            .filter(|batch| !batch.instances.is_empty())
    }
}

/// A function of its own, so that the compiler knows that writing a slot changes nothing that
/// `sprite` reads, and works out once what all the sprites have in common.
#[inline(never)]
fn place<T>(
    slots: &mut [MaybeUninit<Instance>],
    items: &[T],
    space: &Space,
    sprite: &impl Fn(&T) -> Sprite,
) {
    for (slot, item) in slots.iter_mut().zip(items) {
        let mut instance = Instance::new(&sprite(item), space);
        // With no area it draws nothing, and keeps its place in the order.
        instance.rect.max = instance.rect.max.max(instance.rect.min);
        slot.write(instance);
    }
}
