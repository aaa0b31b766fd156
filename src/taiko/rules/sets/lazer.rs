//! osu!lazer, with its standardised score.

use super::policies::{
    BigNotes, DoubleHits, Grading, Looks, Multipliers, Policies, Presses, Results, Rolls,
    ScoreFormula, SingleTap,
};
use crate::taiko::chart::{Chart, Object};
use crate::taiko::rules::difficulty::Difficulty;
use crate::taiko::rules::health::{Gauge, OSU_OK_SHARE};
use crate::taiko::rules::rolls::{PRESSES_PER_SPIN, TickRow, spins_per_second};
use crate::taiko::rules::windows::Windows;

/// What a failed swell costs, as a share of a Miss.
const FAILED_SWELL_SHARE: f64 = 0.65;

/// As osu!lazer judges when it updates without limit.
pub const CURRENT: Policies = Policies {
    name: "lazer",
    presses: Presses {
        windows,
        uses_stable_times: false,
        frame_is_one_press: false,
        one_a_millisecond: true,
        skips_other_colour: false,
        follows_the_screen: true,
        frames_mark_updates: false,
        single_tap: SingleTap::FirstOnScreenIsBig,
    },
    big_notes: BigNotes {
        needs_first_key_held: true,
        second_key_comes_first: false,
        next_note_ends_wait: false,
        later_frame_heals: false,
        live_frame_ms: None,
    },
    rolls: Rolls {
        ticks: Some(ticks),
        // It fades for 100 ms, and osu! keeps anything 1 ms past its last animation.
        linger_ms: 101.0,
        hidden_tick_linger_ms: Some(30.0),
        later_tick_first: true,
        longest_tick_gap: u32::MAX,
        swell_hits,
        both_colours_are_don: false,
    },
    results: Results {
        gauge,
        score: ScoreFormula::Standardised,
        multipliers: Multipliers::Lazer,
        grading: Grading::ByAccuracy,
        double_hits: DoubleHits::LargeBonuses,
        rounds_accuracy: false,
        unstable_rate_in_real_time: true,
        has_pp: true,
        has_classic_pp: false,
    },
    looks: Looks {
        score_digits: 6,
        marks_pass_line: false,
        has_arcade_marks: false,
        hidden_narrows_lane: false,
        hard_rock_follows_aspect: false,
        has_lazer_animations: true,
        has_stable_hud: false,
        sounds_follow_objects: true,
        any_double_press_sounds_big: true,
        pans_hit_sounds: true,
    },
};

/// As osu!lazer judged a play that it recorded, at whatever rate it updated.
pub const RECORDED_BY_LAZER: Policies = Policies {
    presses: Presses {
        frames_mark_updates: true,
        ..CURRENT.presses
    },
    ..CURRENT
};

/// As the first Velodon judged, so that its replays keep their results.
pub const FIRST_VELODON: Policies = Policies {
    presses: Presses {
        follows_the_screen: false,
        single_tap: SingleTap::NextNoteIsBig,
        ..CURRENT.presses
    },
    rolls: Rolls {
        linger_ms: 100.0,
        hidden_tick_linger_ms: None,
        later_tick_first: false,
        ..CURRENT.rolls
    },
    results: Results {
        multipliers: Multipliers::RoundedLazer,
        ..CURRENT.results
    },
    ..CURRENT
};

fn windows(difficulty: Difficulty) -> Windows {
    let [great, ok, miss] = Windows::osu_whole_ms(difficulty.od).map(|ms| ms - 0.5);
    Windows {
        great,
        ok,
        miss,
        late: ok,
        second_key: 30.0,
    }
}

fn gauge(difficulty: Difficulty, notes: u32) -> Gauge {
    let gauge = Gauge::osu(difficulty.hp, notes, OSU_OK_SHARE);
    Gauge {
        failed_swell: gauge.miss * FAILED_SWELL_SHARE,
        ..gauge
    }
}

fn ticks(chart: &Chart, roll: &Object, _next: Option<&Object>) -> TickRow {
    let per_beat = if chart.tick_rate == 3.0 { 3.0 } else { 4.0 };
    let spacing_ms = chart.tempo_at(roll.time).beat_ms / per_beat;
    TickRow {
        spacing_ms,
        stop: roll.end + spacing_ms / 2.0,
    }
}

fn swell_hits(difficulty: Difficulty, seconds: f64) -> u32 {
    let per_second = spins_per_second(difficulty.od_before_mods) * f64::from(PRESSES_PER_SPIN);
    (seconds * per_second).max(1.0) as u32
}
