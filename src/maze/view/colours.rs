//! The colours of the pieces that are tinted.

use crate::engine::sprite::Color;
use crate::maze::level::{Colour, Fan, Magnet, World};

/// Pairs of portals take these in turn.
pub(super) const PORTALS: [Color; 8] = [
    Color::hex(0xc0_70_ff),
    Color::hex(0x30_f0_f0),
    Color::hex(0xff_98_28),
    Color::hex(0x60_f0_40),
    Color::hex(0xff_50_78),
    Color::hex(0x48_78_ff),
    Color::hex(0xff_f0_30),
    Color::hex(0xff_ff_ff),
];

/// What the switches and doors of `colour` are painted with.
pub fn of(colour: Colour) -> Color {
    Color::hex(match colour {
        Colour::Red => 0xf0_3e_3e,
        Colour::Green => 0x2e_c2_6a,
        Colour::Blue => 0x3a_7c_f6,
        Colour::Yellow => 0xff_d4_38,
    })
}

/// None is like the ball's steel.
pub(super) fn of_posts(world: World) -> Color {
    Color::hex(match world {
        World::Workshop => 0xd2_9e_3e,
        World::Temple => 0x2c_b0_a8,
        World::Glacier => 0xb0_7a_4c,
        World::Foundry => 0xe0_92_5c,
    })
}

pub(super) fn of_magnet(magnet: &Magnet) -> Color {
    Color::hex(match magnet.strength > 0.0 {
        true => 0xff_70_60,
        false => 0x68_c0_ff,
    })
}

/// Amber while it blows harder than the board can tilt, and grey while it rests.
pub(super) fn of_fan(fan: &Fan, seconds: f64) -> Color {
    match (fan.blows(seconds), fan.strength > 1.0) {
        (true, true) => Color::hex(0xff_c0_48),
        (true, false) => Color::WHITE,
        (false, _) => Color::grey(0.42),
    }
}
