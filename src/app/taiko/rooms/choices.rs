//! The lobby's right side: the song, what the player chooses, and what the host does.

use super::words::{self, GOALS};
use crate::app::Context;
use crate::app::taiko::marks;
use crate::app::ui::{self, prelude::*};
use crate::club::client::RoomClient;
use crate::club::protocol::limits::MAX_BEST_OF;
use crate::club::protocol::{self, Person, Picking, RoomState};
use crate::engine::input::KeyCode;

const SONG_HEIGHT: f32 = 128.0;
/// A little lower than a usual row, so that all of the host's fit.
const LINE: f32 = 43.0;

/// The dialogs that its buttons open.
pub enum Opens {
    Mods,
    Invitation,
}

/// `hosts` says whether the room's server runs in this game.
pub fn show(
    cx: &mut Context,
    area: Rect,
    (room, hosts): (&RoomClient, bool),
    state: &RoomState,
    me: &Person,
) -> Option<Opens> {
    let [song, rest] = area.rows([fixed(SONG_HEIGHT), FILL]);
    draw_song(&mut cx.ui, song, room, state);
    let mut column = Column::new(cx.ui.panel(rest));
    let opens_mods = own_choices(cx, &mut column, room, state, me);
    let ui = &mut cx.ui;
    let heading = match me.id == state.host {
        true => "The match",
        false => "The match, as the host has set it",
    };
    ui.label(
        column.take(20.0).padded(GAP, 0.0),
        BOTTOM_LEFT,
        heading,
        SMALL.bold(),
    );
    match_settings(ui, &mut column, room, state, me.id == state.host);
    let invites = room.invitation().is_some()
        && ui.button(column.take(LINE), "Invite…") | ui.take_key(KeyCode::F2);
    if hosts
        && let Some(on) = ui.toggle(
            column.take(LINE),
            "Show on the local network",
            room.is_announced(),
        )
    {
        room.announce(on);
    }
    (opens_mods.then_some(Opens::Mods)).or(invites.then_some(Opens::Invitation))
}

fn draw_song(ui: &mut Ui, area: Rect, room: &RoomClient, state: &RoomState) {
    let (panel, picker) = (ui.panel(area), state.person(state.picker));
    let Some(pick) = &state.pick else {
        let text = match picker.filter(|picker| Some(picker.id) != room.me()) {
            Some(picker) => format!("{} picks the song.", picker.name),
            None => "It is your turn to pick a song.".into(),
        };
        ui.paragraph(panel, CENTRE, &text, BODY.color(MUTED));
        return;
    };
    let [title, artist, facts] = panel.rows_apart(2.0, [fixed(36.0), fixed(26.0), FILL]);
    ui.label(title, LEFT, &pick.title.title, HEADING);
    ui.label(artist, LEFT, &pick.title.artist, BODY.color(MUTED));
    if let Some(share) = room.song_progress() {
        return ui.progress_bar(facts.padded(0.0, 10.0), share);
    }
    let rate = (pick.rate != 1.0).then(|| format!("{:.2}×", pick.rate));
    let rules = format!("{} rules", pick.rules);
    let text = ui::dotted(&[&pick.title.difficulty, &rules, &rate.unwrap_or_default()]);
    ui.label(facts, LEFT, &text, VALUE);
}

/// Returns whether Mods was pressed.
fn own_choices(
    cx: &mut Context,
    column: &mut Column,
    room: &RoomClient,
    state: &RoomState,
    me: &Person,
) -> bool {
    let (ui, pick) = (&mut cx.ui, state.pick.as_ref());
    let (all, chosen) = (
        pick.map_or(&[][..], |pick| &pick.difficulties),
        me.difficulty.into(),
    );
    let name = all
        .get::<usize>(chosen)
        .map_or("No song yet", |one| &one.name);
    if let Some(new) = ui.choice(column.take(LINE), "Difficulty", chosen, all.len(), name) {
        room.set_difficulty(new as u8);
    }
    let (rect, mods) = (column.take(LINE), cx.settings.play.mods);
    let response = ui.row(rect, "Mods", Role::Button);
    let (label, value) = rect.padded(PADDING, 0.0).split_left(80.0);
    ui.label(label, LEFT, "Mods", BODY);
    let mods = pick.map_or(mods, |pick| pick.mods_for(mods));
    let names = if mods.is_empty() {
        "None".into()
    } else {
        marks::mods(mods)
    };
    ui.label(value, RIGHT, &names, VALUE);
    if let Some(watches) = ui.toggle(
        column.take(LINE),
        "Only watch",
        me.role == protocol::Role::Watcher,
    ) {
        room.act(protocol::Action::SetRole(match watches {
            true => protocol::Role::Watcher,
            false => protocol::Role::Player,
        }));
    }
    response.activated || ui.take_key(KeyCode::F1)
}

fn match_settings(
    ui: &mut Ui,
    column: &mut Column,
    room: &RoomClient,
    state: &RoomState,
    is_host: bool,
) {
    let mut setting = |label: &str, chosen: usize, count: usize, name: &str| {
        let rect = column.take(LINE);
        if is_host {
            return ui.choice(rect, label, chosen, count, name);
        }
        ui.label(rect.padded(PADDING, 0.0), LEFT, label, BODY.color(MUTED));
        ui.label(rect.padded(PADDING, 0.0), RIGHT, name, BODY);
        None
    };
    let now = state.settings;
    let goal = GOALS.iter().position(|goal| *goal == now.goal).unwrap_or(0);
    let rounds = usize::from(now.best_of).saturating_sub(1);
    let ways = [
        (Picking::Host, "the host"),
        (Picking::GoesRound, "each in turn"),
    ];
    let way = usize::from(now.picking == Picking::GoesRound);
    let changes = [
        setting(
            "Win by",
            goal,
            GOALS.len(),
            words::criterion(now.goal).name(),
        )
        .map(|goal| protocol::MatchChange::Goal(GOALS[goal])),
        setting(
            "Best of",
            rounds,
            MAX_BEST_OF.into(),
            &now.best_of.to_string(),
        )
        .map(|rounds| protocol::MatchChange::BestOf(rounds as u8 + 1)),
        setting("Songs picked by", way, ways.len(), ways[way].1)
            .map(|way| protocol::MatchChange::Picking(ways[way].0)),
    ];
    for change in changes.into_iter().flatten() {
        room.act(protocol::Action::Configure(change));
    }
}
