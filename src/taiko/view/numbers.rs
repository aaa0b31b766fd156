//! Numbers in a skin's digits.

use std::fmt::{self, Write};

use crate::engine::skin::{Element, NumberFont, Skin};
use crate::engine::sprite::{Color, DrawList, Rect, Sprite, Vec2, origin, vec2};

/// More characters than any score has.
const MAX_LENGTH: usize = 24;

/// A number's text. What does not fit is left out.
#[derive(Default)]
struct Written {
    bytes: [u8; MAX_LENGTH],
    length: usize,
}

impl Write for Written {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            *self.bytes.get_mut(self.length).ok_or(fmt::Error)? = byte;
            self.length += 1;
        }
        Ok(())
    }
}

/// How a number is drawn.
#[derive(Clone, Copy)]
pub struct Number<'a> {
    font: NumberFont<'a>,
    scale: f32,
    origin: Vec2,
    color: Color,
    is_tabular: bool,
    max_width: f32,
}

impl<'a> Number<'a> {
    /// Centred, at the scale that the table gives the font.
    pub fn new(skin: &'a Skin, font: &Element) -> Self {
        Self {
            font: skin.font(font),
            scale: font.scale,
            origin: origin::CENTRE,
            color: Color::WHITE,
            is_tabular: false,
            max_width: f32::INFINITY,
        }
    }

    pub fn scale(self, factor: f32) -> Self {
        Self {
            scale: self.scale * factor,
            ..self
        }
    }

    pub fn origin(self, origin: Vec2) -> Self {
        Self { origin, ..self }
    }

    pub fn tint(self, color: Color) -> Self {
        Self { color, ..self }
    }

    pub fn alpha(self, factor: f32) -> Self {
        Self {
            color: self.color.alpha(factor),
            ..self
        }
    }

    /// Gives every digit the width of the 5, so that a changing number stays in place.
    pub fn tabular(self) -> Self {
        Self {
            is_tabular: true,
            ..self
        }
    }

    /// Shrinks the number if it is wider.
    pub fn fit(self, max_width: f32) -> Self {
        Self { max_width, ..self }
    }

    /// Returns where it was drawn.
    pub fn draw(self, list: &mut DrawList, text: fmt::Arguments, position: Vec2) -> Rect {
        let mut written = Written::default();
        _ = written.write_fmt(text);
        let five = self.font.glyph('5').size;
        let cells = written.bytes[..written.length].iter().map(|&byte| {
            let glyph = self.font.glyph(byte.into());
            let is_fixed = self.is_tabular && byte.is_ascii_digit();
            (glyph, if is_fixed { five.x } else { glyph.size.x })
        });
        let overlap = self.font.overlap;
        let width = cells.clone().map(|(_, width)| width - overlap).sum::<f32>() + overlap;
        let scale = self.scale.min(self.max_width / width.abs());
        let size = vec2(width, five.y) * scale;
        let corner = position - size * self.origin;
        let mut left = corner.x;
        for (glyph, width) in cells {
            let sprite = Sprite::new(glyph, vec2(left + width * scale / 2.0, corner.y));
            list.push(sprite.origin(origin::TOP).scale(scale).tint(self.color));
            left += (width - overlap) * scale;
        }
        Rect::at(corner, size)
    }
}

/// Rounded down, so that only a perfect play shows 100.
pub fn hundredths_of_percent(accuracy: f64) -> u32 {
    (accuracy * 10_000.0 + 1e-6) as u32
}

/// `accuracy` in percent, rounded down to two decimals.
pub fn percent(accuracy: f64) -> impl fmt::Display {
    let hundredths = hundredths_of_percent(accuracy);
    fmt::from_fn(move |f| write!(f, "{}.{:02}%", hundredths / 100, hundredths % 100))
}

/// The player's own scroll speed, such as "1.25× scroll".
pub fn scroll_speed(percent: u16) -> impl fmt::Display {
    fmt::from_fn(move |f| write!(f, "{}.{:02}× scroll", percent / 100, percent % 100))
}
