//! What stands alone on the floor: posts, bumpers, doors and moving walls.

use super::camera::WALL_HEIGHT;
use super::colours;
use super::painter::{Painter, shape_sprite};
use super::shaders::Part;
use crate::engine::sprite::{Color, Image};
use crate::maze::level::{Motion, Wall};

/// Lower than the walls, so that they can slide under them.
const MOVER_HEIGHT: f32 = WALL_HEIGHT - 0.15;
const MOVER: Color = Color::hex(0xff_c8_2e);
const BUMPER: Color = Color::hex(0xd8_3a_2c);
const BUMPER_GLOW_TICKS: f64 = 60.0;
/// Ball radii.
const PIVOT_RADIUS: f64 = 0.7;

/// One pass over the solids. Balls go between the sides and the tops.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    /// The tops of the doors that a ball can roll over.
    Sunken,
    Shadows,
    Sides,
    Tops,
}

impl Painter<'_> {
    pub(super) fn solids(&mut self, pass: Pass) {
        let (level, seconds) = (self.level, self.seconds());
        for (index, door) in level.doors.iter().enumerate() {
            let open = self.view.openness(index);
            let height = MOVER_HEIGHT * (1.0 - open);
            let color = colours::of(door.colour).mix(Color::grey(0.2), 0.55 * open * open);
            let is_drawn = match pass {
                Pass::Sunken => open > 0.5,
                Pass::Tops => open <= 0.5,
                Pass::Shadows | Pass::Sides => open < 1.0,
            };
            if is_drawn {
                self.solid(pass, height, false, [(door.shape, color)]);
            }
            if is_drawn && matches!(pass, Pass::Sunken | Pass::Tops) {
                self.door_marks(door.shape, door.colour as usize, height, 1.0 - 0.5 * open);
            }
        }
        if pass == Pass::Sunken {
            return;
        }
        let movers = level.movers.iter().map(|wall| (wall.pose(seconds), MOVER));
        self.solid(pass, MOVER_HEIGHT, true, movers);
        let metal = colours::of_posts(level.world);
        let posts = self.view.scenery.posts.iter().map(|&post| (post, metal));
        let bumpers = level.bumpers.iter().map(|&bumper| (bumper, BUMPER));
        self.solid(pass, WALL_HEIGHT, false, posts.chain(bumpers));
        if pass == Pass::Tops {
            self.caps();
            self.drumheads();
        }
    }

    fn solid(
        &mut self,
        pass: Pass,
        height: f32,
        is_striped: bool,
        shapes: impl IntoIterator<Item = (Wall, Color)>,
    ) {
        let part = match pass {
            Pass::Shadows => Part::SolidShadow,
            Pass::Sides => Part::SolidSides,
            Pass::Sunken | Pass::Tops => Part::SolidTop,
        };
        let [shadow, sides, striped] =
            [pass == Pass::Shadows, pass == Pass::Sides, is_striped].map(f32::from);
        let seen = self.seen;
        let shown = shapes.into_iter().filter(|(shape, _)| seen.shows(shape));
        let sprites = shown.map(|(shape, color)| shape_sprite(&shape, Image::WHITE, color));
        self.shade(part, &[height, shadow, sides, striped], sprites);
    }

    /// The sign of a door's colour, for those who cannot tell the colours apart.
    fn door_marks(&mut self, door: Wall, colour: usize, height: f32, alpha: f32) {
        if self.seen.has(door.centre) {
            let image = self.skin.frame(self.pieces.colour_mark, colour);
            let radius = (door.half + door.round).min_element().clamp(0.75, 1.2);
            (self.list).push(self.lying(image, door.centre, height, radius).alpha(alpha));
        }
    }

    /// The pivots of turning walls, and a skin's own posts.
    fn caps(&mut self) {
        let cap = self.skin.image(self.pieces.post);
        for wall in &self.level.movers {
            if let (Motion::Turn { pivot, .. }, Some(_)) = (&wall.motion, wall.hub())
                && self.seen.has(*pivot)
            {
                (self.list).push(self.lying(cap, *pivot, MOVER_HEIGHT, PIVOT_RADIUS));
            }
        }
        if self.replaced(self.pieces.post).is_some() {
            for post in &self.view.scenery.posts {
                if self.seen.has(post.centre) {
                    (self.list).push(self.lying(cap, post.centre, WALL_HEIGHT, post.round));
                }
            }
        }
    }

    fn drumheads(&mut self) {
        let [dark, lit] =
            [self.pieces.bumper, self.pieces.bumper_lit].map(|it| self.skin.image(it));
        for (index, bumper) in self.level.bumpers.iter().enumerate() {
            let kicked = self.view.current.kicks.get(index).copied().flatten();
            let glow = kicked.map_or(0.0, |tick| {
                (1.0 - (self.tick - tick as f64) / BUMPER_GLOW_TICKS).clamp(0.0, 1.0)
            });
            let gaps = (bumper.half.x / bumper.round).floor();
            let radius = bumper.round * (0.95 + 0.25 * glow);
            for step in 0..=gaps as u32 {
                let along = bumper.half.x * (2.0 * f64::from(step) - gaps) / gaps.max(1.0);
                let at = bumper.centre + bumper.axis * along;
                if self.seen.has(at) {
                    self.list.push(self.lying(dark, at, WALL_HEIGHT, radius));
                    (self.list).push(self.lying(lit, at, WALL_HEIGHT, radius).alpha(glow as f32));
                }
            }
        }
    }
}
