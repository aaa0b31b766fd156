//! Where a list keeps its instances: on the heap, or in memory that a GPU can read in place.

use std::alloc::Layout;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, PoisonError};

use allocator_api2::alloc::{AllocError, Allocator, Global};

use super::instance::Instance;

pub(super) type Instances = allocator_api2::vec::Vec<Instance, Storage>;

/// Lends memory to lists. It must not lend a block again while a frame in it is being drawn.
pub(in crate::engine) type Lender = Arc<dyn Allocator + Send + Sync>;

/// The heap, unless it has a lender.
#[derive(Default)]
pub(super) struct Storage(Option<Lender>);

impl Storage {
    fn allocator(&self) -> &dyn Allocator {
        self.0.as_ref().map_or(&Global, |lender| &**lender)
    }
}

// SAFETY: every call goes to the same allocator, which lives as long as this does.
unsafe impl Allocator for Storage {
    fn allocate(&self, layout: Layout) -> Result<NonNull<[u8]>, AllocError> {
        self.allocator().allocate(layout)
    }

    unsafe fn deallocate(&self, block: NonNull<u8>, layout: Layout) {
        // SAFETY: the block came from `allocate`.
        unsafe { self.allocator().deallocate(block, layout) }
    }
}

/// Where a list that has been drawn is to go on, since a GPU may still be reading it.
#[derive(Default)]
pub(super) struct NextStorage(Mutex<Option<Storage>>);

impl NextStorage {
    pub fn set(&self, lender: Option<Lender>) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Some(Storage(lender));
    }

    /// Moves `instances` there. Call it before any of them is changed.
    pub fn take_in(&mut self, instances: &mut Instances) {
        let next = self.0.get_mut().unwrap_or_else(PoisonError::into_inner);
        let is_lent = instances.allocator().0.is_some();
        if let Some(next) = next.take().filter(|next| is_lent || next.0.is_some()) {
            let capacity = instances.capacity();
            if instances.is_empty() {
                // If the GPU is done with its block, it then gets the same one again.
                *instances = Instances::new_in(Storage::default());
            }
            let mut moved = Instances::with_capacity_in(capacity, next);
            append(&mut moved, instances);
            *instances = moved;
        }
    }
}

/// In one copy, where `extend_from_slice` would go one by one.
pub(super) fn append(instances: &mut Instances, more: &[Instance]) {
    instances.reserve(more.len());
    instances.spare_capacity_mut()[..more.len()].write_copy_of_slice(more);
    // SAFETY: that many more have just been written.
    unsafe { instances.set_len(instances.len() + more.len()) };
}
