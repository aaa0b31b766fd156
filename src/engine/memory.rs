//! How much freed memory the allocator keeps. Only glibc needs to be told.

use std::sync::atomic::{AtomicI32, Ordering::Relaxed};

/// A block larger than this goes back to the system when it is freed.
static LARGEST_BLOCK: AtomicI32 = AtomicI32::new(16 << 20);
/// The free bytes that each thread's pool may keep.
static KEPT: AtomicI32 = AtomicI32::new(2 << 20);

/// From now on, freed pictures and songs go back to the system.
///
/// Left alone, glibc learns to keep blocks of up to 32 MB in the pool of each thread that ever
/// decoded one, which triples the game's size. Loading is a seventh quicker that way, so start-up
/// comes first.
#[cfg(feature = "games")]
pub(crate) fn return_large_blocks() {
    set(&LARGEST_BLOCK, 1 << 20);
}

/// From now on, this many bytes that are freed in one frame are still there for the next.
pub(super) fn keep_free(bytes: i32) {
    set(&KEPT, bytes);
}

/// Both limits are always given, since glibc stops adapting one when the other is set.
fn set(limit: &AtomicI32, bytes: i32) {
    if limit.swap(bytes, Relaxed) != bytes {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: these settings may change at any time.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, LARGEST_BLOCK.load(Relaxed));
            libc::mallopt(libc::M_TRIM_THRESHOLD, KEPT.load(Relaxed));
        }
    }
}
