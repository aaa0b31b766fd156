//! The settings that a level's switches can be in.
//!
//! Each is a layer of the lattice. Its number has one bit for each colour that can be on for good,
//! and one for each colour that has a timer.

use crate::maze::level::{Action, Colour, Level};

/// Which bit of a layer means what.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bits {
    /// By colour; zero where no switch sets it.
    pub lasting: [u8; 4],
    pub timed: [u8; 4],
    count: u32,
}

impl Bits {
    pub fn of(level: &Level) -> Self {
        let mut bits = Self::default();
        for switch in &level.switches {
            let bit = match switch.action {
                Action::On => &mut bits.lasting[switch.colour as usize],
                Action::For(_) => &mut bits.timed[switch.colour as usize],
                Action::Off => continue,
            };
            if *bit == 0 {
                *bit = 1 << bits.count;
                bits.count += 1;
            }
        }
        bits
    }

    pub fn layers(&self) -> usize {
        1 << self.count
    }

    /// The bits of all timers.
    pub fn timers(&self) -> u8 {
        self.timed.iter().sum()
    }

    pub fn both(&self, colour: Colour) -> u8 {
        self.lasting[colour as usize] | self.timed[colour as usize]
    }
}
