//! The boards, the ring that joins them, and the balls that fly along it.

use std::f32::consts::PI;
use std::time::Instant;

use super::layout::{RingLayout, TILE_SHAPE};
use super::standings::{color, draw_name};
use crate::app::Context;
use crate::app::maze::figures::Strip;
use crate::app::ui::prelude::*;
use crate::engine::sprite::TextStyle;
use crate::maze::party::{Member, Notice, Snapshot};
use crate::maze::ring::{Course, Event, Flight, LIVES, Player, SEATS};
use crate::maze::runner::Frame;
use crate::maze::view::{BoardView, Scenery, draw_ball};

const FLASH_SECONDS: f32 = 0.6;
const CHEVRON_SPACING: f32 = 22.0;
/// Units a second at which the track's chevrons move.
const CHEVRON_SPEED: f64 = 24.0;
/// How high a flight arcs, in units, and how much larger the ball looks up there.
const ARC_HEIGHT: f32 = 70.0;
const ARC_RADIUS: f32 = 12.0;
const TRAIL_DOTS: u8 = 14;
/// The share of a flight that its trail covers.
const TRAIL_LENGTH: f32 = 0.25;

/// What is remembered of a seat. A ball may still be flying from one that has been left.
#[derive(Clone, Copy, Default)]
struct Tile {
    rect: Option<Rect>,
    flash: Option<(Instant, Color)>,
    color: Option<Color>,
    start: Vec2,
    goal: Vec2,
    /// Where the last ball left from.
    launch: Vec2,
    ball_radius: f32,
}

#[derive(Default)]
pub struct Arena {
    /// By seat.
    tiles: [Tile; SEATS],
    sceneries: [Option<Scenery>; SEATS],
}

impl Arena {
    pub fn hear(&mut self, event: Event, now: Instant) {
        match event {
            Event::Joined(seat) => self.tiles[seat.index()].rect = None,
            Event::Hole(seat) => self.tiles[seat.index()].flash = Some((now, RED)),
            Event::Gift(seat, _) => self.tiles[seat.index()].flash = Some((now, AMBER)),
            Event::Goal(seat, _) => {
                let tile = &mut self.tiles[seat.index()];
                (tile.flash, tile.launch) = (Some((now, TEAL)), tile.goal);
            }
            Event::Out(seat) | Event::Away(seat) | Event::Left(seat) => {
                let tile = &mut self.tiles[seat.index()];
                tile.launch = tile.rect.unwrap_or_default().centre();
            }
            _ => {}
        }
    }

    pub fn draw(
        &mut self,
        cx: &mut Context,
        floor: Rect,
        frame: &Frame<Snapshot>,
        notice: &Notice,
        course: &Course,
    ) {
        let ring = &frame.current.ring;
        let blend = if ring.is_rolling() {
            frame.blend(cx.now)
        } else {
            1.0
        };
        let layout = RingLayout::new(ring.players.len(), floor);
        if ring.players.len() > 1 {
            track(&mut cx.ui, layout.track());
        }
        for (index, player) in ring.players.iter().enumerate() {
            let (seat, level) = (player.seat.index(), course.level(player.maze));
            let [before, now] = [&frame.previous, &frame.current].map(|state| &state.boards[seat]);
            let scenery = Scenery::kept(&mut self.sceneries[seat], level);
            let mut view = BoardView::new(scenery, before, now, blend);
            view.is_calm = cx.settings.maze.reduced_motion;
            if let Some(member) = notice.member(player.seat) {
                view.tint = color(member);
                let (place, tile) = (layout.tile(index), &mut self.tiles[seat]);
                let (strip, board) = tile.draw(cx, place, &view);
                // Sized by where it is going, since each size of text has glyphs of its own.
                let text = TextStyle::new((place.width() * 0.085).clamp(13.0, 34.0).round()).bold();
                caption(cx, strip, text, player, member);
                badge(&mut cx.ui, board, text, player);
            }
        }
        for flight in &ring.flights {
            self.fly(cx, flight, blend);
        }
    }

    fn fly(&self, cx: &mut Context, flight: &Flight, blend: f32) {
        let [from, to] = [flight.from, flight.to].map(|seat| &self.tiles[seat.index()]);
        let [old, new] = [from, to].map(|tile| tile.color.unwrap_or(PAPER));
        let pose = |progress: f32| {
            let (height, eased) = ((progress * PI).sin(), (1.0 - (progress * PI).cos()) / 2.0);
            let at = from.launch.lerp(to.start, eased) - vec2(0.0, ARC_HEIGHT * height);
            let radius = to.ball_radius + ARC_RADIUS * height;
            (at, radius, old.mix(new, eased.powi(4)))
        };
        let progress = flight.progress(blend);
        for dot in 0..TRAIL_DOTS {
            let fresh = f32::from(dot) / f32::from(TRAIL_DOTS);
            let (at, radius, tint) = pose((progress - TRAIL_LENGTH * (1.0 - fresh)).max(0.0));
            cx.ui.disc(at, radius * fresh, tint.alpha(0.45 * fresh));
        }
        let (at, radius, tint) = pose(progress);
        cx.ui.disc(at, radius * 1.3, PAPER.alpha(0.5));
        draw_ball(&mut cx.ui, &cx.art.skin, at, radius, at / 40.0, tint);
    }
}

impl Tile {
    /// Slides towards `place`. Returns where the strip for its name and its board are now.
    fn draw(&mut self, cx: &mut Context, place: Rect, view: &BoardView) -> (Rect, Rect) {
        let (ui, small) = (&mut cx.ui, place.align(CENTRE, place.size() / 2.0));
        let rect = self.rect.get_or_insert(small);
        for (corner, target) in [(&mut rect.min, place.min), (&mut rect.max, place.max)] {
            ui.ease(&mut corner.x, target.x);
            ui.ease(&mut corner.y, target.y);
        }
        if let Some((since, flash)) = self.flash {
            let left = (1.0 - (cx.now - since).as_secs_f32() / FLASH_SECONDS).max(0.0);
            let spread = 2.0 + 7.0 * (1.0 - left * left);
            ui.rounded_rect(rect.inset(-spread), RADIUS + spread, flash.alpha(left));
        }
        ui.rounded_rect(rect.inset(-2.0), RADIUS + 2.0, view.tint);
        ui.rounded_rect(*rect, RADIUS, PANEL);
        let (strip, board) = rect.split_top(rect.height() * (1.0 - 1.0 / TILE_SHAPE));
        let camera = view.draw(ui, &cx.art.skin, board);
        let level = view.scenery.level();
        self.start = camera.project(level.start);
        let goal = level.goals.first();
        self.goal = goal.map_or(self.start, |goal| camera.project(goal.centre));
        (self.ball_radius, self.color) = (camera.radius, Some(view.tint));
        (strip, board)
    }
}

/// Name, lives and goals.
fn caption(cx: &mut Context, room: Rect, text: TextStyle, player: &Player, member: &Member) {
    let em = text.size;
    let room = room.padded(0.5 * em, 0.0).moved(vec2(0.0, 0.12 * em));
    let mut strip = Strip::new(room, RIGHT);
    strip.figure(&mut cx.ui, player.goals, text.color(AMBER));
    strip.take(0.25 * em);
    strip.lives(cx, player.lives, LIVES, 0.72 * em);
    // In steps, so that a tile that is sliding does not shape its name anew in each frame.
    let width = (2.0 * strip.rest.width() / em).floor() * em / 2.0;
    draw_name(&mut cx.ui, room.split_left(width).0, member, text);
}

fn badge(ui: &mut Ui, board: Rect, text: TextStyle, player: &Player) {
    let (word, tint, height) = match player.is_playing() {
        true if player.ready => ("Ready", TEAL, 0.97),
        true => return,
        false if player.away => ("Away", MUTED, 0.5),
        false => ("Out", RED, 0.5),
    };
    if !player.is_playing() {
        ui.rounded_rect(board, RADIUS, NIGHT.alpha(0.7));
    }
    let badge = Rect::around(board.point(vec2(0.5, height)), vec2(4.6, 1.6) * text.size);
    ui.rounded_rect(badge, 0.8 * text.size, tint);
    ui.label(badge, CENTRE, word, text.color(NIGHT));
}

/// Chevrons that run clockwise round `path`.
fn track(ui: &mut Ui, path: Rect) {
    let corners = [TOP_LEFT, TOP_RIGHT, BOTTOM_RIGHT, BOTTOM_LEFT].map(|at| path.point(at));
    let sides = [0, 1, 2, 3].map(|side| (corners[side], corners[(side + 1) % 4]));
    for (from, to) in sides {
        let band = Rect::around(from.midpoint(to), (to - from).abs());
        ui.rounded_rect(band.inset(-9.0), 9.0, LIT);
    }
    let shift = (ui.clock_ms / 1000.0 * CHEVRON_SPEED % f64::from(CHEVRON_SPACING)) as f32;
    for (from, to) in sides {
        let ahead = (to - from).normalize_or_zero();
        let steps = (0..).map(|step| shift + step as f32 * CHEVRON_SPACING);
        for along in steps.take_while(|&along| along < from.distance(to)) {
            let tip = from + ahead * (along + 2.0);
            for side in [ahead.perp(), -ahead.perp()] {
                ui.line(tip, tip + (side - ahead) * 4.5, 2.0, AMBER);
            }
        }
    }
}
