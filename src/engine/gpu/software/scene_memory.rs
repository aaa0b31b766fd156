//! The memory in which Mesa sorts a frame's triangles, which it allocates anew for every frame.

use crate::engine::memory;

/// Mesa draws what it has once that takes 36 MB.
const SCENE_BYTES: i32 = 40 << 20;
/// Fewer sprites need no more than the allocator keeps anyway.
const HEAVY_FRAME: usize = 4000;

/// Getting that memory from the system again and again would take a twentieth of a heavy frame.
pub fn keep_scene_memory(sprites: usize) {
    if sprites >= HEAVY_FRAME {
        memory::keep_free(SCENE_BYTES);
    }
}
