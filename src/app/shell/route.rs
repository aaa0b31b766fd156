//! The name of a screen, with what it takes to open it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::mpsc::Sender;

use crate::app::maze::start::{Place, Start};
use crate::app::taiko::drill::Drill;
use crate::app::taiko::drill_plan::DrillPlan;
use crate::app::taiko::requests::{Outcome, PlayRequest};
use crate::app::taiko::setup::Setup;
use crate::app::taiko::song_assets::SongAssets;
use crate::app::taiko::versus::request::{Seating, VersusOutcome, VersusRequest};
use crate::bench::{Plan, Report};
use crate::club::Link;
use crate::club::client::RoomClient;
use crate::engine::files::Source;
use crate::maze::party::Party;
use crate::maze::run::SharedRun;
use crate::store::maze::editing::{Editing, Subject};
use crate::store::maze::{Origin, Shelf};
use crate::store::opening::Opened;
use crate::store::songs::Loaded;
use crate::taiko::replay::Replay;

/// A screen to open. A new screen needs a variant here, and a line in `screens.rs`.
#[allow(
    clippy::large_enum_variant,
    reason = "a route is made once for each screen"
)]
pub enum Route {
    /// The home screen. It goes straight on to a file that was opened.
    Home(Option<Opened>),
    /// The questions of the first run.
    FirstRun,
    /// The settings.
    Settings,
    /// Every press, as the game gets it.
    InputTest,
    /// What this machine gives the game, and what to change.
    Doctor,
    /// The tap test that sets the offsets.
    Calibration,
    /// The file browser.
    Browser(Wanted),
    /// The files that the library could not read.
    Problems,
    /// What there is to import from this folder, or else from the osu!s that are installed.
    Import(Option<PathBuf>),
    /// The list of skins.
    SkinPicker,
    /// The HUD editor, on an author's skin or else on the one that the player has chosen.
    HudEditor(Option<Source>),
    /// The skin workshop.
    Workshop {
        /// The skin to work on.
        skin: Source,
        /// A chart to show as the first scene.
        chart: Option<Loaded>,
    },
    /// The benchmark's presets and saved results.
    BenchmarkMenu,
    /// A benchmark.
    Benchmark {
        /// Its scenes.
        plan: Plan,
        /// Where each result is sent. With nowhere, it is saved.
        report: Option<Sender<Report>>,
        /// Whether it shows its results, or closes when it is done.
        shows_results: bool,
    },
    /// Song select, at the songs under a path or else where it was left.
    SongSelect(Option<PathBuf>),
    /// What the player's plays add up to.
    Profile {
        /// Whether song select is the screen beneath, to which going to a map returns.
        is_over_songs: bool,
    },
    /// A play of the bundled tutorial.
    Tutorial,
    /// A replay and its file. It plays once its map is found.
    ReplayFile(Box<Replay>, PathBuf),
    /// Live play, autoplay or a replay.
    Play(PlayRequest),
    /// A section of a chart, looped.
    Practice {
        /// The chart.
        loaded: Loaded,
        /// Its song and pictures.
        assets: SongAssets,
        /// The section.
        drill: Drill,
    },
    /// What the player always misses.
    Coach,
    /// Passages that are drilled one after another.
    Drills(DrillPlan),
    /// How a play went.
    Results(Outcome),
    /// Song select, where playing a song leads to its versus lobby.
    VersusSongs,
    /// Where players and rivals join for this chart's song.
    VersusLobby(Loaded, Seating),
    /// One song with a lane for each player.
    Versus(VersusRequest),
    /// How they compare.
    VersusResults(VersusOutcome),
    /// The home screen, which goes straight on to the room or club of this link.
    Invited(Link),
    /// Where a room is hosted or joined, and a club is joined. It follows the link at once.
    Rooms(Option<Link>),
    /// A room that is being opened or entered. The player leaves it with the screen.
    Room(RoomClient),
    /// Song select, which sends the chosen difficulty and closes.
    RoomSongs(Sender<Loaded>),
    /// The rooms of the joined club with this link.
    Club(Link),
    /// The maze's levels.
    MazeMenu(Origin, Start),
    /// One board of the maze, from levels that have been read.
    MazePlay(Rc<RefCell<Shelf>>, Place),
    /// A run of the maze to watch or race.
    MazeRun(SharedRun),
    /// Reads a level for the maze's editor.
    EditMaze(Subject),
    /// The maze's editor, on a level that has been read.
    MazeEditor(Editing),
    /// Opens a party on this computer's best address.
    NewParty,
    /// A party that is open. It closes with the screen.
    Party(Party),
}

/// What the file browser looks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// Songs.
    Songs,
    /// A skin, or a folder of them.
    Skins,
    /// The folder of an osu!, or one of replays.
    Import,
}

impl Route {
    /// Plays `setup`, and saves the result.
    pub fn play(setup: Setup) -> Self {
        Self::Play(PlayRequest::new(setup))
    }
}
