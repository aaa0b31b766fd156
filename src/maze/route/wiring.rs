//! Switches, doors and portals, as they act on a way across a lattice.

use std::collections::BinaryHeap;

use glam::IVec2;

use super::lattice::{Ground, Lattice, STEPS};
use super::layers::Bits;
use crate::maze::level::{Action, Colour, Disc, Level};

/// The colours that must be on, and the layer bits that must be clear, for some doors to be open.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Gate {
    on: u8,
    off: u8,
}

impl Gate {
    pub const OPEN: Self = Self { on: 0, off: 0 };

    pub fn and(self, other: Self) -> Self {
        Self {
            on: self.on | other.on,
            off: self.off | other.off,
        }
    }
}

/// What acts on a ball at one lattice point.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wires {
    pub gate: Gate,
    /// The index of the switch there.
    pub switch: Option<u16>,
    /// The number of the portal's end there.
    pub portal: Option<u16>,
    /// The layer bits of the timers that can still be running when a ball gets there.
    timers_in_reach: u8,
}

/// The switches, doors and portals of a lattice.
pub(super) struct Wiring<'a> {
    level: &'a Level,
    pub bits: Bits,
    /// By lattice point; empty on a level with none of them.
    wires: Vec<Wires>,
}

impl<'a> Wiring<'a> {
    /// A timer is taken to run out once the ball is further from its switch than it gets at `speed`.
    pub fn new(lattice: &mut Lattice<'a>, speed: f64) -> Self {
        let level = &**lattice.terrain.level();
        let mut wiring = Self {
            level,
            bits: Bits::of(level),
            wires: Vec::new(),
        };
        if level.switches.len() + level.doors.len() + level.portals.len() > 0 {
            wiring.wires.resize(lattice.count(), Wires::default());
            wiring.lay(lattice);
            for colour in Colour::ALL {
                wiring.spread_timers(lattice, colour, speed);
            }
        }
        wiring
    }

    pub fn is_empty(&self) -> bool {
        self.wires.is_empty()
    }

    pub fn at(&self, index: usize) -> Wires {
        self.wires.get(index).copied().unwrap_or_default()
    }

    pub fn is_open(&self, gate: Gate, layer: u8) -> bool {
        let is_met = |colour: Colour| {
            gate.on & (1 << colour as u8) == 0 || layer & self.bits.both(colour) != 0
        };
        gate == Gate::OPEN || (layer & gate.off == 0 && Colour::ALL.into_iter().all(is_met))
    }

    /// The layer and the point where a ball is after it has moved in `layer` between two points of
    /// the lattice, unless a door stops it. A ball that is in a doorway can always leave it.
    pub fn enter(
        &self,
        lattice: &Lattice,
        layer: u8,
        from: usize,
        to: usize,
    ) -> Option<(u8, usize)> {
        let Some(&wires) = self.wires.get(to) else {
            return Some((layer, to));
        };
        let before = self.wires[from];
        if wires.gate != before.gate && !self.is_open(wires.gate, layer) {
            return None;
        }
        let mut layer = self.unexpired(layer, to);
        if let Some(switch) = wires.switch {
            let switch = &self.level.switches[usize::from(switch)];
            layer = match switch.action {
                Action::On => layer | self.bits.lasting[switch.colour as usize],
                Action::For(_) => layer | self.bits.timed[switch.colour as usize],
                Action::Off => layer & !self.bits.both(switch.colour),
            };
        }
        let end = wires.portal.filter(|_| before.portal.is_none());
        Some((layer, end.map_or(to, |end| self.exit(lattice, end))))
    }

    /// `layer` without the timers that have run out before a ball gets to the point `index`.
    pub fn unexpired(&self, layer: u8, index: usize) -> u8 {
        layer & (self.at(index).timers_in_reach | !self.bits.timers())
    }

    /// A portal's end, as [`Wires::portal`] numbers them.
    pub fn end(&self, end: u16) -> Disc {
        self.level.portal_end(end.into())
    }

    fn exit(&self, lattice: &Lattice, end: u16) -> usize {
        lattice.index(lattice.nearest(self.end(end ^ 1).centre))
    }

    fn lay(&mut self, lattice: &Lattice) {
        for door in &self.level.doors {
            // A ball can wait for a door that only a timer shuts.
            let gate = match door.starts_open {
                true => Gate {
                    on: 0,
                    off: self.bits.lasting[door.colour as usize],
                },
                false => Gate {
                    on: 1 << door.colour as u8,
                    off: 0,
                },
            };
            let reach = 1.0 + lattice.spare();
            for node in lattice.around(door.shape.centre, door.shape.extent() + reach) {
                if door.shape.distance(lattice.point(node)) < reach {
                    let wires = &mut self.wires[lattice.index(node)];
                    wires.gate = wires.gate.and(gate);
                }
            }
        }
        for (index, switch) in (0..).zip(&self.level.switches) {
            for node in lattice.within(&switch.disc) {
                self.wires[lattice.index(node)].switch = Some(index);
            }
        }
        for end in 0..2 * self.level.portals.len() as u16 {
            for node in lattice.within(&self.end(end)) {
                self.wires[lattice.index(node)].portal = Some(end);
            }
        }
    }

    /// Marks how far from its switches the timer of `colour` lasts, whatever doors and holes there are.
    fn spread_timers(&mut self, lattice: &mut Lattice, colour: Colour, speed: f64) {
        let bit = self.bits.timed[colour as usize];
        // Tenths of a lattice step that are left, and a point.
        let mut open = BinaryHeap::<(u32, usize)>::new();
        for switch in self
            .level
            .switches
            .iter()
            .filter(|switch| switch.colour == colour)
        {
            if let Action::For(seconds) = switch.action {
                let tenths = (10.0 * seconds * speed / lattice.spacing) as u32;
                open.extend(
                    lattice
                        .within(&switch.disc)
                        .map(|node| (tenths, lattice.index(node))),
                );
            }
        }
        while let Some((left, index)) = open.pop() {
            let wires = &mut self.wires[index];
            if wires.timers_in_reach & bit != 0 {
                continue;
            }
            wires.timers_in_reach |= bit;
            let portal = wires.portal;
            open.extend(portal.map(|end| (left, self.exit(lattice, end))));
            let moves = |step: IVec2| [(step, 10), (step + step.perp(), 14)];
            for (step, length) in STEPS.into_iter().flat_map(moves) {
                let next = lattice.node(index) + step;
                if left >= length
                    && lattice.ground(next) != Ground::Solid
                    && self.wires[lattice.index(next)].timers_in_reach & bit == 0
                {
                    open.push((left - length, lattice.index(next)));
                }
            }
        }
    }
}
