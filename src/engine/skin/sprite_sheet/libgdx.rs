//! libGDX's text format, in the old syntax (`xy`, `size`, `orig`, `offset`) and the new one
//! (`bounds`, `offsets`).
//!
//! A line without a colon names a page if it comes first or after a blank line, and otherwise a
//! frame. The `key: values` lines under it describe it.

use glam::{IVec2, ivec2};

use super::error::{MAX_SHEET_FRAMES, SheetError};
use super::layout::{Frame, Page, SpriteSheet, Turn, size_from};
use crate::engine::files::text;

struct Field<'a> {
    line: usize,
    key: String,
    value: &'a str,
}

impl SpriteSheet {
    /// Reads a libGDX `.atlas` file.
    pub fn from_libgdx(text: &str) -> Result<Self, SheetError> {
        let mut lines = (1..).zip(text::lines(text).map(str::trim)).peekable();
        let (mut sheet, mut starts_page, mut names) = (Self::default(), true, 0);
        while let Some((line, name)) = lines.next() {
            // Fields above the first page are a header, which says nothing that we need.
            if name.is_empty() || (sheet.pages.is_empty() && name.contains(':')) {
                starts_page = true;
                continue;
            }
            names += 1;
            if names > 2 * MAX_SHEET_FRAMES {
                return Err(SheetError::TooManyFrames);
            }
            let fields = std::iter::from_fn(|| {
                let (line, text) = lines.next_if(|(_, text)| text.contains(':'))?;
                let (key, value) = text.split_once(':')?;
                let (key, value) = (key.trim().to_ascii_lowercase(), value.trim());
                Some(Field { line, key, value })
            });
            match sheet.pages.last_mut().filter(|_| !starts_page) {
                Some(page) => page.frames.push(frame(name, line, fields)?),
                None => sheet.pages.push(page(name, fields)?),
            }
            starts_page = false;
        }
        sheet.checked()
    }
}

fn page<'a>(image: &str, fields: impl Iterator<Item = Field<'a>>) -> Result<Page, SheetError> {
    let mut page = Page::of(Some(image.into()));
    for field in fields {
        match field.key.as_str() {
            "size" => page.size = Some(size_from(field.pair()?)).filter(|size| size.x > 0),
            "pma" => page.is_premultiplied = field.value.eq_ignore_ascii_case("true"),
            "scale" => page.scale = field.value.parse().map_err(|_| SheetError::Scale)?,
            _ => {}
        }
    }
    Ok(page)
}

fn frame<'a>(
    name: &str,
    line: usize,
    fields: impl Iterator<Item = Field<'a>>,
) -> Result<Frame, SheetError> {
    let mut frame = Frame {
        name: name.into(),
        ..Frame::default()
    };
    let (mut size, mut full_size, mut from_bottom_left) = (None, IVec2::ZERO, IVec2::ZERO);
    for field in fields {
        match field.key.as_str() {
            "xy" => frame.position = field.pair()?,
            "size" => size = Some(field.pair()?),
            "bounds" => {
                let (position, upright) = field.two_pairs()?;
                (frame.position, size) = (position, Some(upright));
            }
            "offset" => from_bottom_left = field.pair()?,
            "orig" => full_size = field.pair()?,
            "offsets" => (from_bottom_left, full_size) = field.two_pairs()?,
            "rotate" => frame.turn = field.turn()?,
            "index" => frame.number = field.numbers::<1>("a whole number")?[0].try_into().ok(),
            _ => {}
        }
    }
    let size = size.ok_or(SheetError::Line {
        number: line,
        expected: "a frame's name, with `bounds` or `size` under it",
    })?;
    if full_size == IVec2::ZERO {
        full_size = size;
    }
    let from_top = full_size
        .saturating_sub(size)
        .saturating_sub(from_bottom_left);
    Ok(Frame {
        size: size_from(size),
        offset: ivec2(from_bottom_left.x, from_top.y),
        full_size: size_from(full_size),
        ..frame
    })
}

impl Field<'_> {
    fn wrong(&self, expected: &'static str) -> SheetError {
        let number = self.line;
        SheetError::Line { number, expected }
    }

    fn numbers<const N: usize>(&self, expected: &'static str) -> Result<[i32; N], SheetError> {
        let numbers = self
            .value
            .split(',')
            .map(|number| number.trim().parse().ok());
        let numbers: Option<Vec<i32>> = numbers.collect();
        (numbers.and_then(|numbers| numbers.try_into().ok())).ok_or(self.wrong(expected))
    }

    fn pair(&self) -> Result<IVec2, SheetError> {
        self.numbers::<2>("two whole numbers").map(IVec2::from)
    }

    fn two_pairs(&self) -> Result<(IVec2, IVec2), SheetError> {
        let [x, y, width, height] = self.numbers("four whole numbers")?;
        Ok((ivec2(x, y), ivec2(width, height)))
    }

    /// Degrees count anticlockwise.
    fn turn(&self) -> Result<Turn, SheetError> {
        match self.value.to_ascii_lowercase().as_str() {
            "false" | "0" => Ok(Turn::Upright),
            "true" | "90" => Ok(Turn::Anticlockwise),
            "180" => Ok(Turn::UpsideDown),
            "270" => Ok(Turn::Clockwise),
            _ => Err(self.wrong("true, false, 90, 180 or 270")),
        }
    }
}
