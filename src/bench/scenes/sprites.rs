//! Swarms of sprites, pushed one by one as a storyboard pushes its own.

use glam::Vec2;
use image::{Rgba, RgbaImage};

use super::content::Content;
use super::rosette::{self, PICTURES, Ring, SIDE};
use crate::engine::sprite::{Bitmap, Canvas, Color, Sprite};

/// A shaded bead with `lobes` petals and soft edges, which reaches every side of its square.
fn bead(side: u32, lobes: u32, color: Color) -> Bitmap {
    Bitmap::new(RgbaImage::from_fn(side, side, |x, y| {
        let radius = side as f32 / 2.0;
        let arm = Vec2::new(x as f32, y as f32) + 0.5 - radius;
        let reach = radius * (0.8 + 0.2 * (arm.to_angle() * lobes as f32).cos());
        let from_light = (arm / radius + 0.35).length();
        let shaded = color
            .mix(Color::WHITE, 0.7 - 1.4 * from_light)
            .mix(Color::BLACK, 0.6 * (from_light - 0.7));
        Rgba(shaded.alpha((reach - arm.length() + 0.5).clamp(0.0, 0.9)).0)
    }))
}

pub fn plain(canvas: &mut Canvas, count: u32) -> Content {
    let rings = rosette::rings(count);
    let picture = |ring: &Ring| {
        let [red, green, blue] = ring.color;
        bead(SIDE as u32, 0, Color::rgb(red, green, blue))
    };
    let images = canvas.atlas.insert_all(rings.iter().map(picture));
    Box::new(move |canvas, frame| {
        let size = canvas.size().as_vec2().into();
        canvas.swarm(
            #[inline(always)]
            |swarm| {
                for (ring, image) in rings.iter().zip(&images) {
                    let (pose, image) = (ring.pose(frame, size), **image);
                    for &dot in &ring.dots {
                        swarm.push(Sprite::new(image, pose.place(dot).into()));
                    }
                }
            },
        );
    })
}

pub fn mixed(canvas: &mut Canvas, count: u32) -> Content {
    let rings = rosette::rings(count);
    let looks: Vec<_> = rings.iter().map(Ring::looks).collect();
    let picture = |index| bead(24 + index, 3 + index % 5, Color::WHITE);
    let images = canvas.atlas.insert_all((0..PICTURES).map(picture));
    Box::new(move |canvas, frame| {
        let (size, turned) = (canvas.size().as_vec2().into(), rosette::turned(frame));
        canvas.swarm(
            #[inline(always)]
            |swarm| {
                for (ring, looks) in rings.iter().zip(&looks) {
                    let pose = ring.pose(frame, size);
                    for (&dot, look) in ring.dots.iter().zip(looks) {
                        let sprite =
                            Sprite::new(*images[usize::from(look.picture)], pose.place(dot).into())
                                .size(Vec2::splat(look.side))
                                .rotation(turned * look.spin)
                                .tint(Color(look.tint));
                        swarm.push(if ring.glows {
                            sprite.additive()
                        } else {
                            sprite
                        });
                    }
                }
            },
        );
    })
}
