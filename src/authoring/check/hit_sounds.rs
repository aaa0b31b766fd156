//! Hit sounds that come late.

use super::problem::{Issue, Problem};
use super::subject::{Subject, from_skin};
use crate::engine::audio::Sample;
use crate::engine::skin::load::Content;

/// A shorter delay is within what a player's timing varies by anyway.
const NOTICEABLE_MS: u32 = 5;
/// A sound has begun when it reaches this part of its peak, which is 34 dB below it.
const ONSET_DIVISOR: u16 = 50;
/// A sound with a lower peak than this, of 32,768, is there to mute its element.
const MUTE_PEAK: u16 = 64;

pub fn problems(subject: &Subject) -> Vec<Problem> {
    let hits =
        from_skin(subject.hd).filter(|supplied| supplied.choice.element.name.contains("-hit"));
    let late = hits.filter_map(|supplied| {
        let Content::Sound(sample) = &supplied.assets.first()?.as_ref()?.content else {
            return None;
        };
        let ms = silence_ms(sample).filter(|ms| *ms >= NOTICEABLE_MS)?;
        let file = supplied.choice.files.first()?.as_ref()?;
        Some(Problem::new(&file.name, Issue::LateSound { ms }))
    });
    late.collect()
}

fn silence_ms(sample: &Sample) -> Option<u32> {
    let levels = || {
        let frames = sample.frames().iter();
        frames.map(|[left, right]| left.unsigned_abs().max(right.unsigned_abs()))
    };
    let peak = levels().max().filter(|peak| *peak >= MUTE_PEAK)?;
    let onset = levels().position(|level| level > peak / ONSET_DIVISOR)?;
    Some((onset as f64 * 1000.0 / f64::from(sample.sample_rate())).round() as u32)
}
