//! What the host can choose.

use std::net::IpAddr;

use super::locals::has_arrows;
use super::setup;
use super::standings::draw_name;
use crate::app::Context;
use crate::app::ui::{prelude::*, rows_height};
use crate::maze::party::{Controller, Notice};
use crate::maze::ring::{Command, Mode, Phase, RingState, Seat};

/// The most buttons under the boards, and the width of them all.
const FOOTER: (usize, f32) = (5, 920.0);
const REMOVAL_NOTE: &str = "Removing a phone changes the code, so it cannot simply return.";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Dialog {
    Players,
    Closing,
    Setup,
}

#[derive(Clone, Copy)]
pub enum Choice {
    Game(Command),
    SeatArrows,
    Remove(Seat),
    Listen(IpAddr),
    Show(Option<Dialog>),
    Close,
}

/// The row of buttons under the boards. Escape pauses, resumes, or offers to close the party.
pub fn footer(cx: &mut Context, ring: &RingState, notice: &Notice) -> Option<Choice> {
    let mut controllers = notice.members.iter().map(|member| member.controller);
    let closing = match controllers.any(|controller| controller == Controller::Phone) {
        true => Choice::Show(Some(Dialog::Closing)),
        false => Choice::Close,
    };
    let game = |label, command| (label, Choice::Game(command));
    let start = game("Start round", Command::StartRound);
    let rematch = game("Rematch", Command::StartRound);
    let endless = game("Endless", Command::StartEndless);
    let lobby = game("Lobby", Command::Lobby);
    let pause = game("Pause", Command::Pause(true));
    let resume = game("Resume", Command::Pause(false));
    let finish = game("Finish now", Command::Finish);
    let arrows = ("Join with arrows", Choice::SeatArrows);
    let players = ("Players", Choice::Show(Some(Dialog::Players)));
    let close = ("Close party", closing);
    let buttons: &[_] = match ring.phase {
        Phase::Round | Phase::Endless if ring.paused => &[resume, finish, lobby, players, close],
        _ if ring.paused => &[resume, lobby, players, close],
        Phase::Lobby if has_arrows(notice) => &[start, endless, players, close],
        Phase::Lobby => &[start, endless, arrows, players, close],
        Phase::Standings => &[rematch, endless, lobby, players, close],
        _ if ring.mode == Mode::Together => &[pause, game("Skip level", Command::Skip), players],
        _ => &[pause, players],
    };
    let (line, mut chosen) = (cx.ui.bottom_line(), None);
    let line = line.split_left(line.width().min(FOOTER.1)).0;
    for (index, &(label, choice)) in buttons.iter().enumerate() {
        let button = if index == 0 {
            Ui::primary_button
        } else {
            Ui::button
        };
        chosen = chosen.or(button(&mut cx.ui, line.cell(index, FOOTER.0), label).then_some(choice));
    }
    if matches!(chosen, Some(Choice::Game(Command::StartRound))) && ring.players.is_empty() {
        cx.toasts.tell("A round needs at least one player.");
    }
    match cx.ui.take(Action::Back) {
        true if ring.phase.is_between_rounds() => Some(closing),
        true => Some(buttons[0].1),
        false => chosen,
    }
}

/// Between rounds, the button above the boards that leads to the mode and the levels.
pub fn corner(ui: &mut Ui, floor: Rect, ring: &RingState) -> Option<Choice> {
    let header = Rect::new(floor.min.x, 0.0, floor.width(), floor.min.y);
    let is_pressed = ring.phase.is_between_rounds()
        && ui.button(header.align(RIGHT, vec2(170.0, ROW)), setup::TITLE);
    is_pressed.then_some(Choice::Show(Some(Dialog::Setup)))
}

impl Dialog {
    pub fn show(self, ui: &mut Ui, notice: &Notice) -> Option<Choice> {
        let (close, stay) = ([("Close party", Choice::Close)], Choice::Show(None));
        match self {
            Self::Players => players(ui, notice),
            // It has state of its own, so the screen shows it.
            Self::Setup => None,
            Self::Closing => ui.ask(
                "Close the party?",
                "Every phone will lose its seat.",
                &close,
                stay,
            ),
        }
    }
}

fn players(ui: &mut Ui, notice: &Notice) -> Option<Choice> {
    let (count, done) = (notice.members.len(), Choice::Show(None));
    let size = vec2(640.0, rows_height(1 + count.div_ceil(2)));
    let Some(room) = ui.dialog("Players", size) else {
        return Some(done);
    };
    let mut column = Column::new(room);
    let [note, button] = column.row().columns([FILL, fixed(120.0)]);
    ui.paragraph(note, LEFT, REMOVAL_NOTE, SMALL);
    let mut chosen = ui.primary_button(button, "Done").then_some(done);
    for (member, rect) in notice
        .members
        .iter()
        .zip(column.grid(count, vec2(300.0, ROW)))
    {
        if ui
            .row(rect, &format!("Remove {}", member.name), Role::Button)
            .activated
        {
            // A second press must not remove whoever moves up into this place.
            ui.focus_on("Done");
            chosen = Some(Choice::Remove(member.seat));
        }
        let [name, action] = rect.padded(PADDING, 0.0).columns([FILL, fixed(64.0)]);
        draw_name(ui, name, member, BODY.bold());
        ui.label(action, RIGHT, "Remove", SMALL);
    }
    chosen
}
