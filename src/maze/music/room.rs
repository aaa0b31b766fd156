//! The echo of a room.

/// The frames after which a sound returns from each wall, and is then scattered. No two share a factor.
const WALLS: [usize; 4] = [887, 1013, 1171, 1319];
const SCATTERERS: [usize; 2] = [131, 307];
/// The right ear's distances are this many frames longer.
const EARS_APART: usize = 46;
/// The share of a sound that returns, and of its treble that a wall takes.
const RETURNED: f32 = 0.8;
const DULLING: f32 = 0.35;

/// The echo alone of `sound`, at the left ear (0) or the right (1).
pub(super) fn echo(sound: &[f32], ear: usize) -> Vec<f32> {
    let mut echo = vec![0.0; sound.len()];
    for wall in WALLS {
        let (mut line, mut dull) = (vec![0.0; wall + ear * EARS_APART], 0.0);
        for (sound, echo) in sound.chunks(line.len()).zip(echo.chunks_mut(line.len())) {
            for ((delayed, input), output) in line.iter_mut().zip(sound).zip(echo) {
                *output += *delayed / WALLS.len() as f32;
                dull = *delayed + DULLING * (dull - *delayed);
                // A trace of level keeps out the tiny numbers that processors are slow with.
                *delayed = input + RETURNED * dull + 1e-9;
            }
        }
    }
    for scatterer in SCATTERERS {
        let mut line = vec![0.0; scatterer + ear * EARS_APART];
        for echo in echo.chunks_mut(line.len()) {
            for (delayed, sample) in line.iter_mut().zip(echo) {
                let inner = *sample + 0.6 * *delayed;
                (*sample, *delayed) = (*delayed - 0.6 * inner, inner);
            }
        }
    }
    echo
}
