//! The screen that puts the parts of song select together.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::mpsc::Sender;

use super::carousel::Carousel;
use super::club_board::ClubBoard;
use super::collections::Collections;
use super::command::{Command, Dialog, Intent};
use super::goal::Goal;
use super::launcher::Launcher;
use super::listing::Listing;
use super::pictures::Backdrop;
use super::preview::Preview;
use super::score_list::ScoreList;
use super::steering::{LIST, Steering};
use super::{bests, card, footer, mod_picker, options, search};
use crate::app::taiko::bookmark::{Bookmark, Criteria};
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Route, Screen, Wanted};
use crate::playback::SongPlayback;
use crate::store::library::{Activity, LiveSearchIndex};
use crate::store::opening::Opened;
use crate::store::songs::Loaded;
use crate::taiko::rules::Mod;
use crate::taiko::view::elements::sounds;

const TOP_MARGIN: f32 = 22.0;

/// What choosing a difficulty does.
#[derive(Default)]
enum Purpose {
    #[default]
    Play,
    Versus,
    Pick(Sender<Loaded>),
}

impl Purpose {
    fn label(&self) -> &'static str {
        match self {
            Self::Play => "Play",
            Self::Versus => "Versus",
            Self::Pick(_) => "Pick",
        }
    }

    fn intent(&self) -> Intent {
        match self {
            Self::Play => Intent::Play,
            Self::Versus => Intent::Versus,
            Self::Pick(room) => Intent::Pick(room.clone()),
        }
    }
}

/// The library, with the selected song's picture, music, figures and scores.
#[derive(Default)]
pub struct SongSelect {
    title: String,
    index: LiveSearchIndex,
    listing: Listing,
    goal: Option<Goal>,
    dialog: Option<Dialog>,
    /// The mod whose settings the picker shows.
    tuned_mod: Option<Mod>,
    /// Whether the drum's keys steer here instead of typing. Kept while another screen is on top.
    drum_led: bool,
    purpose: Purpose,
    steering: Steering,
    carousel: Carousel,
    backdrop: Backdrop,
    preview: Preview,
    launcher: Launcher,
    scores: ScoreList,
    board: ClubBoard,
    collections: Collections,
}

impl SongSelect {
    /// Starts at the songs under a path, or else at the bookmark or the difficulty that was played last.
    pub fn new(cx: &Context, songs: Option<PathBuf>) -> Self {
        Self {
            goal: Some(songs.map_or(Goal::LastPlayed, Goal::Under)),
            drum_led: cx.ui.input.drum_led,
            ..Self::default()
        }
    }

    /// Has playing a song lead to its versus lobby.
    pub fn for_versus(mut self) -> Self {
        self.purpose = Purpose::Versus;
        self
    }

    /// Has playing a song send it to a `room`, and go back there.
    pub fn for_room(mut self, room: Sender<Loaded>) -> Self {
        self.purpose = Purpose::Pick(room);
        self
    }

    fn edit_search(&mut self, ui: &mut Ui) {
        let text = &mut self.listing.criteria.text;
        if ui.edit_over_list(text) {
            self.goal = None;
            ui.focus_on(LIST);
        }
        if !text.is_empty() && ui.escaped() {
            text.clear();
            ui.input.drum_led = self.drum_led;
        }
    }

    fn refresh_list(&mut self, cx: &mut Context) {
        let new = (self.index).follow(&cx.home, &cx.library, &cx.scores, cx.settings.play.mods);
        let has_searched = self.listing.refresh(new, &cx.library, &cx.settings.library);
        if has_searched {
            self.carousel.forget_rated_songs();
        }
        let is_current = self.index.is_current(&cx.library);
        let has_read_all = matches!(
            cx.library.activity(),
            Activity::Measuring(..) | Activity::Idle
        );
        let has_read_all = has_read_all && is_current && cx.scores.is_idle();
        if has_searched || has_read_all {
            (self.goal).take_if(|goal| goal.seek(cx, &mut self.listing, has_read_all));
        }
    }

    /// The list comes first and the buttons next, which is the order in which the drum meets them.
    fn show_page(&mut self, cx: &mut Context) -> Option<Command> {
        let height = footer::area(&cx.ui).min.y;
        let page = cx.ui.screen.padded(MARGIN, 0.0).split_top(height).0;
        let page = page.split_top(TOP_MARGIN).1;
        let [left, right] = page.columns_apart(3.0 * GAP, [FILL, share(0.465).at_most(700.0)]);
        let [left] = left.columns([FILL.at_most(640.0)]);
        let [details, status] = left.rows([FILL, fixed(54.0)]);
        let [top, order, list] = right.rows([fixed(46.0), fixed(40.0), FILL]);
        let [field, favourites] = top.columns([FILL, fixed(52.0)]);

        let ring = self.steering.ring(&cx.ui, &self.listing);
        let clicked = self.carousel.show(cx, list, &mut self.listing, ring);
        let has_looked = !self.listing.catalogue().entries().is_empty()
            && cx.library.activity() != Activity::Looking;
        if self.listing.len() == 0 && has_looked {
            search::nothing_found(&mut cx.ui, list, &self.listing);
        }
        let pressed = footer::show(cx, self.purpose.label());
        search::field(&mut cx.ui, field, &self.listing, self.dialog.is_some());
        search::order(cx, order);
        search::favourites(&mut cx.ui, favourites, &mut self.listing.criteria);
        let reviewed = self.show_details(cx, details);
        let hint = self.steering.hint(&cx.ui, &self.listing);
        let hint: &str = match self.purpose {
            Purpose::Pick(_) => &hint.replace(": play", ": pick"),
            _ => hint,
        };
        footer::status(cx, status, self.index.unrated(), hint);
        clicked.or(reviewed).or(pressed)
    }

    fn show_details(&mut self, cx: &mut Context, room: Rect) -> Option<Command> {
        let listed = self.listing.difficulties().nth(self.listing.position().1)?;
        let mut column = Column::new(room);
        card::draw(cx, &mut column, listed, &self.preview);
        let rest = room.split_top(column.height() + GAP).1;
        if cx.clubs.joined().is_empty() {
            return bests::show(cx, rest, listed.entry);
        }
        let [local, club] = rest.columns([FILL; 2]);
        bests::show(cx, local, listed.entry).or(self.board.show_panel(cx, club))
    }

    fn show_dialog(&mut self, cx: &mut Context) -> Option<Command> {
        match self.dialog? {
            Dialog::Options => options::show(cx, &self.listing),
            Dialog::Collections => self.collections.show(cx, &self.listing),
            Dialog::Scores => match self.listing.selected() {
                Some(entry) => self.scores.show(cx, entry),
                None => Some(Command::CloseDialog),
            },
            Dialog::ClubBoard => self.board.show_dialog(cx),
            Dialog::Mods => {
                let entry = self.listing.selected();
                let details = entry.and_then(|entry| self.preview.details(entry)?.as_ref().ok());
                let chart = details.map(|details| &*details.loaded.chart);
                (!mod_picker::show(cx, chart, &mut self.tuned_mod)).then_some(Command::CloseDialog)
            }
        }
    }

    fn apply(&mut self, cx: &mut Context, command: Command) -> Next {
        use Command::*;
        if matches!(
            command,
            Start(_) | CloseDialog | AddSongs | ShowProblems | ShowSettings | ShowProfile
        ) {
            self.dialog = None;
            cx.ui.focus_on(LIST);
        }
        match command {
            Start(Intent::Play) => self.launcher.ask(self.purpose.intent()),
            Start(intent) => self.launcher.ask(intent),
            Open(dialog) => self.dialog = Some(dialog),
            CloseDialog => {}
            Random => self.listing.select_random(),
            UndoRandom => self.listing.undo_random(),
            ToggleFavourite => self.listing.toggle_favourite(&mut cx.scores),
            Rescan => cx.library.rescan(),
            AddSongs => return Next::push(Route::Browser(Wanted::Songs)),
            ShowProblems => return Next::push(Route::Problems),
            ShowSettings => return Next::push(Route::Settings),
            ShowProfile => {
                return Next::push(Route::Profile {
                    is_over_songs: true,
                });
            }
            Back => return Next::Back,
        }
        Next::Stay
    }
}

impl Screen for SongSelect {
    fn title(&self) -> &str {
        match self.dialog {
            Some(Dialog::Mods) => "Mods",
            Some(Dialog::Options) => "Options",
            Some(Dialog::Scores) => "Scores",
            Some(Dialog::ClubBoard) => "Club board",
            Some(Dialog::Collections) => "Collections",
            None => &self.title,
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let before = self.listing.selected().map(Arc::as_ptr);
        let is_steered = cx.ui.input.action.is_some();
        self.backdrop.draw(&mut cx.ui, self.listing.selected());
        // A dialog may have a text field, and there is only one caret.
        if self.dialog.is_none() {
            self.edit_search(&mut cx.ui);
        }
        self.refresh_list(cx);
        let shortcut = self.steering.steer(&mut cx.ui, &mut self.listing);
        let command = self.show_page(cx).or(shortcut).or(self.show_dialog(cx));
        let next = command.map_or(Next::Stay, |command| self.apply(cx, command));
        let in_view = || self.carousel.entries_in_view(&self.listing);
        self.index.rate(cx.settings.library.converts, in_view);
        let selected = self.listing.selected();
        if is_steered && before != selected.map(Arc::as_ptr) {
            self.goal = None;
            cx.play_sound(sounds::MENU_CLICK);
        }
        self.preview.follow(cx, selected);
        let details = selected.and_then(|entry| self.preview.details(entry)?.as_ref().ok());
        (self.board).follow(cx, details.map(|details| &details.loaded));
        self.preview.mark_patterns(&self.listing.criteria.text);
        self.title = match selected {
            Some(entry) => format!("Song select: {} [{}]", entry.song.title, entry.difficulty),
            None => "Song select".into(),
        };
        match next {
            Next::Stay => self.launcher.poll(cx, selected, &self.preview),
            next => next,
        }
    }

    fn reveal(&mut self, opened: &Opened) -> bool {
        let Opened::Songs(songs) = opened else {
            return false;
        };
        (self.listing.criteria, self.dialog) = (Criteria::default(), None);
        self.goal = Some(Goal::Under(songs.into()));
        true
    }

    fn enter(&mut self, cx: &mut Context) {
        self.board.refresh();
        if !matches!(self.goal, Some(Goal::Under(_))) {
            let Bookmark { criteria, md5 } = cx.bookmark.clone();
            let selected = self.listing.selected().map(|entry| &entry.md5);
            let other = md5.filter(|md5| Some(md5) != selected);
            self.goal = other.map(Goal::Map).or(self.goal.take());
            self.listing.criteria = criteria;
        }
        cx.ui.input.drum_led = self.drum_led && self.listing.criteria.text.is_empty();
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.bookmark = Bookmark {
            criteria: self.listing.criteria.clone(),
            md5: self.listing.selected().map(|entry| entry.md5.clone()),
        };
        self.index.rest();
        SongPlayback::unload(&mut cx.audio);
        self.backdrop = Backdrop::default();
    }

    fn uses_library(&self) -> bool {
        true
    }
}
