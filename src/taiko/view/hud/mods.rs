//! A row of mod icons.

use crate::engine::skin::Skin;
use crate::engine::sprite::{Canvas, Color, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::rules::{Mod, Mods, SettingKind};
use crate::taiko::view::elements::MOD_ICONS;

pub const PITCH: f32 = 52.0;
const LABEL: TextStyle = TextStyle::new(15.0).bold().origin(origin::CENTRE);
const PLATE_COLOR: Color = Color::BLACK.alpha(0.75);

/// Draws `mods` leftwards from `top_right`, each above its main setting if that is not the usual.
pub fn mod_icons(canvas: &mut Canvas, skin: &Skin, mods: &Mods, top_right: Vec2) {
    let mut centre = top_right + vec2(0.5 - mods.iter().count() as f32, 0.5) * PITCH;
    for one in mods.iter() {
        mod_icon(canvas, skin, one, centre);
        if let Some((setting, value)) = mods.changes(one).next()
            && let SettingKind::Number(number) = setting.kind
            && setting.is_main
            && setting.label.is_some()
        {
            let plate = Rect::around(centre + vec2(0.0, PITCH * 0.66), vec2(PITCH - 4.0, 20.0));
            canvas.rounded_rect(plate, 6.0, PLATE_COLOR);
            let figure = number.unit.show(value);
            canvas.counter(format_args!("{figure}"), plate.centre(), LABEL);
        }
        centre.x += PITCH;
    }
}

/// Draws one mod around `centre`: its icon, or its acronym if it has none.
pub fn mod_icon(canvas: &mut Canvas, skin: &Skin, one: Mod, centre: Vec2) {
    let mut icons = MOD_ICONS.elements.iter();
    if let Some(icon) = icons.find(|icon| Some(icon.name) == one.spec().icon) {
        canvas.push(Sprite::new(skin.image(icon), centre).scale(icon.scale));
    } else {
        let plate = Rect::around(centre, Vec2::splat(PITCH - 6.0));
        canvas.rounded_rect(plate, 10.0, PLATE_COLOR);
        canvas.text(one.acronym(), centre, LABEL);
    }
}
