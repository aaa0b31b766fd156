//! A frame's sprites, in order.

use std::mem::MaybeUninit;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{UVec2, Vec2};
use rayon::prelude::*;

use super::batch::{Batch, BatchStyle};
use super::cutting::{can_be_cut, overlap};
use super::image::TextureId;
use super::instance::Instance;
use super::layers::{Layer, Layers};
use super::placement::Sprite;
use super::rect::Rect;
use super::shader::{MAX_PARAMETERS, Parameters, Shader};
use super::space::Space;

/// Fewer sprites than this are placed sooner than another thread wakes.
const PARALLEL_CHUNK: usize = 16_384;

/// Whether this many instances are placed or copied sooner by all cores than by one.
pub fn is_worth_sharing(instances: usize) -> bool {
    instances >= 2 * PARALLEL_CHUNK && rayon::current_num_threads() > 1
}

/// A place in a [`DrawList`]'s order.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

/// The sprites of one frame. Within a [`Layer`], later ones cover earlier ones. Reuse it, and it
/// stops allocating.
pub struct DrawList {
    size: UVec2,
    space: Space,
    /// In the order in which they were pushed, whatever their layer.
    sprites: Vec<Instance>,
    /// A sprite on this texture that needs no clipping joins the last run, and is then done with.
    open_texture: TextureId,
    layers: Layers,
    layer: Layer,
    /// Which of `shaders` is in use.
    shader: Option<u32>,
    shaders: Vec<(Shader, Parameters)>,
    /// Shared with the atlas, which frees nothing while it is set.
    pub(super) has_sprites: Arc<AtomicBool>,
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
            sprites: Vec::with_capacity(4096),
            open_texture: TextureId::NONE,
            layers: Layers::default(),
            layer: Layer::MAIN,
            shader: None,
            shaders: Vec::with_capacity(8),
            has_sprites: Arc::default(),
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
        self.sprites.clear();
        self.layers.clear();
        self.shaders.clear();
        self.set_layer(Layer::MAIN);
        self.clear_shader();
        self.has_sprites.store(false, Relaxed);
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

    /// The layer that sprites now go to.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// From now on, sprites go to `layer`, over those that it already has.
    pub fn set_layer(&mut self, layer: Layer) {
        (self.layer, self.open_texture) = (layer, TextureId::NONE);
    }

    /// From now on, `shader` colours the sprites. It reads `parameters` four at a time, and zeros
    /// after them.
    ///
    /// A GPU compiles a shader in the first frame that shows it, so show it once while loading.
    pub fn set_shader<const N: usize>(&mut self, shader: &Shader, parameters: [f32; N]) {
        const { assert!(N <= MAX_PARAMETERS, "a shader takes at most 64 parameters") };
        let mut wanted = (shader.clone(), [0.0; MAX_PARAMETERS]);
        wanted.1[..N].copy_from_slice(&parameters);
        if self.shaders.last() != Some(&wanted) {
            self.shaders.push(wanted);
        }
        (self.shader, self.open_texture) = (Some(self.shaders.len() as u32 - 1), TextureId::NONE);
    }

    /// From now on, sprites show their images as usual.
    pub fn clear_shader(&mut self) {
        (self.shader, self.open_texture) = (None, TextureId::NONE);
    }

    /// Draws a sprite over the layer's earlier ones. One that cannot be seen costs the GPU nothing.
    #[inline(always)]
    pub fn push(&mut self, sprite: Sprite) {
        let instance = Instance::new(&sprite, &self.space);
        // Written in place even if it is taken back, which is quicker than keeping a copy at hand.
        self.sprites.push(instance);
        if instance.is_invisible()
            | !self.space.clip.encloses(instance.bounds())
            | (sprite.image.texture != self.open_texture)
        {
            self.settle_last(sprite.image.texture, sprite.image.opaque);
        }
    }

    /// Culls or clips the last sprite, and gives it its place in the order.
    #[inline(never)]
    fn settle_last(&mut self, texture: TextureId, is_image_opaque: bool) {
        let Some(mut instance) = self.sprites.pop().filter(|last| !last.is_invisible()) else {
            return;
        };
        let (clip, is_cuttable) = (self.space.clip, can_be_cut(&instance, self.shader));
        let mut scissor = None;
        if !clip.encloses(instance.bounds()) {
            if !is_cuttable && overlap(instance.bounds(), clip) {
                scissor = self.scissor();
            } else if is_cuttable && let Some(cropped) = instance.cropped(clip) {
                instance = cropped;
            } else {
                return;
            }
        }
        if self.layer.cuts_hidden() {
            let style = BatchStyle {
                opaque: is_cuttable && is_image_opaque && instance.keeps_opacity(),
                ..self.style(texture, scissor)
            };
            self.has_sprites.store(true, Relaxed);
            self.layers.push_piece(self.layer, instance, style);
        } else {
            if texture != self.open_texture || scissor.is_some() {
                self.start_run(texture, scissor);
            }
            self.sprites.push(instance);
        }
    }

    /// The clip, unless it leaves the whole frame open.
    fn scissor(&self) -> Option<Rect> {
        Some(self.space.clip).filter(|clip| !clip.encloses(self.target()))
    }

    fn style(&self, texture: TextureId, scissor: Option<Rect>) -> BatchStyle {
        BatchStyle {
            texture,
            opaque: false,
            scissor,
            shader: self.shader,
        }
    }

    fn start_run(&mut self, texture: TextureId, scissor: Option<Rect>) {
        let style = self.style(texture, scissor);
        self.layers.start_run(self.layer, style, self.sprites.len());
        self.open_texture = scissor.map_or(texture, |_| TextureId::NONE);
        self.has_sprites.store(true, Relaxed);
    }

    /// Pushes one sprite for each item, in order, on all cores if there are enough of them. All
    /// their images must be on the [texture](super::Image::texture) of the first.
    ///
    /// It leaves culling and clipping to the GPU, so within a clip it costs a draw call.
    pub fn push_all<T: Sync>(&mut self, items: &[T], sprite: impl Fn(&T) -> Sprite + Sync) {
        let Some(first) = items.first().filter(|_| !self.layer.cuts_hidden()) else {
            return items.iter().for_each(|item| self.push(sprite(item)));
        };
        let texture = sprite(first).image.texture;
        let is_on_it = |item| sprite(item).image.texture == texture;
        debug_assert!(items.iter().all(is_on_it), "`push_all` takes one texture");
        self.start_run(texture, self.scissor());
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
    }

    /// For pushing many sprites that may cross the clip, in a layer that does not cut. The GPU clips
    /// them, so that only a change of texture costs a draw call.
    pub fn swarm(&mut self) -> Swarm<'_> {
        debug_assert!(!self.layer.cuts_hidden(), "a swarm is not cut");
        Swarm {
            space: self.space,
            texture: TextureId::NONE,
            list: self,
        }
    }

    /// Pushes sprites for a [shader that places them](Shader::with_vertices), in a layer that does
    /// not cut. It gets their positions and sizes as they are, and the GPU clips what it makes.
    pub fn push_unplaced(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        debug_assert!(!self.layer.cuts_hidden(), "they cannot be cut");
        let unchanged = Space {
            scale: 1.0,
            offset: Vec2::ZERO,
            ..self.space
        };
        let mut texture = TextureId::NONE;
        for sprite in sprites {
            if sprite.image.texture != texture {
                texture = sprite.image.texture;
                self.start_run(texture, self.scissor());
            }
            self.sprites.push(Instance::new(&sprite, &unchanged));
        }
    }

    /// Makes room for this many sprites in all, so that no frame up to that size allocates.
    pub fn reserve(&mut self, sprites: usize) {
        (self.sprites).reserve(sprites.saturating_sub(self.sprites.len()));
    }

    /// Draws one large sprite in [`Layer::BACKDROP`].
    pub fn backdrop(&mut self, sprite: Sprite) {
        let layer = self.layer;
        self.set_layer(Layer::BACKDROP);
        self.push(sprite);
        self.set_layer(layer);
    }

    /// The place of the next sprite.
    pub fn mark(&self) -> Mark {
        Mark(self.sprites.len())
    }

    pub(super) fn since(&self, mark: Mark) -> &[Instance] {
        &self.sprites[mark.0..]
    }

    pub(super) fn since_mut(&mut self, mark: Mark) -> &mut [Instance] {
        &mut self.sprites[mark.0..]
    }

    /// Adds sprites from the atlas that an earlier frame has placed and clipped.
    pub(super) fn repeat(&mut self, sprites: &[Instance]) {
        if self.open_texture != TextureId::ATLAS && !sprites.is_empty() {
            self.start_run(TextureId::ATLAS, None);
        }
        self.sprites.extend_from_slice(sprites);
    }

    /// Multiplies the alpha of each sprite pushed since `mark`, except in layers that cut.
    pub fn fade_since(&mut self, mark: Mark, factor: f32) {
        for instance in self.sprites.iter_mut().skip(mark.0) {
            instance.color = instance.color.alpha(factor);
        }
    }

    /// All instances, back to front, in stretches that can be copied whole.
    pub(in crate::engine) fn runs(&self) -> impl DoubleEndedIterator<Item = &[Instance]> {
        self.layers.runs(&self.sprites).map(|(_, _, run)| run)
    }

    /// All instances, back to front.
    pub fn instances(&self) -> impl DoubleEndedIterator<Item = &Instance> {
        self.runs().flatten()
    }

    /// One layer's instances, back to front.
    pub fn instances_in(&self, layer: Layer) -> impl Iterator<Item = &Instance> {
        let runs = self.layers.runs(&self.sprites);
        runs.filter(move |run| run.0 == layer).flat_map(|run| run.2)
    }

    /// How many instances there are.
    pub fn len(&self) -> usize {
        self.sprites.len() + self.layers.piece_count()
    }

    /// Whether the frame draws nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The draw calls that the frame needs, in order.
    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        let (mut runs, mut end) = (self.layers.runs(&self.sprites).peekable(), 0);
        std::iter::from_fn(move || {
            let (start, style) = (end, *runs.peek()?.1);
            while let Some((_, _, run)) = runs.next_if(|run| *run.1 == style) {
                end += run.len() as u32;
            }
            Some(Batch {
                instances: start..end,
                style,
            })
        })
    }

    /// What the batches' shader numbers stand for.
    pub(in crate::engine) fn shaders(&self) -> &[(Shader, Parameters)] {
        &self.shaders
    }
}

/// Pushes sprites on a [`DrawList`]: see [`DrawList::swarm`].
pub struct Swarm<'a> {
    list: &'a mut DrawList,
    space: Space,
    /// That of the last run.
    texture: TextureId,
}

impl Swarm<'_> {
    /// Draws a sprite over the earlier ones. One that cannot be seen costs the GPU nothing.
    #[inline(always)]
    pub fn push(&mut self, sprite: Sprite) {
        let instance = Instance::new(&sprite, &self.space);
        if instance.is_invisible() || !overlap(instance.bounds(), self.space.clip) {
            return;
        }
        if sprite.image.texture != self.texture {
            self.texture = sprite.image.texture;
            self.list.start_run(self.texture, self.list.scissor());
        }
        self.list.sprites.push(instance);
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
