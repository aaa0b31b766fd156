//! The coach, its drills, and the way to them from a miss.

use velodon::app::taiko::setup::Setup;
use velodon::store::scores::Score;
use velodon::taiko::input::{Hand, Key};
use velodon::taiko::rules::{Mods, Rules};

use crate::harness::{Game, Route, Scratch};
use crate::players::{Flaw, Player, add_scores, bundled_charts, score_of};

/// A home with `count` plays of the bundled songs. At most 96 replays are made, and then reused.
fn pupil(flaws: &[Flaw], count: usize) -> Scratch {
    let (scratch, charts) = (Scratch::new(), bundled_charts());
    let mut player = Player::new(Flaw::None, 1);
    player.clumsiness = 3.0;
    let mut scores = Vec::<Score>::new();
    for at in 0..count {
        player.flaw = flaws[at / charts.len() % flaws.len()];
        let file = scratch.path(&format!("osu/{at}.osr"));
        scores.push(match scores.get(at % 96) {
            None => score_of(
                &player.play(&charts[at % charts.len()], Rules::Stable),
                at as i64,
                &file,
            ),
            Some(earlier) => Score {
                id: at.to_string(),
                played_at: at as i64,
                ..earlier.clone()
            },
        });
    }
    add_scores(&scratch.home(), scores);
    scratch
}

fn coach(scratch: &Scratch) -> Game {
    let mut game = scratch.open(Route::Coach);
    game.settle();
    game.wait_until("the findings", |game| {
        game.shows("Why you miss") && game.cx().coach.progress().is_none()
    });
    game
}

#[test]
fn with_few_plays_it_says_how_many_more_it_needs() {
    coach(&Scratch::new())
        .assert_shows("10 plays to go")
        .show_picture("coach-none");
    let mut game = coach(&pupil(&[Flaw::None], 3));
    game.assert_shows("7 plays to go")
        .show_picture("coach-three");
    assert!(!game.step(50).press("Enter").title().contains("Coach"));
    game.wait_until("the songs", |game| game.shows("Lantern Run"));
}

#[test]
fn one_button_starts_ten_minutes_of_the_worst_weakness() {
    let mut game = coach(&pupil(&[Flaw::Pattern("ddk")], 48));
    game.assert_shows("You miss the last note of ddk")
        .assert_picture("coach");
    game.press("Enter").wait_for_title("pass 1 at 0.90×");
    game.step(4000).show_picture("drill-pass").press("Escape");
    game.assert_title("Drills")
        .assert_shows("9:5")
        .assert_picture("drills");
    game.press("Escape").assert_title("Coach");
}

#[test]
fn with_no_weakness_the_ten_minutes_go_to_the_latest_misses() {
    let mut game = coach(&pupil(&[Flaw::None], 3));
    game.click("Drill for ten minutes").wait_for_title("pass 1");
    game.step(500).press("Escape").assert_shows("missed lately");
}

#[test]
fn a_weak_hand_and_tiredness_have_cards_too() {
    coach(&pupil(&[Flaw::Hand(Hand::Left)], 48))
        .show_picture("coach-hand")
        .assert_shows("your left hand");
    coach(&pupil(&[Flaw::Tiredness], 48))
        .show_picture("coach-tiredness")
        .assert_shows("You tire");
}

#[test]
fn thousands_of_plays_are_counted_and_a_faulty_key_is_named() {
    let flaws = [Flaw::Pattern("ddk"), Flaw::Chatter(Key::LeftRim)];
    let mut game = coach(&pupil(&flaws, 2000));
    game.show_picture("coach-thousands")
        .assert_shows("in 2,000 plays");
    game.assert_shows("The left rim chatters");
}

const NOTES: [u32; 6] = [1000, 1070, 1140, 1210, 1280, 4000];

fn hit_all_but(game: &mut Game, skipped: &[usize]) {
    for (index, ms) in NOTES
        .into_iter()
        .enumerate()
        .filter(|(index, _)| !skipped.contains(index))
    {
        let audio = &game.cx().audio;
        let wait_ms = (f64::from(ms) - audio.now().ms()) / audio.rate();
        game.step(wait_ms.round() as u64)
            .press(["f", "j"][index % 2]);
    }
}

/// The analysis of a play with a dropped press and a note that was let go by.
fn analysis(scratch: &Scratch) -> Game {
    let setup = Setup::new(scratch.chart(&NOTES), Rules::Stable, "NF".parse().unwrap());
    let mut game = scratch.open(Route::play(setup));
    hit_all_but(game.wait_for_title("Playing"), &[2, 5]);
    game.step_until("the results", |game| game.title().contains("Results"));
    game.step(1000).press("Enter").assert_focus("Misses");
    game
}

#[test]
fn two_presses_lead_from_a_miss_to_its_drill_whose_ladder_is_kept() {
    let scratch = Scratch::new();
    let mut game = analysis(&scratch);
    game.press("Enter")
        .assert_shows("No press")
        .assert_shows("A press was dropped 2 notes before");
    game.assert_picture("miss")
        .press("f")
        .wait_for_title("pass 1 at 0.90×");
    for (skipped, next) in [
        (&[][..], "pass 2 at 0.95×"),
        (&[], "pass 3 at 1.00×"),
        (&[0, 1, 5], "Drills"),
    ] {
        hit_all_but(&mut game, skipped);
        game.step_until(next, |game| game.title().contains(next));
    }
    game.step(1000)
        .wait_until("the end", |game| game.shows("All done"));
    game.assert_shows("clean at 0.95×")
        .show_picture("drills-done");
    drop(game);
    let mut game = analysis(&scratch);
    game.press("Enter")
        .click("Drill this pattern")
        .wait_for_title("pass 1 at 0.95×");
}

#[test]
fn a_replay_steps_from_miss_to_miss() {
    let mut game = analysis(&Scratch::new());
    game.press("Enter")
        .click("Watch it in the replay")
        .wait_for_title("Replay");
    game.press("Space").click("Next miss");
    let first = game.cx().audio.now();
    game.click("Next miss");
    assert_eq!(game.cx().audio.now().ms().round(), 2500.0);
    game.click("Next miss")
        .assert_shows("There is no later miss");
    game.click("Previous miss");
    assert_eq!(game.cx().audio.now(), first);
    game.press("Space")
        .step(1600)
        .assert_shows("No press")
        .show_picture("replay-strip");
    assert!(!game.click("Hide presses").shows("No press"));
}

#[test]
fn a_failed_play_leads_to_its_misses() {
    let scratch = Scratch::new();
    let setup = Setup::new(
        scratch.chart(&NOTES),
        Rules::Stable,
        "SD".parse::<Mods>().unwrap(),
    );
    let mut game = scratch.open(Route::play(setup));
    game.step_until("the fail", |game| game.title().contains("Failed"));
    game.step(600)
        .show_picture("failed-why")
        .click("Why did I miss?");
    game.assert_title("Miss").assert_shows("No press");
    assert_eq!(game.cx().scores.all().count(), 1);
}

#[test]
fn song_select_finds_a_pattern_and_marks_it() {
    let mut game = Scratch::new().open(Route::SongSelect(None));
    game.settle().type_text("pattern=ddk@1/4");
    game.wait_until("the marks", |game| game.shows("Pattern in "));
    game.show_picture("select-pattern");
}
