//! The scenes' names.

use std::fmt;
use std::str::FromStr;

use crate::maze::level::World;

/// 256 MB of instances, which is the largest buffer that every GPU allows.
const MAX_SPRITES: u32 = 8_000_000;

/// Which scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Moving, blended sprites.
    Sprites {
        /// How many.
        count: u32,
        /// Whether they are rotated, tinted, of many sizes and pictures, and some additive.
        mixed: bool,
    },
    /// Autoplay of a dense chart in kiai.
    Taiko,
    /// Autoplay before the busiest part of a bundled song's storyboard.
    Storyboard,
    /// Sixteen boards with a thousand balls, physics included.
    Maze,
    /// The last level of one of the maze's worlds, filling the screen.
    World(World),
    /// A maze so large that it scrolls.
    LargeMaze,
    /// A screenful of scrolling and changing text.
    Text,
}

impl Kind {
    /// The scenes of a full benchmark.
    pub const ALL: [Self; 12] = [
        Self::Taiko,
        Self::Storyboard,
        Self::Maze,
        Self::Text,
        Self::plain(1000),
        Self::mixed(1000),
        Self::plain(10_000),
        Self::mixed(10_000),
        Self::plain(100_000),
        Self::mixed(100_000),
        Self::plain(1_000_000),
        Self::mixed(1_000_000),
    ];

    /// `sprites-N`.
    pub const fn plain(count: u32) -> Self {
        Self::Sprites {
            count,
            mixed: false,
        }
    }

    /// `sprites-N-mixed`.
    pub const fn mixed(count: u32) -> Self {
        Self::Sprites { count, mixed: true }
    }
}

impl FromStr for Kind {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let sprites = || {
            let rest = name.strip_prefix("sprites-")?;
            let (count, mixed) = rest
                .strip_suffix("-mixed")
                .map_or((rest, false), |count| (count, true));
            let count = count
                .replacen('k', "000", 1)
                .replacen('m', "000000", 1)
                .parse()
                .ok()?;
            (1..=MAX_SPRITES)
                .contains(&count)
                .then_some(Self::Sprites { count, mixed })
        };
        let solo = World::ALL
            .map(Self::World)
            .into_iter()
            .chain([Self::LargeMaze]);
        let named = solo.chain(Self::ALL).find(|kind| kind.to_string() == name);
        named.or_else(sprites).ok_or_else(|| {
            "the scenes are taiko, storyboard, maze, maze-workshop, maze-temple, maze-glacier, \
             maze-foundry, maze-large, text, and sprites-N or sprites-N-mixed with N up to 8m"
                .into()
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Taiko => f.write_str("taiko"),
            Self::Storyboard => f.write_str("storyboard"),
            Self::Maze => f.write_str("maze"),
            Self::World(world) => write!(f, "maze-{}", world.name().to_lowercase()),
            Self::LargeMaze => f.write_str("maze-large"),
            Self::Text => f.write_str("text"),
            Self::Sprites { count, mixed } => {
                let units = [(1_000_000, "m"), (1000, "k")].into_iter();
                let (size, unit) = { units }
                    .find(|(size, _)| count.is_multiple_of(*size))
                    .unwrap_or((1, ""));
                write!(
                    f,
                    "sprites-{}{unit}{}",
                    count / size,
                    if mixed { "-mixed" } else { "" }
                )
            }
        }
    }
}
