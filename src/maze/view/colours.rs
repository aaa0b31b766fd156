//! The colours of the pieces that are tinted.

use crate::engine::sprite::Color;
use crate::maze::level::{Colour, World};

/// Pairs of portals take these in turn.
pub(super) const PORTALS: [Color; 5] = [
    Color::hex(0xc0_70_ff),
    Color::hex(0x30_f0_c8),
    Color::hex(0xff_70_b8),
    Color::hex(0xb8_f0_40),
    Color::hex(0x60_b0_ff),
];
pub(super) const PULL: Color = Color::hex(0xff_70_60);
pub(super) const PUSH: Color = Color::hex(0x68_c0_ff);

/// What the switches and doors of `colour` are painted with.
pub fn of(colour: Colour) -> Color {
    Color::hex(match colour {
        Colour::Red => 0xf0_3e_3e,
        Colour::Green => 0x2e_c2_6a,
        Colour::Blue => 0x3a_7c_f6,
        Colour::Yellow => 0xff_d4_38,
    })
}

pub(super) fn of_posts(world: World) -> Color {
    Color::hex(match world {
        World::Workshop => 0xd2_9e_3e,
        World::Temple => 0x2c_b0_a8,
        World::Glacier => 0xa8_dc_fa,
        World::Foundry => 0xb4_ba_c6,
    })
}
