//! Playing levels one after another, or the endless chain.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Context as _, Result};

use super::attempt::{Attempt, Footer};
use super::dialog::{Choice, Dialog};
use super::sharing::RunSaver;
use super::start::Place;
use super::table::Table;
use crate::app::ui::Action;
use crate::app::{Context, Next, Screen, Task};
use crate::engine::host::Pace;
use crate::engine::input::{Input, InputEvent, KeyCode};
use crate::maze::level::generate;
use crate::maze::rules::{GameState, Recording, Status, endless_balls};
use crate::store::maze::{LevelId, LevelsError, Shelf};

pub struct MazePlay {
    shelf: Rc<RefCell<Shelf>>,
    /// How many times the shelf had been read when this screen last looked.
    loads: u32,
    place: Place,
    table: Table,
    caption: String,
    title: String,
    route_check: Task<Result<(), LevelsError>>,
    /// The newest run that reached a level's goal.
    cleared: Option<Recording>,
    saver: RunSaver,
}

/// Starts the board at `place`, and returns it with its caption. A level that the file no longer
/// has becomes its last.
fn start(cx: &Context, shelf: &Shelf, place: &mut Place) -> Result<(Attempt, String)> {
    let stock = shelf.stock().context("the levels have not been read")?;
    Ok(match place {
        Place::Level(index) => {
            let count = stock.slots.len();
            *index = (*index).min(count - 1);
            let slot = &stock.slots[*index];
            let group = match stock.has_worlds() {
                true => slot.level.world.name(),
                false => &stock.set.title,
            };
            let caption = format!("{group}  ·  {} of {count}", *index + 1);
            (
                Attempt::start(cx, slot.level.clone(), 1, slot.best.clone())?,
                caption,
            )
        }
        &mut Place::Endless { seed, depth } => {
            let (level, balls) = (generate(seed, depth).into(), endless_balls(depth));
            let caption = format!("Endless  ·  seed {seed}");
            (Attempt::start(cx, level, balls, None)?, caption)
        }
    })
}

impl MazePlay {
    pub fn new(cx: &Context, shelf: Rc<RefCell<Shelf>>, mut place: Place) -> Result<Self> {
        let (attempt, caption) = start(cx, &shelf.borrow(), &mut place)?;
        let loads = shelf.borrow().loads();
        let mut screen = Self {
            title: attempt.level.name.clone(),
            shelf,
            loads,
            place,
            table: Table::new(attempt),
            caption,
            route_check: Task::default(),
            cleared: None,
            saver: RunSaver::default(),
        };
        screen.check_route();
        Ok(screen)
    }

    fn go(&mut self, cx: &Context, place: Place) -> Result<()> {
        let before = self.table.attempt.level.clone();
        self.place = place;
        (self.table.attempt, self.caption) = start(cx, &self.shelf.borrow(), &mut self.place)?;
        if !Arc::ptr_eq(&before, &self.table.attempt.level) {
            self.check_route();
        }
        self.show(None);
        Ok(())
    }

    fn check_route(&mut self) {
        if let (Place::Level(index), Some(stock)) = (self.place, self.shelf.borrow().stock()) {
            let set = stock.set.clone();
            self.route_check = Task::spawn(move || set.check(index));
        }
    }

    fn show(&mut self, dialog: Option<Dialog>) {
        let name = &self.table.attempt.level.name;
        self.title = match &dialog {
            Some(dialog) => format!("{name} - {}", dialog.heading),
            None => name.clone(),
        };
        self.table.show(dialog);
    }

    /// Shows what the workers have to say. Returns whether the level has changed in its file.
    fn follow_files(&mut self, cx: &mut Context) -> bool {
        let mut shelf = self.shelf.borrow_mut();
        let no_route = self.route_check.poll().and_then(Result::err);
        for complaint in shelf
            .poll()
            .into_iter()
            .chain(no_route.map(|error| error.to_string()))
        {
            cx.toasts.warn(complaint);
        }
        let was_read = std::mem::replace(&mut self.loads, shelf.loads()) != shelf.loads();
        let (Place::Level(index), Some(stock)) = (self.place, shelf.stock()) else {
            return false;
        };
        was_read
            && stock.slots.get(index).map(|slot| &slot.level) != Some(&self.table.attempt.level)
    }

    fn verdict(&mut self) -> Dialog {
        let &GameState { status, ticks, .. } = self.table.attempt.state();
        let (shelf, Attempt { level, best, .. }) = (self.shelf.borrow(), &self.table.attempt);
        let levels = shelf.stock().map_or(0, |stock| stock.slots.len());
        let longest = shelf.stock().map_or(0, |stock| stock.longest_chain);
        match (self.place, status == Status::Cleared) {
            (Place::Level(at), true) => Dialog::level_cleared(level, ticks, *best, at + 1 < levels),
            (Place::Level(_), false) => Dialog::level_lost(),
            (Place::Endless { depth, .. }, true) => {
                Dialog::endless_cleared(ticks, endless_balls(depth + 1))
            }
            (Place::Endless { depth, .. }, false) => Dialog::endless_lost(depth, longest),
        }
    }

    fn advance(&mut self, cx: &mut Context) -> Result<Next> {
        if let Some(run) = self.table.steer(cx)? {
            let mut shelf = self.shelf.borrow_mut();
            match self.place {
                Place::Level(_) => {
                    shelf.record(&LevelId::of(&self.table.attempt.level), run.clone());
                    self.cleared = Some(run);
                }
                Place::Endless { depth, .. } => shelf.record_chain(depth + 1),
            }
        }
        self.saver.poll(cx);
        if self.follow_files(cx) {
            self.go(cx, self.place)?;
            cx.toasts.tell(format!("Reloaded {}", self.title));
        }
        let footer = match self.place {
            Place::Level(0) => Footer::Lesson,
            _ => Footer::Play,
        };
        self.table.draw(cx, &self.caption, footer);
        let choice = match self.table.dialog() {
            Some(dialog) => dialog.show(cx),
            None => self.play_keys(cx),
        };
        match choice {
            Some(Choice::Resume) => self.show(None),
            Some(Choice::Next) => self.go(cx, self.place.next())?,
            Some(Choice::Retry) => self.go(cx, self.place.again())?,
            Some(Choice::Leave) => return Ok(Next::Back),
            Some(Choice::Share) => self.share(cx),
            Some(Choice::Watch) | None => {}
        }
        Ok(Next::Stay)
    }

    fn share(&mut self, cx: &Context) {
        if let (Place::Level(index), Some(run)) = (self.place, self.cleared.clone())
            && let Some(stock) = self.shelf.borrow().stock()
        {
            let set = stock.set.clone();
            self.saver
                .save(cx, move |player| set.shared_run(index, player, &run));
        }
    }

    fn play_keys(&mut self, cx: &mut Context) -> Option<Choice> {
        let dialog = match self.table.attempt.ended {
            Some(_) => self.table.attempt.is_over(cx.now).then(|| self.verdict()),
            None => cx.ui.take(Action::Back).then(Dialog::pause),
        };
        if dialog.is_some() {
            // Keys that were meant for the ball do not work the dialog.
            cx.ui.input.clear();
            self.show(dialog);
        }
        // One stray key must not end a long chain.
        let can_restart = matches!(self.place, Place::Level(_));
        (can_restart && cx.ui.take_key(KeyCode::KeyR)).then_some(Choice::Retry)
    }
}

impl Screen for MazePlay {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        self.advance(cx).unwrap_or_else(Next::Fail)
    }

    fn input(&mut self, _: &mut Context, event: &InputEvent) {
        self.table.hear(&event.input);
        if matches!(event.input, Input::Focus(false)) && self.table.is_rolling() {
            self.show(Some(Dialog::pause()));
        }
    }

    fn pace(&self) -> Pace {
        self.table.pace()
    }

    fn drum_navigates(&self) -> bool {
        self.table.dialog().is_some()
    }
}
