//! Curves for animations. Each takes and gives a number from 0 to 1.

/// How much of `duration_ms` has passed at `age_ms`.
pub fn progress(age_ms: f32, duration_ms: f32) -> f32 {
    (age_ms / duration_ms).clamp(0.0, 1.0)
}

/// From 1 down to 0 over `duration_ms`.
pub fn fade(age_ms: f32, duration_ms: f32) -> f32 {
    1.0 - progress(age_ms, duration_ms)
}

pub fn speed_up(t: f32) -> f32 {
    t * t
}

pub fn slow_down(t: f32) -> f32 {
    t * (2.0 - t)
}

/// Like [`slow_down`], but most of the way is covered at once.
pub fn settle(t: f32) -> f32 {
    1.0 - (1.0 - t).powi(5)
}

/// The value at `age_ms` on straight lines through `keys`, which are (milliseconds, value).
pub fn through(keys: &[(f32, f32)], age_ms: f32) -> f32 {
    let next = keys
        .partition_point(|key| key.0 <= age_ms)
        .clamp(1, keys.len() - 1);
    let ((start, from), (end, to)) = (keys[next - 1], keys[next]);
    from + (to - from) * progress(age_ms - start, end - start)
}
