//! Choosing a level.

use std::cell::RefCell;
use std::rc::Rc;

use super::card::{self, Pictures, medal};
use super::editor::NO_OWN_LEVELS;
use super::figures::{Strip, draw_medal};
use super::sharing::RunSaver;
use super::start::{Place, Start};
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Route, Screen};
use crate::engine::input::KeyCode;
use crate::engine::sprite::Sprite;
use crate::maze::level::World;
use crate::maze::rules::Medal;
use crate::maze::view::backdrop;
use crate::store::maze::editing::{Subject, own_levels};
use crate::store::maze::{Origin, Shelf, Slot, Stock, today};

/// A card is at least this wide.
const CARD: Vec2 = vec2(230.0, 196.0);
const BANNER_HEIGHT: f32 = 78.0;
/// A seed that the game picks is short enough to tell a friend.
const SEEDS: u64 = 1_000_000;

/// The levels of the campaign, a file or a folder, with their medals and best times.
pub struct MazeMenu {
    shelf: Rc<RefCell<Shelf>>,
    start: Option<Start>,
    is_campaign: bool,
    /// The world whose levels are shown, if they are in several.
    world: Option<World>,
    pictures: Pictures,
    origin: Origin,
    /// The index of a level that has been chosen for the editor.
    to_edit: Option<usize>,
    wants_daily: bool,
    saver: RunSaver,
}

impl MazeMenu {
    /// Starts reading the levels from `origin`. If that fails, the screen closes with the reason.
    pub fn new(cx: &Context, origin: Origin, start: Start) -> Self {
        Self {
            is_campaign: origin == Origin::Campaign,
            shelf: Rc::new(RefCell::new(Shelf::open(origin.clone(), &cx.maze_records))),
            start: Some(start),
            world: None,
            pictures: Pictures::default(),
            origin,
            to_edit: None,
            wants_daily: false,
            saver: RunSaver::default(),
        }
    }

    /// The indexes of the levels that are shown.
    fn shown(&self, stock: &Stock) -> Vec<usize> {
        let is_shown = |&index: &usize| {
            (self.world).is_none_or(|world| world == stock.slots[index].level.world)
        };
        (0..stock.slots.len()).filter(is_shown).collect()
    }

    /// A banner for each world, and one each for the endless chain and the daily maze.
    fn banners(&mut self, cx: &mut Context, room: Rect, stock: &Stock) -> Start {
        let worlds = World::ALL.into_iter().filter(|&world| {
            self.world.is_some() && stock.slots.iter().any(|slot| slot.level.world == world)
        });
        let worlds: Vec<_> = worlds.collect();
        let count = worlds.len() + 2 * usize::from(self.is_campaign);
        let width = (room.width() + GAP) / count.max(3) as f32;
        let place = |index: usize| {
            let left = room.min.x + width * index as f32;
            Rect::new(left, room.min.y, width - GAP, room.height())
        };
        for (index, &world) in worlds.iter().enumerate() {
            let is_open = self.world == Some(world);
            if card::world_banner(cx, place(index), world, is_open, &stock.slots) {
                let first = first_unfinished(stock, Some(world));
                self.focus_on_level(&mut cx.ui, stock, first);
            }
        }
        if !self.is_campaign {
            return Start::Menu;
        }
        let wants_endless = card::endless_banner(cx, place(worlds.len()), stock);
        self.wants_daily = card::daily_banner(&mut cx.ui, place(worlds.len() + 1));
        match wants_endless {
            true => Start::Endless(None),
            false => Start::Menu,
        }
    }

    fn cards(&mut self, cx: &mut Context, room: Rect, stock: &Stock) -> Start {
        let (shown, mut chosen) = (self.shown(stock), Start::Menu);
        ui::grid(cx, self.world, room, shown.len(), CARD, |cx, card, rect| {
            let (index, slot) = (shown[card], &stock.slots[shown[card]]);
            let response = cx.ui.row(rect, &slot.level.name, Role::Button);
            if response.activated {
                chosen = Start::Level(index);
            } else if response.focused && cx.ui.take_key(KeyCode::KeyE)
                || cx.ui.right_clicked(rect).is_some()
            {
                self.to_edit = Some(index);
            } else if response.focused && cx.ui.take_key(KeyCode::KeyS) {
                self.share_best(cx, stock, index);
            }
            if !rect.intersection(room).is_empty() {
                self.pictures.draw_card(cx, rect, index, slot);
            }
        });
        chosen
    }

    fn share_best(&mut self, cx: &mut Context, stock: &Stock, index: usize) {
        let Some(best) = stock.slots[index].best.clone() else {
            return cx
                .toasts
                .tell("Clear this level, and S saves your best run to share.");
        };
        let set = stock.set.clone();
        self.saver
            .save(cx, move |player| set.shared_run(index, player, &best));
    }

    /// The ways to the editor and to the levels that were saved there.
    fn editor_route(&mut self, cx: &mut Context) -> Option<Route> {
        cx.ui.input.claim_keys([KeyCode::KeyE, KeyCode::KeyS]);
        let [editor, own, _] = cx.ui.footer().columns([fixed(110.0), fixed(130.0), FILL]);
        let own_levels = Origin::Path(own_levels(&cx.home));
        let mut route = (self.to_edit.take())
            .map(|index| Route::EditMaze(Subject::Level(self.origin.clone(), index)));
        if cx.ui.button(editor, "Editor") {
            route = Some(Route::EditMaze(Subject::Resume));
        }
        if self.origin != own_levels && cx.ui.button(own, "My levels") {
            match own_levels.is_empty() {
                false => route = Some(Route::MazeMenu(own_levels, Start::Menu)),
                true => cx.toasts.tell(NO_OWN_LEVELS),
            }
        }
        route
    }

    /// Opens the world of the level with this index.
    fn focus_on_level(&mut self, ui: &mut Ui, stock: &Stock, index: usize) {
        let slot = stock.slots.get(index).filter(|_| stock.has_worlds());
        self.world = slot.map(|slot| slot.level.world);
        let before = self.shown(stock).partition_point(|&shown| shown < index);
        ui.focus_on_item(self.world, before);
    }

    fn play(&mut self, ui: &mut Ui, stock: &Stock, start: Start) -> Next {
        let place = match start {
            Start::Menu => return Next::Stay,
            Start::Unfinished => Place::Level(first_unfinished(stock, None)),
            Start::Level(index) => Place::Level(index),
            Start::Endless(seed) => {
                let seed = seed.unwrap_or_else(|| fastrand::u64(..SEEDS));
                Place::Endless { seed, depth: 0 }
            }
        };
        if let Place::Level(index) = place {
            self.focus_on_level(ui, stock, index);
        }
        Next::push(Route::MazePlay(self.shelf.clone(), place))
    }
}

impl Screen for MazeMenu {
    fn title(&self) -> &str {
        "Maze levels"
    }

    fn uses_library(&self) -> bool {
        true
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let shelf = self.shelf.clone();
        let mut shelf = shelf.borrow_mut();
        while let Some(complaint) = shelf.poll() {
            if shelf.stock().is_none() {
                return Next::Fail(anyhow::Error::msg(complaint));
            }
            cx.toasts.warn(complaint);
        }
        let Some(stock) = shelf.stock() else {
            return Next::Stay.or_back(cx.ui.escaped());
        };
        if let Some(start) = self.start.take() {
            self.focus_on_level(&mut cx.ui, stock, first_unfinished(stock, None));
            return self.play(&mut cx.ui, stock, start);
        }
        // A saved file may have changed its worlds.
        if self.world.is_some() != stock.has_worlds() || self.shown(stock).is_empty() {
            self.focus_on_level(&mut cx.ui, stock, 0);
        }
        let world = self.world.unwrap_or(stock.slots[0].level.world);
        cx.maze_music.keep_playing(world, &cx.settings);
        let (screen, picture) = (cx.ui.screen, backdrop(&cx.art.skin, world));
        let picture = Sprite::fill(picture, screen.cover(picture.size));
        cx.ui.backdrop(picture.tint(Color::grey(0.6)));

        let title = if self.is_campaign {
            "Maze"
        } else {
            &stock.set.title
        };
        let hint = match cx.window.takes_drops() {
            true => {
                "E edits a level, and S saves its best run to share. Drop a file here to open it"
            }
            false => {
                "E edits a level, and S saves its best run to share. Open a file under Settings, Songs"
            }
        };
        let mut room = cx.ui.heading(title, hint);
        let header = Rect::new(room.min.x, 2.0, room.width(), room.min.y);
        draw_tally(cx, Strip::new(header, RIGHT), &stock.slots);
        let mut start = Start::Menu;
        if self.is_campaign || self.world.is_some() {
            let [banners, rest] = room.rows_apart(PADDING, [fixed(BANNER_HEIGHT), FILL]);
            (start, room) = (self.banners(cx, banners, stock), rest);
        }
        if let level @ Start::Level(_) = self.cards(cx, room, stock) {
            start = level;
        }
        self.saver.poll(cx);
        if std::mem::take(&mut self.wants_daily) {
            return Next::push(Route::MazeMenu(Origin::Daily(today()), Start::Level(0)));
        }
        let next = self.play(&mut cx.ui, stock, start);
        let next = next.or_back(cx.ui.back_pressed());
        self.editor_route(cx).map_or(next, Next::push)
    }
}

/// The first level of `world`, or of any, that has never been finished, or else its first.
fn first_unfinished(stock: &Stock, world: Option<World>) -> usize {
    let slots = stock.slots.iter().enumerate();
    let there = slots.filter(|(_, slot)| world.is_none_or(|world| slot.level.world == world));
    let first = there.min_by_key(|(_, slot)| slot.best.is_some());
    first.map_or(0, |(index, _)| index)
}

fn draw_tally(cx: &mut Context, mut strip: Strip, slots: &[Slot]) {
    let style = BODY.bold().shadow();
    let has_medals = slots.iter().any(|slot| slot.level.medals.is_some());
    for kind in Medal::ALL.into_iter().rev().filter(|_| has_medals) {
        let won = slots.iter().filter(|slot| medal(slot) == Some(kind));
        strip.figure(&mut cx.ui, won.count(), style);
        draw_medal(cx, kind, strip.take(46.0));
        strip.take(PADDING);
    }
    let cleared = slots.iter().filter(|slot| slot.best.is_some()).count();
    let tally = format_args!("{cleared} of {} cleared", slots.len());
    strip.figure(&mut cx.ui, tally, style);
}
