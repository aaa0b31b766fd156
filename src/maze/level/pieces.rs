//! The pieces that stay in one place: switches, doors, floors, fans, magnets and portals.

use glam::DVec2;

use super::shape::{Disc, Wall};

/// Ties switches to doors. Each colour is on or off, and starts off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Colour {
    /// Written `red`.
    Red,
    /// Written `green`.
    Green,
    /// Written `blue`.
    Blue,
    /// Written `yellow`.
    Yellow,
}

impl Colour {
    /// In order of their numbers.
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];

    /// As a level file has it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "red",
            Self::Green => "green",
            Self::Blue => "blue",
            Self::Yellow => "yellow",
        }
    }
}

/// A plate in the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Switch {
    /// Where a ball's centre presses it.
    pub disc: Disc,
    /// The colour that it acts on.
    pub colour: Colour,
    /// What a press does.
    pub action: Action,
}

/// What a switch does to its colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    /// Turns it on for good.
    On,
    /// Turns it off.
    Off,
    /// Keeps it on until this many seconds after the ball has left.
    For(f64),
}

/// A wall that sinks into the floor and rises again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    /// Where it stands when it is shut.
    pub shape: Wall,
    /// The colour that moves it.
    pub colour: Colour,
    /// Whether it is open while its colour is off, and shut while that is on.
    pub starts_open: bool,
}

/// What a ball rolls on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Floor {
    /// The board itself.
    #[default]
    Plain,
    /// The tilt has little grip, and almost nothing slows the ball.
    Ice,
    /// The ball is slow, and stops at once.
    Sand,
}

/// A piece of another floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    /// An upright rectangle or a disc.
    pub area: Wall,
    /// What it is made of.
    pub floor: Floor,
}

/// A stream of air. Walls give no shelter from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fan {
    /// The stream, which blows along its axis from a fan at its near end.
    pub area: Wall,
    /// Its push, where a full tilt is 1.
    pub strength: f64,
    /// Its rhythm, unless it blows all the time.
    pub gust: Option<Gust>,
}

/// The rhythm of a fan that blows and rests in turn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gust {
    /// Seconds of blowing, with which each round begins.
    pub on: f64,
    /// Seconds of rest.
    pub off: f64,
    /// The share of a round that has passed when the level starts.
    pub phase: f64,
}

impl Fan {
    /// Whether it blows after `seconds`.
    pub fn blows(&self, seconds: f64) -> bool {
        self.gust
            .is_none_or(|Gust { on, off, phase }| (seconds + phase * (on + off)) % (on + off) < on)
    }

    /// Its push on a ball at `point` while it blows, in full tilts.
    pub fn push(&self, point: DVec2) -> DVec2 {
        if self.area.covers(point) {
            self.area.axis * self.strength
        } else {
            DVec2::ZERO
        }
    }
}

/// A magnet in the floor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Magnet {
    /// How far it reaches.
    pub disc: Disc,
    /// Its greatest pull, where a full tilt is 1. If negative, it pushes.
    pub strength: f64,
}

impl Magnet {
    /// Its pull on a ball at `point`, in full tilts. It fades towards the rim, and also in the last
    /// radius before the middle, where a ball can therefore rest.
    pub fn pull(&self, point: DVec2) -> DVec2 {
        let towards = self.disc.centre - point;
        let share = towards.length_squared() / (self.disc.radius * self.disc.radius);
        towards.clamp_length_max(1.0) * (self.strength * (1.0 - share).max(0.0))
    }
}

/// Two discs. A ball that enters either comes out in the middle of the other, at the same velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Portal {
    /// In no special order.
    pub ends: [Disc; 2],
}
