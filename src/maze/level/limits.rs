//! The most that a level file may hold. Lengths are in ball radii.

use std::ops::RangeInclusive;

/// Bytes in a file, or in all the files of a folder.
pub const MAX_FILE_BYTES: u64 = 8 << 20;
/// Levels in a file or folder.
pub const MAX_LEVELS: usize = 1000;
/// Walls, holes and other shapes in a level.
pub const MAX_SHAPES: usize = 50_000;
/// Shapes in a file or folder.
pub(crate) const MAX_PACK_SHAPES: usize = 500_000;
/// Rows in a drawing.
pub const MAX_ROWS: usize = 2000;
/// Keys, checkpoints, raptors, pieces of any one other kind, or points on one path.
pub(crate) const MAX_FEATURES: usize = 256;
/// How many times over the upright rectangles around the shapes may cover the board.
pub const MAX_LAYERS: f64 = 32.0;
/// A board's width and height.
pub(crate) const BOARD_SIDE: RangeInclusive<f64> = 3.0..=1024.0;
/// The radius of a hole, goal, key or post.
pub const RADIUS: RangeInclusive<f64> = 0.1..=100.0;
/// A wall's thickness.
pub(crate) const THICKNESS: RangeInclusive<f64> = 0.0..=10.0;
/// How far a raptor walks in a second.
pub(crate) const RAPTOR_SPEED: RangeInclusive<f64> = 0.1..=100.0;
/// How far any part of a moving wall goes in a second. In a tick that is a fifth of a ball's radius,
/// so no wall can reach a ball's centre or pass it.
pub const WALL_SPEED: RangeInclusive<f64> = 0.1..=48.0;
/// The push of a fan, in full tilts.
pub(crate) const FAN_STRENGTH: RangeInclusive<f64> = 0.0..=10.0;
/// The pull of a magnet, in full tilts.
pub(crate) const MAGNET_STRENGTH: RangeInclusive<f64> = -10.0..=10.0;
/// The seconds of a switch's timer, a gust or a rest between gusts.
pub(crate) const SECONDS: RangeInclusive<f64> = 0.1..=600.0;
/// Gems in a level. A record keeps them as the bits of one number.
pub const MAX_GEMS: usize = 64;
/// Characters kept of a name.
pub(crate) const NAME_LENGTH: usize = 60;
/// Characters kept of a hint.
pub(crate) const HINT_LENGTH: usize = 120;
