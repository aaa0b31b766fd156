//! A row of mod icons.

use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Color, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::rules::{Mod, Mods};
use crate::taiko::view::elements;

const PITCH: f32 = 52.0;
const RATE_LABEL: TextStyle = TextStyle::new(15.0).bold().origin(origin::CENTRE);

/// Draws `mods` leftwards from `top_right`.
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
    let element = icon(one);
    canvas.push(Sprite::new(skin.image(element), centre).scale(element.scale));
}

fn icon(one: Mod) -> &'static Element {
    match one {
        Mod::Easy => elements::MOD_EASY,
        Mod::NoFail => elements::MOD_NO_FAIL,
        Mod::HalfTime => elements::MOD_HALF_TIME,
        Mod::Hidden => elements::MOD_HIDDEN,
        Mod::HardRock => elements::MOD_HARD_ROCK,
        Mod::DoubleTime => elements::MOD_DOUBLE_TIME,
        Mod::Nightcore => elements::MOD_NIGHTCORE,
        Mod::Flashlight => elements::MOD_FLASHLIGHT,
        Mod::SuddenDeath => elements::MOD_SUDDEN_DEATH,
        Mod::Perfect => elements::MOD_PERFECT,
        Mod::Relax => elements::MOD_RELAX,
        Mod::Auto => elements::MOD_AUTO,
        Mod::Random => elements::MOD_RANDOM,
        Mod::Daycore => elements::MOD_DAYCORE,
        Mod::ConstantSpeed => elements::MOD_CONSTANT_SPEED,
        Mod::Swap => elements::MOD_SWAP,
        Mod::SingleTap => elements::MOD_SINGLE_TAP,
        Mod::DifficultyAdjust => elements::MOD_DIFFICULTY_ADJUST,
        Mod::Classic => elements::MOD_CLASSIC,
    }
}
