//! Finding the skin's sprites in a frame that has been drawn.

use super::pick::Pick;
use super::subject::Subject;
use crate::app::ui::prelude::*;
use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Image, Instance};
use crate::maze::view::elements::{BACKDROP, FLOOR};

/// The pointer goes through anything fainter than this, of 255.
const FAINTEST_ALPHA: u8 = 12;

/// The skin's sprites that show at `pixel`, topmost first.
pub fn picks_at<'a>(
    canvas: &'a Canvas,
    subject: &'a Subject,
    skin: &'a Skin,
    pixel: Vec2,
) -> impl Iterator<Item = Pick> + 'a {
    let elements = subject
        .prepared
        .iter()
        .flat_map(|prepared| &prepared.elements);
    canvas.instances().rev().filter_map(move |instance| {
        let (image, alpha) = canvas.atlas.sample(instance, pixel)?;
        elements
            .clone()
            .filter(|_| alpha >= FAINTEST_ALPHA)
            .find_map(|&element| {
                let frame = skin
                    .frames(element)
                    .iter()
                    .position(|frame| *frame == image)?;
                Some(Pick { element, frame })
            })
    })
}

/// `sprites` and a maze's `material`, topmost first. The floor lies on the backdrop, under the rest.
pub fn with_material(
    sprites: impl Iterator<Item = Pick>,
    material: Option<&'static Element>,
) -> impl Iterator<Item = Pick> {
    let mut picks: Vec<_> = sprites.collect();
    if let Some(element) = material {
        let is_over = |pick: &&Pick| element == FLOOR && pick.element != BACKDROP;
        let place = picks.iter().take_while(is_over).count();
        picks.insert(place, Pick { element, frame: 0 });
    }
    picks.into_iter()
}

/// Outlines each sprite that shows one of `frames`.
pub fn outline_uses(ui: &mut Ui, stage: Rect, frames: &[Image]) {
    let space = ui.space();
    let is_use = |instance: &&Instance| frames.iter().any(|frame| frame.is_shown_by(instance));
    let uses: Vec<_> = ui
        .instances()
        .filter(is_use)
        .map(|instance| instance.rect)
        .collect();
    for rect in uses {
        let rect = Rect {
            min: space.to_units(rect.min),
            max: space.to_units(rect.max),
        };
        let rect = space.snap(rect.intersection(stage));
        if !rect.is_empty() {
            ui.outline(rect, 2.0 / space.scale, Color::BLACK.alpha(0.5));
            ui.outline(rect, 1.0 / space.scale, PAPER);
        }
    }
}
