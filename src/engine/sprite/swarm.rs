//! The quickest way to push thousands of sprites.

use std::ops::Range;

use super::draw_list::DrawList;
use super::image::TextureId;
use super::instance::Instance;
use super::placed::Placed;
use super::placement::Sprite;
use super::space::Space;

/// Pushes sprites on a [`DrawList`]: see [`DrawList::swarm`].
pub struct Swarm<'a> {
    list: &'a mut DrawList,
    space: Space,
    /// That of the last run.
    texture: TextureId,
    /// The room in the list that is left. The list learns of what went before it in `settle`.
    room: Range<*mut Instance>,
}

impl DrawList {
    /// Lets `fill` push many sprites that may cross the clip, in a layer that does not cut. The GPU
    /// clips them, so that only a change of texture costs a draw call.
    ///
    /// Mark `fill` with `#[inline(always)]`, and it is also compiled for processors with AVX2. The
    /// sprites come out the same on all.
    #[inline]
    pub fn swarm(&mut self, fill: impl FnOnce(&mut Swarm)) {
        debug_assert!(!self.layer().cuts_hidden(), "a swarm is not cut");
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2") {
            // SAFETY: this processor has the feature.
            return unsafe { fill_with_avx2(self, fill) };
        }
        Swarm::fill(self, fill);
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn fill_with_avx2(list: &mut DrawList, fill: impl FnOnce(&mut Swarm)) {
    Swarm::fill(list, fill);
}

impl Swarm<'_> {
    #[inline(always)]
    fn fill(list: &mut DrawList, fill: impl FnOnce(&mut Swarm)) {
        let mut swarm = Swarm {
            space: list.space(),
            texture: TextureId::NONE,
            room: room_in(list),
            list,
        };
        fill(&mut swarm);
        swarm.settle();
    }

    /// Draws a sprite over the earlier ones. One that cannot be seen costs the GPU nothing.
    #[inline(always)]
    pub fn push(&mut self, sprite: Sprite) {
        let placed = Placed::new(&sprite, &self.space);
        if !placed.shows_in(self.space.clip) {
            return;
        }
        if sprite.image.texture != self.texture {
            self.settle();
            self.texture = sprite.image.texture;
            self.list.start_scissored_run(self.texture);
            self.room = room_in(self.list);
        }
        if self.room.start == self.room.end {
            self.settle();
            self.room = more_room_in(self.list);
        }
        // SAFETY: there is room, and nothing else has changed the list since that was found.
        unsafe {
            self.room.start.write(placed.instance());
            self.room.start = self.room.start.add(1);
        }
    }

    #[inline(always)]
    fn settle(&mut self) {
        let sprites = &mut self.list.sprites;
        // SAFETY: the room is in the list's buffer, and all that lies before it has been written.
        unsafe { sprites.set_len(self.room.start.offset_from_unsigned(sprites.as_ptr())) };
    }
}

#[cold]
fn more_room_in(list: &mut DrawList) -> Range<*mut Instance> {
    list.sprites.reserve(1);
    room_in(list)
}

#[inline(always)]
fn room_in(list: &mut DrawList) -> Range<*mut Instance> {
    let room = list.sprites.spare_capacity_mut().as_mut_ptr_range();
    room.start.cast()..room.end.cast()
}
