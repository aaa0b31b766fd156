//! A small value that one thread writes and any number read, without a lock.

use std::marker::PhantomData;

use bytemuck::Pod;

use super::atomic::{AtomicU64, Ordering, fence};

const WORDS: usize = 9;
const SLOTS: u64 = 4;

/// The newest value wins. Only one thread may write at a time.
///
/// The writer fills the slot after the published one, so a writer that is suspended in mid-write
/// delays no reader, as it would with a single sequence lock.
pub(super) struct Latest<T> {
    version: AtomicU64,
    slots: [[AtomicU64; WORDS]; SLOTS as usize],
    value: PhantomData<T>,
}

impl<T: Pod> Latest<T> {
    pub fn new(value: T) -> Self {
        const { assert!(size_of::<T>() <= WORDS * size_of::<u64>()) };
        let latest = Self {
            version: AtomicU64::new(0),
            slots: Default::default(),
            value: PhantomData,
        };
        latest.set(value);
        latest
    }

    pub fn set(&self, value: T) {
        let mut words = [0_u64; WORDS];
        bytemuck::bytes_of_mut(&mut words)[..size_of::<T>()]
            .copy_from_slice(bytemuck::bytes_of(&value));
        let version = self.version.load(Ordering::Relaxed) + 1;
        // A reader that sees any of these words then also sees the version before them.
        fence(Ordering::Release);
        for (slot, word) in self.slot(version).iter().zip(words) {
            slot.store(word, Ordering::Relaxed);
        }
        self.version.store(version, Ordering::Release);
    }

    pub fn get(&self) -> T {
        loop {
            let version = self.version.load(Ordering::Acquire);
            let mut words = [0_u64; WORDS];
            for (word, slot) in words.iter_mut().zip(self.slot(version)) {
                *word = slot.load(Ordering::Relaxed);
            }
            fence(Ordering::Acquire);
            let slot_is_intact = self.version.load(Ordering::Relaxed) - version < SLOTS - 1;
            if slot_is_intact {
                return bytemuck::pod_read_unaligned(&bytemuck::bytes_of(&words)[..size_of::<T>()]);
            }
        }
    }

    fn slot(&self, version: u64) -> &[AtomicU64] {
        &self.slots[(version % SLOTS) as usize][..size_of::<T>().div_ceil(size_of::<u64>())]
    }
}

#[cfg(test)]
mod tests {
    use super::Latest;

    #[test]
    fn a_value_of_any_size_is_read_as_it_was_last_written() {
        let (small, large) = (Latest::new([0_u8; 3]), Latest::new([0.0_f64; 8]));
        for round in 1..=9_u8 {
            small.set([round, 7, !round]);
            large.set([round.into(); 8]);
            assert_eq!(small.get(), [round, 7, !round]);
            assert_eq!(large.get(), [f64::from(round); 8]);
        }
    }
}
