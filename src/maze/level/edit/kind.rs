//! The kinds of piece, and the units that they are measured in.

use crate::maze::level::sizes::{
    CHECKPOINT_RADIUS, GEM_RADIUS, GOAL_RADIUS, HOLE_RADIUS, KEY_RADIUS, MAGNET_RADIUS,
    PORTAL_RADIUS, POST_RADIUS, SWITCH_RADIUS,
};

/// What a piece is. Each is the line that begins with its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs, reason = "docs/maze-levels.md describes each line")]
pub enum Kind {
    Wall,
    Block,
    Post,
    Hole,
    Start,
    Goal,
    Key,
    Checkpoint,
    Gem,
    Bumper,
    Raptor,
    Switch,
    Door,
    Slider,
    Turner,
    Ice,
    Sand,
    Fan,
    Magnet,
    Portal,
}

/// The measures of one level.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Units {
    /// Ball radii in one unit.
    pub scale: f64,
    /// Of its walls.
    pub thickness: f64,
    /// The side of a square of the grid: one unit, unless the units are far from cells.
    pub cell: f64,
}

impl Kind {
    /// Every kind.
    pub const ALL: [Self; 20] = {
        use Kind::*;
        [
            Wall, Block, Post, Hole, Start, Goal, Key, Checkpoint, Gem, Bumper, Raptor, Switch,
            Door, Slider, Turner, Ice, Sand, Fan, Magnet, Portal,
        ]
    };

    /// As it is shown, and as its line begins in any letter case.
    pub fn name(self) -> String {
        format!("{self:?}")
    }

    pub(super) fn from_word(word: &str) -> Option<Self> {
        (Self::ALL.into_iter()).find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// What stands for it in a drawing, if one character does.
    pub(super) fn symbol(self) -> Option<u8> {
        Some(match self {
            Self::Post => b'*',
            Self::Hole => b'O',
            Self::Start => b'S',
            Self::Goal => b'G',
            Self::Key => b'K',
            Self::Checkpoint => b'C',
            Self::Gem => b'$',
            Self::Bumper => b'B',
            Self::Magnet => b'M',
            _ => return None,
        })
    }

    /// The radius that it has if its line gives none, in ball radii.
    pub(super) fn usual_radius(self) -> Option<f64> {
        Some(match self {
            Self::Post => POST_RADIUS,
            Self::Hole => HOLE_RADIUS,
            Self::Goal => GOAL_RADIUS,
            Self::Key => KEY_RADIUS,
            Self::Checkpoint => CHECKPOINT_RADIUS,
            Self::Gem => GEM_RADIUS,
            Self::Switch => SWITCH_RADIUS,
            Self::Magnet => MAGNET_RADIUS,
            Self::Portal => PORTAL_RADIUS,
            _ => return None,
        })
    }

    /// Whether two points are its opposite corners, and not its ends.
    pub(super) fn is_area(self) -> bool {
        matches!(self, Self::Block | Self::Hole | Self::Ice | Self::Sand)
    }
}
