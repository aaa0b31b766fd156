//! All that exists only for Mesa's software Vulkan adapter, which draws where there is no GPU.
//!
//! Mesa draws a 64×64 tile in fast 8-bit spans while all of this holds:
//!
//! - The tile has only upright quads.
//! - The target and the texture are BGRA, and the texture has one page and no mipmaps.
//! - The pass has no timestamp at its start.
//! - The fragment shader has no flat input, takes its coordinates from part of a longer input, and
//!   only multiplies. `sprite_fragment` in `shaders/sprite.wgsl` keeps to that.
//!
//! Breaking any of these halves the frame rate, and changes no pixel by more than a few levels.
//! Turned sprites always break the first, so `bundles.rs` draws long batches of them in another way.

mod bundles;
mod fast_spans;
pub mod host_memory;
mod scene_memory;
mod shared_memory;

pub use bundles::{Bundles, instance_usage};
pub use fast_spans::{start_timer_apart, texture_bytes, texture_format};
pub use scene_memory::keep_scene_memory;
pub use shared_memory::SharedMemory;
