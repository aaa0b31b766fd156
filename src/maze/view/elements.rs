//! What the maze asks of a skin.

use crate::engine::skin::{Element, Table};

/// Everything that the maze draws and plays.
pub const TABLES: &[&Table] = &[BOARD, large::PIECES, small::PIECES, sounds::SOUNDS];

crate::elements! {
    /// Maze: the board and its surroundings
    pub const BOARD;
    /// Behind the board in the Workshop, and in any world that the skin has no picture for. Covers the screen.
    BACKDROP = Element::still("maze-backdrop").size(1920, 1080).covering().ours();
    /// Behind the board in the Temple.
    TEMPLE_BACKDROP = Element::still("maze-backdrop-temple").size(1920, 1080).covering().or(BACKDROP).ours();
    /// Behind the board in the Glacier.
    GLACIER_BACKDROP = Element::still("maze-backdrop-glacier").size(1920, 1080).covering().or(BACKDROP).ours();
    /// Behind the board in the Foundry.
    FOUNDRY_BACKDROP = Element::still("maze-backdrop-foundry").size(1920, 1080).covering().or(BACKDROP).ours();
    /// Replaces every world's floor. A seamless tile about four cells wide.
    FLOOR = Element::still("maze-floor").size(256, 256).optional().scale(2.0);
    /// Replaces the top of a wall. Stretched over it.
    WALL_TOP = Element::still("maze-wall-top").size(32, 32).optional();
    /// Replaces the side of a wall, and the edge of the board. Stretched.
    WALL_SIDE = Element::still("maze-wall-side").size(32, 32).optional();
    /// The soft round shadow of a ball, key or gem.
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
    pub gem: &'static Element,
    pub switch: &'static Element,
    pub switch_button: &'static Element,
    pub colour_mark: &'static Element,
    pub portal: &'static Element,
    pub portal_swirl: &'static Element,
    pub magnet: &'static Element,
    pub fan: &'static Element,
    pub fan_rotor: &'static Element,
    pub arrow: &'static Element,
    pub spark: &'static Element,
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
            /// The ball. The disc fills the image; tinted with the player's colour. A skin that has none of the ball's three images gets mirror steel on the board.
            BALL = Element::still("maze-ball").size(96, 96).ours().scale($scale);
            /// A spot that moves over the ball as it rolls.
            BALL_MARK = Element::still("maze-ball-mark").size(32, 32).ours().scale($scale);
            /// The highlight over the ball, at the ball's size. Never turned or tinted.
            BALL_SHINE = Element::still("maze-ball-shine").size(96, 96).ours().scale($scale);
            /// Covers each round hole. The disc fills the image.
            HOLE = Element::still("maze-hole").size(96, 96).optional().scale($scale);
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
            /// The top of a round post, and the pivot of a turning wall.
            POST = Element::still("maze-post").size(96, 96).ours().scale($scale);
            /// A bumper. A bar is a row of them.
            BUMPER = Element::still("maze-bumper").size(96, 96).ours().scale($scale);
            /// A bumper as it kicks.
            BUMPER_LIT = Element::still("maze-bumper-lit").size(96, 96).ours().scale($scale);
            /// A raptor from above, facing right, with its body in the middle. The frames are one stride.
            RAPTOR = Element::animation("maze-raptor").size(160, 96).ours().scale(1.4 * $scale);
            /// A gem.
            GEM = Element::still("maze-gem").size(96, 96).ours().scale($scale);
            /// The plate round a switch's button.
            SWITCH = Element::still("maze-switch").size(96, 96).ours().scale($scale);
            /// A switch's button. Tinted.
            SWITCH_BUTTON = Element::still("maze-switch-button").size(64, 64).ours().scale($scale);
            /// The sign on a switch or door. The four frames are for red, green, blue and yellow.
            COLOUR_MARK = Element::animation("maze-colour-mark").size(64, 64).ours().scale($scale);
            /// A portal's rim and glow. Tinted with its pair's colour.
            PORTAL = Element::still("maze-portal").size(96, 96).ours().scale($scale);
            /// The inside of a portal. Turns; tinted.
            PORTAL_SWIRL = Element::still("maze-portal-swirl").size(96, 96).ours().scale($scale);
            /// A magnet. Tinted red if it pulls and blue if it pushes.
            MAGNET = Element::still("maze-magnet").size(96, 96).ours().scale($scale);
            /// A fan's housing.
            FAN = Element::still("maze-fan").size(96, 96).ours().scale($scale);
            /// A fan's blades. They turn while it blows.
            FAN_ROTOR = Element::still("maze-fan-rotor").size(64, 64).ours().scale($scale);
            /// Drifts along a fan's or magnet's force. Points right; tinted.
            ARROW = Element::still("maze-arrow").size(32, 32).ours().scale($scale);
            /// Flies from what a ball takes or reaches. Tinted, and adds its light.
            SPARK = Element::still("maze-spark").size(32, 32).ours().scale($scale);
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
            gem: GEM,
            switch: SWITCH,
            switch_button: SWITCH_BUTTON,
            colour_mark: COLOUR_MARK,
            portal: PORTAL,
            portal_swirl: PORTAL_SWIRL,
            magnet: MAGNET,
            fan: FAN,
            fan_rotor: FAN_ROTOR,
            arrow: ARROW,
            spark: SPARK,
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
        /// Loops while a ball rolls on wood, or on a floor that the skin has no sound for; louder and higher with speed.
        ROLL = Element::sound("maze-roll").ours();
        /// Rolling on the floor of the Temple.
        ROLL_TEMPLE = Element::sound("maze-roll-temple").or(ROLL).ours();
        /// Rolling on the floor of the Glacier.
        ROLL_GLACIER = Element::sound("maze-roll-glacier").or(ROLL).ours();
        /// Rolling on the floor of the Foundry.
        ROLL_FOUNDRY = Element::sound("maze-roll-foundry").or(ROLL).ours();
        /// Rolling on ice.
        ROLL_ICE = Element::sound("maze-roll-ice").ours();
        /// Rolling on sand.
        ROLL_SAND = Element::sound("maze-roll-sand").ours();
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
        /// A gem is taken.
        GEM = Element::sound("maze-gem").ours();
        /// A switch is pressed.
        SWITCH = Element::sound("maze-switch").ours();
        /// A door sinks, and at a lower pitch rises.
        DOOR = Element::sound("maze-door").ours();
        /// A ball goes through a portal.
        PORTAL = Element::sound("maze-portal").ours();
        /// A door or a moving wall crushes a ball.
        CRUSH = Element::sound("maze-crush").ours();
        /// Loops while a ball is in a fan's stream.
        WIND = Element::sound("maze-wind").ours();
        /// Loops while a magnet has hold of a ball; louder with its pull.
        HUM = Element::sound("maze-hum").ours();
    }
}
