//! The parts that are words and pictures.

use crate::engine::files::text::cut;
use crate::engine::skin::layout::Component;
use crate::engine::sprite::{Canvas, Color, Image, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::chart::Info;
use crate::taiko::view::hud::{mods, score};
use crate::taiko::view::play_frame::PlayFrame;

const MOST_CHARACTERS: usize = 200;
const TEXT_HEIGHT: f32 = 40.0;
const PLATE_SIZE: Vec2 = vec2(400.0, 80.0);
const GRADE_SIZE: Vec2 = vec2(34.0, 40.0);

/// A text component's own words.
pub fn own_text(component: &Component) -> String {
    cut(component.text("text").unwrap_or_default(), MOST_CHARACTERS).into()
}

/// A component's template, filled in with what it says of the map. Nothing if it asks for anything
/// but names and the tempo.
pub fn map_text(component: &Component, info: &Info, original_titles: bool) -> String {
    let ([title, artist], bpm) = (info.names(original_titles), format!("{:.0}", info.bpm));
    // Each with its number in the setting `attribute`, its name in a template, and its label.
    let attributes: [(f32, &str, &str, &str); 6] = [
        (5.0, "Title", "Title", title),
        (6.0, "Artist", "Artist", artist),
        (7.0, "DifficultyName", "Difficulty", &info.difficulty),
        (8.0, "Creator", "Creator", &info.creator),
        (11.0, "BPM", "BPM", &bpm),
        (12.0, "Source", "Source", &info.source),
    ];
    let chosen = attributes
        .iter()
        .find(|one| Some(one.0) == component.number("attribute"));
    let template = component.text("template").unwrap_or("{Label}: {Value}");
    let mut pieces = cut(template, MOST_CHARACTERS).split('{');
    let start = pieces.next().unwrap_or_default().to_owned();
    let filled = pieces.try_fold(start, |text, piece| {
        let (name, rest) = piece.split_once('}')?;
        let value = match name {
            "Label" => chosen?.2,
            "Value" => chosen?.3,
            _ => attributes.iter().find(|one| one.1 == name)?.3,
        };
        Some(text + cut(value, MOST_CHARACTERS) + rest)
    });
    cut(&filled.unwrap_or_default(), MOST_CHARACTERS).into()
}

pub fn draw_text(canvas: &mut Canvas, component: &Component, text: &str) -> Vec2 {
    let color = component.color("text_colour").unwrap_or(Color::WHITE);
    // Lazer's size is that of the whole line, and ours that of the letters.
    let style = TextStyle {
        bold: component
            .number("text_weight")
            .is_some_and(|weight| weight >= 600.0),
        ..TextStyle::new(0.8 * TEXT_HEIGHT)
            .color(color)
            .origin(origin::LEFT)
    };
    canvas
        .text(text, vec2(0.0, TEXT_HEIGHT / 2.0), style)
        .with_y(TEXT_HEIGHT)
}

pub fn draw_image(canvas: &mut Canvas, image: Image) -> Vec2 {
    canvas.push(Sprite::new(image, Vec2::ZERO).origin(origin::TOP_LEFT));
    image.size
}

pub fn draw_plate(canvas: &mut Canvas, component: &Component, alpha: f32) -> Vec2 {
    let size = component.size_or(PLATE_SIZE);
    let roundness = component
        .number("corner_radius")
        .unwrap_or(0.1)
        .clamp(0.0, 0.5);
    let color = component.color("accent_colour").unwrap_or(Color::WHITE);
    canvas.rounded_rect(
        Rect::at(Vec2::ZERO, size),
        roundness * size.min_element(),
        color.alpha(alpha),
    );
    size
}

pub fn draw_grade(canvas: &mut Canvas, frame: &PlayFrame, component: &Component) -> Vec2 {
    let image = score::grade_so_far(frame);
    let size = component.size_or(if image.is_blank() {
        GRADE_SIZE
    } else {
        image.size
    });
    canvas.push(Sprite::new(image, size / 2.0));
    size
}

pub fn draw_mods(canvas: &mut Canvas, frame: &PlayFrame) -> Vec2 {
    let count = frame.prepared.mods().iter().count().max(1);
    let size = vec2(count as f32, 1.0) * mods::PITCH;
    mods::mod_icons(canvas, frame.skin, frame.prepared.mods(), size.with_y(0.0));
    size
}
