//! Zooming and panning a picture with the mouse.

use crate::app::ui::prelude::*;
use crate::engine::input::KeyCode;

/// The zoom doubles with this many lines of the wheel.
const LINES_PER_DOUBLING: f32 = 3.0;
const MAX_ZOOM: f32 = 8.0;
/// A press that moves farther than this many pixels is a drag and no click.
const CLICK_SLACK: f32 = 4.0;

/// Which part of a picture shows.
#[derive(Clone, Copy)]
pub struct Viewport {
    /// Window pixels to one of the picture's. Any value under the one that fits means that one.
    zoom: f32,
    /// Whether all of the picture showed last time. It then goes on showing, whatever its new size.
    is_whole: bool,
    /// The point in the middle of the room, as fractions of the picture.
    centre: Vec2,
    /// Where the pointer was in the last frame of a drag, in pixels.
    dragged: Option<Vec2>,
    /// Where the button went down, in pixels, until it comes up or the pointer moves away.
    pressed: Option<Vec2>,
}

impl Viewport {
    /// The whole picture.
    pub const WHOLE: Self = Self::new(0.0, Vec2::splat(0.5));

    pub const fn new(zoom: f32, centre: Vec2) -> Self {
        Self {
            zoom,
            is_whole: false,
            centre,
            dragged: None,
            pressed: None,
        }
    }

    /// The zoom as last placed.
    pub fn zoom(&self) -> f32 {
        self.zoom
    }

    /// Whether a click in `room` has just ended without becoming a drag.
    pub fn is_clicked(&mut self, ui: &mut Ui, room: Rect) -> bool {
        if let Some(Action::Click(at)) = ui.input.action
            && room.contains(ui.space().to_units(at))
        {
            (self.pressed, ui.input.action) = (Some(at), None);
        }
        self.pressed = self
            .pressed
            .filter(|at| at.distance(ui.input.pointer) <= CLICK_SLACK);
        self.pressed
            .take_if(|_| ui.input.drag_start.is_none())
            .is_some()
    }

    /// Applies this frame's input. Returns where a picture of `size` pixels lies, in units.
    pub fn place(&mut self, ui: &mut Ui, room: Rect, size: Vec2) -> Rect {
        let space = ui.space();
        let room = Rect {
            min: space.to_pixels(room.min),
            max: space.to_pixels(room.max),
        };
        let least = (room.size() / size).min_element().min(1.0);
        let before = match self.is_whole {
            true => least,
            false => self.zoom.clamp(least, MAX_ZOOM),
        };
        let (lines, pivot) = zoom_input(ui, room);
        self.zoom = (before * (lines / LINES_PER_DOUBLING).exp2()).clamp(least, MAX_ZOOM);
        // One pixel to one is the zoom that shows the truth, so the wheel stops at it.
        if (before - 1.0) * (self.zoom - 1.0) < 0.0 {
            self.zoom = 1.0;
        }
        self.is_whole = self.zoom <= least;
        self.centre += (pivot - room.centre()) / size * (1.0 / before - 1.0 / self.zoom);

        let shown = size * self.zoom;
        let drag = ui.input.drag_start.filter(|start| room.contains(*start));
        if let Some(start) = drag {
            self.centre -= (ui.input.pointer - self.dragged.unwrap_or(start)) / shown;
        }
        self.dragged = drag.map(|_| ui.input.pointer);
        let margin = (room.size() / shown / 2.0).min(Vec2::splat(0.5));
        self.centre = self.centre.clamp(margin, 1.0 - margin);
        let corner = (room.centre() - self.centre * shown).round();
        Rect::at(space.to_units(corner), shown / space.scale)
    }
}

/// How many lines to zoom in by, and the pixel that stays in place.
fn zoom_input(ui: &mut Ui, room: Rect) -> (f32, Vec2) {
    if ui.take_key(KeyCode::KeyZ) {
        let direction = if ui.input.shift_held() { -1.0 } else { 1.0 };
        return (direction * LINES_PER_DOUBLING, room.centre());
    }
    match room.contains(ui.input.pointer) {
        true => (std::mem::take(&mut ui.input.wheel), ui.input.pointer),
        false => (0.0, room.centre()),
    }
}
