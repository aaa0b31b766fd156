//! The screen of a room, from entering it to leaving.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::mpsc::{self, Receiver};

use anyhow::anyhow;

use super::choices::{self, Opens};
use super::results::{RoundResults, Seen};
use super::song::{self, PickedSong, Progress};
use super::stay::Stay;
use super::{people, round};
use crate::app::taiko::invitation;
use crate::app::taiko::select::mod_picker;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::club::client::{RoomClient, Status};
use crate::club::protocol::{self, LaneStatus, MemberId, Person, Readiness, RoomState};
use crate::club::{Link, LinkKind};
use crate::engine::sprite::Sprite;
use crate::playback::{Jukebox, SongPlayback};
use crate::store::opening::Opened;
use crate::store::songs::Loaded;
use crate::taiko::rules::{Mod, Rules};

/// The label of the main button.
const NEXT_STEP: &str = "Next step";

enum Dialog {
    /// With the mod whose settings it shows.
    Mods(Option<Mod>),
    Invitation,
    Remove(MemberId),
    StartWithoutSome,
    Leave,
}

/// What a button at the bottom does.
#[derive(Clone, Copy)]
enum Step {
    Pick,
    Fetch,
    StopFetching,
    Ready,
    NotReady,
    Start,
    Watch,
}

pub struct RoomScreen {
    stay: Rc<RefCell<Stay>>,
    title: String,
    song: Option<PickedSong>,
    jukebox: Jukebox,
    /// Gets the choice from song select.
    picking: Option<Receiver<Loaded>>,
    reading_pick: Task<(Loaded, Vec<Loaded>)>,
    /// The number of the pick that the room has been told is missing here.
    lacked_pick: Option<u32>,
    /// The number of the last round that was opened here.
    opened_round: u32,
    /// Until its results are shown.
    seen: Option<Seen>,
    results: Option<RoundResults>,
    dialog: Option<Dialog>,
    /// Whether the lobby has just come into view, so that its main button takes the focus.
    is_fresh: bool,
}

impl RoomScreen {
    pub fn new(client: RoomClient) -> Self {
        Self {
            stay: Rc::new(RefCell::new(Stay::new(client))),
            title: "Room".into(),
            song: None,
            jukebox: Jukebox::default(),
            picking: None,
            reading_pick: Task::default(),
            lacked_pick: None,
            opened_round: 0,
            seen: None,
            results: None,
            dialog: None,
            is_fresh: true,
        }
    }

    fn follow_song(&mut self, cx: &mut Context, state: &RoomState, me: &Person) {
        let room = self.stay.borrow();
        if let Some((loaded, others)) = self.reading_pick.poll() {
            let (rules, rate) = own_rules_and_rate(cx, &loaded);
            room.pick_among(loaded, others, rules, rate);
        }
        if self.song.as_ref().map(|song| &song.pick) != state.pick.as_ref() {
            self.song = state.pick.clone().map(PickedSong::new);
            self.jukebox.set(&mut cx.audio, None);
        }
        let Some(song) = &mut self.song else { return };
        song.follow(cx, &mut self.jukebox);
        let (number, lacked_pick) = (Some(song.pick.number), &mut self.lacked_pick);
        if song.progress == Progress::Missing && *lacked_pick != number {
            *lacked_pick = number;
            room.set_readiness(Readiness::LacksSong);
        } else if song.found.is_some() && lacked_pick.take() == number {
            room.set_readiness(Readiness::NotReady);
        }
        // It may have been said by a game that has since been started again.
        song.was_ready |= matches!(me.readiness, Readiness::Ready(_)) && state.running().is_none();
    }

    /// Opens a new round for those who play it or came to watch.
    fn follow_round(&mut self, cx: &mut Context, state: &RoomState, me: &Person) -> Option<Next> {
        let round = (state.running()).filter(|round| round.number > self.opened_round)?;
        let (song, lane) = (self.song.as_ref()?, self.stay.borrow().own_lane());
        let lane = lane.filter(|&lane| round.lanes[lane].status == LaneStatus::Playing);
        if lane.is_some() && !song.was_ready {
            self.opened_round = round.number;
            (self.stay.borrow()).act(protocol::Action::GiveUp(round.number));
            return None;
        }
        let takes_part = lane.is_some() || me.role == protocol::Role::Watcher;
        (takes_part && song.progress == Progress::Loaded).then(|| self.open_round(cx, state, lane))
    }

    fn open_round(&mut self, cx: &mut Context, state: &RoomState, own_lane: Option<usize>) -> Next {
        let found = self.song.as_ref().and_then(|song| song.found.as_ref());
        let (Some(round), Some(found)) = (state.running(), found) else {
            return Next::Stay;
        };
        (self.opened_round, self.results, self.dialog) = (round.number, None, None);
        match round::request(cx, &self.stay, round, found, own_lane) {
            Ok(request) => {
                self.seen = Some(Seen {
                    round: round.number,
                    lineup: request.lineup.clone(),
                    assets: found.assets.clone(),
                });
                Next::push(Route::Versus(request))
            }
            Err(error) => {
                cx.toasts
                    .warn(format!("The round cannot be played: {error}"));
                (self.stay.borrow()).act(protocol::Action::GiveUp(round.number));
                Next::Stay
            }
        }
    }

    /// What the player can do now, the likeliest first, and a hint.
    fn steps(&self, state: &RoomState, me: &Person) -> (Vec<(&'static str, Step)>, String) {
        let (is_running, mut steps) = (state.running().is_some(), Vec::new());
        let may_start = me.id == state.host || me.id == state.picker;
        let is_fetching = self.stay.borrow().song_progress().is_some();
        let (mut hint, plays) = (String::new(), me.role == protocol::Role::Player);
        match self.song.as_ref().map(|song| (song.progress, &song.pick)) {
            None => {}
            Some(_) if is_fetching => steps.push(("Stop getting it", Step::StopFetching)),
            Some((Progress::Loading, _)) => hint = "Loading the song…".into(),
            Some((Progress::Missing, pick)) => {
                hint = match (pick.song_bytes, state.person(pick.by)) {
                    (Some(bytes), Some(picker)) => {
                        steps.push(("Get the song", Step::Fetch));
                        let size = (f64::from(bytes) / 1e6).max(0.1);
                        format!(
                            "You lack this song. Get it from {}? {size:.1} MB",
                            picker.name
                        )
                    }
                    _ => "You lack this song, and it cannot be sent. Drop it here.".into(),
                }
            }
            Some(_) if is_running => steps.push(("Watch", Step::Watch)),
            Some(_) if !plays && may_start => steps.push(("Start", Step::Start)),
            Some(_) if !plays => hint = "The lanes appear when the round starts.".into(),
            Some(_) if !matches!(me.readiness, Readiness::Ready(_)) => {
                steps.push(("Ready", Step::Ready))
            }
            Some(_) => {
                steps.extend(may_start.then_some(("Start", Step::Start)));
                steps.push(("Not ready", Step::NotReady));
            }
        }
        if me.id == state.picker && !is_running {
            steps.push(("Pick a song", Step::Pick));
        }
        (steps, hint)
    }

    fn take_step(&mut self, cx: &mut Context, state: &RoomState, step: Step) -> Next {
        let stay = self.stay.clone();
        match step {
            Step::Pick => {
                let (sender, picking) = mpsc::channel();
                self.picking = Some(picking);
                return Next::push(Route::RoomSongs(sender));
            }
            Step::Fetch => stay.borrow().fetch_song(),
            Step::StopFetching => stay.borrow().cancel_fetch(),
            Step::Ready => {
                self.song.iter_mut().for_each(|song| song.was_ready = true);
                (stay.borrow()).set_readiness(Readiness::Ready(cx.settings.play.mods));
            }
            Step::NotReady => stay.borrow().set_readiness(Readiness::NotReady),
            Step::Start if unready(state).next().is_some() => {
                self.dialog = Some(Dialog::StartWithoutSome)
            }
            Step::Start => stay.borrow().act(protocol::Action::Start),
            Step::Watch => return self.open_round(cx, state, None),
        }
        Next::Stay
    }

    fn draw_background(&self, ui: &mut Ui) {
        ui.background(0.45);
        let found = self.song.as_ref().and_then(|song| song.found.as_ref());
        let picture = found.map(|found| found.assets.background());
        if let Some(picture) = picture.filter(|picture| !picture.is_blank()) {
            let sprite = Sprite::fill(picture, ui.screen.cover(picture.size));
            ui.backdrop(sprite.tint(Color::grey(0.4)));
        }
    }

    /// The buttons come first. The main one keeps its label, and so the focus, as its words change.
    fn show_lobby(&mut self, cx: &mut Context, state: &RoomState, me: &Person) -> Next {
        self.draw_background(&mut cx.ui);
        if std::mem::take(&mut self.is_fresh) {
            cx.ui.focus_on(NEXT_STEP);
        }
        let page = cx.ui.heading(&state.name, "").narrowed(1300.0);
        let (steps, mut hint) = self.steps(state, me);
        let (mut line, mut chosen) = (cx.ui.footer(), None);
        let main = steps.first().map_or("Waiting…", |(words, _)| words);
        let mut place = || {
            let (rest, rect) = line.split_left(line.width() - 180.0);
            line = rest.split_left(rest.width() - GAP).0;
            rect
        };
        if main_button(&mut cx.ui, place(), main, !steps.is_empty()) {
            chosen = steps.first().map(|(_, step)| *step);
        }
        for &(words, step) in steps.iter().skip(1) {
            chosen = chosen.or(cx.ui.button(place(), words).then_some(step));
        }
        let stay = self.stay.clone();
        if matches!(stay.borrow().status(), Status::Returning) {
            hint = "The connection has dropped. Returning…".into();
        }
        cx.ui.label(
            line.padded(GAP, 0.0),
            RIGHT,
            &hint,
            BODY.color(AMBER).shadow(),
        );

        let [left, right] = page.columns_apart(PADDING, [FILL, fixed(420.0)]);
        let hosts = self.hosts(state);
        match choices::show(cx, right, (&stay.borrow(), hosts), state, me) {
            Some(Opens::Mods) => self.dialog = Some(Dialog::Mods(None)),
            Some(Opens::Invitation) => self.dialog = Some(Dialog::Invitation),
            None => {}
        }
        let pressed = people::show(&mut cx.ui, left, &stay.borrow(), state);
        if let Some(other) = pressed.filter(|&other| me.id == state.host && other != me.id) {
            self.dialog = Some(Dialog::Remove(other));
        }
        if cx.ui.back_pressed() {
            self.dialog = Some(Dialog::Leave);
        }
        let players = state.all(protocol::Role::Player).count();
        let ready = players - unready(state).count();
        self.title = format!("Room: {}: {ready} of {players} ready: {main}", state.name);
        match chosen {
            Some(step) => self.take_step(cx, state, step),
            None => self.show_dialog(cx, state, me),
        }
    }

    /// Whether the room's server runs in this game.
    fn hosts(&self, state: &RoomState) -> bool {
        let room = self.stay.borrow();
        let link = room
            .invitation()
            .and_then(|invitation| invitation.url.parse::<Link>().ok());
        room.me() == Some(state.host) && link.is_some_and(|link| link.kind == LinkKind::Room)
    }

    fn show_dialog(&mut self, cx: &mut Context, state: &RoomState, me: &Person) -> Next {
        let (hosts, stay) = (self.hosts(state), self.stay.clone());
        let room = stay.borrow();
        let mut ask = |title: &str, text: &str, answer: &str| {
            cx.ui.ask(title, text, &[(answer, true)], false)
        };
        let (answer, action) = match &mut self.dialog {
            None => return Next::Stay,
            Some(Dialog::Leave) => {
                let text = if hosts { "It closes for everyone." } else { "" };
                (ask("Leave this room?", text, "Leave"), None)
            }
            Some(Dialog::StartWithoutSome) => {
                let names = Vec::from_iter(unready(state).map(|person| &*person.name));
                let text = format!("Not ready: {}", ui::dotted(&names));
                (
                    ask("Start without them?", &text, "Start"),
                    Some(protocol::Action::Start),
                )
            }
            &mut Some(Dialog::Remove(id)) => {
                let name = state.person(id).map_or("They", |person| &person.name);
                let text = format!("{name} cannot come into this room again.");
                (
                    ask("Remove them?", &text, "Remove"),
                    Some(protocol::Action::Remove(id)),
                )
            }
            Some(Dialog::Invitation) => {
                let stays = room
                    .invitation()
                    .is_some_and(|link| invitation::show(cx, link));
                ((!stays).then_some(false), None)
            }
            Some(Dialog::Mods(tuned)) => {
                let found = self.song.as_ref().and_then(|song| song.found.as_ref());
                let loaded =
                    found.and_then(|found| found.difficulties.get(usize::from(me.difficulty)));
                let stays = mod_picker::show(cx, loaded.map(|loaded| &*loaded.chart), tuned);
                if !stays {
                    self.apply_mods(cx, state, me);
                }
                ((!stays).then_some(false), None)
            }
        };
        self.dialog.take_if(|_| answer.is_some());
        match (answer, action) {
            (Some(true), Some(action)) => room.act(action),
            (Some(true), None) => return Next::Back,
            _ => {}
        }
        Next::Stay
    }

    /// The picker's speed and rules are everyone's, so a change of them picks the song again.
    fn apply_mods(&self, cx: &mut Context, state: &RoomState, me: &Person) {
        let song = self.song.as_ref();
        let Some((pick, found)) = song.and_then(|song| Some((&song.pick, song.found.as_ref()?)))
        else {
            return;
        };
        let (room, picked) = (self.stay.borrow(), &found.difficulties[0]);
        let (rules, rate) = own_rules_and_rate(cx, picked);
        if (rules, rate) != (pick.rules, pick.rate) {
            if me.id == state.picker && state.running().is_none() {
                let others = found.difficulties[1..].to_vec();
                return room.pick_among(picked.clone(), others, rules, rate);
            }
            cx.toasts
                .tell("Whoever picks the song sets its speed and rules.");
        }
        if matches!(me.readiness, Readiness::Ready(_)) {
            room.set_readiness(Readiness::Ready(cx.settings.play.mods));
        }
    }

    fn show_entrance(&mut self, cx: &mut Context) -> Next {
        let page = cx.ui.page("Room", "");
        let text = match self.stay.borrow().status() {
            Status::Closed(reason) => return Next::Fail(anyhow!("No room was entered: {reason}")),
            Status::Knocking => "Waiting for the host to let you in…",
            _ => "Connecting…",
        };
        self.title = format!("Room: {text}");
        cx.ui.label(page, CENTRE, text, HEADING.shadow());
        Next::Stay.or_back(cx.ui.back_pressed())
    }

    fn show_closed(&mut self, cx: &mut Context, name: &str, reason: &str) -> Next {
        self.title = format!("Room closed: {reason}");
        let page = cx.ui.page(name, "");
        let panel = cx.ui.panel(page.align(CENTRE, vec2(640.0, 170.0)));
        let (heading, text) = panel.split_top(50.0);
        cx.ui
            .label(heading, CENTRE, "You are no longer in the room", HEADING);
        (cx.ui).paragraph(
            text,
            CENTRE,
            &format!("The reason: {reason}."),
            BODY.color(MUTED),
        );
        Next::Stay.or_back(cx.ui.back_pressed())
    }

    fn show(&mut self, cx: &mut Context) -> Next {
        let stay = self.stay.clone();
        stay.borrow_mut().follow(cx, false);
        let Some(state) = stay.borrow().state().cloned() else {
            return self.show_entrance(cx);
        };
        let closed = match stay.borrow().status() {
            Status::Closed(reason) => Some(reason.to_string()),
            _ => None,
        };
        let me = stay.borrow().me().and_then(|me| state.person(me));
        if let Some(me) = me.filter(|_| closed.is_none()) {
            self.follow_song(cx, &state, me);
            if let Some(next) = self.follow_round(cx, &state, me) {
                self.draw_background(&mut cx.ui);
                return next;
            }
        }
        self.jukebox.update(&mut cx.audio);
        let seen = self.seen.as_ref();
        if let Some(results) =
            seen.and_then(|seen| RoundResults::of(cx, &stay.borrow(), &state, seen))
        {
            (self.results, self.seen, self.dialog) = (Some(results), None, None);
        }
        if let Some(results) = &self.results {
            self.title.clone_from(&results.title);
            if !results.show(cx) {
                (self.results, self.is_fresh) = (None, true);
            }
            return Next::Stay;
        }
        match (closed, me) {
            (None, Some(me)) => self.show_lobby(cx, &state, me),
            (Some(reason), _) => self.show_closed(cx, &state.name, &reason),
            (None, None) => self.show_entrance(cx),
        }
    }
}

fn unready(state: &RoomState) -> impl Iterator<Item = &Person> {
    let is_ready =
        |person: &Person| matches!(person.readiness, Readiness::Ready(_)) && !person.is_away;
    (state.all(protocol::Role::Player)).filter(move |person| !is_ready(person))
}

fn own_rules_and_rate(cx: &Context, loaded: &Loaded) -> (Rules, f64) {
    let (play, format) = (&cx.settings.play, loaded.chart.info.format);
    let rate = play.mods.has_steady_rate().then(|| play.mods.rate());
    (play.rules.for_format(format), rate.unwrap_or(1.0))
}

fn main_button(ui: &mut Ui, rect: Rect, words: &str, is_usable: bool) -> bool {
    let response = ui.interact(rect, NEXT_STEP, Role::Button);
    let (ground, ink) = if is_usable {
        (RED, PAPER)
    } else {
        (RAISED, MUTED)
    };
    ui.plate(rect, response, ground);
    ui.label(rect.inset(GAP), CENTRE, words, BODY.bold().color(ink));
    response.activated
}

impl Screen for RoomScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let next = self.show(cx);
        self.stay.borrow_mut().is_left = matches!(next, Next::Back | Next::Fail(_));
        next
    }

    fn enter(&mut self, cx: &mut Context) {
        if let Some(loaded) = self
            .picking
            .take()
            .and_then(|picking| picking.try_recv().ok())
        {
            self.reading_pick = song::read_others(cx, loaded);
        }
        self.is_fresh = true;
    }

    fn leave(&mut self, cx: &mut Context) {
        SongPlayback::unload(&mut cx.audio);
        // A round must not start for someone who is on another screen.
        let room = self.stay.borrow();
        let is_idle = room.state().is_some_and(|state| state.running().is_none());
        if is_idle && self.song.as_ref().is_some_and(|song| song.was_ready) {
            room.set_readiness(Readiness::NotReady);
        }
    }

    fn reveal(&mut self, opened: &Opened) -> bool {
        matches!(opened, Opened::Songs(_))
    }

    fn keeps_awake(&self) -> bool {
        true
    }

    fn uses_library(&self) -> bool {
        true
    }
}
