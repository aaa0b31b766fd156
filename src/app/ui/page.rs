//! What a menu stands on.

use super::theme::{AMBER, MARGIN, NIGHT, PANEL, RADIUS, SMALL, TITLE};
use super::{Action, button};
use crate::app::Context;
use crate::engine::sprite::{Color, Image, Rect, Sprite, origin, vec2};
use crate::taiko::view::elements::{MENU_BACKGROUND, sounds};

const HEADER: f32 = 88.0;
const FOOTER: f32 = 76.0;

/// Fills the screen with the skin's menu picture, at a brightness from 0 to 1.
pub fn background(cx: &mut Context, brightness: f32) {
    let picture = cx.art.skin.image(MENU_BACKGROUND);
    cx.canvas.backdrop(Sprite::solid(cx.screen, NIGHT));
    cx.canvas.backdrop(
        Sprite::fill(picture, cx.screen.cover(picture.size)).tint(Color::grey(brightness)),
    );
}

/// Draws the background, a title, and a hint on the keys. Returns the room for the content.
/// Call [`back_pressed`] after the content's widgets.
pub fn page(cx: &mut Context, title: &str, hint: &str) -> Rect {
    background(cx, 0.45);
    heading(cx, title, hint)
}

/// Like [`page`], over a background that the caller has drawn.
pub fn heading(cx: &mut Context, title: &str, hint: &str) -> Rect {
    let screen = cx.screen;
    let width = screen.width() - 2.0 * MARGIN;
    let foot = screen.split_top(screen.height() - 1.5 * FOOTER).1;
    shade(cx, foot, NIGHT.alpha(0.95));
    cx.canvas.rounded_rect(
        Rect::new(MARGIN, HEADER / 2.0 - 16.0, 6.0, 36.0),
        3.0,
        AMBER,
    );
    let style = TITLE.origin(origin::LEFT).shadow().fit(width - 20.0);
    cx.canvas
        .text(title, vec2(MARGIN + 20.0, HEADER / 2.0 + 2.0), style);
    let style = SMALL.origin(origin::RIGHT).shadow().fit(width - 160.0);
    cx.canvas
        .text(hint, screen.max - vec2(MARGIN, FOOTER / 2.0), style);
    Rect::new(MARGIN, HEADER, width, screen.height() - HEADER - FOOTER)
}

/// Draws the Back button in the bottom left corner. Returns whether it or Escape was pressed.
pub fn back_pressed(cx: &mut Context) -> bool {
    let escaped = cx.ui.take(Action::Back);
    if escaped {
        cx.play_sound(sounds::MENU_BACK);
    }
    button(
        cx,
        Rect::new(MARGIN, cx.screen.max.y - FOOTER / 2.0 - 21.0, 132.0, 42.0),
        "Back",
    ) || escaped
}

/// Draws `image` as large as fits in `room`.
pub fn fitted(cx: &mut Context, image: Image, room: Rect) {
    cx.canvas.push(Sprite::fill(image, room.fit(image.size)));
}

/// A ground for a group of widgets.
pub fn panel(cx: &mut Context, rect: Rect) {
    cx.canvas
        .rounded_rect(rect, RADIUS + 6.0, PANEL.alpha(0.92));
}

/// Darkens `rect` towards its bottom edge, where it reaches `color`.
pub fn shade(cx: &mut Context, rect: Rect, color: Color) {
    let turned = Sprite::new(Image::RAMP, rect.centre()).size(vec2(rect.height(), rect.width()));
    cx.canvas
        .push(turned.rotation(std::f32::consts::FRAC_PI_2).tint(color));
}

/// A bar filled to `share`, from 0 to 1.
pub fn progress_bar(cx: &mut Context, rect: Rect, share: f32) {
    let radius = rect.height() / 2.0;
    cx.canvas.rounded_rect(rect, radius, NIGHT);
    cx.canvas.rounded_rect(
        rect.split_left(rect.width() * share.clamp(0.0, 1.0)).0,
        radius,
        AMBER,
    );
}
