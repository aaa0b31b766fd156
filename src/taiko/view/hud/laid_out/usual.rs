//! What lazer shows for a section that a skin's layout lacks.

use super::figures::ACCURACY_MARGIN;
use super::format::new_component;
use crate::engine::skin::Skin;
use crate::engine::skin::layout::{Component, GLOBAL, Placement};
use crate::engine::sprite::{Vec2, origin, vec2};
use crate::taiko::view::elements::{ACCURACY_FONT, LARGE_COMBO_FONT, SCORE_FONT};
use crate::taiko::view::hud::score::PIE_GAP;

/// The section that only taiko shows.
pub const TAIKO: &str = "taiko";
/// The sections that a play shows, back to front.
pub const SECTIONS: [&str; 2] = [GLOBAL, TAIKO];
const LEADERBOARD_SIZE: Vec2 = vec2(277.6, 170.0);

/// The components of `section`, one of [`SECTIONS`], placed around the digits of `skin`.
pub fn usual_section(section: &str, skin: &Skin) -> Vec<Component> {
    match section {
        GLOBAL => usual_global(skin),
        _ => usual_taiko(skin),
    }
}

fn placed(anchor: Vec2, position: Vec2, scale: f32) -> Placement {
    Placement {
        position,
        scale: Vec2::splat(scale),
        ..Placement::at(anchor)
    }
}

fn usual_global(skin: &Skin) -> Vec<Component> {
    let font = skin.font(SCORE_FONT);
    let height = font.glyph('5').size.y;
    let advances = "555.55%"
        .chars()
        .map(|sign| font.glyph(sign).size.x - font.overlap);
    let width = advances.sum::<f32>() + font.overlap;
    let under_score = vec2(0.0, height * SCORE_FONT.scale);
    let to_pie = vec2(-width, ACCURACY_MARGIN.y + height / 2.0) * ACCURACY_FONT.scale;
    let pie = Placement {
        origin: origin::RIGHT,
        ..placed(
            origin::TOP_RIGHT,
            under_score + to_pie - vec2(PIE_GAP, 0.0),
            1.0,
        )
    };
    let error_bar = Placement {
        origin: origin::LEFT,
        rotation: -90.0,
        ..Placement::at(origin::BOTTOM)
    };
    let score = placed(origin::TOP_RIGHT, Vec2::ZERO, SCORE_FONT.scale);
    let accuracy = placed(origin::TOP_RIGHT, under_score, ACCURACY_FONT.scale);
    vec![
        new_component("Skinning.LegacyScoreCounter", score),
        new_component("Skinning.LegacyAccuracyCounter", accuracy),
        new_component("Skinning.LegacySongProgress", pie),
        new_component(
            "Skinning.LegacyHealthDisplay",
            Placement::at(origin::TOP_LEFT),
        ),
        new_component(
            "Screens.Play.HUD.HitErrorMeters.BarHitErrorMeter",
            error_bar,
        ),
    ]
}

/// The two lists are there so that lazer does not lose them when the section is saved.
fn usual_taiko(skin: &Skin) -> Vec<Component> {
    let (height, scale) = (
        skin.font(LARGE_COMBO_FONT).glyph('5').size.y,
        LARGE_COMBO_FONT.scale,
    );
    let over_combo = vec2(10.0, -(1.56 * height + 20.0) * scale);
    let beside_leaderboard = over_combo + vec2(10.0 + LEADERBOARD_SIZE.x, -LEADERBOARD_SIZE.y);
    let spectators = Placement {
        origin: origin::TOP_LEFT,
        ..placed(origin::BOTTOM_LEFT, beside_leaderboard, 1.0)
    };
    let combo = placed(origin::BOTTOM_LEFT, Vec2::ZERO, scale);
    let leaderboard = placed(origin::BOTTOM_LEFT, over_combo, 1.0);
    vec![
        new_component("Skinning.LegacyDefaultComboCounter", combo),
        new_component("Screens.Play.HUD.SpectatorList", spectators),
        new_component("Screens.Play.HUD.DrawableGameplayLeaderboard", leaderboard)
            .with_size(LEADERBOARD_SIZE),
    ]
}
