//! Nothing is lost while files cannot be written, and the cause is told for as long as it lasts.

use std::fs;
use std::path::{Path, PathBuf};

use velodon::maze::physics::Tilt;
use velodon::maze::rules::Recording;
use velodon::store::home::Home;
use velodon::store::maze::{self, LevelId, LevelSet, LiveRecords, Origin, Shelf};
use velodon::store::scores::{LiveScores, Records, ScoreBook};
use velodon::store::settings::{LiveSettings, Percent, SettingsFile};
use velodon::store::songs::open_replay;
use velodon::taiko::rules::Rules;

use crate::maps::put;
use crate::scores::{chart, play};
use crate::support::wait_for;

/// The stores of a running game.
struct Game {
    settings: LiveSettings,
    scores: LiveScores,
    maze: LiveRecords,
}

impl Game {
    fn start(home: &Home) -> Self {
        Self {
            settings: LiveSettings::open(SettingsFile::of(home)),
            scores: LiveScores::open(home),
            maze: LiveRecords::open(home),
        }
    }

    /// Gives every store something to save.
    fn play_everything(&mut self) {
        for _ in 0..3 {
            self.scores.save_play(&play(Rules::Stable, 10), "Ann");
        }
        self.scores.set_offset(&chart().info.md5, 5.0);
        self.scores.set_favourite("song", true);
        self.scores.set_offset(&chart().info.md5, -7.0);
        (self.settings).change(|settings| settings.audio.master = Percent::new(35));
        let mut shelf = Shelf::open(Origin::Campaign, &self.maze);
        shelf.record(&first_level(), run());
        shelf.record_chain(4);
    }

    /// Which of the settings, the scores and the maze have a fault to show, after one more try.
    fn faults(&mut self) -> [bool; 3] {
        self.settings.flush();
        self.settings.poll();
        self.scores.flush();
        self.maze.flush();
        assert!(self.settings.is_idle() && self.scores.is_idle() && self.maze.is_idle());
        [
            self.settings.fault().is_some(),
            self.scores.fault().is_some(),
            self.maze.fault().is_some(),
        ]
    }

    fn assert_shows_everything(&self) {
        assert_holds_the_plays(&self.scores);
        assert_eq!(self.settings.audio.master.get(), 35);
        let mut shelf = Shelf::open(Origin::Campaign, &self.maze);
        let stock = wait_for("the levels", || {
            shelf.poll();
            shelf.stock().cloned()
        });
        assert_eq!(stock.slots[0].best.as_deref(), Some(&run()));
        assert_eq!(stock.longest_chain, 4);
    }
}

fn first_level() -> LevelId {
    LevelId::of(&LevelSet::open(&Origin::Campaign).unwrap().entries()[0].level)
}

fn run() -> Recording {
    Recording {
        ticks: 3,
        tilts: vec![Tilt { x: 9, y: -5 }; 3],
        gems: 0,
    }
}

fn stored(home: &Home) -> Records {
    ScoreBook::open(home).unwrap().records().unwrap()
}

fn assert_holds_the_plays(records: &Records) {
    assert_eq!(records.all().count(), 3);
    assert_eq!(records.offset_ms(&chart().info.md5), -7.0);
    assert!(records.is_favourite("song"));
}

fn assert_everything_is_stored(home: &Home) {
    let records = stored(home);
    assert_holds_the_plays(&records);
    for score in records.all() {
        let replay = open_replay(&ScoreBook::replay_path(home, score).unwrap()).unwrap();
        assert_eq!(replay.play(chart()).unwrap().finish(), score.summary);
    }
    let settings = SettingsFile::of(home).load().unwrap();
    assert_eq!(settings.audio.master.get(), 35);
    let maze = maze::Records::of(home);
    assert_eq!(maze.best(&first_level()).unwrap(), Some(run()));
    assert_eq!(maze.longest_chain().unwrap(), 4);
}

fn scratch_home() -> (tempfile::TempDir, Home) {
    let folder = tempfile::tempdir().unwrap();
    let home = Home::at(&folder.path().join("home"));
    (folder, home)
}

/// A file to put in the way, what to remove to mend that, and which stores it stops.
const OBSTACLES: [(&str, &str, [bool; 3]); 7] = [
    ("home", "home", [true, true, true]),
    ("home/replays", "home/replays", [false, true, false]),
    ("home/scores.db", "home/scores.db", [false, true, false]),
    ("home/scores.db/x", "home/scores.db", [false, true, false]),
    ("home/maze", "home/maze", [false, false, true]),
    (
        "home/settings.toml",
        "home/settings.toml",
        [true, false, false],
    ),
    (
        "home/settings.lock/x",
        "home/settings.lock",
        [true, false, false],
    ),
];

fn obstruct(path: &Path) {
    put(path, "this is in the way ".repeat(100));
}

fn remove(path: PathBuf) {
    (fs::remove_file(&path).or_else(|_| fs::remove_dir_all(&path))).unwrap();
}

#[test]
fn what_was_played_behind_an_obstacle_is_stored_once_that_is_gone() {
    for (obstacle, to_remove, stopped) in OBSTACLES {
        let (folder, home) = scratch_home();
        obstruct(&folder.path().join(obstacle));
        let mut game = Game::start(&home);
        game.play_everything();
        assert_eq!([game.faults(), game.faults()], [stopped; 2], "{obstacle}");
        game.assert_shows_everything();
        remove(folder.path().join(to_remove));
        assert_eq!(game.faults(), [false; 3], "{obstacle}");
        game.assert_shows_everything();
        assert_everything_is_stored(&home);
        assert!(!home.data.join("unsaved").exists());
    }
}

#[test]
fn what_is_unsaved_at_a_quit_is_shown_at_the_next_start_and_stored_once_it_can_be() {
    for (obstacle, to_remove, stopped) in OBSTACLES {
        let (folder, home) = scratch_home();
        obstruct(&folder.path().join(obstacle));
        Game::start(&home).play_everything();
        let mut game = Game::start(&home);
        assert_eq!(game.scores.offset_ms(&chart().info.md5), -7.0);
        assert_eq!(game.faults(), stopped, "{obstacle}");
        game.assert_shows_everything();
        drop(game);

        remove(folder.path().join(to_remove));
        drop(Game::start(&home));
        assert_everything_is_stored(&home);
        let mut game = Game::start(&home);
        game.scores.set_offset(&chart().info.md5, 1.0);
        drop(game);
        drop(Game::start(&home));
        assert_eq!(stored(&home).offset_ms(&chart().info.md5), 1.0);
    }
}

#[test]
fn an_unwritable_replays_folder_holds_back_no_score() {
    let (_folder, home) = scratch_home();
    obstruct(&home.data.join("replays"));
    Game::start(&home).play_everything();
    assert_holds_the_plays(&stored(&home));
}

#[test]
fn one_unwritable_maze_record_holds_back_no_other() {
    let (_folder, home) = scratch_home();
    obstruct(&home.data.join("maze/endless.json/x"));
    let records = LiveRecords::open(&home);
    let mut shelf = Shelf::open(Origin::Campaign, &records);
    shelf.record_chain(4);
    shelf.record(&first_level(), run());
    records.flush();
    assert!(records.fault().unwrap().contains("endless.json"));
    let best = maze::Records::of(&home).best(&first_level()).unwrap();
    assert_eq!(best, Some(run()));
}

/// Windows lets nobody move or remove a file that the game has open.
#[cfg(unix)]
#[test]
fn a_database_that_is_replaced_before_or_after_a_play_gets_that_play() {
    type Replace = fn(&Path, &Path);
    let ways: [Replace; 3] = [
        |copy, file| fs::rename(copy, file).unwrap(),
        |copy, file| _ = fs::copy(copy, file).unwrap(),
        |_, file| fs::remove_file(file).unwrap(),
    ];
    for (replace, is_before) in ways.into_iter().flat_map(|way| [(way, true), (way, false)]) {
        let (folder, home) = scratch_home();
        let (file, copy) = (home.data.join("scores.db"), folder.path().join("copy"));
        let mut game = Game::start(&home);
        game.faults();
        fs::copy(&file, &copy).unwrap();
        if is_before {
            replace(&copy, &file);
        }
        game.play_everything();
        game.faults();
        if !is_before {
            replace(&copy, &file);
        }
        assert_eq!(game.faults(), [false; 3]);
        game.assert_shows_everything();
        assert_everything_is_stored(&home);
    }
}

#[test]
fn a_database_that_is_damaged_while_the_game_runs_is_left_alone_until_it_is_moved_away() {
    let (folder, home) = scratch_home();
    let file = home.data.join("scores.db");
    let mut game = Game::start(&home);
    game.faults();
    obstruct(&file);
    let damaged = fs::read(&file).unwrap();
    game.play_everything();
    game.faults();
    assert!(game.scores.fault().unwrap().contains("Move this file away"));
    assert_eq!(fs::read(&file).unwrap(), damaged);
    fs::rename(&file, folder.path().join("damaged.db")).unwrap();
    assert_eq!(game.faults(), [false; 3]);
    assert_everything_is_stored(&home);
}

#[test]
fn a_database_that_is_emptied_is_started_again_with_the_plays_of_this_run() {
    let (_folder, home) = scratch_home();
    let mut game = Game::start(&home);
    game.play_everything();
    game.faults();
    fs::write(home.data.join("scores.db"), "").unwrap();
    wait_for("the new book", || {
        (game.faults() == [false; 3]).then_some(())
    });
    assert_everything_is_stored(&home);
}

#[test]
fn a_second_copy_leaves_the_unsaved_changes_of_a_running_one_alone() {
    let (_folder, home) = scratch_home();
    obstruct(&home.data.join("scores.db"));
    let mut first = Game::start(&home);
    first.play_everything();
    first.faults();
    assert_eq!(LiveScores::open(&home).all().count(), 0);
    drop(first);
    assert_holds_the_plays(&LiveScores::open(&home));
}
