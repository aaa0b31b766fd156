//! The sizes that things have unless a level says otherwise.

/// How thick a wall is unless its level says otherwise.
pub const WALL_THICKNESS: f64 = 0.8;
/// How far the border may stand outside a level's `size`.
pub const RIM: f64 = 0.8;
/// The width of a drawing's cell, unless its level says otherwise.
pub(super) const CELL: f64 = 5.0;
pub(super) const HOLE_RADIUS: f64 = 1.4;
pub(super) const POST_RADIUS: f64 = 0.8;
pub(super) const BUMPER_RADIUS: f64 = 1.2;
pub(super) const GOAL_RADIUS: f64 = 1.5;
pub(super) const KEY_RADIUS: f64 = 1.8;
pub(super) const CHECKPOINT_RADIUS: f64 = 2.0;
pub(super) const GEM_RADIUS: f64 = 1.5;
pub(super) const SWITCH_RADIUS: f64 = 1.5;
pub(super) const PORTAL_RADIUS: f64 = 1.4;
pub(super) const MAGNET_RADIUS: f64 = 7.5;
/// In full tilts, so a ball can just be pulled free.
pub(super) const MAGNET_STRENGTH: f64 = 0.8;
/// In full tilts.
pub(super) const FAN_STRENGTH: f64 = 0.6;
/// Cells a second.
pub(super) const SLIDER_SPEED: f64 = 1.0;
/// Seconds.
pub(super) const TURNER_PERIOD: f64 = 6.0;
