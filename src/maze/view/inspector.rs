//! What the physics sees, drawn over the board.

use glam::{DVec2, Vec2, vec2};

use super::board::BoardView;
use super::camera::Camera;
use crate::engine::sprite::{Canvas, Color, TextStyle, origin};

const OUTLINE: Color = Color::hex(0x30_ff_e0);
const VELOCITY: Color = Color::hex(0x20_60_ff);
const CONTACT: Color = Color::hex(0xff_f0_20);
/// The velocity arrow shows this many seconds of travel.
const ARROW_SECONDS: f64 = 0.25;

impl BoardView<'_> {
    /// Draws the walls' true outlines and the patrols, and each ball's velocity, contacts and
    /// position in its file's units.
    pub fn inspect(&self, canvas: &mut Canvas, camera: &Camera) {
        let level = self.scenery.level();
        let mut line = |from, to, width, color| {
            canvas.line(camera.project(from), camera.project(to), width, color)
        };
        for wall in level.walls.iter().filter(|wall| wall.round == 0.0) {
            let corners = [
                (1.0, 1.0),
                (1.0, -1.0),
                (-1.0, -1.0),
                (-1.0, 1.0),
                (1.0, 1.0),
            ]
            .map(|corner| wall.centre + wall.axis.rotate(wall.half * DVec2::from(corner)));
            corners
                .windows(2)
                .for_each(|side| line(side[0], side[1], 1.0, OUTLINE));
        }
        for leg in level
            .raptors
            .iter()
            .flat_map(|raptor| raptor.path.windows(2))
        {
            line(leg[0], leg[1], 1.5, OUTLINE);
        }
        for ball in self.balls() {
            line(
                ball.position,
                ball.position + ball.velocity * ARROW_SECONDS,
                2.5,
                VELOCITY,
            );
            for normal in ball.contacts.iter().filter(|&&normal| normal != Vec2::ZERO) {
                let touch = ball.position - normal.as_dvec2();
                line(touch, ball.position, 3.0, CONTACT);
                line(
                    touch - normal.perp().as_dvec2() * 0.6,
                    touch + normal.perp().as_dvec2() * 0.6,
                    3.0,
                    CONTACT,
                );
            }
        }
        let style = TextStyle::new(16.0).bold().shadow().origin(origin::BOTTOM);
        for ball in self.balls() {
            let DVec2 { x, y } = ball.position / level.scale;
            let above = camera.project(ball.position) - vec2(0.0, 1.3 * camera.radius);
            canvas.counter(format_args!("{x:.2}, {y:.2}"), above, style);
        }
    }
}
