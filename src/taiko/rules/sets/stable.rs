//! osu!stable, with ScoreV1.

use super::lazer;
use super::policies::{
    BigNotes, DoubleHits, Grading, Looks, Multipliers, Policies, Presses, Results, Rolls,
    ScoreFormula, SingleTap,
};
use crate::taiko::chart::{Chart, Kind, Object};
use crate::taiko::rules::difficulty::{Difficulty, difficulty_range};
use crate::taiko::rules::health::{Gauge, OSU_OK_SHARE};
use crate::taiko::rules::rolls::{PRESSES_PER_SPIN, TickRow, spins_per_second};
use crate::taiko::rules::windows::Windows;

const TICK_SPACING_MS: std::ops::RangeInclusive<f64> = 60.0..=120.0;
/// The first `.osu` version in which the tick rate bears on the ticks.
const TICK_RATE_VERSION: i32 = 8;
/// Below HP 3.77 an Ok heals more than a Great: a fault of osu!stable that plays depend on.
const OK_SHARE: [f64; 3] = [88.0 / 30.0, OSU_OK_SHARE, OSU_OK_SHARE];
const FAILED_SWELL_LOSS: [f64; 3] = [0.0012, 0.0045, 0.0084];

pub const CURRENT: Policies = Policies {
    name: "stable",
    presses: Presses {
        windows,
        uses_stable_times: true,
        frame_is_one_press: true,
        one_a_millisecond: false,
        skips_other_colour: false,
        follows_the_screen: false,
        frames_mark_updates: false,
        single_tap: SingleTap::NextNoteIsBig,
    },
    big_notes: BigNotes {
        needs_first_key_held: false,
        second_key_comes_first: true,
        next_note_ends_wait: true,
        later_frame_heals: true,
        live_frame_ms: Some(1000.0 / 60.0),
    },
    rolls: Rolls {
        ticks: Some(ticks),
        linger_ms: f64::INFINITY,
        hidden_tick_linger_ms: None,
        later_tick_first: false,
        longest_tick_gap: 4,
        swell_hits,
        both_colours_are_don: true,
    },
    results: Results {
        gauge,
        score: ScoreFormula::ScoreV1,
        multipliers: Multipliers::Stable,
        grading: Grading::ByShareOfGreats,
        double_hits: DoubleHits::ByJudgement,
        rounds_accuracy: true,
        unstable_rate_in_real_time: false,
        has_pp: true,
        has_classic_pp: true,
    },
    looks: Looks {
        score_digits: 8,
        marks_pass_line: false,
        has_arcade_marks: false,
        hidden_narrows_lane: true,
        hard_rock_follows_aspect: true,
        has_lazer_animations: false,
        has_stable_hud: true,
        sounds_follow_objects: false,
        any_double_press_sounds_big: false,
        pans_hit_sounds: false,
    },
};

/// With the Score V2 mod, whose rolls have osu!lazer's ticks and take presses at any pace.
pub const SCORE_V2: Policies = Policies {
    rolls: Rolls {
        ticks: lazer::CURRENT.rolls.ticks,
        longest_tick_gap: u32::MAX,
        ..CURRENT.rolls
    },
    results: Results {
        score: ScoreFormula::ScoreV2,
        ..CURRENT.results
    },
    ..CURRENT
};

/// As the first Velodon judged, so that its replays keep their results.
pub const FIRST_VELODON: Policies = Policies {
    rolls: Rolls {
        longest_tick_gap: u32::MAX,
        both_colours_are_don: false,
        ..CURRENT.rolls
    },
    ..CURRENT
};

fn windows(difficulty: Difficulty) -> Windows {
    let [great, ok, miss] = Windows::osu_whole_ms(difficulty.od);
    Windows {
        great: great - 0.5,
        ok: ok - 0.5,
        miss,
        late: miss,
        second_key: 29.5,
    }
}

fn gauge(Difficulty { hp, .. }: Difficulty, notes: u32) -> Gauge {
    let gauge = Gauge::osu(hp, notes, difficulty_range(hp, OK_SHARE));
    Gauge {
        failed_swell: -difficulty_range(hp, FAILED_SWELL_LOSS),
        ..gauge
    }
}

/// There is a tick on the roll's end only if the next object leaves room for it.
fn ticks(chart: &Chart, roll: &Object, next: Option<&Object>) -> TickRow {
    let spacing_ms = tick_spacing_ms(chart, roll);
    let head_start_ms = |next: &Object| match next.kind {
        Kind::Roll => tick_spacing_ms(chart, next).trunc(),
        _ => 0.0,
    };
    let late_end = roll.end + spacing_ms.trunc();
    let has_room =
        next.is_none_or(|next| next.time - head_start_ms(next) - late_end > spacing_ms.trunc());
    TickRow {
        spacing_ms,
        stop: if has_room { late_end } else { roll.end },
    }
}

fn tick_spacing_ms(chart: &Chart, roll: &Object) -> f64 {
    let in_thirds =
        chart.version >= TICK_RATE_VERSION && [1.5, 3.0, 6.0].contains(&chart.tick_rate);
    let mut spacing = chart.tempo_at(roll.time).beat_ms / if in_thirds { 6.0 } else { 8.0 };
    while spacing < *TICK_SPACING_MS.start() {
        spacing *= 2.0;
    }
    while spacing > *TICK_SPACING_MS.end() {
        spacing /= 2.0;
    }
    spacing
}

fn swell_hits(difficulty: Difficulty, seconds: f64) -> u32 {
    let spins = (seconds * spins_per_second(difficulty.od)).trunc();
    let presses = (spins as f32 * PRESSES_PER_SPIN).max(1.0).trunc();
    let rate_factor = match difficulty.rate {
        rate if rate > 1.0 => 0.75,
        rate if rate < 1.0 => 1.5,
        _ => 1.0,
    };
    (presses * rate_factor).max(1.0) as u32 + 1
}
