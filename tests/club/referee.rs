//! What the server makes of a replay.

use velodon::club::protocol::Refusal;
use velodon::club::referee::{Judged, judge_replay};
use velodon::engine::time::SongTime;
use velodon::taiko::input::{InputFrame, Key, Keys};
use velodon::taiko::replay::{Replay, autoplay};
use velodon::taiko::rules::{Mods, Prepared, Rules};

use crate::kit::{CHART, play, replay, with_mods};

fn judge(replay: &Replay) -> Result<Judged, Refusal> {
    judge_replay(CHART.chart.clone(), &replay.write())
}

fn moved(mut replay: Replay, mut ms: impl FnMut() -> f64) -> Replay {
    replay
        .frames
        .iter_mut()
        .for_each(|frame| frame.time += ms());
    replay
}

#[test]
fn a_forged_header_changes_nothing() {
    let mut forged = replay(1);
    (forged.header.score, forged.header.great, forged.header.miss) = (999_999_999, 9999, 0);
    forged.verdict.rank = Some("XH".into());
    assert_eq!(judge(&forged).unwrap().summary, play(1).summary());
}

#[test]
fn relax_and_difficulty_adjust_are_unranked() {
    let is_ranked = |mods| judge(&with_mods(replay(1), mods)).unwrap().is_ranked;
    assert_eq!(["HD", "RX", "DA,OD=1"].map(is_ranked), [true, false, false]);
}

#[test]
fn autoplay_is_refused_with_its_mod_or_without_and_shifted() {
    for rules in Rules::ALL {
        let frames = autoplay(&Prepared::new(CHART.chart.clone(), rules, Mods::NONE));
        let bare = Replay {
            frames,
            rules,
            ..with_mods(replay(1), "")
        };
        for replay in [
            with_mods(replay(1), "AT"),
            moved(bare.clone(), || 7.0),
            bare,
        ] {
            assert_eq!(judge(&replay).unwrap_err(), Refusal::Autoplay);
        }
    }
}

#[test]
fn an_altered_copy_is_told_from_another_persons_play() {
    let original = judge(&replay(1)).unwrap().rhythm;
    let mut other_hands = replay(1);
    for frame in &mut other_hands.frames {
        let bits = frame.held.bits();
        frame.held = Keys::from_bits((bits << 2 | bits >> 2).into());
    }
    let mut edited = moved(replay(1), || -3.0);
    edited.frames.drain(40..46);
    let early = |ms, held| InputFrame::new(SongTime::from_ms(ms), held);
    let extra = [
        early(-900.0, Key::LeftRim.into()),
        early(-800.0, Keys::NONE),
    ];
    edited.frames.splice(..0, extra);
    let shifted = [1.0, -25.0, 700.0].map(|ms| moved(replay(1), || ms));
    for copy in [with_mods(replay(1), "HD"), other_hands, edited]
        .iter()
        .chain(&shifted)
    {
        let copy = judge(copy).unwrap().rhythm;
        assert!(copy.is_copy_of(&original));
        assert!(
            copy.marks()
                .iter()
                .any(|mark| original.marks().contains(mark))
        );
    }
    let mut random = fastrand::Rng::with_seed(1);
    let shaken = moved(replay(1), || random.i8(-1..=1).into());
    assert!(judge(&shaken).unwrap().rhythm.is_copy_of(&original));
    for seed in 2..40 {
        assert!(!judge(&replay(seed)).unwrap().rhythm.is_copy_of(&original));
    }
}
