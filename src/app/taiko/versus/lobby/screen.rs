//! The lobby's page.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::capture::Capture;
use super::player_dialog::{self, Answer};
use super::rival_dialog::RivalDialog;
use super::roster::Roster;
use super::rows;
use crate::app::taiko::versus::lineup::Entrant;
use crate::app::taiko::versus::request::{Seating, VersusRequest};
use crate::app::ui::{self, MenuSound, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::engine::files::{FileError, has_extension};
use crate::engine::input::{Button, Input, InputEvent, PadButton};
use crate::store::library::Entry;
use crate::store::seats::{SEATS, Seats};
use crate::store::songs::Loaded;
use crate::taiko::versus::Criterion;

const WIDEST: f32 = 1100.0;
const TALLEST_ROW: f32 = 76.0;
const LIGHT_MS: f64 = 400.0;
const RESTING_LIGHT: f64 = 0.35;
/// After someone joins, the drums steer nothing for this long, so that a flurry starts no song.
const JOINING_MS: f64 = 1000.0;

enum Dialog {
    Player(usize),
    Keys(Capture),
    Rivals(RivalDialog),
}

pub struct LobbyScreen {
    /// The difficulty that was selected.
    loaded: Loaded,
    seating: Seating,
    /// Gives the song's difficulties, and what is remembered of the players.
    reading: Task<(Vec<Loaded>, anyhow::Result<Seats>)>,
    roster: Option<Roster>,
    /// What the file holds. A file that could not be read is never replaced.
    saved: Option<Seats>,
    /// Dropping it waits for the file.
    saving: Task<Result<(), FileError>>,
    /// Replay files that are still to be read.
    waiting_rivals: VecDeque<PathBuf>,
    reading_rival: Task<anyhow::Result<Entrant>>,
    dialog: Option<Dialog>,
    /// When each quarter of each seat's drum was last struck.
    struck_ms: [[f64; 4]; SEATS],
    /// When someone last joined by a strike.
    joined_ms: f64,
}

impl LobbyScreen {
    pub fn new(cx: &Context, loaded: Loaded, seating: Seating) -> Self {
        let catalogue = cx.library.catalogue();
        let song = (catalogue.find(&loaded.chart.info.md5))
            .map(|index| catalogue.songs()[catalogue.song_of(index)].entries.clone());
        let entries = catalogue.entries()[song.unwrap_or_default()].to_vec();
        let (home, selected) = (cx.home.clone(), loaded.clone());
        Self {
            reading: Task::spawn(move || (difficulties(&entries, selected), Seats::load(&home))),
            loaded,
            seating,
            roster: None,
            saved: None,
            saving: Task::default(),
            waiting_rivals: VecDeque::new(),
            reading_rival: Task::default(),
            dialog: None,
            struck_ms: [[f64::NEG_INFINITY; 4]; SEATS],
            joined_ms: f64::NEG_INFINITY,
        }
    }

    fn poll(&mut self, cx: &mut Context) {
        if let Some((difficulties, seats)) = self.reading.poll() {
            let fault = |error| {
                cx.toasts
                    .warn(format!("Players are not remembered. {error}"))
            };
            self.saved = seats.map_err(fault).ok();
            let is_selected = |other: &Loaded| other.chart.info.md5 == self.loaded.chart.info.md5;
            let selected = difficulties.iter().position(is_selected).unwrap_or(0);
            let seats = self.saved.clone().unwrap_or_else(Seats::fresh);
            let (seating, mods) = (self.seating.clone(), &cx.settings.play.mods);
            self.roster = Some(Roster::new(difficulties, selected, seats, seating, mods));
        }
        if let Some(Err(error)) = self.saving.poll() {
            (cx.toasts).warn(format!("Players are not remembered. {error}"));
        }
        let Some(roster) = &mut self.roster else {
            return;
        };
        let (rate, read) = (roster.speed.rate(), self.reading_rival.poll());
        if let Some(Err(error)) = read.map(|rival| roster.add_rival(rival?)) {
            cx.toasts.warn(error);
        } else if rate != roster.speed.rate() {
            let rate = roster.speed.rate();
            (cx.toasts).tell(format!("The speed is now {rate}×, as in the replay."));
        }
        if !self.reading_rival.is_running()
            && let Some(path) = self.waiting_rivals.pop_front()
        {
            let difficulties = roster.difficulties.clone();
            self.reading_rival = Task::spawn(move || Entrant::of_file(&difficulties, &path));
        }
    }

    fn save(&mut self, cx: &Context) {
        if let (Some(roster), Some(saved)) = (&self.roster, &mut self.saved)
            && *saved != roster.seats
        {
            saved.clone_from(&roster.seats);
            let (seats, home) = (saved.clone(), cx.home.clone());
            // The last save must have ended before this one starts.
            self.saving = Task::default();
            self.saving = Task::spawn_tracked(move |_| seats.save(&home));
        }
    }

    /// Start comes first, so that it has the focus when the last player has joined.
    fn show_page(&mut self, cx: &mut Context, room: Rect) -> Next {
        let Some(roster) = &mut self.roster else {
            return Next::Stay;
        };
        let [_, start] = cx.ui.footer().columns([FILL, fixed(200.0)]);
        let starts = cx.ui.primary_button(start, "Start");
        let [list, options] = room
            .narrowed(WIDEST)
            .rows([FILL, fixed(ROW + 2.0 * PADDING)]);
        let (list, options) = (cx.ui.panel(list), cx.ui.panel(options));
        let pitch = (list.height() + GAP) / (SEATS + roster.rivals.len() + 1) as f32;
        let (mut column, height) = (Column::new(list), (pitch - GAP).min(TALLEST_ROW));
        for (seat, struck_ms) in self.struck_ms.iter().enumerate() {
            let lights = struck_ms
                .map(|ms| (1.0 - (cx.ui.clock_ms - ms) / LIGHT_MS).max(RESTING_LIGHT) as f32);
            let opened = show_seat(cx, column.take(height), roster, seat, lights);
            self.dialog = opened.or(self.dialog.take());
        }
        show_rivals(&mut cx.ui, &mut column, height, roster);
        if cx.ui.button(column.take(height.min(ROW)), "Add a rival…") {
            self.dialog = Some(Dialog::Rivals(RivalDialog::new(cx, roster)));
        }
        show_options(&mut cx.ui, options, roster);
        if !starts {
            return Next::Stay;
        }
        if roster.joined().is_empty() && roster.rivals.is_empty() {
            cx.toasts.tell("Nobody has joined yet.");
            return Next::Stay;
        }
        match roster.lineup(&cx.settings, fastrand::i32(..)) {
            Ok(lineup) => return Next::push(Route::Versus(VersusRequest::new(lineup))),
            Err(error) => cx.toasts.warn(error),
        }
        Next::Stay
    }

    fn show_dialog(&mut self, cx: &mut Context) {
        let (Some(roster), Some(dialog)) = (&mut self.roster, &self.dialog) else {
            return;
        };
        self.dialog = match dialog {
            &Dialog::Player(seat) => {
                match player_dialog::show(&mut cx.ui, roster, seat, &cx.settings.player) {
                    Some(Answer::ChangeKeys) => Some(Dialog::Keys(Capture::new(seat))),
                    Some(Answer::Close) => None,
                    None => return,
                }
            }
            Dialog::Keys(capture) => {
                let name = roster.seats.name(capture.seat, &cx.settings.player);
                if capture.show(&mut cx.ui, &name) {
                    return;
                }
                None
            }
            Dialog::Rivals(rivals) => {
                let Some(chosen) = rivals.show(cx) else {
                    return;
                };
                self.waiting_rivals.extend(chosen);
                None
            }
        };
        self.save(cx);
    }

    fn press(&mut self, cx: &mut Context, device: u32, button: Button) {
        let Some(roster) = &mut self.roster else {
            return;
        };
        match &mut self.dialog {
            Some(Dialog::Keys(capture)) if Capture::takes(button) => {
                cx.ui.input.clear();
                if capture.hear(roster, device, button) {
                    (self.dialog, self.joined_ms) = (None, cx.ui.clock_ms);
                }
            }
            None if roster.join_by_strike(device, button, &cx.settings.keys) => {
                self.joined_ms = cx.ui.clock_ms;
                cx.ui.input.clear();
                cx.ui.play(MenuSound::Accept);
            }
            // A drum that nothing has bound yet is asked for its buttons.
            None if is_drum_only(button) => {
                let is_new = |seat| roster.drum(seat).is_none_or(|drum| drum.device != device);
                let seat = roster.first_empty().filter(|_| (0..SEATS).all(is_new));
                self.dialog = seat.map(|seat| Dialog::Keys(Capture::new(seat)));
            }
            _ => {}
        }
        if let Some((seat, quarter)) = roster.struck(device, button) {
            self.struck_ms[seat][quarter] = cx.ui.clock_ms;
        }
    }
}

/// Those of `entries` that can be played beside `selected`, which is always among them.
fn difficulties(entries: &[Arc<Entry>], selected: Loaded) -> Vec<Loaded> {
    let read = entries.iter().filter_map(|entry| entry.load().ok());
    let mut all = Vec::from_iter(read.filter(|other| other.shares_song_with(&selected)));
    if !(all.iter()).any(|other| other.chart.info.md5 == selected.chart.info.md5) {
        all.push(selected);
    }
    all
}

/// Whether `button` is on a pad or a MIDI kit, and means nothing in a menu.
fn is_drum_only(button: Button) -> bool {
    use PadButton::*;
    !matches!(
        button,
        Button::Key(_)
            | Button::Mouse(_)
            | Button::Pad(DPadUp | DPadDown | DPadLeft | DPadRight | South | North | East | Start)
    )
}

/// Returns the dialog that it opens.
fn show_seat(
    cx: &mut Context,
    rect: Rect,
    roster: &Roster,
    seat: usize,
    lights: [f32; 4],
) -> Option<Dialog> {
    let (ui, label) = (&mut cx.ui, format!("Seat {}", seat + 1));
    if roster.drum(seat).is_some() {
        let response = ui.row(rect, &label, Role::Button);
        let name = roster.seats.name(seat, &cx.settings.player);
        rows::player(ui, rect, roster, seat, &name, lights);
        return response.activated.then_some(Dialog::Player(seat));
    }
    let (response, free) = (
        ui.interact(rect, &label, Role::Button),
        roster.free_keys(seat, &cx.settings.keys),
    );
    ui.plate(rect, response, NIGHT);
    rows::empty(ui, rect, response.focused, free.as_ref());
    match free.filter(|_| response.activated) {
        Some(keys) => roster.set_drum(seat, Some(keys)),
        None if response.activated => return Some(Dialog::Keys(Capture::new(seat))),
        None => {}
    }
    None
}

fn show_rivals(ui: &mut Ui, column: &mut Column, height: f32, roster: &mut Roster) {
    let (first_lane, mut removed) = (roster.joined().len(), None);
    for (index, rival) in roster.rivals.iter().enumerate() {
        let rect = column.take(height);
        let response = ui.row(rect, &format!("Rival {}", index + 1), Role::Button);
        rows::rival(ui, rect, first_lane + index, rival, response.focused);
        removed = removed.or(response.activated.then_some(index));
    }
    if let Some(index) = removed {
        roster.rivals.remove(index);
    }
}

fn show_options(ui: &mut Ui, row: Rect, roster: &mut Roster) {
    let count = 2 + usize::from(roster.has_parts());
    let (rate, cell) = (roster.speed.rate(), row.cell(0, count));
    let figure = match roster.rivals.is_empty() {
        true => format!("{rate:.2}×"),
        false => format!("{rate:.2}×, the rival's"),
    };
    let step = ui.stepper(cell, "Speed", &figure);
    if step != 0 && roster.rivals.is_empty() {
        let wanted = ((rate * 20.0).round() + f64::from(step)) / 20.0;
        roster.speed = roster.speed.with_rate(wanted).unwrap_or(roster.speed);
    }
    let options = Vec::from_iter([None].into_iter().chain(Criterion::ALL.map(Some)));
    let criterion = &mut roster.seats.criterion;
    let chosen = options.iter().position(|option| option == criterion);
    let (chosen, name) = (
        chosen.unwrap_or(0),
        criterion.map_or("what is fair", Criterion::name),
    );
    if let Some(new) = ui.choice(row.cell(1, count), "Win by", chosen, options.len(), name) {
        *criterion = options[new];
    }
    let uses_parts = !roster.seats.ignores_parts;
    if count > 2 && (ui.toggle(row.cell(2, count), "Parts for two", uses_parts)).is_some() {
        roster.seats.ignores_parts = uses_parts;
    }
}

impl Screen for LobbyScreen {
    fn title(&self) -> &str {
        "Versus lobby"
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        match event.input {
            Input::Pressed(button) => self.press(cx, event.device, button),
            Input::Unplugged => {
                for drum in self.seating.borrow_mut().iter_mut() {
                    drum.take_if(|drum| drum.device == event.device);
                }
            }
            _ => {}
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.poll(cx);
        if cx.ui.clock_ms - self.joined_ms < JOINING_MS {
            (cx.ui.input.action)
                .take_if(|action| matches!(action, Action::Centre | Action::Rim(_)));
        }
        let [title, _] = (self.loaded.chart.info).names(cx.settings.library.original_titles);
        let room = cx.ui.page(&ui::dotted(&["Versus", title]), "");
        let hint = "Choose a player to change their difficulty, mods, name or keys.";
        cx.ui
            .label(cx.ui.footer().padded(GAP, 0.0), LEFT, hint, SMALL.shadow());
        let next = self.show_page(cx, room).or_back(cx.ui.back_pressed());
        self.show_dialog(cx);
        next
    }

    fn leave(&mut self, cx: &mut Context) {
        self.save(cx);
    }

    fn is_page(&self) -> bool {
        true
    }

    fn take_drop(&mut self, path: &Path) -> bool {
        let is_replay = has_extension(path, &["osr"]);
        if is_replay {
            self.waiting_rivals.push_back(path.into());
            (self.dialog).take_if(|dialog| matches!(dialog, Dialog::Rivals(_)));
        }
        is_replay
    }

    fn guest_quarter(&self, device: u32, button: Button) -> Option<usize> {
        Some(self.roster.as_ref()?.struck(device, button)?.1)
    }
}
