//! The parts of a board, in the order in which they are drawn.

use super::board::BoardView;
use super::camera::Camera;
use super::painter::Painter;
use super::solids::Pass;
use crate::engine::skin::Skin;
use crate::engine::sprite::{DrawList, Rect};

impl BoardView<'_> {
    /// Draws the whole board as large as fits in `area`, and returns where its points went.
    pub fn draw(&self, list: &mut DrawList, skin: &Skin, area: Rect) -> Camera {
        let camera = Camera::new(self.scenery.level(), area, self.lean());
        self.draw_from(list, skin, &camera);
        camera
    }

    /// Draws what `camera` sees. Clip `list` first if that is not the whole board.
    pub fn draw_from(&self, list: &mut DrawList, skin: &Skin, camera: &Camera) {
        let mut painter = Painter::new(list, skin, camera, self);
        painter.floor();
        // Before the pits, so that a magnet or a fan never hides one.
        painter.forces();
        painter.pits();
        painter.fittings();
        painter.solids(Pass::Sunken);
        painter.ball_shadows();
        painter.wall_shadows();
        painter.solids(Pass::Shadows);
        painter.solids(Pass::Sides);
        painter.wall_sides();
        painter.balls();
        painter.solids(Pass::Tops);
        painter.wall_tops();
        painter.treasures();
        painter.raptors();
    }
}
