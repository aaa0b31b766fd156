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
//! `large_sprites.rs` and `clearing.rs` spare the fast spans work.

mod bundles;
mod clearing;
mod fast_spans;
mod host_memory;
mod large_sprites;
mod scene_memory;
mod shared_memory;
mod threads;

pub use bundles::{Bundles, instance_usage};
pub use clearing::without_clearing;
pub use fast_spans::{is_software_vulkan, start_timer_apart, texture_bytes, texture_format};
pub use large_sprites::LargeSprites;
pub use scene_memory::keep_scene_memory;
pub use shared_memory::SharedMemory;
pub use threads::open_device;
