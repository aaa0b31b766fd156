//! When a moving point first comes within a distance of a shape.

use glam::DVec2;

use crate::maze::level::Wall;

/// The gap at which a ball stops. Rounding errors are a thousand times smaller, so nothing ever
/// overlaps and no position needs correcting.
pub(super) const SKIN: f64 = 1e-9;
/// Radii a second. What rounding leaves of an approach that was cancelled is slower.
pub(super) const NO_APPROACH: f64 = 1e-11;

/// The time until a point at `offset` from a centre, moving at `velocity`, is `reach` from it.
/// Zero if it touches and approaches; infinite if it never will.
#[inline]
pub(super) fn disc(offset: DVec2, velocity: DVec2, reach: f64) -> f64 {
    match settled(offset, velocity, reach) {
        Some(time) => time,
        None => circle(offset, velocity, reach + SKIN),
    }
}

/// As [`disc`], for a ball at `position` and a wall.
#[inline(always)]
pub(super) fn wall(wall: &Wall, position: DVec2, velocity: DVec2) -> f64 {
    let point = wall.to_local(position - wall.centre);
    let velocity = wall.to_local(velocity);
    let nearest = |point: DVec2| point.max(-wall.half).min(wall.half);
    if let Some(time) = settled(point - nearest(point), velocity, 1.0 + wall.round) {
        return time;
    }
    // The shape to miss is a rounded rectangle. Enter the square-cornered one around it, and if
    // that happens in a corner, only that corner's circle can be hit.
    let reach = 1.0 + wall.round + SKIN;
    let outer = wall.half + reach;
    let (x, y) = (
        slab(point.x, velocity.x, outer.x),
        slab(point.y, velocity.y, outer.y),
    );
    let enter = x.0.max(y.0).max(0.0);
    if enter > x.1.min(y.1) {
        return f64::INFINITY;
    }
    let entry = point + velocity * enter;
    if entry.abs().cmple(wall.half).any() {
        enter
    } else {
        circle(point - nearest(entry), velocity, reach)
    }
}

/// The answer where no sweep is needed. Whatever leaves the nearest point of a convex shape misses
/// all of it.
#[inline]
fn settled(offset: DVec2, velocity: DVec2, reach: f64) -> Option<f64> {
    let touching = reach + 2.0 * SKIN;
    if offset.dot(velocity) >= -NO_APPROACH * touching {
        Some(f64::INFINITY)
    } else if offset.length_squared() <= touching * touching {
        Some(0.0)
    } else {
        None
    }
}

#[inline]
fn circle(offset: DVec2, velocity: DVec2, radius: f64) -> f64 {
    let approach = -offset.dot(velocity);
    let outside = offset.length_squared() - radius * radius;
    let discriminant = approach * approach - velocity.length_squared() * outside;
    if approach <= 0.0 || discriminant < 0.0 {
        return f64::INFINITY;
    }
    // The smaller root, in the form that does not cancel.
    outside / (approach + discriminant.sqrt())
}

/// When a coordinate enters and leaves `-half..=half`.
#[inline]
fn slab(at: f64, speed: f64, half: f64) -> (f64, f64) {
    if speed == 0.0 {
        let ever = if at.abs() <= half {
            f64::INFINITY
        } else {
            f64::NEG_INFINITY
        };
        return (-ever, ever);
    }
    let far = half.copysign(speed);
    ((-far - at) / speed, (far - at) / speed)
}
