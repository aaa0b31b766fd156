//! The arcade game, with shin-uchi score.

use super::lazer;
use super::policies::{
    BigNotes, DoubleHits, Grading, Looks, Multipliers, Policies, Presses, Results, Rolls,
    ScoreFormula, SingleTap,
};
use crate::taiko::chart::Course;
use crate::taiko::rules::difficulty::Difficulty;
use crate::taiko::rules::health::Gauge;
use crate::taiko::rules::windows::Windows;

const FRAME_MS: f64 = 1001.0 / 60.0;
/// The windows of a Good, an OK and a Bad.
const EASY_FRAMES: [f64; 3] = [2.5, 6.5, 7.5];
const HARD_FRAMES: [f64; 3] = [1.5, 4.5, 6.5];

pub const CURRENT: Policies = Policies {
    name: "arcade",
    presses: Presses {
        windows,
        uses_stable_times: false,
        frame_is_one_press: false,
        one_a_millisecond: false,
        skips_other_colour: true,
        follows_the_screen: false,
        frames_mark_updates: false,
        single_tap: SingleTap::NextNoteIsBig,
    },
    big_notes: BigNotes {
        needs_first_key_held: false,
        second_key_comes_first: true,
        next_note_ends_wait: false,
        later_frame_heals: false,
        live_frame_ms: None,
    },
    rolls: Rolls {
        ticks: None,
        linger_ms: 0.0,
        hidden_tick_linger_ms: None,
        later_tick_first: false,
        longest_tick_gap: u32::MAX,
        // The arcade game has only balloons, which bring their own counts.
        swell_hits: lazer::CURRENT.rolls.swell_hits,
        both_colours_are_don: false,
    },
    results: Results {
        gauge,
        score: ScoreFormula::ShinUchi,
        multipliers: Multipliers::None,
        grading: Grading::ByAccuracy,
        double_hits: DoubleHits::ByJudgement,
        rounds_accuracy: false,
        unstable_rate_in_real_time: true,
        has_pp: false,
        has_classic_pp: false,
    },
    looks: Looks {
        score_digits: 6,
        marks_pass_line: true,
        has_arcade_marks: true,
        hidden_narrows_lane: false,
        hard_rock_follows_aspect: false,
        has_lazer_animations: false,
        has_stable_hud: false,
        sounds_follow_objects: false,
        any_double_press_sounds_big: false,
        pans_hit_sounds: false,
    },
};

fn windows(difficulty: Difficulty) -> Windows {
    let is_easy = difficulty.course <= Course::Normal;
    let frames = if is_easy { EASY_FRAMES } else { HARD_FRAMES };
    let [great, ok, miss] = frames.map(|frames| frames * FRAME_MS);
    Windows {
        great,
        ok,
        miss,
        late: miss,
        second_key: 2.0 * FRAME_MS,
    }
}

fn gauge(Difficulty { course, level, .. }: Difficulty, notes: u32) -> Gauge {
    let stars = level as u32;
    // The bars that all Goods would fill, an OK's share of a Good, and the mark to reach.
    let (bars, ok_share, pass) = match (course, stars) {
        (Course::Easy, _) => (1.575, 0.75, 0.6),
        (Course::Normal, _) => (1.4286, 0.75, 0.7),
        (Course::Hard, _) => (1.5, 0.75, 0.7),
        (_, ..=8) => (1.4286, 0.5, 0.8),
        _ => (1.3, 0.5, 0.8),
    };
    let goods_lost = match (course, stars) {
        (Course::Easy, _) | (Course::Normal, ..=3) => 0.5,
        (Course::Normal, 4) | (Course::Hard, ..=2) => 0.75,
        (Course::Normal, _) | (Course::Hard, 3) => 1.0,
        (Course::Hard, 4) => 1.15,
        (Course::Hard, _) => 1.25,
        (_, ..=7) => 1.6,
        _ => 2.0,
    };
    let great = bars / f64::from(notes.max(1));
    Gauge {
        start: Gauge::start_with(notes),
        pass,
        great,
        ok: great * ok_share,
        miss: -great * goods_lost,
        failed_swell: 0.0,
    }
}
