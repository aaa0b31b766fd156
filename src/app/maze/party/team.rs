//! The one board that everyone leans, and who leans where.

use super::standings::{color, draw_name};
use crate::app::Context;
use crate::app::maze::figures::Strip;
use crate::app::ui::prelude::*;
use crate::maze::party::{Notice, Snapshot};
use crate::maze::physics::Tilt;
use crate::maze::ring::{Course, LIVES, RingState, SEATS};
use crate::maze::runner::Frame;
use crate::maze::view::{BoardView, Follower, Scenery};

const PANEL_WIDTH: f32 = 190.0;
const CAPTION_HEIGHT: f32 = 56.0;
const HINT_HEIGHT: f32 = 28.0;
const ROW_HEIGHT: f32 = 34.0;

#[derive(Default)]
pub struct TeamTable {
    scenery: Option<Scenery>,
    follower: Follower,
    /// Each seat's lean as it is shown, where a full tilt is 1.
    leans: [Vec2; SEATS],
}

impl TeamTable {
    /// Returns the part of `floor` that the board is in the middle of.
    pub fn draw(
        &mut self,
        cx: &mut Context,
        floor: Rect,
        frame: &Frame<Snapshot>,
        notice: &Notice,
        course: &Course,
    ) -> Rect {
        let ring = &frame.current.ring;
        let Some(seat) = ring.players.first().map(|player| player.seat.index()) else {
            return floor;
        };
        let [table, side] = floor.columns_apart(PADDING, [FILL, fixed(PANEL_WIDTH)]);
        let [caption, area, hint] =
            table.rows_apart(0.0, [fixed(CAPTION_HEIGHT), FILL, fixed(HINT_HEIGHT)]);
        let level = course.level(ring.team.maze);
        let [before, now] = [&frame.previous, &frame.current].map(|state| &state.boards[seat]);
        let blend = match ring.is_rolling() {
            true => frame.blend(cx.now),
            false => 1.0,
        };
        let mut view = BoardView::new(Scenery::kept(&mut self.scenery, level), before, now, blend);
        view.is_calm = cx.settings.maze.reduced_motion;
        let ball = view.balls().next().map(|ball| ball.position);
        self.follower.follow(ball, cx.ui.step);
        self.follower.zoom_in(f32::INFINITY);
        let (camera, space) = (
            self.follower.camera(level, area, view.lean()),
            cx.ui.space(),
        );
        cx.ui.clip(area);
        view.draw_from(&mut cx.ui, &cx.art.skin, &camera);
        cx.ui.set_space(space);

        let number = ring.team.level + 1;
        let place = match course.title().zip(course.length()) {
            Some((title, count)) => format!("{title}  ·  {number} of {count}"),
            None => format!("Maze {number}"),
        };
        let mut strip = Strip::new(caption, RIGHT);
        strip.lives(cx, ring.team.lives, LIVES, 34.0);
        strip.take(PADDING);
        let cleared = format_args!("{} cleared", ring.team.cleared);
        strip.figure(&mut cx.ui, cleared, BODY.bold().color(AMBER).shadow());
        let names = strip.rest.padded(0.0, 2.0);
        cx.ui
            .label(names, TOP_LEFT, &place, SMALL.color(PAPER).shadow());
        cx.ui
            .label(names, BOTTOM_LEFT, &level.name, HEADING.shadow());
        cx.ui
            .label(hint, CENTRE, &level.hint, BODY.color(AMBER).shadow());
        self.draw_leans(&mut cx.ui, side, ring, notice, now.lean / Tilt::FULL as f32);
        table
    }

    /// A large dial with everyone's bead and the board's own `lean`, and a small one for each player.
    fn draw_leans(
        &mut self,
        ui: &mut Ui,
        side: Rect,
        ring: &RingState,
        notice: &Notice,
        lean: Vec2,
    ) {
        let room = ui.panel(side);
        let (square, mut list) = room.split_top(room.width());
        let (centre, reach) = (square.centre(), square.width() / 2.0 - 10.0);
        dial(ui, centre, square.width() / 2.0);
        list.min.y += GAP;
        let pitch = (list.height() / ring.players.len() as f32).min(ROW_HEIGHT);
        for player in &ring.players {
            let (Some(member), seat) = (notice.member(player.seat), player.seat.index()) else {
                continue;
            };
            let wanted = (ring.team.leans[seat].sines() / Tilt::FULL).as_vec2();
            let shown = &mut self.leans[seat];
            ui.ease(&mut shown.x, wanted.x);
            ui.ease(&mut shown.y, wanted.y);
            let (row, rest) = list.split_top(pitch);
            list = rest;
            let mark = ui.mark();
            let (small, name) = row.split_left(pitch);
            dial(ui, small.centre(), 0.46 * pitch);
            ui.disc(
                small.centre() + *shown * 0.28 * pitch,
                0.17 * pitch,
                color(member),
            );
            let status = if player.away {
                "Away"
            } else if player.ready {
                "Ready"
            } else {
                ""
            };
            let taken = ui.label(name, RIGHT, status, SMALL).x;
            let name = name
                .split_left(name.width() - taken)
                .0
                .padded(GAP / 2.0, 0.0);
            draw_name(ui, name, member, SMALL.bold());
            if player.away {
                ui.fade_since(mark, 0.45);
            } else {
                ui.line(
                    centre,
                    centre + *shown * reach,
                    2.5,
                    color(member).alpha(0.55),
                );
                ui.disc(centre + *shown * reach, 7.0, color(member));
            }
        }
        ui.disc(centre + lean * reach, 10.0, NIGHT);
        ui.disc(centre + lean * reach, 8.0, AMBER);
    }
}

fn dial(ui: &mut Ui, centre: Vec2, radius: f32) {
    ui.disc(centre, radius, LIT);
    ui.disc(centre, radius - 2.0, NIGHT);
    for across in [Vec2::X, Vec2::Y].map(|axis| axis * (radius - 2.0)) {
        ui.line(centre - across, centre + across, 2.0, LIT);
    }
}
