//! The page on which a room is hosted or joined, and a club is chosen.

use anyhow::Context as _;

use crate::app::settings::rows;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen, Task};
use crate::club::client::{LanSearch, RoomClient};
use crate::club::protocol::{self, Destination};
use crate::club::server::ServerOptions;
use crate::club::{Link, LinkKind};
use crate::net::{self, Address};
use crate::store::settings::Settings;

const HEADER: f32 = 34.0;

pub struct RoomsMenu {
    title: String,
    link: String,
    /// Whether the link is followed in the next frame.
    follows: bool,
    pasting: Task<Option<String>>,
    listing_addresses: Task<Vec<Address>>,
    addresses: Vec<Address>,
    only_watches: bool,
    search: Option<LanSearch>,
    /// The club about which the player is asked.
    club: Option<Link>,
}

impl RoomsMenu {
    /// Follows a `link` at once.
    pub fn new(link: Option<Link>) -> Self {
        Self {
            title: "Rooms".into(),
            follows: link.is_some(),
            link: link.map(|link| link.to_string()).unwrap_or_default(),
            pasting: Task::default(),
            listing_addresses: Task::spawn(net::addresses),
            addresses: Vec::new(),
            only_watches: false,
            search: None,
            club: None,
        }
    }

    fn show_hosting(&self, cx: &mut Context, area: Rect) -> Option<Route> {
        let mut column = section(&mut cx.ui, area, "Host");
        let hosts = cx.ui.primary_button(column.row(), "Host a room");
        let chosen = cx.settings.rooms.address.clone();
        let known = (self.addresses.iter()).map(|address| address.ip.to_string());
        let options = Vec::from_iter([String::new()].into_iter().chain(known));
        let place = options.iter().position(|option| *option == chosen);
        let address = place.and_then(|place| self.addresses.get(place.saturating_sub(1)));
        let name = match address {
            Some(address) if chosen.is_empty() => format!("Automatic: {}", address.ip),
            Some(address) => format!("{} ({})", address.ip, address.interface),
            None => chosen,
        };
        let (rect, place) = (column.row(), place.unwrap_or(0));
        if let Some(new) = cx.ui.choice(rect, "Address", place, options.len(), &name) {
            (cx.settings).change(|settings| settings.rooms.address = options[new].clone());
        }
        let options = hosts.then(|| server_options(&cx.settings))?;
        let options = options.map_err(|error| cx.toasts.warn(error)).ok()?;
        Some(Route::Room(RoomClient::host(
            &cx.home,
            &cx.settings.player,
            options,
        )))
    }

    fn show_joining(&mut self, cx: &mut Context, area: Rect) -> Option<Link> {
        let mut column = section(&mut cx.ui, area, "Join a room or a club");
        if cx.ui.button(column.row(), "Paste a link and join") {
            let clipboard = cx.window.clipboard();
            self.pasting = Task::spawn(move || clipboard.text());
        }
        let [field, join] = column.row().columns([FILL, fixed(100.0)]);
        self.follows |= cx.ui.has_focus("Or type it here") && cx.ui.take(Action::Accept);
        cx.ui.text_field(field, "Or type it here", &mut self.link);
        self.follows |= cx.ui.button(join, "Join");
        let flipped = cx.ui.toggle(column.row(), "Only watch", self.only_watches);
        self.only_watches = flipped.unwrap_or(self.only_watches);
        let label = "Look for rooms on the local network";
        if let Some(looks) = cx.ui.toggle(column.row(), label, self.search.is_some()) {
            let search = looks.then(LanSearch::start).transpose();
            self.search = search.map_err(|error| cx.toasts.warn(error)).ok().flatten();
        }
        let rooms = Vec::from_iter(self.search.as_mut()?.poll());
        let mut list = area.inset(PADDING);
        list.min.y = column.edge().min.y + GAP;
        if rooms.is_empty() {
            cx.ui.label(list, CENTRE, "Looking…", BODY.color(MUTED));
        }
        let mut chosen = None;
        ui::list(
            &mut cx.ui,
            "found",
            list,
            rooms.len(),
            ROW,
            |ui, index, rect| {
                let room = rooms[index];
                if named_row(ui, rect, &room.name, &room.link.address) {
                    chosen = Some(room.link.clone());
                }
            },
        );
        chosen
    }

    fn followed_link(&mut self, cx: &mut Context) -> Option<Link> {
        // What is on the clipboard is shown only if it is a link.
        let pasted = self.pasting.poll().map(Option::unwrap_or_default);
        let text = pasted.or(std::mem::take(&mut self.follows).then(|| self.link.clone()))?;
        let link = text.parse::<Link>();
        let link = link
            .map_err(|error| cx.toasts.warn(format!("That is {error}")))
            .ok()?;
        self.link = link.to_string();
        Some(link)
    }

    fn enter_room(&mut self, cx: &Context, link: Link) -> Option<Route> {
        if link.kind == LinkKind::Club {
            self.club = Some(link);
            return None;
        }
        let role = match self.only_watches {
            true => protocol::Role::Watcher,
            false => protocol::Role::Player,
        };
        let (home, player) = (&cx.home, &cx.settings.player);
        Some(Route::Room(RoomClient::enter(
            home,
            player,
            link,
            Destination::Hosted,
            role,
        )))
    }

    fn ask_about_club(&mut self, cx: &mut Context) {
        let Some(link) = &self.club else { return };
        let text = format!(
            "You join the club at {} as {}. From now on it is sent each play that you finish, \
             with its chart. You can turn that off on the club's page.",
            link.address, cx.settings.player
        );
        let answers = [("Join and send my plays", true)];
        if let Some(joins) = cx.ui.ask("Join this club?", &text, &answers, false) {
            if joins {
                cx.clubs.join(link.clone(), &cx.settings.player);
                self.link.clear();
            }
            self.club = None;
        }
    }
}

fn server_options(settings: &Settings) -> anyhow::Result<ServerOptions> {
    let given = |text: &str| Some(text.trim().to_owned()).filter(|text| !text.is_empty());
    let bind = given(&settings.rooms.address).map(|text| {
        (text.parse())
            .with_context(|| format!("rooms.address in the settings is no IP address: {text}"))
    });
    Ok(ServerOptions {
        bind: bind.transpose()?,
        host_name: given(&settings.rooms.host_name),
        ..ServerOptions::default()
    })
}

fn section(ui: &mut Ui, area: Rect, name: &str) -> Column {
    let (heading, rest) = ui.panel(area).split_top(HEADER);
    ui.label(heading.moved(vec2(2.0, -4.0)), TOP_LEFT, name, HEADING);
    Column::new(rest)
}

fn section_height(rows: usize) -> f32 {
    HEADER + ui::rows_height(rows) + 2.0 * PADDING
}

/// Returns whether it was pressed.
fn named_row(ui: &mut Ui, rect: Rect, name: &str, note: &str) -> bool {
    let (response, inner) = (ui.row(rect, name, Role::Button), rect.padded(PADDING, 0.0));
    let taken = ui.label(inner, RIGHT, note, SMALL).x + GAP;
    ui.label(
        inner.split_left(inner.width() - taken).0,
        LEFT,
        name,
        BODY.bold(),
    );
    response.activated
}

fn show_clubs(cx: &mut Context, area: Rect) -> Option<Route> {
    let (ui, clubs, mut chosen) = (&mut cx.ui, cx.clubs.joined(), None);
    section(ui, area, "Your clubs");
    let list = area.inset(PADDING).split_top(HEADER).1;
    if clubs.is_empty() {
        let text = "A club keeps rooms and leaderboards for a group. Join one with its link. \
            The command “velodon club serve” starts one.";
        ui.paragraph(list, CENTRE, text, BODY.color(MUTED));
    }
    ui::list(ui, "clubs", list, clubs.len(), ROW, |ui, index, rect| {
        let club = &clubs[index];
        let note = match (club.waiting, club.sends_plays) {
            (0, true) => "Gets your plays".into(),
            (0, false) => String::new(),
            (count, _) => format!("{} waiting", ui::counted(count as usize, "play")),
        };
        if named_row(ui, rect, &club.name, &note) {
            chosen = Some(Route::Club(club.link.clone()));
        }
    });
    chosen
}

impl Screen for RoomsMenu {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some(addresses) = self.listing_addresses.poll() {
            self.addresses = addresses;
        }
        let page = cx.ui.page("Rooms and clubs", "").narrowed(1200.0);
        let [left, right] = page.columns_apart(PADDING, [FILL, share(0.42)]);
        let [hosting, joining] = left.rows_apart(PADDING, [fixed(section_height(2)), FILL]);
        let [name, clubs] = right.rows_apart(PADDING, [fixed(section_height(2)), FILL]);
        let hosted = self.show_hosting(cx, hosting);
        let link = self.show_joining(cx, joining).or(self.followed_link(cx));
        let club = show_clubs(cx, clubs);
        let mut column = section(&mut cx.ui, name, "Your name");
        rows::show(cx, column.row(), &Settings::player());
        let about = "The others see this name. In a club, it belongs to the first who uses it.";
        cx.ui
            .paragraph(column.row().padded(GAP, 0.0), LEFT, about, SMALL);
        let leaves = cx.ui.back_pressed();
        self.ask_about_club(cx);
        self.title = format!("Rooms: {}", cx.ui.focused_label().unwrap_or_default());
        let entered = link.and_then(|link| self.enter_room(cx, link));
        (hosted.or(entered).or(club)).map_or(Next::Stay.or_back(leaves), Next::push)
    }

    fn leave(&mut self, _cx: &mut Context) {
        self.search = None;
    }

    fn is_page(&self) -> bool {
        true
    }
}
