//! A frame's sprites, in order.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use glam::{UVec2, Vec2};

use super::batch::{Batch, BatchStyle, batches_of};
use super::cutting::{can_be_cut, overlap};
use super::image::TextureId;
use super::instance::Instance;
use super::kept::KeptSprites;
use super::layers::{Layer, Layers};
use super::placed::Placed;
use super::placement::Sprite;
use super::rect::Rect;
use super::shader::{MAX_PARAMETERS, Parameters, Shader};
use super::space::Space;
use super::storage::{Instances, Lender, NextStorage, Storage, append};

/// A place in a [`DrawList`]'s order.
#[derive(Clone, Copy, Debug)]
pub struct Mark(usize);

/// The sprites of one frame. Within a [`Layer`], later ones cover earlier ones. Reuse it, and it
/// stops allocating.
pub struct DrawList {
    size: UVec2,
    space: Space,
    /// In the order in which they were pushed, whatever their layer.
    pub(super) sprites: Instances,
    next_storage: NextStorage,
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
            sprites: Instances::with_capacity_in(4096, Storage::default()),
            next_storage: NextStorage::default(),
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
        self.next_storage.take_in(&mut self.sprites);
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
        let placed = Placed::new(&sprite, &self.space);
        if placed.is_visible() {
            // Written in place even if it is taken back, which is quicker than keeping a copy.
            self.sprites.push(placed.instance());
            if !placed.is_within(self.space.clip) || sprite.image.texture != self.open_texture {
                self.settle_last(sprite.image.texture, sprite.image.opaque);
            }
        }
    }

    /// Culls or clips the last sprite, and gives it its place in the order.
    #[cold]
    fn settle_last(&mut self, texture: TextureId, is_image_opaque: bool) {
        let Some(mut instance) = self.sprites.pop().filter(|last| !last.rect.is_empty()) else {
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
            kept: None,
        }
    }

    #[cold]
    pub(super) fn start_scissored_run(&mut self, texture: TextureId) {
        self.start_run(texture, self.scissor());
    }

    fn start_run(&mut self, texture: TextureId, scissor: Option<Rect>) {
        let style = self.style(texture, scissor);
        self.layers.start_run(self.layer, style, self.sprites.len());
        self.open_texture = scissor.map_or(texture, |_| TextureId::NONE);
        self.has_sprites.store(true, Relaxed);
    }

    /// Pushes sprites for a [shader that places them](Shader::with_vertices), in a layer that does
    /// not cut. It gets their positions and sizes as they are, and the GPU clips what it makes.
    pub fn push_unplaced(&mut self, sprites: impl IntoIterator<Item = Sprite>) {
        debug_assert!(!self.layer.cuts_hidden(), "they cannot be cut");
        let mut texture = TextureId::NONE;
        for sprite in sprites {
            if sprite.image.texture != texture {
                texture = sprite.image.texture;
                self.start_scissored_run(texture);
            }
            self.sprites.push(Placed::unplaced(&sprite));
        }
    }

    /// Like [`Self::push_unplaced`], at a cost that does not grow with the number of sprites.
    pub fn push_kept(&mut self, sprites: &KeptSprites) {
        debug_assert!(!self.layer.cuts_hidden(), "they cannot be cut");
        for (texture, instances) in sprites.runs() {
            let style = BatchStyle {
                kept: Some(self.layers.kept.len() as u32),
                ..self.style(*texture, self.scissor())
            };
            self.layers.kept.push(instances.clone());
            self.layers.start_run(self.layer, style, self.sprites.len());
            self.open_texture = TextureId::NONE;
            self.has_sprites.store(true, Relaxed);
        }
    }

    /// Makes room for this many sprites in all, so that the list need not grow in mid-play.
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
        self.next_storage.take_in(&mut self.sprites);
        self.sprites.get_mut(mark.0..).unwrap_or_default()
    }

    /// Adds sprites from the atlas that an earlier frame has placed and clipped.
    pub(super) fn repeat(&mut self, sprites: &[Instance]) {
        if self.open_texture != TextureId::ATLAS && !sprites.is_empty() {
            self.start_run(TextureId::ATLAS, None);
        }
        append(&mut self.sprites, sprites);
    }

    /// Multiplies the alpha of each sprite pushed since `mark`, except kept ones and those in
    /// layers that cut.
    pub fn fade_since(&mut self, mark: Mark, factor: f32) {
        for instance in self.since_mut(mark) {
            instance.color = instance.color.alpha(factor);
        }
    }

    /// The instances that are not kept, back to front, in stretches that can be copied whole.
    pub(in crate::engine) fn fresh_runs(&self) -> impl Iterator<Item = &[Instance]> + Clone {
        let runs = self.layers.runs(&self.sprites);
        runs.filter(|run| run.1.kept.is_none()).map(|run| run.2)
    }

    /// How many instances those have.
    pub(in crate::engine) fn fresh_len(&self) -> usize {
        self.sprites.len() + self.layers.piece_count()
    }

    /// Where the runs lie that are neither kept nor pieces.
    pub(in crate::engine) fn first_place(&self) -> *const Instance {
        self.sprites.as_ptr()
    }

    /// Has the list move into `lender`'s memory, or else the heap, before any of its sprites is
    /// changed or replaced.
    pub(in crate::engine) fn move_on_to(&self, lender: Option<Lender>) {
        self.next_storage.set(lender);
    }

    /// What the batches' numbers of kept lists stand for.
    pub(in crate::engine) fn kept(&self) -> &[Arc<[Instance]>] {
        &self.layers.kept
    }

    /// All instances, back to front.
    pub fn instances(&self) -> impl DoubleEndedIterator<Item = &Instance> {
        self.layers.runs(&self.sprites).flat_map(|run| run.2)
    }

    /// One layer's instances, back to front.
    pub fn instances_in(&self, layer: Layer) -> impl Iterator<Item = &Instance> {
        let runs = self.layers.runs(&self.sprites);
        runs.filter(move |run| run.0 == layer).flat_map(|run| run.2)
    }

    /// How many instances there are.
    pub fn len(&self) -> usize {
        self.fresh_len() + self.kept().iter().map(|kept| kept.len()).sum::<usize>()
    }

    /// Whether the frame draws nothing.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The draw calls that the frame needs, in order.
    pub fn batches(&self) -> impl Iterator<Item = Batch> {
        self.batches_with_runs().map(|(batch, _)| batch)
    }

    /// Each batch, and the runs of instances that it draws.
    pub(in crate::engine) fn batches_with_runs(
        &self,
    ) -> impl Iterator<Item = (Batch, impl Iterator<Item = &[Instance]> + Clone)> {
        batches_of((self.layers.runs(&self.sprites)).map(|(_, style, run)| (style, run)))
    }

    /// What the batches' shader numbers stand for.
    pub(in crate::engine) fn shaders(&self) -> &[(Shader, Parameters)] {
        &self.shaders
    }
}
