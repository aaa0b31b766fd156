//! The menu's cards for levels, and its banners for worlds.

use std::collections::HashMap;

use super::figures::{Strip, draw_medal, time};
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::engine::sprite::Sprite;
use crate::maze::level::World;
use crate::maze::physics::BoardState;
use crate::maze::rules::Medal;
use crate::maze::view::{BoardView, Scenery, backdrop, draw_ball, elements};
use crate::store::maze::{Slot, Stock};

/// A level with more walls and holes than this gets no picture on its card.
const MAX_PICTURED: usize = 2000;
/// More gems than this are counted, and not shown one by one.
const MAX_GEM_ICONS: usize = 3;
const MISSING_GEM: Color = Color::grey(0.25).alpha(0.8);

/// The scenery of the levels that have been shown, by their indexes.
#[derive(Default)]
pub struct Pictures(HashMap<usize, Option<Scenery>>);

pub fn medal(slot: &Slot) -> Option<Medal> {
    Medal::earned(&slot.level, slot.best.as_ref()?.ticks)
}

impl Pictures {
    pub fn draw_card(&mut self, cx: &mut Context, card: Rect, index: usize, slot: &Slot) {
        let level = &slot.level;
        let [picture, words] = card.inset(4.0).rows_apart(0.0, [FILL, fixed(50.0)]);
        let [words, badge] = words.padded(12.0, 2.0).columns([FILL, fixed(34.0)]);
        if level.walls.len() + level.holes.len() <= MAX_PICTURED {
            let scenery = Scenery::kept(self.0.entry(index).or_default(), level);
            let empty = BoardState::default();
            BoardView::new(scenery, &empty, &empty, 0.0).draw(&mut cx.ui, &cx.art.skin, picture);
        }
        cx.ui.label(words, TOP_LEFT, &level.name, BODY.bold());
        let mut strip = Strip::new(words.split_top(26.0).1, LEFT);
        strip.figure(&mut cx.ui, format_args!("Level {}", index + 1), SMALL);
        strip.take(GAP);
        if let Some(best) = &slot.best {
            strip.figure(&mut cx.ui, time(best.ticks), SMALL.color(TEAL));
            strip.take(GAP / 2.0);
        }
        draw_gems(cx, strip, slot);
        if let Some(medal) = medal(slot) {
            draw_medal(cx, medal, badge.inset(-3.0));
        }
    }
}

fn draw_gems(cx: &mut Context, mut strip: Strip, slot: &Slot) {
    let (found, count) = (slot.gems().count_ones() as usize, slot.level.gems.len());
    if count > MAX_GEM_ICONS {
        strip.icon(cx, elements::small::GEM, 20.0, Color::WHITE);
        return strip.figure(&mut cx.ui, format_args!("{found}/{count}"), SMALL);
    }
    for gem in 0..count {
        let tint = if gem < found {
            Color::WHITE
        } else {
            MISSING_GEM
        };
        strip.icon(cx, elements::small::GEM, 20.0, tint);
    }
}

/// Returns whether it was pressed.
pub fn world_banner(
    cx: &mut Context,
    rect: Rect,
    world: World,
    is_open: bool,
    slots: &[Slot],
) -> bool {
    let response = cx.ui.interact(rect, world.name(), Role::Button);
    (cx.ui).plate(rect, response, if is_open { PAPER } else { RAISED });
    let (inner, picture, space) = (
        rect.inset(4.0),
        backdrop(&cx.art.skin, world),
        cx.ui.space(),
    );
    let brightness = if is_open || response.focused {
        1.0
    } else {
        0.6
    };
    cx.ui.clip(inner);
    (cx.ui).push(Sprite::fill(picture, inner.cover(picture.size)).tint(Color::grey(brightness)));
    cx.ui.set_space(space);
    cx.ui.shade(inner, NIGHT.alpha(0.75));
    let there = || slots.iter().filter(|slot| slot.level.world == world);
    let (cleared, count) = (
        there().filter(|slot| slot.best.is_some()).count(),
        there().count(),
    );
    let words = inner.padded(12.0, 6.0);
    cx.ui.label(words, TOP_LEFT, world.name(), HEADING.shadow());
    let mut strip = Strip::new(words.split_top(words.height() - 20.0).1, RIGHT);
    strip.figure(
        &mut cx.ui,
        format_args!("{cleared}/{count}"),
        SMALL.color(PAPER),
    );
    strip.take(GAP);
    let bar = strip.rest.align(LEFT, vec2(strip.rest.width(), 6.0));
    cx.ui.rounded_rect(bar.inset(-1.5), 4.5, MUTED);
    cx.ui.progress_bar(bar, cleared as f32 / count as f32);
    response.activated
}

/// Returns whether it was pressed.
pub fn endless_banner(cx: &mut Context, rect: Rect, stock: &Stock) -> bool {
    let response = cx.ui.row(rect, "Endless", Role::Button);
    let words = rect.padded(PADDING, 10.0);
    cx.ui.label(words, TOP_LEFT, "Endless", HEADING);
    let note = match stock.longest_chain {
        0 => "Each maze adds a ball".into(),
        longest => format!("Best: {longest} cleared"),
    };
    cx.ui.label(words, BOTTOM_LEFT, &note, SMALL.color(AMBER));
    let at = words.point(TOP_RIGHT) + vec2(-12.0, 16.0);
    draw_ball(&mut cx.ui, &cx.art.skin, at, 12.0, Vec2::ZERO, Color::WHITE);
    response.activated
}

/// Returns whether it was pressed.
pub fn daily_banner(ui: &mut Ui, rect: Rect) -> bool {
    let response = ui.row(rect, "Daily", Role::Button);
    let words = rect.padded(PADDING, 10.0);
    ui.label(words, TOP_LEFT, "Daily", HEADING);
    ui.label(words, BOTTOM_LEFT, "One maze for all", SMALL.color(AMBER));
    let leaf = Rect::around(
        words.point(TOP_RIGHT) + vec2(-12.0, 16.0),
        Vec2::splat(24.0),
    );
    let (binding, page) = leaf.split_top(7.0);
    ui.rounded_rect(leaf, 4.0, PAPER);
    ui.rounded_rect(binding, 3.0, RED);
    ui.disc(page.centre(), 4.5, NIGHT);
    response.activated
}
