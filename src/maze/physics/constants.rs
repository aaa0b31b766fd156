//! The numbers that give the balls their feel.

/// Steps a second.
pub const TICK_RATE: u32 = 240;
/// The length of a step.
pub const TICK_SECONDS: f64 = 1.0 / TICK_RATE as f64;
/// Radii a second squared, for each unit of the tilt's sine.
pub const ACCELERATION: f64 = 40.0;
/// The share of its speed that a ball loses each second.
pub const DRAG: f64 = 0.5;
/// Radii a second squared, against the motion. It stops a ball, which drag alone never does.
pub(crate) const ROLLING_RESISTANCE: f64 = 0.6;
/// The share of the approach speed that a bounce gives back.
pub const RESTITUTION: f64 = 0.4;
/// Radii a second. A slower contact is a lean, which neither bounces nor makes a sound.
pub(crate) const REST_SPEED: f64 = 1.0;
/// Radii a second at which a ball leaves a bumper, at least.
pub const BUMPER_KICK: f64 = 38.0;
/// How long a ball's centre must be over holes before it drops, where it can skim.
pub const DROP_TICKS: u8 = 28;
/// How long a ball takes to sink from sight.
pub const SINK_TICKS: u32 = 144;
/// How long a door takes to sink or rise. It stops a ball unless it is right down.
pub const DOOR_TICKS: u8 = 48;
