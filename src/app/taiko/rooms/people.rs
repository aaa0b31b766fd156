//! The lobby's lists: who is there, and the rounds so far.

use super::words;
use crate::app::taiko::marks;
use crate::app::ui::{self, prelude::*};
use crate::club::client::RoomClient;
use crate::club::protocol::{self, Knock, LaneStatus, MemberId, Person, Readiness, RoomState};
use crate::taiko::view::versus::draw_badge;

const ROW_HEIGHT: f32 = 54.0;
const BADGE: Vec2 = vec2(32.0, 29.0);
const HEADER: f32 = 36.0;
const ROUND_HEIGHT: f32 = 44.0;
/// The latest this many are listed.
const LISTED_ROUNDS: usize = 3;

/// Returns the person whose row was pressed.
pub fn show(ui: &mut Ui, area: Rect, room: &RoomClient, state: &RoomState) -> Option<MemberId> {
    let rounds = state.results.len().min(LISTED_ROUNDS);
    let mut people = area;
    if rounds > 0 {
        let height = HEADER + ROUND_HEIGHT * rounds as f32 + 2.0 * PADDING;
        let [above, below] = area.rows([FILL, fixed(height)]);
        show_rounds(ui, below, state);
        people = above;
    }
    let (list, mut chosen) = (ui.panel(people), None);
    ui::scroll(ui, "people", list, |ui, column| {
        for knock in (state.knocks.iter()).filter(|_| room.me() == Some(state.host)) {
            show_knock(ui, column.take(ROW_HEIGHT), room, knock);
        }
        for (role, heading) in [
            (protocol::Role::Player, "Players"),
            (protocol::Role::Watcher, "Watching"),
        ] {
            for (index, person) in state.all(role).enumerate() {
                if index == 0 {
                    ui.label(
                        column.take(22.0).padded(GAP, 0.0),
                        LEFT,
                        heading,
                        SMALL.bold(),
                    );
                }
                let rect = column.take(ROW_HEIGHT);
                if ui
                    .row(rect, &format!("Person {}", person.name), Role::Button)
                    .activated
                {
                    chosen = Some(person.id);
                }
                draw_person(ui, rect, state, (index, person), room.me());
            }
        }
    });
    chosen
}

fn show_knock(ui: &mut Ui, rect: Rect, room: &RoomClient, knock: &Knock) {
    let [words, yes, no] = rect.columns([FILL, fixed(110.0), fixed(110.0)]);
    let text = format!("{} asks to come in", knock.name);
    ui.label(words.padded(GAP, 0.0), LEFT, &text, VALUE);
    for (rect, word, lets_in) in [(yes, "Let in", true), (no, "Refuse", false)] {
        if (ui.row(rect, &format!("{word} {}", knock.name), Role::Button)).activated {
            let knock = knock.id;
            room.act(protocol::Action::Answer { knock, lets_in });
        }
        ui.label(rect, CENTRE, word, BODY.bold());
    }
}

fn draw_person(
    ui: &mut Ui,
    rect: Rect,
    state: &RoomState,
    (index, person): (usize, &Person),
    me: Option<MemberId>,
) {
    let widths = [fixed(BADGE.x + 4.0), FILL, fixed(70.0), fixed(150.0)];
    let [badge, words, wins, progress] = rect.padded(12.0, 5.0).columns(widths);
    let plays = person.role == protocol::Role::Player;
    match plays {
        true => draw_badge(&mut ui.canvas, badge.align(LEFT, BADGE), index, index + 1),
        false => ui.icon(Icon::Play, badge.centre(), 16.0, MUTED),
    }
    let tag = |holds: bool, word| if holds { word } else { "" };
    let pick = state.pick.as_ref().filter(|_| plays);
    let difficulty = pick.and_then(|pick| pick.difficulties.get(usize::from(person.difficulty)));
    let mods = match person.readiness {
        Readiness::Ready(mods) if plays => marks::mods(mods.unseeded()),
        _ => String::new(),
    };
    let details = ui::dotted(&[
        tag(Some(person.id) == me, "You"),
        tag(person.id == state.host, "Host"),
        tag(
            person.id == state.picker && person.id != state.host,
            "Picks",
        ),
        difficulty.map_or("", |difficulty| &difficulty.name),
        &mods,
    ]);
    let place = if details.is_empty() { LEFT } else { TOP_LEFT };
    ui.label(words, place, &person.name, BODY.bold());
    ui.label(words, BOTTOM_LEFT, &details, SMALL);
    if person.wins > 0 {
        ui.label(wins, RIGHT, &ui::counted(person.wins.into(), "win"), VALUE);
    }
    let (text, color) = progress_of(state, person);
    ui.label(progress, RIGHT, text, BODY.color(color));
}

fn progress_of(state: &RoomState, person: &Person) -> (&'static str, Color) {
    let lanes = state.running().map_or(&[][..], |round| &round.lanes);
    let lane = lanes.iter().find(|lane| lane.player == person.id);
    match (lane.map(|lane| lane.status), person.readiness) {
        _ if person.is_away => ("Away", RED),
        (Some(LaneStatus::Playing), _) => ("Playing", TEAL),
        (Some(LaneStatus::Finished), _) => ("Finished", TEAL),
        (Some(LaneStatus::Left), _) => ("Gave up", MUTED),
        (_, Readiness::LacksSong) => ("Lacks the song", AMBER),
        (_, Readiness::Fetching) => ("Getting it…", AMBER),
        _ if person.role == protocol::Role::Watcher || state.pick.is_none() => ("", MUTED),
        (_, Readiness::Ready(_)) => ("Ready", TEAL),
        (_, Readiness::NotReady) => ("Not ready", MUTED),
    }
}

fn show_rounds(ui: &mut Ui, area: Rect, state: &RoomState) {
    let (heading, mut rest) = ui.panel(area).split_top(HEADER);
    let text = words::match_victory(state).unwrap_or_else(|| words::standing(state));
    ui.label(heading, TOP_LEFT, &text, VALUE);
    let skipped = state.results.len().saturating_sub(LISTED_ROUNDS);
    for (index, result) in state.results.iter().enumerate().skip(skipped) {
        let line;
        (line, rest) = rest.split_top(ROUND_HEIGHT);
        let song = format!("Round {}: {}", index + 1, result.title);
        let placings = words::placings(state.settings.goal, result);
        ui.label(line, TOP_LEFT, &song, SMALL);
        ui.label(
            line.padded(0.0, 4.0),
            BOTTOM_LEFT,
            &placings,
            SMALL.bold().color(PAPER),
        );
    }
}
