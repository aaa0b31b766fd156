//! The floor, the holes and the square walls.

use glam::Vec3Swizzles;

use super::camera::{SLAB_DEPTH, WALL_HEIGHT};
use super::elements;
use super::outline::Edge;
use super::painter::{Painter, Seen, shape_sprite};
use super::shaders::Part;
use crate::engine::skin::Element;
use crate::engine::sprite::{Color, Image, Sprite};
use crate::maze::level::{Floor, Wall};

impl Painter<'_> {
    /// The world's part, or the skin's part with its image if the skin has `element`.
    fn material(&self, element: &Element, world: Part, skin: Part) -> (Part, Image) {
        (self.replaced(element)).map_or((world, Image::WHITE), |image| (skin, image))
    }

    fn surfaces<'a>(
        &mut self,
        (part, image): (Part, Image),
        own: &[f32],
        shapes: impl IntoIterator<Item = &'a Wall>,
    ) {
        self.shade(part, own, surface_sprites(shapes, image, self.seen));
    }

    pub(super) fn floor(&mut self) {
        let scenery = self.view.scenery;
        let plain = self.material(elements::FLOOR, Part::Floor, Part::SkinFloor);
        self.surfaces(plain, &[], &scenery.floor);
        for run in scenery.patches.chunk_by(|a, b| a.floor == b.floor) {
            let areas = run.iter().map(|patch| &patch.area);
            match run[0].floor {
                Floor::Plain => self.surfaces(plain, &[], areas),
                Floor::Ice => self.surfaces((Part::Ice, Image::WHITE), &[0.0, 1.0], areas),
                Floor::Sand => self.surfaces((Part::Sand, Image::WHITE), &[0.0, 1.0], areas),
            }
        }
    }

    pub(super) fn pits(&mut self) {
        let (seen, pits) = (self.seen, &self.view.scenery.pits);
        let shown = || pits.iter().filter(|(pit, _)| seen.shows(pit));
        // Where two run together, each one's wall covers the other's rim, and its depths the wall.
        let again = |parts| shown().filter(|pit| pit.1).map(move |pit| (pit, parts));
        let layers = (shown().map(|pit| (pit, Color::WHITE)))
            .chain(again(Color::hex(0x00_ff_00)))
            .chain(again(Color::hex(0x00_00_ff)));
        let sprites = layers.map(|((pit, _), parts)| shape_sprite(pit, Image::WHITE, parts));
        self.shade(Part::Pit, &[], sprites);
        if let Some(image) = self.replaced(self.pieces.hole) {
            for (hole, _) in shown().filter(|(pit, _)| pit.half.max_element() == 0.0) {
                self.list
                    .push(self.lying(image, hole.centre, 0.0, hole.round));
            }
        }
    }

    pub(super) fn wall_shadows(&mut self) {
        let (edges, kept) = (&self.view.scenery.edges, &self.view.scenery.whole.shadows);
        self.shade_fixed(Part::Shadow, &[WALL_HEIGHT], kept, |seen| {
            let inner = edges_in(edges, seen).filter(|edge| !edge.is_outer);
            inner.map(|edge| edge.sprite(Image::WHITE))
        });
    }

    pub(super) fn wall_sides(&mut self) {
        let (part, image) = self.material(elements::WALL_SIDE, Part::Side, Part::SkinSide);
        let (seen, eye) = (self.seen, self.camera.eye().xy());
        let shown = edges_in(&self.view.scenery.edges, seen)
            .filter(|edge| edge.facing.dot(eye - edge.from) > 0.0);
        let sprites = shown.map(|edge| edge.sprite(image));
        self.shade(part, &[WALL_HEIGHT, SLAB_DEPTH], sprites);
    }

    pub(super) fn wall_tops(&mut self) {
        let (scenery, own) = (self.view.scenery, &[WALL_HEIGHT]);
        match self.replaced(elements::WALL_TOP) {
            Some(image) => self.surfaces((Part::SkinTop, image), own, &scenery.walls),
            None => self.shade_fixed(Part::Top, own, &scenery.whole.tops, |seen| {
                surface_sprites(&scenery.walls, Image::WHITE, seen)
            }),
        }
        if self.is_detailed() {
            self.shade_fixed(Part::Bevel, own, &scenery.whole.bevels, |seen| {
                edges_in(&scenery.edges, seen).map(|edge| edge.sprite(Image::WHITE))
            });
        }
    }
}

fn surface_sprites<'a>(
    shapes: impl IntoIterator<Item = &'a Wall>,
    image: Image,
    seen: Seen,
) -> impl Iterator<Item = Sprite> {
    let shown = shapes.into_iter().filter(move |shape| seen.shows(shape));
    shown.map(move |shape| shape_sprite(shape, image, Color::WHITE))
}

fn edges_in(edges: &[Edge], seen: Seen) -> impl Iterator<Item = &Edge> {
    (edges.iter()).filter(move |edge| seen.meets(edge.from, edge.to))
}
