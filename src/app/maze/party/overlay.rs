//! What stands above and in front of the boards: the clock, the rules, the pause and the result.

use super::standings;
use crate::app::Context;
use crate::app::ui::{counted, prelude::*};
use crate::engine::sprite::TextStyle;
use crate::maze::party::Notice;
use crate::maze::physics::TICK_RATE;
use crate::maze::ring::{Mode, Phase, RingState};

const URGENT_SECONDS: u32 = 10;
const COUNTDOWN: TextStyle = TextStyle::new(130.0).bold().color(AMBER).origin(CENTRE);
const STEPS: [&str; 3] = [
    "Scan the code",
    "Tilt the ball to the goal",
    "Most goals win",
];
const DETAILS: [&str; 3] = [
    "Up to 16 can join, at any time, with nothing to install.",
    "A hole costs a life. A goal gives all three back.",
    "Each goal sends the next player another ball.",
];
const TEAM_STEPS: [&str; 3] = [
    STEPS[0],
    "Lean one board together",
    "Clear all that you can",
];
const TEAM_DETAILS: [&str; 3] = [
    DETAILS[0],
    "It follows the average of everyone who leans.",
    "After three lost balls, a level begins again.",
];
const WITHOUT_PHONE: &str = "No phone? Press W, A, S or D, or move a gamepad's stick.";

pub fn draw(cx: &mut Context, floor: Rect, ring: &RingState, notice: &Notice) {
    let (ui, centre) = (&mut cx.ui, floor.centre());
    let seconds = ring.ticks_left.map(|ticks| ticks.div_ceil(TICK_RATE));
    headline(ui, vec2(centre.x, floor.min.y / 2.0), ring.phase, seconds);
    if ring.phase == Phase::Standings && ring.mode == Mode::Together {
        let room = card(ui, floor, vec2(540.0, 150.0));
        let cleared = format!("{} cleared", counted(ring.team.cleared as usize, "level"));
        ui.label(room, TOP, &cleared, TITLE.color(AMBER));
        let team = format!("by a team of {}", ring.standings.len());
        ui.label(room, BOTTOM, &team, HEADING);
    } else if ring.phase == Phase::Standings {
        result(cx, floor, ring, notice);
    } else if ring.paused {
        let room = card(ui, floor, vec2(280.0, 100.0));
        ui.label(room, CENTRE, "Paused", TITLE);
    } else if ring.players.is_empty() {
        rules(
            ui,
            floor.align(CENTRE, vec2(620.0, 390.0).min(floor.size())),
            ring.mode,
        );
    } else if let (Phase::Countdown, Some(left)) = (ring.phase, seconds) {
        ui.disc(centre, 104.0, AMBER);
        ui.disc(centre, 100.0, NIGHT);
        ui.counter(format_args!("{left}"), centre, COUNTDOWN);
    }
}

/// The clock, or what stands for it.
fn headline(ui: &mut Ui, at: Vec2, phase: Phase, seconds: Option<u32>) {
    let [clock, words] = [TITLE, HEADING].map(|style| style.origin(CENTRE).shadow());
    match (phase, seconds) {
        (Phase::Round, Some(left)) => {
            let style = clock.color(if left <= URGENT_SECONDS { RED } else { PAPER });
            ui.counter(format_args!("{}:{:02}", left / 60, left % 60), at, style)
        }
        (Phase::Lobby | Phase::Standings, Some(left)) => {
            ui.counter(format_args!("Everyone is ready: {left}"), at, words)
        }
        (Phase::Lobby, None) => ui.text("Warm-up", at, words.color(MUTED)),
        (Phase::Endless, _) => ui.text("Endless", at, words),
        _ => return,
    };
}

/// Draws a framed ground of `size` in the middle of `floor`, and returns the room on it.
fn card(ui: &mut Ui, floor: Rect, size: Vec2) -> Rect {
    let rect = floor.align(CENTRE, size.min(floor.size()));
    ui.rounded_rect(rect.inset(-2.0), 18.0, AMBER);
    ui.rounded_rect(rect, 16.0, PANEL);
    rect.inset(1.5 * PADDING)
}

fn rules(ui: &mut Ui, rect: Rect, mode: Mode) {
    let (steps, details) = match mode {
        Mode::Ring => (STEPS, DETAILS),
        Mode::Together => (TEAM_STEPS, TEAM_DETAILS),
    };
    let room = ui.panel(rect).inset(PADDING);
    let [rows @ .., foot] = room.rows([FILL, FILL, FILL, fixed(24.0)]);
    for (index, row) in rows.into_iter().enumerate() {
        let [number, words] = row.columns_apart(20.0, [fixed(52.0), FILL]);
        let [step, detail] = words.rows_apart(0.0, [fixed(32.0), FILL]);
        let number = number.split_top(60.0).0;
        ui.disc(number.centre(), 26.0, RED);
        ui.label(number, CENTRE, &(index + 1).to_string(), HEADING);
        ui.label(step, TOP_LEFT, steps[index], HEADING);
        ui.paragraph(detail, TOP_LEFT, details[index], BODY.color(MUTED));
    }
    ui.label(foot, BOTTOM, WITHOUT_PHONE, SMALL);
}

fn result(cx: &mut Context, floor: Rect, ring: &RingState, notice: &Notice) {
    let count = ring.standings.len();
    let room = card(&mut cx.ui, floor, vec2(540.0, 116.0 + 52.0 * count as f32));
    let [title, table] = room.rows([fixed(60.0), FILL]);
    let winners = ring
        .standings
        .iter()
        .filter(|row| row.place == 1 && row.goals > 0);
    let mut winners = winners.filter_map(|row| notice.member(row.seat));
    let (verdict, color) = match (winners.next(), winners.next()) {
        (None, _) => ("No goals".into(), PAPER),
        (Some(winner), None) => (format!("{} wins!", winner.name), standings::color(winner)),
        _ => ("A tie!".into(), PAPER),
    };
    cx.ui.label(title, TOP, &verdict, TITLE.color(color));
    let is_roomy = table.height() > 36.0 * count as f32;
    let style = if is_roomy { HEADING } else { BODY.bold() };
    standings::draw(cx, table, &ring.standings, notice, style);
}
