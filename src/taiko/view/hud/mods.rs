//! A row of mod icons.

use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Color, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::rules::{Mod, Mods};
use crate::taiko::view::elements::{
    MOD_AUTO, MOD_DOUBLE_TIME, MOD_EASY, MOD_FLASHLIGHT, MOD_HALF_TIME, MOD_HARD_ROCK, MOD_HIDDEN,
    MOD_NIGHTCORE, MOD_NO_FAIL, MOD_PERFECT, MOD_RANDOM, MOD_RELAX, MOD_SUDDEN_DEATH,
};

const PITCH: f32 = 52.0;
const BADGE_SIZE: Vec2 = vec2(44.0, 34.0);
const BADGE_COLOR: Color = Color::hex(0x5a4fa0);
const LABEL: TextStyle = TextStyle::new(18.0).bold().origin(origin::CENTRE);
const RATE_LABEL: TextStyle = TextStyle::new(15.0).bold().origin(origin::CENTRE);

/// Draws `mods` leftwards from `top_right`. A mod that skins have no image for gets a badge.
pub fn mod_icons(canvas: &mut Canvas, skin: &Skin, mods: &Mods, top_right: Vec2) {
    let mut centre = top_right + vec2(0.5 - mods.iter().count() as f32, 0.5) * PITCH;
    for one in mods.iter() {
        mod_icon(canvas, skin, one, centre);
        if one.usual_rate().is_some_and(|usual| usual != mods.rate()) {
            let plate = Rect::around(centre + vec2(0.0, PITCH * 0.66), vec2(PITCH - 4.0, 20.0));
            canvas.rounded_rect(plate, 6.0, Color::BLACK.alpha(0.75));
            canvas.counter(
                format_args!("{:.2}×", mods.rate()),
                plate.centre(),
                RATE_LABEL,
            );
        }
        centre.x += PITCH;
    }
}

/// Draws one mod around `centre`.
pub fn mod_icon(canvas: &mut Canvas, skin: &Skin, one: Mod, centre: Vec2) {
    match icon(one).filter(|element| skin.layer(element).is_some()) {
        Some(element) => canvas.push(Sprite::new(skin.image(element), centre).scale(element.scale)),
        None => {
            canvas.rounded_rect(Rect::around(centre, BADGE_SIZE), 8.0, BADGE_COLOR);
            canvas.text(one.acronym(), centre, LABEL);
        }
    }
}

fn icon(one: Mod) -> Option<&'static Element> {
    Some(match one {
        Mod::Easy => MOD_EASY,
        Mod::NoFail => MOD_NO_FAIL,
        Mod::HalfTime => MOD_HALF_TIME,
        Mod::Hidden => MOD_HIDDEN,
        Mod::HardRock => MOD_HARD_ROCK,
        Mod::DoubleTime => MOD_DOUBLE_TIME,
        Mod::Nightcore => MOD_NIGHTCORE,
        Mod::Flashlight => MOD_FLASHLIGHT,
        Mod::SuddenDeath => MOD_SUDDEN_DEATH,
        Mod::Perfect => MOD_PERFECT,
        Mod::Relax => MOD_RELAX,
        Mod::Auto => MOD_AUTO,
        Mod::Random => MOD_RANDOM,
        _ => return None,
    })
}
