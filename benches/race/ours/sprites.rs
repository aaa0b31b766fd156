//! The sprite workloads, through the calls that the games make.

use image::{Rgba, RgbaImage};
use velodon::engine::sprite::{Bitmap, Canvas, Color, Image, OwnedImage, Sprite, Vec2};

use crate::shared::lists::{List, SIDE};

const PICTURES: u32 = 160;

pub struct Sprites {
    pub canvas: Canvas,
    pub images: Vec<Image>,
    _pixels: Vec<OwnedImage>,
}

impl Sprites {
    pub fn new() -> Self {
        let mut canvas = Canvas::default();
        let beads = (0..PICTURES).map(|index| bead(SIDE as u32 + index % 40, index % 8));
        let pixels = canvas.atlas.insert_all(beads);
        Self {
            canvas,
            images: pixels.iter().map(|image| **image).collect(),
            _pixels: pixels,
        }
    }

    /// With `DrawList::swarm`, as storyboards do, or else with `DrawList::push`.
    pub fn draw(&mut self, list: List, as_swarm: bool) {
        if as_swarm {
            self.canvas.swarm(
                #[inline(always)]
                |swarm| {
                    for_each(
                        &self.images,
                        list,
                        #[inline(always)]
                        |sprite| swarm.push(sprite),
                    );
                },
            );
        } else {
            let canvas = &mut self.canvas;
            for_each(
                &self.images,
                list,
                #[inline(always)]
                |sprite| canvas.push(sprite),
            );
        }
    }
}

#[inline(always)]
fn for_each(images: &[Image], list: List, mut push: impl FnMut(Sprite)) {
    match list {
        List::Plain(centres) => {
            let image = images[0];
            for &centre in centres {
                push(Sprite::new(image, centre.into()));
            }
        }
        List::Items(items) => {
            for item in items {
                let sprite = Sprite::new(images[usize::from(item.picture)], item.centre.into());
                let sprite = sprite.size(item.size.into()).rotation(item.rotation);
                push(sprite.tint(Color(item.color)));
            }
        }
    }
}

/// A shaded bead with `lobes` petals. No pixel is quite clear, so the atlas has no margin to trim
/// and every contender fills the same pixels.
fn bead(side: u32, lobes: u32) -> Bitmap {
    Bitmap::new(RgbaImage::from_fn(side, side, |x, y| {
        let radius = side as f32 / 2.0;
        let arm = Vec2::new(x as f32, y as f32) + 0.5 - radius;
        let reach = radius * (0.85 + 0.15 * (arm.to_angle() * lobes as f32).cos());
        let shine = 1.0 - (arm / radius + 0.35).length();
        let color = Color::grey(0.6).mix(Color::WHITE, shine);
        Rgba(color.alpha((reach - arm.length() + 0.5).clamp(0.02, 0.9)).0)
    }))
}
