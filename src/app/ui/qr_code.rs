//! A code for a phone's camera.

use super::layout::Layout;
use super::state::Ui;
use super::theme::GAP;
use crate::engine::sprite::origin::CENTRE;
use crate::engine::sprite::{Color, Rect, Vec2, vec2};

impl Ui {
    /// Every module is the same whole number of pixels, which is what scanners read best.
    pub fn qr_code(&mut self, rect: Rect, code: &[Vec<bool>]) {
        let (space, modules) = (self.space(), code.len() as f32);
        let module = (rect.width() * space.scale / modules).floor().max(1.0) / space.scale;
        let square = space.snap(rect.align(CENTRE, Vec2::splat(module * modules)));
        self.rounded_rect(rect, GAP, Color::WHITE);
        for (y, row) in code.iter().enumerate() {
            let mut pen = square.min + Vec2::Y * y as f32 * module;
            for run in row.chunk_by(|a, b| a == b) {
                let size = vec2(run.len() as f32, 1.0) * module;
                if run[0] {
                    self.rect(Rect::at(pen, size), Color::BLACK);
                }
                pen.x += size.x;
            }
        }
    }
}
