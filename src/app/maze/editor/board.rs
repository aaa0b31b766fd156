//! The board from straight above, which the mouse and the keys draw on.

use glam::DVec2;

use super::advice::Advice;
use super::desk::Desk;
use super::hand::{Grip, Stroke};
use super::marks::{HANDLE_RADIUS, Marks};
use super::tool::Tool;
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::engine::input::KeyCode;
use crate::engine::skin::Skin;
use crate::maze::level::edit::{Change, Kind, Sheet};
use crate::maze::level::{Fault, Wall};
use crate::maze::physics::{BoardState, TICK_SECONDS};
use crate::maze::view::{BoardView, Camera, Scenery, draw_ball};

/// How near to a handle the pointer must be, in units.
const REACH: f32 = HANDLE_RADIUS + 4.0;
const ZOOM_STEP: f32 = 1.25;
/// The most units in a ball's radius.
const CLOSEST: f32 = 64.0;

pub struct BoardPane {
    /// How many times larger than fits.
    zoom: f32,
    /// From the board's middle to the view's, in ball radii.
    offset: DVec2,
    /// Where the pointer or the arrows last were, in the file's units.
    cursor: DVec2,
    stroke: Option<Stroke>,
    /// The pixel at which the mouse's button last came up. The pointer may have gone on since.
    pub released_at: Vec2,
    seconds: f64,
    scenery: Option<Scenery>,
}

/// Draws `sheet` as the game does, `seconds` after its start.
pub fn draw_sheet(
    ui: &mut Ui,
    skin: &Skin,
    (sheet, scenery): (&Sheet, &Scenery),
    camera: &Camera,
    seconds: f64,
) {
    let state = BoardState {
        tick: (seconds / TICK_SECONDS) as u64,
        ..BoardState::default()
    };
    BoardView::new(scenery, &state, &state, 0.0).draw_from(ui, skin, camera);
    if sheet.flaw != Some(Fault::NoStart) {
        let at = camera.project(sheet.level.start);
        draw_ball(ui, skin, at, camera.radius, Vec2::ZERO, Color::WHITE);
    }
}

impl BoardPane {
    pub fn new(sheet: &Sheet) -> Self {
        Self {
            zoom: 1.0,
            offset: DVec2::ZERO,
            cursor: sheet.level.start / sheet.units.scale,
            stroke: None,
            released_at: Vec2::ZERO,
            seconds: 0.0,
            scenery: None,
        }
    }

    /// Drops the stroke that is being made. Returns whether there was one.
    pub fn cancel(&mut self) -> bool {
        self.stroke.take().is_some()
    }

    /// Why the stroke that is being made would be refused.
    pub fn objection(&self) -> Option<&Fault> {
        self.stroke.as_ref()?.preview.as_ref().err()
    }

    /// The point of the grid that a press would be at.
    pub fn cursor(&self, desk: &Desk) -> DVec2 {
        desk.snap(self.cursor)
            .clamp(DVec2::ZERO, desk.sheet().size())
    }

    fn camera(&mut self, sheet: &Sheet, area: Rect) -> Camera {
        let (level, whole) = (&sheet.level, Camera::flat_whole(&sheet.level, area).radius);
        self.zoom = self.zoom.clamp(1.0, (CLOSEST / whole).max(1.0));
        let slack = level.size / 2.0 * f64::from(1.0 - 1.0 / self.zoom) * 1.1;
        self.offset = self.offset.clamp(-slack, slack);
        Camera::flat(level.size / 2.0 + self.offset, whole * self.zoom, area)
    }

    pub fn show(&mut self, cx: &mut Context, area: Rect, desk: &mut Desk, advice: &Advice) {
        self.stroke.take_if(|stroke| !stroke.is_current(desk));
        let is_on_board = self.take_input(cx, area, desk);
        self.seconds = match desk.is_moving {
            true => self.seconds + f64::from(cx.ui.step),
            false => 0.0,
        };
        let space = cx.ui.space();
        cx.ui.clip(area);
        self.draw(cx, area, desk, advice, is_on_board);
        cx.ui.set_space(space);
    }

    /// Returns whether the board has the focus.
    fn take_input(&mut self, cx: &mut Context, area: Rect, desk: &mut Desk) -> bool {
        let (camera, scale) = (self.camera(desk.sheet(), area), desk.sheet().units.scale);
        let space = cx.ui.space();
        let point_at = |place: Vec2| camera.unproject(place) / scale;
        let pointer = space.to_units(cx.ui.input.pointer);
        let reach = f64::from(REACH / camera.radius) / scale;
        let is_dragging = self
            .stroke
            .as_ref()
            .is_some_and(|stroke| !stroke.is_by_keys);
        if cx.ui.input.pointer_moved && (is_dragging || area.contains(pointer)) {
            self.cursor = point_at(pointer);
        }

        let response = cx.ui.interact(area, "Board", Role::SilentButton);
        let mut lets_go = false;
        if let Some(place) = response.clicked_at {
            self.stroke = Some(Stroke::begin(desk, point_at(place), reach, false));
        } else if response.activated {
            lets_go = self.press_key(desk);
        } else if let Some(place) = cx.ui.right_clicked(area)
            && !self.cancel()
        {
            let piece = desk.sheet().piece_at(point_at(place), reach / 2.0);
            desk.change(&mut cx.toasts, &Change::remove(piece));
        } else if response.focused {
            self.follow_arrows(cx, area, desk);
        }

        if let Some(stroke) = &mut self.stroke {
            if !stroke.is_by_keys && cx.ui.input.drag_start.is_none() {
                (self.cursor, lets_go) = (point_at(space.to_units(self.released_at)), true);
            }
            if stroke.grip == Grip::Pan && cx.ui.input.pointer_moved {
                self.offset += (stroke.from - self.cursor) * scale;
            }
            stroke.extend(desk, self.cursor);
        }
        if let Some(stroke) = self.stroke.take_if(|_| lets_go) {
            stroke.finish(desk, &mut cx.toasts);
        }
        self.follow_zoom(&mut cx.ui, area, desk.sheet(), area.contains(pointer));
        response.focused
    }

    /// One press begins a stroke and the next ends it. Returns whether it ends now.
    fn press_key(&mut self, desk: &mut Desk) -> bool {
        if self.stroke.is_some() {
            return true;
        }
        self.cursor = self.cursor(desk);
        // The cursor keeps to the grid, and must reach the handles between its points.
        let stroke = Stroke::begin(desk, self.cursor, 0.71 * desk.grid(), true);
        use Kind::*;
        let needs_no_end = matches!(
            stroke.grip,
            Grip::Pan | Grip::Draw(Post | Start | Goal | Key | Checkpoint | Gem | Switch | Magnet)
        );
        self.stroke = Some(stroke);
        needs_no_end
    }

    /// They move the cursor, and with Shift the chosen piece.
    fn follow_arrows(&mut self, cx: &mut Context, area: Rect, desk: &mut Desk) {
        let step = match cx.ui.input.action {
            Some(Action::Horizontal(step)) => DVec2::X * f64::from(step),
            Some(Action::Vertical(step)) => DVec2::Y * f64::from(step),
            _ => return,
        } * desk.grid();
        cx.ui.input.action = None;
        if cx.ui.input.shift_held() && self.stroke.is_none() {
            return desk.alter(&mut cx.toasts, |piece| piece.moved(step));
        }
        self.cursor = (self.cursor(desk) + step).clamp(DVec2::ZERO, desk.sheet().size());
        let (camera, inner) = (self.camera(desk.sheet(), area), area.inset(2.0 * MARGIN));
        let place = camera.project(self.cursor * desk.sheet().units.scale);
        self.offset += ((place - place.max(inner.min).min(inner.max)) / camera.radius).as_dvec2();
    }

    /// The point under the cursor stays where it is.
    fn follow_zoom(&mut self, ui: &mut Ui, area: Rect, sheet: &Sheet, has_pointer: bool) {
        let mut steps = if has_pointer { ui.input.wheel } else { 0.0 };
        steps += f32::from(ui.take_key(KeyCode::Equal) || ui.take_key(KeyCode::NumpadAdd));
        steps -= f32::from(ui.take_key(KeyCode::Minus) || ui.take_key(KeyCode::NumpadSubtract));
        if ui.take_key(KeyCode::Digit0) {
            self.zoom = 1.0;
        } else if steps != 0.0 {
            let point = self.cursor * sheet.units.scale;
            let place = self.camera(sheet, area).project(point);
            self.zoom *= ZOOM_STEP.powf(steps);
            let now_there = self.camera(sheet, area).unproject(place);
            self.offset += point - now_there;
        }
    }

    fn draw(
        &mut self,
        cx: &mut Context,
        area: Rect,
        desk: &Desk,
        advice: &Advice,
        has_focus: bool,
    ) {
        let (camera, cursor) = (self.camera(desk.sheet(), area), self.cursor(desk));
        let stroke = self.stroke.as_ref();
        let preview = stroke.filter(|stroke| stroke.grip != Grip::Erase);
        let preview = preview.and_then(|stroke| stroke.preview.as_ref().ok());
        let sheet = preview.unwrap_or(desk.sheet());
        let scenery = Scenery::kept(&mut self.scenery, &sheet.level);
        draw_sheet(
            &mut cx.ui,
            &cx.art.skin,
            (sheet, scenery),
            &camera,
            self.seconds,
        );

        let mut marks = Marks {
            list: &mut cx.ui,
            camera: &camera,
            sheet,
        };
        marks.grid(desk.grid(), 0.1);
        marks.grid(sheet.units.cell, 0.16);
        marks.paths();
        if desk.shows_route {
            advice.draw(&mut marks);
        }
        match stroke
            .filter(|stroke| stroke.change != Change::default() || stroke.grip == Grip::Erase)
        {
            Some(stroke) if stroke.grip == Grip::Erase => {
                for &index in &stroke.change.removed {
                    marks.piece(&sheet.pieces()[index], PAPER);
                }
                marks.outline(&Wall::block(desk.snap(stroke.from), cursor), RED);
            }
            Some(stroke) => {
                let color = if stroke.preview.is_ok() { AMBER } else { RED };
                for piece in &stroke.change.added {
                    marks.piece(piece, color);
                    marks.handles(piece);
                }
            }
            None => self.draw_choice(&mut marks, desk, has_focus),
        }
        if has_focus {
            marks.cursor(cursor, PAPER);
        }
    }

    /// The chosen piece, and the one that a press would take.
    fn draw_choice(&self, marks: &mut Marks, desk: &Desk, has_focus: bool) {
        let sheet = desk.sheet();
        if has_focus && !matches!(desk.tool, Tool::Draw(_)) {
            let reach = f64::from(REACH / 2.0 / marks.camera.radius) / sheet.units.scale;
            if let Some(index) = sheet.piece_at(self.cursor, reach) {
                let color = if desk.tool == Tool::Erase { RED } else { PAPER };
                marks.piece(&sheet.pieces()[index], color);
            }
        }
        if let Some((_, piece)) = desk.selected() {
            marks.piece(piece, AMBER);
            if desk.tool == Tool::Select {
                marks.handles(piece);
            }
        }
    }
}
