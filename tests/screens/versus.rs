//! Several players and rivals on one song.

use std::path::PathBuf;
use std::time::Duration;

use velodon::app::taiko::setup::Setup;
use velodon::app::taiko::versus::request::{Link, VersusRequest};
use velodon::app::taiko::versus::{Entrant, Lineup, LineupError};
use velodon::engine::input::{Button, Input, PadButton};
use velodon::engine::sprite::{Rect, Space, Vec2, vec2};
use velodon::engine::time::SongTime;
use velodon::playback::Player;
use velodon::store::author::Author;
use velodon::store::scores::Score;
use velodon::store::settings::Binding;
use velodon::store::songs::{Choice, Loaded, Song, stored_play};
use velodon::taiko::input::{InputFrame, Key, Keys};
use velodon::taiko::play::Play;
use velodon::taiko::replay::{Replay, autoplay};
use velodon::taiko::rules::Rules;
use velodon::taiko::versus::{Comparison, Criterion, MAX_LANES, Standing};
use velodon::taiko::view::versus::slot;

use crate::allocations::allocations_of;
use crate::harness::{Game, Route, Scratch};
use crate::maps::put;
use crate::play::play_to;
use crate::support::{corpus, project, velodon};

const NOTES: [u32; 6] = [1000, 2000, 3000, 4000, 5000, 6000];

fn setup(loaded: &Loaded, mods: &str) -> Setup {
    Setup::new(loaded.clone(), Rules::Stable, mods.parse().unwrap())
}

/// A play that strikes a centre at each of these times.
fn played(loaded: &Loaded, mods: &str, times_ms: &[u32]) -> Play {
    let frames = times_ms.iter().flat_map(|&ms| {
        let frame = |ms: u32, held| InputFrame::new(SongTime::from_ms(ms.into()), held);
        [
            frame(ms, Keys::NONE.with(Key::LeftCentre, true)),
            frame(ms + 20, Keys::NONE),
        ]
    });
    let mut play = Play::replaying(setup(loaded, mods).prepared, &Vec::from_iter(frames));
    play.finish();
    play
}

fn replay_file(scratch: &Scratch, name: &str, play: &Play) -> PathBuf {
    let path = scratch.path(&format!("{name}.osr"));
    put(&path, Replay::of(play, name, 1_700_000_000).write());
    path
}

fn lobby(scratch: &Scratch, loaded: &Loaded) -> Game {
    let mut game = scratch.open(Route::VersusLobby(loaded.clone(), Default::default()));
    game.assert_title("Versus lobby");
    game
}

/// Searches song select, and goes down the list to the difficulty with this `title`.
fn select(game: &mut Game, search: &str, title: &str) {
    game.type_text(search)
        .wait_for_title(title.split(' ').next().unwrap());
    for _ in 0..3 {
        if !game.title().contains(title) {
            game.press("Down");
        }
    }
    game.assert_title(title);
}

fn start(game: &mut Game) -> &mut Game {
    game.click("Start").wait_for_title("Playing versus")
}

/// Plays on to the results, and returns the stored scores by their players' names.
fn finish(game: &mut Game) -> Vec<Score> {
    game.step_until("the results", |game| {
        game.title().contains("Versus results")
    });
    let mut scores = Vec::from_iter(game.cx().scores.all().cloned());
    scores.sort_by(|a, b| a.player.cmp(&b.player));
    scores
}

fn counts(scores: &[Score]) -> Vec<(&str, [u32; 3])> {
    let counts = |Score { summary, .. }: &Score| [summary.great, summary.ok, summary.miss];
    Vec::from_iter(
        scores
            .iter()
            .map(|score| (&score.player[..], counts(score))),
    )
}

#[test]
fn four_players_join_by_a_strike_and_each_result_is_that_of_their_own_replay() {
    let scratch = Scratch::new();
    let loaded = scratch.chart(&NOTES);
    let mut game = lobby(&scratch, &loaded);
    game.press("w f x i").click("Seat 2").click("Sudden Death");
    game.click("Name: Player 2")
        .type_text("Bea")
        .show_picture("versus-player");
    game.click("Done").show_picture("versus-lobby");
    start(&mut game);
    play_to(&mut game, 1000.0).press("f x i");
    play_to(&mut game, 2000.0).press("j o");
    play_to(&mut game, 3060.0)
        .press("f i w")
        .assert_shows("Failed");
    play_to(&mut game, 4000.0).press("f c e");
    let scores = finish(&mut game);
    assert_eq!(
        counts(&scores),
        [
            ("Bea", [1, 0, 1]),
            ("Player", [3, 1, 2]),
            ("Player 3", [2, 1, 3]),
            ("Player 4", [1, 1, 4])
        ]
    );
    for score in &scores {
        let replay = game.cx().scores.replay_path(score).unwrap();
        assert_eq!(
            stored_play(&loaded, &replay).unwrap().finish(),
            score.summary
        );
        assert_eq!(score.is_own, score.player == "Player");
    }
    game.assert_title("Player wins by")
        .click("Row 4")
        .assert_title("Results");
    game.press("Escape")
        .click("Watch")
        .wait_for_title("Watching versus");
    game.press("Escape")
        .click("Play again")
        .wait_for_title("Playing versus");
}

#[test]
fn two_drums_of_one_model_are_two_players_and_an_offset_moves_only_its_own() {
    let button = Button::Pad(PadButton::East);
    let scratch = Scratch::new().with(|settings| settings.keys.left_centre.push(Binding(button)));
    put(
        &scratch.home().config.join("versus.toml"),
        "\u{feff}[[player]]\r\n[[player]]\r\noffset_ms = -150\r\n",
    );
    let mut game = lobby(&scratch, &scratch.chart(&[1000, 2000]));
    let strike = |game: &mut Game, device| {
        game.send_from(device, Input::Pressed(button));
        game.send_from(device, Input::Released(button)).settle();
    };
    strike(&mut game, 5);
    strike(&mut game, 3);
    game.assert_shows("Drum 5").assert_shows("Drum 3");
    strike(&mut game, 3);
    strike(game.assert_title("lobby").step(1000), 3);
    game.assert_title("Playing versus");
    strike(play_to(&mut game, 1000.0), 5);
    strike(play_to(&mut game, 1150.0), 3);
    strike(play_to(&mut game, 2150.0), 3);
    let scores = finish(&mut game);
    assert_eq!(
        counts(&scores),
        [("Player", [1, 0, 1]), ("Player 2", [2, 0, 0])]
    );
    assert_eq!(scores[1].summary.mean_error_ms, 0.0);
}

#[test]
fn a_new_drum_is_asked_for_its_buttons_and_all_choices_are_remembered() {
    let scratch = Scratch::new().with_songs();
    let open = || {
        let mut game = scratch.open(Route::Home(None));
        select(game.click("Versus"), "quick", "Quick [Easy]");
        game.press("Enter")
            .wait_for_title("Versus lobby")
            .press("f");
        game
    };
    let mut game = open();
    for note in [40, 36, 37, 37, 38, 39] {
        game.send_from(1, Input::Pressed(Button::Midi(note)))
            .settle();
        if note == 37 {
            game.assert_shows("Strike the right centre")
                .show_picture("versus-keys");
        }
    }
    game.click("Seat 2")
        .press("Right Tab Right")
        .click("Hidden")
        .click("Done");
    game.press("Escape").assert_title("Song select");
    game.press("Enter")
        .wait_for_title("Versus lobby")
        .assert_shows("Drum 1");
    drop(game);
    let mut game = open();
    game.send_from(2, Input::Pressed(Button::Midi(39))).settle();
    game.assert_shows("Drum 2")
        .assert_shows("Hard  ·  HD  ·  +2 ms");
    start(&mut game).assert_shows("By accuracy");
}

#[test]
fn a_damaged_file_of_players_is_named_and_left_as_it_is() {
    let scratch = Scratch::new();
    let file = scratch.home().config.join("versus.toml");
    put(&file, "[[player]]\nmods = \"XX\"\n");
    let mut game = lobby(&scratch, &scratch.chart(&NOTES));
    game.assert_shows("versus.toml").press("f").click("Win by");
    drop(game);
    assert!(std::fs::read_to_string(file).unwrap().contains("XX"));
}

#[test]
fn any_players_drum_pauses_and_retries_and_an_unfinished_play_is_not_saved() {
    let scratch = Scratch::new();
    let mut game = lobby(&scratch, &scratch.chart(&NOTES));
    start(game.press("f x"));
    play_to(&mut game, 1000.0).press("f x");
    play_to(&mut game, 1400.0)
        .press("z+v z+v z+v z+v")
        .assert_title("Paused");
    game.step(600).press("v").assert_focus("Retry").press("x");
    assert!(game.assert_title("Playing").cx().audio.now().ms() < 0.0);
    game.press("Escape").assert_title("Paused").press("Escape");
    let scores = finish(&mut game);
    assert_eq!(
        counts(&scores),
        [("Player", [0, 0, 6]), ("Player 2", [0, 0, 6])]
    );
    game.assert_title("A draw");
}

#[test]
fn the_two_parts_of_a_tja_course_go_to_the_two_players() {
    let scratch = Scratch::new().with_songs();
    let courses =
        "#START\n1111,\n#END\nSTYLE:Double\n#START P1\n0011,\n#END\n#START P2\n0002,\n#END\n";
    put(
        &scratch.songs().join("duet/duet.tja"),
        format!("TITLE:Duet\nBPM:120\n{courses}"),
    );
    let mut game = scratch.open(Route::VersusSongs);
    select(&mut game, "duet", "Duet [Oni]");
    game.press("Enter")
        .wait_for_title("Versus lobby")
        .press("f x");
    game.assert_shows("Oni P1")
        .assert_shows("Oni P2")
        .click("Parts for two");
    assert!(!game.shows("Oni P"));
    start(game.click("Parts for two"));
    assert_eq!(
        counts(&finish(&mut game)),
        [("Player", [0, 0, 2]), ("Player 2", [0, 0, 1])]
    );
}

#[test]
fn a_dropped_replay_races_with_its_gap_and_one_that_cannot_says_why() {
    let scratch = Scratch::new();
    let other = replay_file(
        &scratch,
        "other",
        &played(&scratch.chart(&[500]), "", &[500]),
    );
    let loaded = scratch.chart(&NOTES);
    let ann = replay_file(&scratch, "Ann", &played(&loaded, "", &NOTES));
    let fast = replay_file(&scratch, "Fay", &played(&loaded, "DT", &NOTES));
    let mut game = lobby(&scratch, &loaded);
    game.press("f")
        .drop_file(&other)
        .assert_shows("other.osr: the replay is of another song");
    game.drop_file(&ann)
        .drop_file(&fast)
        .assert_shows("Fay plays at 1.5× speed and Ann at 1×");
    start(game.step(20_000));
    play_to(&mut game, 1010.0).press("f");
    play_to(&mut game, 1500.0).assert_shows("±0");
    play_to(&mut game, 2500.0)
        .assert_shows("−300")
        .assert_shows("+300");
    game.cx().ui.transcript = None;
    game.step(100);
    assert_eq!(allocations_of(|| _ = game.frame(10)), 0);
    assert_eq!(counts(&finish(&mut game)), [("Player", [1, 0, 5])]);
    game.assert_title("Ann wins");
}

#[test]
fn a_stored_score_is_raced_from_the_score_list_and_the_best_from_the_lobby() {
    let scratch = Scratch::new().with_songs();
    let mut game = scratch.open(Route::SongSelect(None));
    select(&mut game, "quick", "Quick [Easy]");
    let loaded = Song::open(&scratch.songs().join("Quick/Easy.osu")).unwrap();
    let best = played(&loaded.pick(Choice::Easiest).unwrap(), "NF,DT", &NOTES);
    game.cx().scores.save_play(&best, "Player");
    game.settle()
        .press("F7")
        .click("Score 1")
        .click("Race against it");
    assert_eq!(game.wait_for_title("Playing versus").cx().audio.rate(), 1.5);
    game.assert_shows("Player (replay)");
    game.press("Escape")
        .click("Back")
        .wait_for_title("Song select");
    game.press("shift+F6")
        .wait_for_title("Versus lobby")
        .press("f");
    game.click("Add a rival…")
        .show_picture("versus-rivals")
        .click("Your best");
    game.assert_shows("1.50×, the rival's")
        .show_picture("versus-lobby-rival");
}

/// Brings the presses of the first 2.5 seconds, and the rest only after some frames.
struct Stalling {
    presses: Vec<InputFrame>,
    frames_left: u32,
}

impl Link for Stalling {
    fn exchange(&mut self, players: &mut [Player]) -> anyhow::Result<()> {
        self.frames_left = self.frames_left.saturating_sub(1);
        let until = if self.frames_left == 0 {
            f64::INFINITY
        } else {
            2500.0
        };
        let due = self
            .presses
            .partition_point(|frame| frame.time.ms() <= until);
        let frames = Vec::from_iter(self.presses.drain(..due));
        players[1].receive(&frames, SongTime::from_ms(until));
        Ok(())
    }
}

#[test]
fn a_spectator_starts_at_the_given_instant_and_a_stalled_stream_shows_no_miss() {
    let scratch = Scratch::new();
    let loaded = scratch.chart(&NOTES);
    let perfect = played(&loaded, "", &NOTES);
    let recorded = Entrant::of_replay(loaded.clone(), &perfect, Author::now("Ann"));
    let lineup = Lineup::new(vec![recorded, Entrant::streamed(setup(&loaded, ""), "Far")]).unwrap();
    let first = lineup.start();
    let mut game = scratch.open_with(Scratch::usual_size(), |cx| {
        let presses = perfect.log().to_vec();
        Route::Versus(VersusRequest {
            start: Some(cx.now + Duration::from_millis(700)),
            link: Some(Box::new(Stalling {
                presses,
                frames_left: 260,
            })),
            ..VersusRequest::new(lineup)
        })
    });
    game.wait_for_title("Watching versus").step(700);
    assert!((game.cx().audio.now() - first).abs() < 1.0);
    play_to(&mut game, 5500.0).assert_shows("Waiting for presses");
    assert_eq!(
        game.texts()
            .iter()
            .filter(|text| ["±0", "100.00%"].contains(&&text[..]))
            .count(),
        4
    );
    game.press("Escape")
        .assert_shows("Leave this song?")
        .click("Cancel");
    assert!(finish(&mut game).is_empty());
    assert!(
        !game
            .assert_title("A draw")
            .labels()
            .contains(&"Play again".into())
    );
}

#[test]
fn the_lead_changes_at_the_note_that_changes_it_and_not_by_hitting_earlier() {
    let loaded = Scratch::new().chart(&NOTES);
    let plays = [&[990, 1990, 5990][..], &[2010, 3010, 4010, 5010, 6010]];
    let plays = plays.map(|times| played(&loaded, "", times));
    for criterion in Criterion::ALL {
        let comparison = Comparison::of(&plays, criterion);
        let leads = comparison
            .leads
            .iter()
            .map(|lead| (lead.from.ms(), lead.lane));
        assert_eq!(
            Vec::from_iter(leads),
            [(1000.0, 0), (4000.0, 1)],
            "{criterion:?}"
        );
        assert_eq!(comparison.order(), [1, 0]);
    }
    let [mut early, mut late] =
        [[990, 1990], [1010, 2010]].map(|times| played(&loaded, "", &times));
    for ms in 900..2400 {
        let time = SongTime::from_ms(ms.into());
        early.seek(time);
        late.seek(time);
        assert_eq!(
            Standing::of(&early, [&late], Criterion::Score).gap,
            0.0,
            "at {ms}"
        );
    }
}

#[test]
fn failing_early_wins_by_no_criterion() {
    let loaded = Scratch::new().chart(&NOTES);
    let plays = [
        played(&loaded, "SD", &[1000, 2000, 3000]),
        played(&loaded, "", &[3000, 4000, 5000, 6000]),
    ];
    assert_eq!(plays.each_ref().map(|play| play.tally().miss), [1, 2]);
    for criterion in Criterion::ALL {
        assert_eq!(Comparison::of(&plays, criterion).order(), [1, 0]);
    }
}

#[test]
fn whatever_is_played_the_last_lead_is_the_winners_and_by_the_final_gap() {
    let (loaded, mut random) = (Scratch::new().chart(&NOTES), fastrand::Rng::with_seed(1));
    for round in 0..300 {
        let plays = [(); 3].map(|()| {
            let times = NOTES.map(|ms| ms + random.u32(..150) - 60);
            played(&loaded, ["", "SD", "HD"][random.usize(..3)], &times)
        });
        let comparison = Comparison::of(&plays, Criterion::ALL[round % 3]);
        let (order, merits) = (comparison.order(), comparison.merits_at(SongTime::MAX));
        let (merits, gap) = (Vec::from_iter(merits), comparison.standings[order[0]].gap);
        assert_eq!(gap, merits[order[0]] - merits[order[1]], "round {round}");
        let leader = comparison.leads.last().map(|lead| lead.lane);
        assert!(gap == 0.0 || leader == Some(order[0]), "round {round}");
    }
}

#[test]
fn lanes_that_cannot_share_a_song_are_refused() {
    let scratch = Scratch::new();
    let loaded = scratch.chart(&NOTES);
    let slow = Song::open(&scratch.songs().join("Slow"))
        .unwrap()
        .pick(Choice::Easiest)
        .unwrap();
    let refusal = |loaded: &Loaded, other: Setup, count| {
        let others = vec![Entrant::streamed(other, "B"); count];
        let first = [Entrant::streamed(setup(loaded, "HD"), "A")];
        Lineup::new(first.into_iter().chain(others).collect()).err()
    };
    assert_eq!(refusal(&loaded, setup(&loaded, "HR"), 7), None);
    assert_eq!(
        refusal(&loaded, setup(&loaded, ""), 8),
        Some(LineupError::Count(9))
    );
    let other_song = LineupError::OtherSong("A".into(), "B".into());
    assert_eq!(refusal(&loaded, setup(&slow, ""), 1), Some(other_song));
    let varying = LineupError::VaryingRate("B".into());
    assert_eq!(refusal(&loaded, setup(&loaded, "WU"), 1), Some(varying));
}

fn space(screen: Vec2, scale: f32) -> Space {
    Space {
        scale,
        offset: Vec2::ZERO,
        clip: Rect::at(Vec2::ZERO, screen * scale),
    }
}

#[test]
fn lanes_cover_the_same_whole_pixels_in_a_window_of_any_height() {
    let screen = vec2(1366.0, 768.0);
    for (height, count) in (360..2200).zip((2..=MAX_LANES).cycle()) {
        let space = space(screen, height as f32 / screen.y);
        let size =
            |rect: Rect| space.to_pixels(rect.max).round() - space.to_pixels(rect.min).round();
        let slots = (0..count).map(|index| slot(space, screen, index, count));
        let sizes = Vec::from_iter(slots.map(|slot| [slot.header, slot.lane].map(size)));
        assert_eq!(sizes, vec![sizes[0]; count], "{height} pixels high");
    }
}

#[test]
fn lanes_stay_on_the_screen_and_off_one_another() {
    for screen in [
        vec2(960.0, 768.0),
        vec2(1366.0, 768.0),
        vec2(1830.0, 768.0),
        vec2(960.0, 1700.0),
    ] {
        for count in 1..=MAX_LANES {
            let slots = (0..count).map(|index| slot(space(screen, 1.0), screen, index, count));
            let rects = Vec::from_iter(slots.flat_map(|slot| [slot.header, slot.lane]));
            for (index, rect) in rects.iter().enumerate() {
                assert!(Rect::at(Vec2::ZERO, screen).encloses(rect.inset(0.01)));
                let is_apart = |other: &Rect| rect.inset(0.01).intersection(*other).is_empty();
                assert!(rects[..index].iter().all(is_apart), "{count} on {screen}");
            }
        }
    }
}

#[test]
fn render_draws_and_mixes_each_replay_and_commands_name_the_one_that_does_not_fit() {
    let scratch = Scratch::new();
    replay_file(
        &scratch,
        "other",
        &played(&scratch.chart(&[500]), "", &[500]),
    );
    let loaded = scratch.chart(&NOTES);
    for (name, mods, times) in [("a", "", [1000]), ("b", "", [3000]), ("fast", "DT", [1000])] {
        replay_file(&scratch, name, &played(&loaded, mods, &times));
    }
    let run = |arguments: &str| {
        let mut command = velodon(&scratch.path("velodon"));
        let output = command
            .current_dir(scratch.path(""))
            .args(arguments.split(' '))
            .output();
        let output = output.unwrap();
        (
            output.status.code(),
            String::from_utf8(output.stderr).unwrap(),
        )
    };
    let both = "render few/chart.osu --replay a.osr --replay b.osr";
    assert_eq!(run(&format!("{both} -o mix.wav")).0, Some(0));
    let mut mix = hound::WavReader::open(scratch.path("mix.wav")).unwrap();
    let levels = Vec::from_iter(mix.samples::<i16>().map(Result::unwrap));
    let is_heard = |second: usize| {
        levels[second * 96_000..][..4800]
            .iter()
            .any(|level| level.abs() > 500)
    };
    assert_eq!([1, 2, 3].map(is_heard), [true, false, true]);

    assert_eq!(
        run(&format!("{both} --size 683x384 --at 5000 -o lanes.png")).0,
        Some(0)
    );
    let picture = image::open(scratch.path("lanes.png")).unwrap().into_rgb8();
    for (lane, color) in [[0xff, 0xb5, 0x3c], [0x5c, 0xc8, 0xff]]
        .into_iter()
        .enumerate()
    {
        let screen = vec2(1366.0, 768.0);
        let badge = (slot(space(screen, 0.5), screen, lane, 2).header.min + vec2(10.0, 18.0)) / 2.0;
        assert_eq!(picture.get_pixel(badge.x as u32, badge.y as u32).0, color);
    }
    for (arguments, words) in [
        (
            format!("{both} --replay fast.osr -o x.png"),
            "a plays at 1× speed and fast at 1.5×",
        ),
        (format!("{both} --replay other.osr -o x.png"), "other.osr"),
        (
            "play few/chart.osu --rival other.osr".into(),
            "for another map",
        ),
        (
            "play few/chart.osu --rival a.osr --mods HT".into(),
            "0.75× speed and a at 1×",
        ),
    ] {
        let (status, complaint) = run(&arguments);
        assert!(
            status == Some(1) && complaint.contains(words),
            "{complaint}"
        );
    }
}

/// Watches `count` players, each of whom has a bad stretch of their own, and then their results.
fn watch_a_bundled_song(count: usize, scratch: &Scratch, name: &str) {
    let folder = project("maps").read_dir().unwrap().flatten();
    let folder = folder
        .map(|entry| entry.path())
        .filter(|path| !path.ends_with("tutorial"));
    let charts = Song::open(&folder.filter(|path| path.is_dir()).min().unwrap()).unwrap();
    let charts = charts.charts().unwrap().playable;
    let loaded = charts
        .iter()
        .max_by_key(|loaded| loaded.chart.objects.len())
        .unwrap();
    let names = [
        "Ann",
        "Bartholomew the Great",
        "Chie",
        "Dov",
        "Eli",
        "Fay",
        "Gus",
        "Hana",
    ];
    let mut random = fastrand::Rng::with_seed(count as u64);
    let entrants = names[..count].iter().map(|name| {
        let prepared = setup(loaded, if *name == "Chie" { "HD" } else { "" }).prepared;
        let (mut presses, bad_from) = (autoplay(&prepared), random.f64() * prepared.end().ms());
        for frame in &mut presses {
            let is_bad = (0.0..9000.0).contains(&(frame.time.ms() - bad_from));
            frame.time += random.f64() * if is_bad { 70.0 } else { 36.0 };
        }
        Entrant::of_replay(
            loaded.clone(),
            &Play::replaying(prepared, &presses),
            Author::now(name),
        )
    });
    let lineup = Lineup::new(entrants.collect()).unwrap();
    let end = loaded.chart.end().ms();
    let mut game = scratch.open(Route::Versus(VersusRequest::new(lineup)));
    game.wait_for_title("Watching versus");
    for ms in [0.6 * end, 3000.0] {
        game.frame(ms as u64);
    }
    game.step(600).show_picture(&format!("{name}-{count}"));
    names[..count]
        .iter()
        .for_each(|name| _ = game.assert_shows(name));
    game.frame(end as u64).wait_for_title("Versus results");
    game.assert_shows("lead")
        .show_picture(&format!("{name}-{count}-results"));
}

#[test]
fn two_to_eight_lanes_are_watched_to_their_results() {
    for count in [2, 3, 4, 8] {
        watch_a_bundled_song(count, &Scratch::new(), "versus");
    }
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn lanes_are_watched_in_a_real_skin() {
    let skin = corpus("skins/arukami").display().to_string();
    let scratch = Scratch::new().with(|settings| settings.play.skin = skin.clone());
    for count in [2, 3, 4, 8] {
        watch_a_bundled_song(count, &scratch, "versus-skin");
    }
}
