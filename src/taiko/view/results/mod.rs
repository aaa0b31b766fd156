//! The results screen, in a skin's art.

mod awards;
mod buttons;
mod card;
mod panel;
mod plates;
mod verdict;

pub use buttons::Button;
pub use card::Card;

use super::backdrop;
use super::ease::{progress, settle};
use super::elements::RESULTS_TITLE;
use super::hud::mod_icons;
use super::layout::on_screen;
use crate::engine::skin::Skin;
use crate::engine::sprite::{Canvas, Color, Image, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::view::palette::GOLD;
use plates::PLATE_COLOR;

const BRIGHTNESS: f32 = 0.45;
const HEADER_HEIGHT: f32 = 96.0;
const MARGIN: f32 = 16.0;
const TITLE_GAP: f32 = 32.0;
/// However wide the skin's heading is, the song's name has this much of the header.
const MIN_NAME_SHARE: f32 = 0.55;
const ICONS_TOP: f32 = 104.0;
const RECORD_ARRIVAL_MS: f32 = 400.0;

/// Fills the visible part of `canvas` with the chart's `picture` or else the skin's, dimmed.
pub fn draw_background(canvas: &mut Canvas, skin: &Skin, picture: Image) {
    let image = backdrop::picture(picture, skin);
    let rect = canvas.space().snap(canvas.visible().cover(image.size));
    canvas.backdrop(Sprite::fill(image, rect).tint(Color::grey(BRIGHTNESS)));
}

/// Draws the results over [`draw_background`], `age_ms` after they opened.
pub fn draw(canvas: &mut Canvas, skin: &Skin, card: &Card, selected: Option<Button>, age_ms: f64) {
    draw_without_buttons(canvas, skin, card, age_ms);
    on_screen(canvas, |canvas, screen| {
        buttons::draw(canvas, skin, screen, selected, age_ms);
    });
}

/// Like [`draw`], for a video.
pub fn draw_without_buttons(canvas: &mut Canvas, skin: &Skin, card: &Card, age_ms: f64) {
    let age = age_ms as f32;
    on_screen(canvas, |canvas, screen| {
        canvas.rect(Rect::new(0.0, 0.0, screen.x, HEADER_HEIGHT), PLATE_COLOR);
        panel::draw(canvas, skin, card, age);
        draw_header(canvas, skin, card, screen);
        verdict::draw(canvas, skin, card, screen, age);
        plates::draw_figures(canvas, card, screen);
        if card.is_record {
            let arrived = settle(progress(age - panel::COUNT_UP_MS, RECORD_ARRIVAL_MS));
            plates::draw_record(canvas, arrived);
        }
        let corner = vec2(screen.x - MARGIN, ICONS_TOP);
        mod_icons(canvas, skin, &card.summary.mods, corner);
    });
}

fn draw_header(canvas: &mut Canvas, skin: &Skin, card: &Card, screen: Vec2) {
    let heading = skin.image(RESULTS_TITLE);
    canvas.push(Sprite::new(heading, vec2(screen.x - TITLE_GAP, 0.0)).origin(origin::TOP_RIGHT));
    let width =
        (screen.x - TITLE_GAP - heading.size.x).max(screen.x * MIN_NAME_SHARE) - 2.0 * MARGIN;
    let style = |size| TextStyle::new(size).fit(width).shadow();
    canvas.text(&card.title, vec2(MARGIN, 4.0), style(30.0).bold());
    canvas.text(&card.subtitle, vec2(MARGIN, 43.0), style(19.0).color(GOLD));
    let byline = style(16.0).color(Color::grey(0.75));
    canvas.text(&card.byline(), vec2(MARGIN, 69.0), byline);
}
