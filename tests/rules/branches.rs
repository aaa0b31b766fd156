//! Branches.

use velodon::taiko::chart::Route::{self, Expert, Master, Normal};
use velodon::taiko::play::Play;
use velodon::taiko::replay::Replay;
use velodon::taiko::rules::{Prepared, Rules};

use crate::fixture::*;

const ROUTES: &str = "#N / 1, / #E / 11, / #M / 1111, / #BRANCHEND";

/// Four notes from 1000, a rest, and from 5000 a branch, played with these errors on the four.
fn played(condition: &str, errors: &[i32]) -> Play {
    let presses: Vec<_> = (0..)
        .zip(errors)
        .map(|(index, error)| (1000 + index * 500 + error, DON))
        .collect();
    finished(
        arcade(
            "",
            &format!("1111, / , / #BRANCHSTART {condition} / {ROUTES} / 2,"),
        ),
        &taps(&presses),
    )
}

fn routes(body: &str) -> Vec<Route> {
    perfect(arcade("", body)).routes().into()
}

#[test]
fn accuracy_picks_each_route_and_only_its_notes_are_judged() {
    for (errors, route, notes) in [
        (&[0, 0][..], Normal, 6),
        (&[0, 0, 50], Expert, 7),
        (&[0, 0, 0, 50], Master, 9),
    ] {
        let play = played("p,62.5,87.5", errors);
        assert_eq!((play.routes(), play.tally().notes()), (&[route][..], notes));
        assert_eq!(play.events().last().unwrap().time.ms().floor(), 7108.0);
    }
}

#[test]
fn a_branched_play_replays_to_the_same_result() {
    for errors in [&[0][..], &[0, 0, 50], &[0; 4]] {
        let play = played("p,60,90", errors);
        let replay = Replay::read(&Replay::of(&play, "", 0).write()).unwrap();
        let mut again = replay.play(play.prepared().chart().clone()).unwrap();
        assert_eq!(
            (again.finish(), again.routes()),
            (play.summary(), play.routes())
        );
    }
}

#[test]
fn impossible_thresholds_force_a_route() {
    for (condition, route) in [
        ("p,101,102", Normal),
        ("p,0,101", Expert),
        ("p,-1,0", Master),
    ] {
        assert_eq!(
            [
                played(condition, &[]).routes(),
                played(condition, &[0; 4]).routes()
            ],
            [[route]; 2]
        );
    }
}

#[test]
fn roll_hits_or_score_can_decide() {
    let prepared = arcade("", &format!("58, / , / #BRANCHSTART r,2,3 / {ROUTES}"));
    let presses = [(1000, DON), (1100, KAT), (1200, DON)];
    assert_eq!(
        [1, 2, 3].map(|count| finished(prepared.clone(), &taps(&presses[..count])).routes()[0]),
        Route::ALL
    );
    assert_eq!(
        [
            played("s,1,300000", &[0]).routes(),
            played("s,1,300000", &[0; 4]).routes()
        ],
        [[Expert], [Master]]
    );
}

#[test]
fn the_route_is_chosen_one_measure_before_and_shown_from_then() {
    let mut play = played("p,50,90", &[0; 4]);
    let shown = |play: &Play| {
        play.prepared()
            .objects()
            .iter()
            .filter(|object| play.is_on_route(object.part))
            .count()
    };
    play.seek(ms(2999));
    assert_eq!((play.tally().route, shown(&play)), (Normal, 6));
    play.seek(ms(3000));
    assert_eq!((play.tally().route, shown(&play)), (Master, 9));
}

#[test]
fn a_section_starts_the_count_afresh_but_after_a_decision_at_its_moment() {
    let route = |body: &str, presses: &[_]| {
        finished(
            arcade("", &format!("{body} / #BRANCHSTART p,50,100 / {ROUTES}")),
            &taps(presses),
        )
        .routes()[0]
    };
    assert_eq!(route("1, / #SECTION / 1, / ,", &[(2990, DON)]), Master);
    assert_eq!(route("1, / 1, / ,", &[(2990, DON)]), Expert);
    assert_eq!(route("1, / #SECTION / ,", &[(1000, DON)]), Master);
}

#[test]
fn level_hold_keeps_the_route_that_it_is_written_in() {
    let then_normal = format!("#BRANCHSTART p,101,102 / {ROUTES}");
    assert_eq!(
        routes(&format!(
            "#BRANCHSTART p,-1,0 / #N / 1, / #M / 1, / #LEVELHOLD / {then_normal}"
        )),
        [Master; 2]
    );
    assert_eq!(
        routes(&format!(
            "#BRANCHSTART p,-1,0 / #N / #LEVELHOLD / 1, / #M / 1, / {then_normal}"
        )),
        [Master, Normal]
    );
}

#[test]
fn a_route_that_is_left_out_gives_way_to_the_nearest() {
    assert_eq!(routes("#BRANCHSTART p,-1,0 / #N / 1, / #E / 2,"), [Expert]);
}

#[test]
fn each_route_starts_from_the_same_tempo_and_shorter_ones_are_padded() {
    let chart = course(
        "",
        "#BRANCHSTART p,0,0 / #N / #BPMCHANGE 240 / 11, / #M / 22, / #BRANCHEND / 3,",
    );
    assert_eq!(
        describe(&chart.objects),
        "don 1000, kat 1000, don 1500, kat 2000, DON 3000"
    );
    assert_eq!(
        warnings(&chart),
        ["line 5: the routes differ in length, so the shorter ones end in rests"]
    );
}

#[test]
fn a_roll_may_cross_into_or_out_of_a_branch() {
    let chart = course(
        "",
        "5, / #BRANCHSTART p,0,0 / #N / 86, / #M / 80, / #BRANCHEND / 08,",
    );
    assert_eq!(describe(&chart.objects), "roll 1000-3000, ROLL 4000-6000");
}

#[test]
fn balloon_counts_go_in_file_order_unless_routes_have_their_own() {
    let prepared = Prepared::new(
        crate::tja::input("balloons-across-branches.tja")
            .remove(0)
            .into(),
        Rules::Arcade,
        Default::default(),
    );
    let on_route = prepared
        .objects()
        .iter()
        .filter(|object| prepared.is_on_best_route(object));
    assert_eq!(
        on_route.map(|object| object.hits).collect::<Vec<_>>(),
        [0, 9]
    );
    let chart = course(
        "BALLOONNOR:1,2 / BALLOONMAS:7",
        "78, / #BRANCHSTART p,0,0 / #N / 78, / #E / 78, / #M / 78,",
    );
    assert_eq!(
        chart
            .objects
            .iter()
            .map(|object| object.hits)
            .collect::<Vec<_>>(),
        [1, 2, 5, 7]
    );
}

#[test]
fn gauge_and_score_are_scaled_to_the_route_of_a_perfect_play() {
    let prepared = arcade("", &format!("#BRANCHSTART p,0,101 / {ROUTES}"));
    assert_eq!(
        (prepared.max_combo(), perfect(prepared).score()),
        (2, 1_000_000)
    );
}
