//! The editor's page: the list of parts, the buttons, and opening and saving the skin.

use std::path::PathBuf;

use super::draft::Draft;
use super::stage::{MAX_SCALE, MIN_SCALE, STAGE, Stage, scaled};
use crate::app::taiko::demo::Demo;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Next, Screen, Task};
use crate::authoring::live::Update;
use crate::authoring::publish::PublishError;
use crate::bundled;
use crate::engine::files::{FileError, Source};
use crate::engine::input::KeyCode;
use crate::engine::skin::layout::{HUD_FILE, Placement};
use crate::engine::skin::load::{Prepared, Request};
use crate::store::hud_file::{HudSave, SavedHud};
use crate::taiko::view::{ADDABLE, is_drawn, name_of, new_component};

const HINT: &str = "Drag a part to move it, or its corner to scale it. Right-click to hide it.";
const LIST_WIDTH: f32 = 300.0;
const PART_HEIGHT: f32 = 40.0;
const ADD_CELL: Vec2 = vec2(240.0, ROW);

#[derive(Clone, Copy, PartialEq)]
enum Dialog {
    Add,
    Leave,
}

#[derive(Clone, Copy)]
enum Leaving {
    Save,
    Discard,
    Cancel,
}

/// Edits the layout of one skin.
pub struct HudEditor {
    opening: Task<Result<Source, FileError>>,
    /// Where a save goes.
    skin: Option<Source>,
    is_authors: bool,
    /// The scale at which the skin was last asked for.
    asked_scale: Option<f32>,
    draft: Option<Draft>,
    /// The skin's layout as it was last loaded.
    loaded_json: Option<String>,
    demo: Demo,
    stage: Stage,
    dialog: Option<Dialog>,
    /// With the text that is being saved.
    saving: Task<(String, Result<SavedHud, PublishError>)>,
    leaves_when_saved: bool,
    /// Whether the size's slider is being dragged, which is one step to undo.
    is_sliding: bool,
}

impl HudEditor {
    /// Opens an author's `skin`, or else the one that the player has chosen.
    pub fn new(cx: &Context, skin: Option<Source>) -> Self {
        let is_authors = skin.is_some();
        let known = skin.or_else(|| cx.skins.forced().cloned());
        let chosen = PathBuf::from(&cx.settings.play.skin);
        let open = move || match known {
            Some(skin) => Ok(skin),
            None if chosen.as_os_str().is_empty() => Ok(bundled::default_skin()),
            None => bundled::open_skin(&chosen),
        };
        Self {
            opening: Task::spawn(open),
            skin: None,
            is_authors,
            asked_scale: None,
            draft: None,
            loaded_json: None,
            demo: Demo::new(),
            stage: Stage::default(),
            dialog: None,
            saving: Task::default(),
            leaves_when_saved: false,
            is_sliding: false,
        }
    }

    fn follow_skin(&mut self, cx: &mut Context) {
        let scale = cx.ui.space().scale;
        if self.skin.is_some() && self.asked_scale.replace(scale) != Some(scale) {
            cx.skins.watch(Request {
                skin: self.skin.clone(),
                pixels_per_unit: scale,
                ..Request::default()
            });
        }
        for update in cx.skins.take_news() {
            match update {
                Update::Loaded(prepared, _) => self.take_in(cx, &prepared),
                Update::Failed(error) => cx.toasts.warn(error),
                _ => {}
            }
        }
    }

    /// A layout that another program has saved replaces the draft, unless that has edits.
    fn take_in(&mut self, cx: &mut Context, prepared: &Prepared) {
        let mut bad_files = prepared.bad_files.iter();
        if let Some(bad) = bad_files.find(|bad| bad.file.name.eq_ignore_ascii_case(HUD_FILE)) {
            cx.toasts.warn(format!("{}: {}", bad.file.name, bad.fault));
        }
        let loaded = Draft::of(&cx.art.skin);
        let json = loaded.saved_json();
        let is_news = self.loaded_json.replace(json.into()).as_deref() != Some(json);
        let is_stale = |draft: &Draft| !draft.is_edited() && draft.saved_json() != json;
        if is_news && self.draft.as_ref().is_none_or(is_stale) {
            self.draft = Some(loaded);
            self.stage.let_go();
        }
    }

    fn save(&mut self, cx: &Context) {
        if let (Some(skin), Some(draft), false) =
            (&self.skin, &self.draft, self.saving.is_running())
        {
            let save = HudSave {
                skin: skin.clone(),
                is_authors: self.is_authors,
                before: draft.saved_json().into(),
                after: draft.json().into(),
            };
            let home = cx.home.clone();
            self.saving = Task::spawn(move || (save.after.clone(), save.write(&home)));
        }
    }

    /// Returns whether a save has just succeeded.
    fn finish_saving(&mut self, cx: &mut Context) -> bool {
        let (json, saved) = match self.saving.poll() {
            Some((json, Ok(saved))) => (json, saved),
            Some((_, Err(error))) => {
                cx.toasts.warn(format!("The layout was not saved. {error}"));
                self.leaves_when_saved = false;
                return false;
            }
            None => return false,
        };
        let name =
            |path: &std::path::Path| path.file_name().unwrap_or_default().display().to_string();
        cx.toasts.tell(match (saved.skin.path(), &saved.backup) {
            (Some(copy), _) if saved.is_copy => format!(
                "Saved in a copy of the skin, {}, which is now yours.",
                name(copy)
            ),
            (_, Some(backup)) => format!("Saved. The earlier file is {}.", name(backup)),
            _ => "Saved.".into(),
        });
        if let Some(copy) = saved.skin.path().filter(|_| saved.is_copy) {
            cx.choose_skin(copy);
        }
        if !self.is_authors && !cx.settings.hud.skin_layout {
            cx.settings
                .change(|settings| settings.hud.skin_layout = true);
        }
        self.skin = Some(saved.skin);
        if let Some(draft) = &mut self.draft {
            draft.mark_saved(json);
        }
        true
    }

    fn edit(&mut self, cx: &mut Context, page: Rect) {
        let Some(draft) = &mut self.draft else {
            cx.ui.label(page, CENTRE, "Loading…", BODY);
            return;
        };
        let [list, side] = page.columns_apart(2.0 * GAP, [fixed(LIST_WIDTH), FILL]);
        let [room, controls] = side.rows_apart(2.0 * GAP, [FILL, fixed(ROW)]);
        let picture = cx.ui.space().snap(room.inset(3.0).fit(cx.ui.screen.size()));
        self.demo.view().show_draft(draft.preview());
        self.demo.draw(cx, picture);
        let sizes: Vec<_> = self.demo.view().part_sizes().collect();
        if self.dialog.is_some() {
            cx.ui.input.wheel = 0.0;
        }
        self.stage.frame(&mut cx.ui, picture, draft, &sizes);
        list_parts(&mut cx.ui, list, draft, &mut self.stage.selected);
        self.part_controls(&mut cx.ui, controls);
    }

    fn part_controls(&mut self, ui: &mut Ui, line: Rect) {
        let (Some(draft), Some(index)) = (&mut self.draft, self.stage.selected) else {
            ui.label(line, CENTRE, HINT, SMALL);
            return;
        };
        let [size, turn] = line.columns([FILL, fixed(120.0)]);
        let placement = draft.placement(index);
        let scale = placement.scale.abs().max_element().max(f32::EPSILON);
        let range = (f64::from(MIN_SCALE)..=f64::from(MAX_SCALE), 0.05);
        let figure = format!("{:.0}%", 100.0 * scale);
        self.is_sliding &= ui.input.drag_start.is_some();
        if let Some(wanted) = ui.slider(size, "Size", scale.into(), range, &figure) {
            if !std::mem::replace(&mut self.is_sliding, true) {
                draft.remember();
            }
            let (factor, area) = (wanted as f32 / scale, Rect::default());
            draft.place(
                index,
                scaled(placement, factor, placement.pivot(area), area),
            );
        }
        if ui.button(turn, "Turn") {
            draft.remember();
            let rotation = (placement.rotation + 90.0) % 360.0;
            draft.place(
                index,
                Placement {
                    rotation,
                    ..placement
                },
            );
        }
    }

    fn buttons(&mut self, cx: &mut Context) {
        let (ui, Some(draft)) = (&mut cx.ui, &mut self.draft) else {
            return;
        };
        let [_, add, undo, reset, save] =
            ui.footer()
                .columns([FILL, fixed(150.0), fixed(120.0), fixed(120.0), fixed(150.0)]);
        let takes_keys = self.dialog.is_none();
        let shortcut = |ui: &mut Ui, key| takes_keys && ui.input.control_held() && ui.take_key(key);
        if let Some(index) = self
            .stage
            .selected
            .filter(|_| takes_keys && ui.take_key(KeyCode::Delete))
        {
            draft.hide_or_show(index);
        }
        if ui.button(add, "Add a part…") {
            self.dialog = Some(Dialog::Add);
        }
        if ui.button(undo, "Undo") || shortcut(ui, KeyCode::KeyZ) {
            draft.undo();
            self.stage.let_go();
        }
        if ui.button(reset, "Reset") {
            draft.reset();
            self.stage.let_go();
        }
        let is_edited = draft.is_edited();
        let button = if is_edited {
            Ui::primary_button
        } else {
            Ui::button
        };
        if button(ui, save, "Save") || shortcut(ui, KeyCode::KeyS) {
            match is_edited {
                true => self.save(cx),
                false => cx.toasts.tell("Nothing has changed."),
            }
        }
    }

    fn add_dialog(&mut self, ui: &mut Ui) {
        let size = (ADD_CELL + GAP) * vec2(2.0, ADDABLE.len().div_ceil(2) as f32) - GAP;
        let (Some(room), Some(draft)) = (ui.dialog("Add a part", size), &mut self.draft) else {
            self.dialog = None;
            return;
        };
        for (index, class) in ADDABLE.into_iter().enumerate() {
            let place = vec2((index % 2) as f32, (index / 2) as f32);
            let cell = Rect::at(room.min + place * (ADD_CELL + GAP), ADD_CELL);
            if ui.button(cell, name_of(&new_component(class, Placement::at(CENTRE)))) {
                (self.stage.selected, self.dialog) = (Some(draft.add(class)), None);
            }
        }
    }

    /// Returns whether the player leaves without saving.
    fn leave_dialog(&mut self, cx: &mut Context) -> bool {
        let answers = [
            ("Save and leave", Leaving::Save),
            ("Discard", Leaving::Discard),
        ];
        let Some(answer) = cx
            .ui
            .ask("Keep your changes?", "", &answers, Leaving::Cancel)
        else {
            return false;
        };
        self.dialog = None;
        if matches!(answer, Leaving::Save) {
            self.leaves_when_saved = true;
            self.save(cx);
        }
        matches!(answer, Leaving::Discard)
    }
}

fn list_parts(ui: &mut Ui, panel: Rect, draft: &mut Draft, selected: &mut Option<usize>) {
    let room = ui.panel(panel);
    ui::list(
        ui,
        "parts",
        room,
        draft.entries().len(),
        PART_HEIGHT,
        |ui, index, row| {
            let [words, switch] = row.columns([FILL, fixed(68.0)]);
            let entry = &draft.entries()[index];
            let name = name_of(&entry.component);
            let response = ui.row(words, name, Role::Button);
            if response.activated {
                *selected = Some(index);
                ui.focus_on(STAGE);
            }
            let color = match *selected == Some(index) {
                true => AMBER,
                false if entry.is_hidden => MUTED.alpha(0.6),
                false => PAPER,
            };
            let mut words = words.padded(PADDING - 4.0, 0.0);
            if !is_drawn(&entry.component) {
                words.max.x -= ui.label(words, RIGHT, "lazer", SMALL).x + GAP;
            }
            ui.label(words, LEFT, name, BODY.color(color));
            if ui.button(switch, if entry.is_hidden { "Show" } else { "Hide" }) {
                draft.hide_or_show(index);
            }
        },
    );
}

impl Screen for HudEditor {
    fn title(&self) -> &str {
        "HUD editor"
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        match self.opening.poll() {
            Some(Ok(skin)) => self.skin = Some(skin),
            Some(Err(error)) => return Next::Fail(error.into()),
            None => {}
        }
        self.follow_skin(cx);
        if self.finish_saving(cx) && self.leaves_when_saved {
            return Next::Back;
        }
        let page = cx.ui.page(self.title(), "");
        self.edit(cx, page);
        self.buttons(cx);
        if cx.ui.back_pressed() {
            match self.draft.as_ref().is_some_and(Draft::is_edited) {
                _ if self.saving.is_running() => self.leaves_when_saved = true,
                true => self.dialog = Some(Dialog::Leave),
                false => return Next::Back,
            }
        }
        if self.dialog == Some(Dialog::Add) {
            self.add_dialog(&mut cx.ui);
        }
        Next::Stay.or_back(self.dialog == Some(Dialog::Leave) && self.leave_dialog(cx))
    }

    fn leave(&mut self, cx: &mut Context) {
        cx.skins.stop_watching();
        self.asked_scale = None;
    }

    fn is_page(&self) -> bool {
        true
    }
}
