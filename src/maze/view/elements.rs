//! What the maze asks of a skin.

use crate::engine::skin::{Element, Table};

/// Everything that the maze draws and plays.
pub const TABLES: &[&Table] = &[BOARD, large::PIECES, small::PIECES, sounds::SOUNDS];

crate::elements! {
    /// Maze: the board and its surroundings
    pub const BOARD;
    /// Behind the board. Covers the screen.
    BACKDROP = Element::still("maze-backdrop").size(1920, 1080).covering().ours();
    /// The floor. A seamless tile about four cells wide.
    FLOOR = Element::still("maze-floor").size(256, 256).ours().scale(2.0);
    /// The top of a wall. Stretched over it.
    WALL_TOP = Element::still("maze-wall-top").size(32, 32).ours();
    /// The side of a wall, and the edge of the board. Stretched.
    WALL_SIDE = Element::still("maze-wall-side").size(32, 32).ours();
    /// The soft round shadow of a ball, post, key or raptor.
    SHADOW = Element::still("maze-shadow").size(64, 64).ours();
    /// One life.
    LIFE = Element::still("maze-life").size(48, 48).ours().scale(0.75);
    /// The medal for the best times.
    MEDAL_GOLD = Element::still("maze-medal-gold").size(96, 128).ours().scale(0.7);
    /// The second medal.
    MEDAL_SILVER = Element::still("maze-medal-silver").size(96, 128).ours().scale(0.7);
    /// The third medal.
    MEDAL_BRONZE = Element::still("maze-medal-bronze").size(96, 128).ours().scale(0.7);
}

/// The pieces at one size. A board fills the screen or a sixteenth of it, and one copy of an image
/// cannot be sharp at both.
pub(super) struct Pieces {
    pub ball: &'static Element,
    pub ball_mark: &'static Element,
    pub ball_shine: &'static Element,
    pub hole: &'static Element,
    pub goal: &'static Element,
    pub goal_locked: &'static Element,
    pub key: &'static Element,
    pub checkpoint: &'static Element,
    pub checkpoint_on: &'static Element,
    pub post: &'static Element,
    pub bumper: &'static Element,
    pub bumper_lit: &'static Element,
    pub raptor: &'static Element,
}

impl Pieces {
    /// The set for a board on which a ball's radius is `units` long.
    pub fn for_radius(units: f32) -> &'static Self {
        if units < 12.0 {
            &small::SET
        } else {
            &large::SET
        }
    }
}

macro_rules! pieces {
    ($scale:literal) => {
        use super::{Element, Pieces};

        crate::elements! {
            /// Maze: pieces
            pub const PIECES;
            /// The ball. The disc fills the image; tinted with the player's colour.
            BALL = Element::still("maze-ball").size(96, 96).ours().scale($scale);
            /// A spot that moves over the ball as it rolls.
            BALL_MARK = Element::still("maze-ball-mark").size(32, 32).ours().scale($scale);
            /// The highlight over the ball, at the ball's size. Never turned or tinted.
            BALL_SHINE = Element::still("maze-ball-shine").size(96, 96).ours().scale($scale);
            /// A hole. The disc fills the image.
            HOLE = Element::still("maze-hole").size(96, 96).ours().scale($scale);
            /// The open goal. Turns slowly.
            GOAL = Element::still("maze-goal").size(96, 96).ours().scale($scale);
            /// The goal while keys are missing.
            GOAL_LOCKED = Element::still("maze-goal-locked").size(96, 96).ours().scale($scale);
            /// A key.
            KEY = Element::still("maze-key").size(96, 96).ours().scale($scale);
            /// A checkpoint.
            CHECKPOINT = Element::still("maze-checkpoint").size(96, 96).ours().scale($scale);
            /// The checkpoint that was passed last.
            CHECKPOINT_ON = Element::still("maze-checkpoint-on").size(96, 96).ours().scale($scale);
            /// A round post, from above.
            POST = Element::still("maze-post").size(96, 96).ours().scale($scale);
            /// A bumper. A bar is a row of them.
            BUMPER = Element::still("maze-bumper").size(96, 96).ours().scale($scale);
            /// A bumper as it kicks.
            BUMPER_LIT = Element::still("maze-bumper-lit").size(96, 96).ours().scale($scale);
            /// A raptor from above, facing right, with its body in the middle. The frames are one stride.
            RAPTOR = Element::animation("maze-raptor").size(160, 96).ours().scale(1.4 * $scale);
        }

        pub(super) const SET: Pieces = Pieces {
            ball: BALL,
            ball_mark: BALL_MARK,
            ball_shine: BALL_SHINE,
            hole: HOLE,
            goal: GOAL,
            goal_locked: GOAL_LOCKED,
            key: KEY,
            checkpoint: CHECKPOINT,
            checkpoint_on: CHECKPOINT_ON,
            post: POST,
            bumper: BUMPER,
            bumper_lit: BUMPER_LIT,
            raptor: RAPTOR,
        };
    };
}

/// The pieces, for a board that fills the screen.
pub mod large {
    pieces!(0.7);
}

/// The pieces, for a small or crowded board.
pub mod small {
    pieces!(0.25);
}

/// The maze's sounds.
pub mod sounds {
    use super::Element;

    crate::elements! {
        /// Maze: sounds
        pub const SOUNDS;
        /// Loops while a ball rolls; louder and higher with speed.
        ROLL = Element::sound("maze-roll").ours();
        /// A ball strikes a wall; louder with speed.
        IMPACT = Element::sound("maze-impact").ours();
        /// A ball strikes another, or the far rim of a hole.
        CLICK = Element::sound("maze-click").ours();
        /// A ball drops into a hole.
        FALL = Element::sound("maze-fall").ours();
        /// A ball reaches the goal.
        GOAL = Element::sound("maze-goal").ours();
        /// A key is taken.
        KEY = Element::sound("maze-key").ours();
        /// A checkpoint is passed.
        CHECKPOINT = Element::sound("maze-checkpoint").ours();
        /// A bumper kicks.
        BUMPER = Element::sound("maze-bumper").ours();
        /// A raptor catches a ball.
        RAPTOR = Element::sound("maze-raptor").ours();
    }
}
