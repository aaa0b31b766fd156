//! The screen for each route. Only this file knows them all.

use anyhow::Context as _;

use super::waiting::Waiting;
use crate::app::benchmark::{BenchmarkMenu, BenchmarkScreen};
use crate::app::doctor::DoctorScreen;
use crate::app::files::browser::Browser;
use crate::app::files::problems::Problems;
use crate::app::home::{FirstRun, HomeScreen};
use crate::app::import::ImportScreen;
use crate::app::maze::party::PartyScreen;
use crate::app::maze::{MazeEditor, MazeMenu, MazePlay, RunScreen};
use crate::app::settings::{InputTestScreen, SettingsScreen};
use crate::app::skins::hud_editor::HudEditor;
use crate::app::skins::picker::SkinPicker;
use crate::app::skins::workshop::WorkshopScreen;
use crate::app::taiko::calibrate::CalibrationScreen;
use crate::app::taiko::clubs::ClubScreen;
use crate::app::taiko::coach::{CoachScreen, DrillScreen};
use crate::app::taiko::demo::bundled_chart;
use crate::app::taiko::finding_map::FindingMap;
use crate::app::taiko::play::PlayScreen;
use crate::app::taiko::practice::PracticeScreen;
use crate::app::taiko::profile::ProfileScreen;
use crate::app::taiko::results::ResultsScreen;
use crate::app::taiko::rooms::{RoomScreen, RoomsMenu};
use crate::app::taiko::select::SongSelect;
use crate::app::taiko::setup::Setup;
use crate::app::taiko::versus::{LobbyScreen, VersusResults, VersusScreen};
use crate::app::{Context, Route, Screen};
use crate::maze::party::{Options, Party, own_identity};
use crate::store::songs::Choice;
use crate::taiko::rules::{Mods, Rules};

pub fn open(cx: &mut Context, route: Route) -> anyhow::Result<Box<dyn Screen>> {
    Ok(match route {
        Route::Home(opened) => Box::new(HomeScreen::new(cx, opened)),
        Route::FirstRun => Box::new(FirstRun::new(cx)),
        Route::Settings => Box::new(SettingsScreen::new()),
        Route::InputTest => Box::new(InputTestScreen::new(cx)),
        Route::Doctor => Box::new(DoctorScreen::new(cx)),
        Route::Calibration => Box::new(CalibrationScreen::new(cx)),
        Route::Browser(wanted) => Box::new(Browser::new(wanted)),
        Route::Problems => Box::new(Problems),
        Route::Import(folder) => Box::new(ImportScreen::new(cx, folder)),
        Route::SkinPicker => Box::new(SkinPicker::new()),
        Route::HudEditor(skin) => Box::new(HudEditor::new(cx, skin)),
        Route::Workshop { skin, chart } => Box::new(WorkshopScreen::new(skin, chart)),
        Route::BenchmarkMenu => Box::new(BenchmarkMenu::default()),
        Route::Benchmark {
            plan,
            report,
            shows_results,
        } => Box::new(BenchmarkScreen::new(cx, plan, report, shows_results)),
        Route::SongSelect(songs) => Box::new(SongSelect::new(cx, songs)),
        Route::Profile { is_over_songs } => Box::new(ProfileScreen::new(is_over_songs)),
        Route::Tutorial => Box::new(Waiting::new("Tutorial", tutorial, Route::play)),
        Route::ReplayFile(replay, path) => Box::new(FindingMap::new(replay, path)),
        Route::Play(request) => Box::new(PlayScreen::new(cx, request)),
        Route::Practice {
            loaded,
            assets,
            drill,
        } => Box::new(PracticeScreen::new(cx, loaded, assets, drill)),
        Route::Coach => Box::new(CoachScreen::default()),
        Route::Drills(plan) => Box::new(DrillScreen::new(cx, plan)?),
        Route::Results(outcome) => Box::new(ResultsScreen::new(cx, outcome)),
        Route::VersusSongs => Box::new(SongSelect::new(cx, None).for_versus()),
        Route::VersusLobby(loaded, seating) => Box::new(LobbyScreen::new(cx, loaded, seating)),
        Route::Versus(request) => Box::new(VersusScreen::new(cx, request)),
        Route::VersusResults(outcome) => Box::new(VersusResults::new(cx, outcome)),
        Route::Invited(link) => Box::new(HomeScreen::leading_to(Route::Rooms(Some(link)))),
        Route::Rooms(link) => Box::new(RoomsMenu::new(link)),
        Route::Room(client) => Box::new(RoomScreen::new(client)),
        Route::RoomSongs(pick) => Box::new(SongSelect::new(cx, None).for_room(pick)),
        Route::Club(link) => Box::new(ClubScreen::new(link)),
        Route::MazeMenu(origin, start) => Box::new(MazeMenu::new(cx, origin, start)),
        Route::MazePlay(shelf, place) => Box::new(MazePlay::new(cx, shelf, place)?),
        Route::MazeRun(run) => Box::new(RunScreen::new(cx, run)?),
        Route::EditMaze(subject) => {
            let home = cx.home.clone();
            let open = move || Ok(subject.open(&home)?);
            Box::new(Waiting::new("Opening a level", open, Route::MazeEditor))
        }
        Route::MazeEditor(editing) => Box::new(MazeEditor::new(cx, editing)),
        Route::Party(party) => Box::new(PartyScreen::new(party)),
        Route::NewParty => {
            let identity = own_identity(&cx.home.data);
            let open = || Ok(Party::open(Options::new(identity, fastrand::u64(..)))?);
            Box::new(Waiting::new("Opening a party", open, Route::Party))
        }
    })
}

fn tutorial() -> anyhow::Result<Setup> {
    let loaded = bundled_chart("tutorial", Choice::Easiest).context("the tutorial is missing")?;
    Ok(Setup::new(loaded, Rules::Stable, Mods::NONE))
}
