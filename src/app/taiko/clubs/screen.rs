//! The page of one club.

use crate::app::taiko::invitation;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::club::client::{JoinedClub, RoomClient, Visit};
use crate::club::protocol::{self, Destination, RoomListing};
use crate::club::{ClubError, Link};
use crate::net::Invitation;

const ASK_EVERY_MS: f64 = 3000.0;
const ROW_HEIGHT: f32 = 64.0;

enum Dialog {
    Invitation(Invitation),
    Leave,
}

pub struct ClubScreen {
    link: Link,
    title: String,
    asking: Task<Result<Vec<RoomListing>, ClubError>>,
    rooms: Option<Result<Vec<RoomListing>, ClubError>>,
    /// When the rooms are next asked for.
    due_ms: f64,
    only_watches: bool,
    dialog: Option<Dialog>,
}

impl ClubScreen {
    pub fn new(link: Link) -> Self {
        Self {
            link,
            title: "Club".into(),
            asking: Task::default(),
            rooms: None,
            due_ms: 0.0,
            only_watches: false,
            dialog: None,
        }
    }

    fn follow_rooms(&mut self, cx: &Context) {
        if let Some(rooms) = self.asking.poll() {
            (self.rooms, self.due_ms) = (Some(rooms), cx.ui.clock_ms + ASK_EVERY_MS);
        }
        if !self.asking.is_running() && cx.ui.clock_ms >= self.due_ms {
            let (home, link) = (cx.home.clone(), self.link.clone());
            self.asking = Task::spawn(move || Visit::reading(&home, &link)?.rooms());
        }
    }

    fn show_rooms(&self, ui: &mut Ui, room: Rect) -> Option<Destination> {
        let (heading, list) = ui.panel(room).split_top(44.0);
        ui.label(heading, TOP_LEFT, "Open rooms", HEADING);
        let (rooms, note) = match &self.rooms {
            None => (&[][..], "Asking the club…".into()),
            Some(Err(error)) => (&[][..], format!("The club gives no list: {error}")),
            Some(Ok(rooms)) if rooms.is_empty() => (&[][..], "No room is open.".into()),
            Some(Ok(rooms)) => (&rooms[..], String::new()),
        };
        ui.paragraph(list, CENTRE, &note, BODY.color(MUTED));
        let mut chosen = None;
        ui::list(
            ui,
            "rooms",
            list,
            rooms.len(),
            ROW_HEIGHT,
            |ui, index, rect| {
                if ui.row(rect, &rooms[index].name, Role::Button).activated {
                    chosen = Some(Destination::Room(rooms[index].id));
                }
                draw_listing(ui, rect, &rooms[index]);
            },
        );
        chosen
    }

    fn show_choices(&mut self, cx: &mut Context, room: Rect, club: &JoinedClub) {
        let mut column = Column::new(cx.ui.panel(room));
        let flipped = cx.ui.toggle(column.row(), "Only watch", self.only_watches);
        self.only_watches = flipped.unwrap_or(self.only_watches);
        if let Some(sends) = (cx.ui).toggle(column.row(), "Send my plays", club.sends_plays) {
            cx.clubs.set_sends_plays(club.link.fingerprint, sends);
        }
        if club.waiting > 0 {
            let label = format!(
                "Send {}",
                ui::counted(club.waiting as usize, "waiting play")
            );
            if cx.ui.button(column.row(), &label) {
                cx.clubs.retry();
            }
        }
        if cx.ui.button(column.row(), "Invite…") {
            self.dialog = Some(Dialog::Invitation(Invitation::new(club.link.to_string())));
        }
        if cx.ui.button(column.row(), "Leave the club…") {
            self.dialog = Some(Dialog::Leave);
        }
        let about = "The club's boards are in song select, beside your own scores.";
        cx.ui.paragraph(column.take(60.0), CENTRE, about, SMALL);
    }

    fn show_dialog(&mut self, cx: &mut Context, club: &JoinedClub) {
        let stays = match &self.dialog {
            None => return,
            Some(Dialog::Invitation(link)) => invitation::show(cx, link),
            Some(Dialog::Leave) => {
                let text = "Plays that still wait are not sent. The club keeps your name and \
                    scores, and its link lets you join again.";
                let answer = (cx.ui).ask("Leave this club?", text, &[("Leave", true)], false);
                if answer == Some(true) {
                    cx.clubs.leave(club.link.fingerprint);
                }
                answer.is_none()
            }
        };
        self.dialog.take_if(|_| !stays);
    }
}

fn draw_listing(ui: &mut Ui, rect: Rect, room: &RoomListing) {
    let [words, facts] = rect.padded(PADDING, GAP).columns([FILL, fixed(190.0)]);
    ui.label(words, TOP_LEFT, &room.name, BODY.bold());
    let song = room.song.as_ref().map(ToString::to_string);
    ui.label(
        words,
        BOTTOM_LEFT,
        &song.unwrap_or("No song yet".into()),
        SMALL,
    );
    let state = if room.is_playing { "Playing" } else { "Open" };
    ui.label(facts, TOP_RIGHT, state, VALUE);
    let people = format!("{} playing, {} watching", room.players, room.watchers);
    ui.label(facts, BOTTOM_RIGHT, &people, SMALL);
}

impl Screen for ClubScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let mut joined = cx.clubs.joined().iter();
        let is_it = |club: &&JoinedClub| club.link.fingerprint == self.link.fingerprint;
        let Some(club) = joined.find(is_it).cloned() else {
            cx.ui.background(0.45);
            return Next::Back;
        };
        self.title = format!("Club: {}", club.name);
        self.follow_rooms(cx);
        let page = cx.ui.page(&club.name, "").narrowed(1100.0);
        let [_, open] = cx.ui.footer().columns([FILL, fixed(200.0)]);
        let opens = cx.ui.primary_button(open, "Open a room");
        let new = opens.then(|| Destination::New(format!("{}'s room", cx.settings.player)));
        let [rooms, choices] = page.columns_apart(PADDING, [FILL, fixed(320.0)]);
        let chosen = self.show_rooms(&mut cx.ui, rooms).or(new);
        self.show_choices(cx, choices, &club);
        let leaves = cx.ui.back_pressed();
        self.show_dialog(cx, &club);
        let Some(room) = chosen else {
            return Next::Stay.or_back(leaves);
        };
        let role = match self.only_watches {
            true => protocol::Role::Watcher,
            false => protocol::Role::Player,
        };
        let client = RoomClient::enter(&cx.home, &cx.settings.player, club.link, room, role);
        Next::push(Route::Room(client))
    }

    fn enter(&mut self, _cx: &mut Context) {
        self.due_ms = 0.0;
    }

    fn is_page(&self) -> bool {
        true
    }
}
