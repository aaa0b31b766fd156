//! The tools, each pictured by a tiny level in the world that is being edited.

use glam::{DVec2, dvec2};

use super::board::draw_sheet;
use super::desk::Desk;
use super::tool::Tool;
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::engine::sprite::TextStyle;
use crate::maze::level::World;
use crate::maze::level::edit::{Document, Kind, Sheet};
use crate::maze::view::{Camera, Scenery};

pub const HEIGHT: f32 = 2.0 * TILE_HEIGHT + TILE_GAP;
const TILE_HEIGHT: f32 = 68.0;
const TILE_GAP: f32 = 6.0;
const COLUMNS: usize = 11;
const LABEL_HEIGHT: f32 = 19.0;
/// The middle of a sample's board, in ball radii.
const MIDDLE: DVec2 = dvec2(10.0, 10.0);

#[derive(Default)]
pub struct Palette {
    world: Option<World>,
    /// In the order of [`Kind::ALL`].
    samples: Vec<(Sheet, Scenery)>,
}

/// The lines that show `kind` around the point 2, 2.
fn sample_lines(kind: Kind) -> &'static str {
    match kind {
        Kind::Wall => "wall 1.5 2.25 1.5 1.8 2.5 1.8",
        Kind::Block => "block 1.55 1.75 2.45 2.25",
        Kind::Post => "post 2 2 0.2",
        Kind::Hole => "hole 2 2",
        Kind::Start => "start 2 2",
        Kind::Goal => "goal 2 2",
        Kind::Key => "key 2 2",
        Kind::Checkpoint => "checkpoint 2 2",
        Kind::Gem => "gem 2 2",
        Kind::Bumper => "bumper 2 2",
        Kind::Raptor => "raptor 2 2",
        Kind::Switch => "switch 2 2 red",
        Kind::Door => "door 1.5 2 2.5 2 red",
        Kind::Slider => "slider 1.7 1.8 1.7 2.2 by 0.6 0 width 0.25",
        Kind::Turner => "turner 1.55 2.22 2.45 1.78",
        Kind::Ice => "ice 1.45 1.7 2.55 2.3",
        Kind::Sand => "sand 1.45 1.7 2.55 2.3",
        Kind::Fan => "fan 1.35 2 2.9 2 width 0.7",
        Kind::Magnet => "magnet 2 2 0.8",
        Kind::Portal => "portal 2 2 3.5 3.5 0.24",
    }
}

fn sample(kind: Kind, world: World) -> (Sheet, Scenery) {
    let (world, lines) = (world.name(), sample_lines(kind));
    let text = format!("velodon maze 1\nworld {world}\nsize 4 4\n{lines}");
    let document = Document::read("", text.as_bytes()).expect("the samples are sound");
    let sheet = document.sheet().clone();
    let scenery = Scenery::new(sheet.level.clone());
    (sheet, scenery)
}

impl Palette {
    pub fn show(&mut self, cx: &mut Context, room: Rect, desk: &mut Desk) {
        let world = desk.sheet().level.world;
        if self.world.replace(world) != Some(world) {
            self.samples = Kind::ALL.map(|kind| sample(kind, world)).into();
        }
        let pitch = vec2(
            (room.width() + TILE_GAP) / COLUMNS as f32,
            TILE_HEIGHT + TILE_GAP,
        );
        for (index, tool) in Tool::all().enumerate() {
            let place = vec2((index % COLUMNS) as f32, (index / COLUMNS) as f32);
            let tile = Rect::at(room.min + pitch * place, pitch - TILE_GAP);
            let response = cx.ui.interact(tile, &tool.name(), Role::Button);
            if response.activated {
                desk.tool = tool;
            }
            let (ground, ink) = match desk.tool == tool {
                true => (AMBER, NIGHT),
                false if response.focused => (LIT, PAPER),
                false => (RAISED, PAPER),
            };
            cx.ui.plate(tile, response, ground);
            let inner = tile.inset(4.0);
            let (picture, words) = inner.split_top(inner.height() - LABEL_HEIGHT);
            self.draw_picture(cx, picture, tool);
            let style = TextStyle::new(14.0).color(ink);
            cx.ui
                .label(words.padded(-3.0, -2.0), BOTTOM, &tool.name(), style);
            let badge = picture.inset(2.0).align(TOP_LEFT, Vec2::splat(16.0));
            cx.ui.rounded_rect(badge, 4.0, NIGHT.alpha(0.75));
            cx.ui
                .label(badge, CENTRE, &tool.letter(), style.bold().color(PAPER));
        }
    }

    fn draw_picture(&self, cx: &mut Context, room: Rect, tool: Tool) {
        let (centre, space) = (room.centre(), cx.ui.space());
        let Tool::Draw(kind) = tool else {
            cx.ui.rounded_rect(room, RADIUS - 4.0, PANEL);
            return draw_sign(&mut cx.ui, centre, tool);
        };
        let (sheet, scenery) = &self.samples[kind as usize];
        let camera = Camera::flat(MIDDLE, room.height() / 4.0, room);
        cx.ui.clip(room);
        draw_sheet(&mut cx.ui, &cx.art.skin, (sheet, scenery), &camera, 0.0);
        if kind == Kind::Slider {
            draw_arrow(
                &mut cx.ui,
                centre - vec2(4.0, 0.0),
                centre + vec2(24.0, 0.0),
            );
        }
        cx.ui.set_space(space);
    }
}

fn draw_arrow(ui: &mut Ui, from: Vec2, tip: Vec2) {
    let back = (from - tip).normalize_or_zero() * 7.0;
    for end in [from, tip + back + back.perp(), tip + back - back.perp()] {
        ui.line(tip, end, 3.0, PAPER);
    }
    ui.disc(tip, 1.5, PAPER);
}

/// For the tools that make no piece.
fn draw_sign(ui: &mut Ui, centre: Vec2, tool: Tool) {
    if tool == Tool::Select {
        return draw_arrow(ui, centre + vec2(11.0, 11.0), centre - vec2(9.0, 9.0));
    }
    let along = vec2(6.0, -6.0);
    ui.line(centre - 1.7 * along, centre - 0.4 * along, 13.0, PAPER);
    ui.line(centre - 0.4 * along, centre + 1.7 * along, 13.0, RED);
}
