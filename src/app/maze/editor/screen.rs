//! The editor's screen: its layout, its buttons, and what they do.

use std::path::{Path, PathBuf};

use super::advice::Advice;
use super::board::BoardPane;
use super::desk::{Desk, sentence};
use super::filing::{Departure, Exit, Filing};
use super::palette::{self, Palette};
use super::panel::Panel;
use super::shortcuts::{self, Command};
use super::trial::Trial;
use crate::app::ui::{ToastPlace, prelude::*};
use crate::app::{Context, Next, Screen};
use crate::engine::files::has_extension;
use crate::engine::host::Pace;
use crate::engine::input::{Button, Input, InputEvent, MouseButton};
use crate::engine::sprite::Sprite;
use crate::maze::view::backdrop;
use crate::store::maze::editing::{Editing, Saving, Subject};
use crate::store::maze::{EXTENSIONS, Origin};

const EDGE: f32 = 14.0;
/// Between the parts of the screen.
const SPACE: f32 = 10.0;
const FOOT_HEIGHT: f32 = 16.0;
const HEADER_HEIGHT: f32 = 42.0;
const PANEL_WIDTH: f32 = 290.0;
const STATUS_HEIGHT: f32 = 30.0;
const BUTTON_WIDTH: f32 = 84.0;

pub struct MazeEditor {
    desk: Desk,
    filing: Filing,
    advice: Advice,
    board: BoardPane,
    palette: Palette,
    panel: Panel,
    trial: Option<Trial>,
    shows_keys: bool,
    dropped: Option<PathBuf>,
    title: String,
}

impl MazeEditor {
    pub fn new(cx: &mut Context, editing: Editing) -> Self {
        if let Some(note) = editing.note {
            cx.toasts.advise(note);
        }
        Self {
            board: BoardPane::new(editing.document.sheet()),
            desk: Desk::new(editing.document),
            filing: Filing::new(editing.file),
            advice: Advice::default(),
            palette: Palette::default(),
            panel: Panel::default(),
            trial: None,
            shows_keys: false,
            dropped: None,
            title: "Maze editor".into(),
        }
    }

    fn edit(&mut self, cx: &mut Context) {
        let by_key = shortcuts::take(&mut cx.ui, &mut cx.toasts, &mut self.desk);
        self.advice.poll(&mut self.desk, &mut cx.toasts);
        let by_button = self.show(cx);
        let command = by_key.or(by_button).or_else(|| self.escape(&mut cx.ui));
        self.filing.follow(&self.desk.document);
        if let Some(command) = command {
            self.apply(cx, command);
        }
        if let Some(path) = self.dropped.take() {
            (self.filing).go(cx, Exit::Open(Subject::Level(Origin::Path(path), 0)));
        }
        self.shows_keys = self.shows_keys && shortcuts::show_keys(&mut cx.ui);
    }

    /// Lets go of one thing at a time, and at last of the editor.
    fn escape(&mut self, ui: &mut Ui) -> Option<Command> {
        if !ui.escaped() || self.board.cancel() {
            return None;
        }
        let holds_something = ui.input.is_typing() || self.desk.selected().is_some();
        self.desk.select(None);
        ui.reset_focus();
        (!holds_something).then_some(Command::Leave)
    }

    fn apply(&mut self, cx: &mut Context, command: Command) {
        self.board.cancel();
        match command {
            Command::New => self.filing.go(cx, Exit::Open(Subject::New)),
            Command::Open => self.filing.choose_level(cx),
            Command::Save => self.filing.file.save(Saving::Carefully),
            Command::Undo => self.desk.document.undo(),
            Command::Redo => self.desk.document.redo(),
            Command::SetMedals => self.advice.set_medals(&self.desk, &mut cx.toasts),
            Command::ShowKeys => self.shows_keys = true,
            Command::Leave => self.filing.go(cx, Exit::Leave),
            Command::Play => match &self.desk.sheet().flaw {
                Some(flaw) => cx.toasts.tell(sentence(flaw)),
                None => {
                    let trial = Trial::start(cx, self.desk.sheet().level.clone());
                    self.trial = trial.map_err(|error| cx.toasts.warn(error)).ok();
                }
            },
        }
    }

    /// The board comes first, so that it has the focus at first.
    fn show(&mut self, cx: &mut Context) -> Option<Command> {
        let (screen, picture) = (
            cx.ui.screen,
            backdrop(&cx.art.skin, self.desk.sheet().level.world),
        );
        (cx.ui).backdrop(Sprite::fill(picture, screen.cover(picture.size)).tint(Color::grey(0.35)));
        let heights = [
            fixed(HEADER_HEIGHT),
            FILL,
            fixed(palette::HEIGHT),
            fixed(FOOT_HEIGHT),
        ];
        let [header, middle, tools, foot] = screen.inset(EDGE).rows_apart(SPACE, heights);
        let [left, side] = middle.columns_apart(SPACE, [FILL, fixed(PANEL_WIDTH)]);
        let [board, status] = cx
            .ui
            .panel(left)
            .inset(-GAP)
            .rows([FILL, fixed(STATUS_HEIGHT)]);
        self.board.show(cx, board, &mut self.desk, &self.advice);
        self.panel.show(cx, side, &mut self.desk, &mut self.advice);
        self.status(&mut cx.ui, status);
        self.palette.show(cx, tools, &mut self.desk);
        let [advice, keys] = foot.columns([FILL, fixed(210.0)]);
        let tool = self.desk.tool;
        let words = format!("{}: {}", tool.name(), tool.advice());
        cx.ui
            .label(advice, LEFT, &words, SMALL.color(PAPER).shadow());
        cx.ui
            .label(keys, RIGHT, "P plays  ·  F1 lists all keys", SMALL.shadow());
        self.header(&mut cx.ui, header)
    }

    fn header(&self, ui: &mut Ui, room: Rect) -> Option<Command> {
        let document = &self.desk.document;
        let buttons = [
            ("New", Command::New, true),
            ("Open", Command::Open, true),
            ("Undo", Command::Undo, document.can_undo()),
            ("Redo", Command::Redo, document.can_redo()),
            ("Save", Command::Save, true),
        ];
        let (one, all) = (fixed(BUTTON_WIDTH), fixed(5.0 * (BUTTON_WIDTH + GAP) - GAP));
        let [back, title, bar, play] = room.columns([one, FILL, all, fixed(110.0)]);
        let mut chosen = ui.button(back, "Back").then_some(Command::Leave);
        for (index, (label, command, is_of_use)) in buttons.into_iter().enumerate() {
            let rect = bar.cell(index, buttons.len());
            chosen = chosen.or(ui
                .row(rect, label, Role::Button)
                .activated
                .then_some(command));
            let ink = if is_of_use { PAPER } else { MUTED.alpha(0.5) };
            ui.label(rect, CENTRE, label, BODY.bold().color(ink));
        }

        let (file, title) = (&self.filing.file, title.padded(GAP, -1.0));
        ui.label(title, TOP_LEFT, &self.filing.name(), BODY.bold().shadow());
        let (state, color) = match (file.is_at_risk(), file.is_unsaved()) {
            (true, _) => ("Not saved, and no copy can be kept", RED),
            (_, true) => ("Not saved yet", AMBER),
            _ => ("No changes to save", MUTED),
        };
        ui.label(title, BOTTOM_LEFT, state, SMALL.color(color).shadow());
        chosen.or(ui.primary_button(play, "Play").then_some(Command::Play))
    }

    /// Whether the level can be finished, where the cursor is, and what the board shows.
    fn status(&mut self, ui: &mut Ui, room: Rect) {
        let [verdict, place, switches] = room.columns([FILL, fixed(84.0), fixed(252.0)]);
        let (words, color) = match self.board.objection() {
            Some(fault) => (sentence(fault), RED),
            None => self.advice.summary(&self.desk),
        };
        let (lamp, verdict) = verdict.split_left(22.0);
        ui.disc(lamp.centre(), 6.0, color);
        ui.label(verdict, LEFT, &words, SMALL.color(PAPER));
        let cursor = self.board.cursor(&self.desk).as_vec2();
        ui.label(place, RIGHT, &format!("{}, {}", cursor.x, cursor.y), SMALL);

        let desk = &mut self.desk;
        let mut switch = |index: usize, label: &str, text: &str, is_on: bool| {
            let rect = switches.cell(index, 3);
            let response = ui.interact(rect, label, Role::Button);
            ui.plate(rect, response, if is_on { LIT } else { NIGHT });
            ui.label(
                rect,
                CENTRE,
                text,
                SMALL.color(if is_on { PAPER } else { MUTED }),
            );
            response.activated
        };
        if switch(0, "Grid", &format!("Grid {}", desk.grid_name()), true) {
            desk.next_grid();
        }
        desk.shows_route ^= switch(1, "Route", "Route", desk.shows_route);
        desk.is_moving ^= switch(2, "Motion", "Motion", desk.is_moving);
    }
}

impl Screen for MazeEditor {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        match &mut self.trial {
            Some(trial) => {
                let goes_on = trial.frame(cx).map_err(|error| cx.toasts.warn(error));
                if goes_on != Ok(true) {
                    self.trial = None;
                    // Keys that were meant for the ball do not edit.
                    cx.ui.input.clear();
                    cx.ui.reset_focus();
                }
            }
            None => self.edit(cx),
        }
        match self.filing.poll(cx, &mut self.desk.document) {
            Some(Departure::Left) => return Next::Back,
            Some(Departure::Opened(editing)) => *self = Self::new(cx, *editing),
            None => {}
        }
        let mark = if self.filing.file.is_unsaved() {
            "*"
        } else {
            ""
        };
        let doing = if self.trial.is_some() {
            "Trying"
        } else {
            "Editing"
        };
        self.title = format!("{doing} {}{mark}", self.filing.name());
        Next::Stay
    }

    fn input(&mut self, cx: &mut Context, event: &InputEvent) {
        if let Some(trial) = &mut self.trial {
            trial.table.hear(&event.input);
        } else if matches!(
            event.input,
            Input::Released(Button::Mouse(MouseButton::Left))
        ) {
            self.board.released_at = cx.ui.input.pointer;
        }
    }

    fn take_drop(&mut self, path: &Path) -> bool {
        let is_level = has_extension(path, &EXTENSIONS);
        self.dropped = is_level.then(|| path.into());
        is_level
    }

    fn toast_place(&self, cx: &Context) -> ToastPlace {
        let tools = EDGE + FOOT_HEIGHT + palette::HEIGHT + 2.0 * SPACE;
        ToastPlace::RightAbove(cx.ui.screen.max.y - tools - STATUS_HEIGHT - GAP)
    }

    fn pace(&self) -> Pace {
        self.trial.as_ref().map_or(Pace::Smooth, |_| Pace::Full)
    }

    fn drum_navigates(&self) -> bool {
        self.trial.is_none()
    }
}
