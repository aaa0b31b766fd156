//! What the parts of one board's drawing share.

use std::sync::OnceLock;

use glam::{DVec2, Vec2, Vec3};

use super::board::BoardView;
use super::camera::Camera;
use super::elements::{self, Pieces};
use super::shaders::Part;
use crate::engine::skin::{Element, Layer, Skin};
use crate::engine::sprite::{Color, DrawList, Image, KeptSprites, Rect, Sprite};
use crate::maze::level::{Level, Wall};
use crate::maze::physics::TICK_SECONDS;

/// Pixels in a ball's radius, below which bevels and engravings cannot be seen.
const DETAIL_PIXELS: f32 = 5.0;

pub(super) struct Painter<'a> {
    pub list: &'a mut DrawList,
    pub skin: &'a Skin,
    pub pieces: &'static Pieces,
    pub camera: &'a Camera,
    pub view: &'a BoardView<'a>,
    pub level: &'a Level,
    /// The instant, in ticks.
    pub tick: f64,
    pub seen: Seen,
    parameters: [[f32; 4]; 9],
}

/// The part of the floor on which things may show.
#[derive(Clone, Copy)]
pub(super) struct Seen(Rect);

impl Seen {
    #[inline]
    pub fn meets(self, a: Vec2, b: Vec2) -> bool {
        a.min(b).cmplt(self.0.max).all() && a.max(b).cmpgt(self.0.min).all()
    }

    #[inline]
    pub fn has(self, point: DVec2) -> bool {
        self.0.contains(point.as_vec2())
    }

    #[inline]
    pub fn shows(self, shape: &Wall) -> bool {
        let (centre, extent) = (shape.centre.as_vec2(), shape.extent().as_vec2());
        self.meets(centre - extent, centre + extent)
    }
}

/// `shape` as the board's shaders read it. The alpha says how round its corners are.
#[inline]
pub(super) fn shape_sprite(shape: &Wall, image: Image, mut color: Color) -> Sprite {
    let outer = shape.half + shape.round;
    color.0[3] = (255.0 * shape.round / outer.min_element()).round() as u8;
    Sprite::new(image, shape.centre.as_vec2())
        .size(2.0 * outer.as_vec2())
        .rotation(shape.axis.as_vec2().to_angle())
        .tint(color)
}

impl<'a> Painter<'a> {
    pub fn new(
        list: &'a mut DrawList,
        skin: &'a Skin,
        camera: &'a Camera,
        view: &'a BoardView<'a>,
    ) -> Self {
        let mut parameters = [[0.0; 4]; 9];
        parameters[..6].copy_from_slice(&camera.parameters(list.space()));
        Self {
            list,
            skin,
            pieces: Pieces::for_radius(camera.radius),
            camera,
            view,
            level: view.scenery.level(),
            tick: view.tick(),
            seen: Seen(camera.seen()),
            parameters,
        }
    }

    pub fn seconds(&self) -> f64 {
        self.tick * TICK_SECONDS
    }

    /// The time for what moves only to look alive.
    pub fn idle_seconds(&self) -> f64 {
        if self.view.is_calm {
            0.0
        } else {
            self.seconds()
        }
    }

    pub fn is_detailed(&self) -> bool {
        self.camera.radius * self.list.space().scale >= DETAIL_PIXELS
    }

    /// The image that the player's skin has in place of what a shader would draw.
    pub fn replaced(&self, element: &Element) -> Option<Image> {
        (self.skin.layer(element) == Some(Layer::Skin)).then(|| self.skin.image(element))
    }

    /// Draws `sprites`, which are in ball radii, with the shader of `part`. That reads `own` from
    /// its seventh parameter on.
    pub fn shade(&mut self, part: Part, own: &[f32], sprites: impl IntoIterator<Item = Sprite>) {
        let mut sprites = sprites.into_iter().peekable();
        if sprites.peek().is_some() {
            self.set_shader(part, own);
            self.list.push_unplaced(sprites);
            self.list.clear_shader();
        }
    }

    /// Like [`Self::shade`], for what never changes. `sprites` gives those on a part of the floor.
    /// While the whole board is seen, they come from `kept` instead.
    pub fn shade_fixed<Sprites: Iterator<Item = Sprite>>(
        &mut self,
        part: Part,
        own: &[f32],
        kept: &OnceLock<KeptSprites>,
        sprites: impl FnOnce(Seen) -> Sprites,
    ) {
        let board = Rect::at(Vec2::ZERO, self.level.size.as_vec2());
        if !self.seen.0.encloses(board) {
            return self.shade(part, own, sprites(self.seen));
        }
        let everything = Seen(board.inset(f32::NEG_INFINITY));
        self.set_shader(part, own);
        (self.list).push_kept(kept.get_or_init(|| sprites(everything).collect()));
        self.list.clear_shader();
    }

    fn set_shader(&mut self, part: Part, own: &[f32]) {
        let mut parameters: [f32; 36] = bytemuck::cast(self.parameters);
        parameters[24..][..own.len()].copy_from_slice(own);
        (self.list).set_shader(part.shader(self.level.world), parameters);
    }

    /// `image` lying level over a circle of `radius` ball radii, `height` above the floor.
    pub fn lying(&self, image: Image, at: DVec2, height: f32, radius: f64) -> Sprite {
        let (place, scale) = self.camera.place_and_scale(at.as_vec2().extend(height));
        Sprite::new(image, place).size(2.0 * radius as f32 * scale * self.camera.foreshortening())
    }

    /// Like [`Self::lying`], but round on the screen, so that it can be turned.
    pub fn facing(&self, image: Image, at: DVec2, height: f32, radius: f64) -> Sprite {
        let (place, scale) = self.camera.place_and_scale(at.as_vec2().extend(height));
        Sprite::new(image, place).size(Vec2::splat(2.0 * radius as f32 * scale))
    }

    /// From a point `height` above the floor to its shadow.
    pub fn shadow_fall(&self, height: f32) -> DVec2 {
        let lamp = Vec3::from_slice(&self.parameters[4]);
        (lamp.truncate() * (-height / lamp.z)).as_dvec2()
    }

    /// The soft shadow of something round that is `height` above `at`.
    pub fn round_shadow(&mut self, at: DVec2, height: f32, radius: f64, alpha: f32) {
        let image = self.skin.image(elements::SHADOW);
        let shadow = self.lying(image, at + self.shadow_fall(height), 0.0, 1.45 * radius);
        self.list.push(shadow.alpha(alpha));
    }
}
