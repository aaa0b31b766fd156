//! What Aseprite adds to TexturePacker's JSON: tags, and names that it makes up itself.

use serde::Deserialize;

use super::error::{MAX_SHEET_FRAMES, SheetError};
use super::layout::{Frame, Tag};
use crate::engine::files::{has_extension, text};

/// Both ends are included.
#[derive(Deserialize)]
pub struct FrameTag {
    name: String,
    from: usize,
    to: usize,
    #[serde(default)]
    direction: String,
}

pub fn tags(tags: Vec<FrameTag>, frame_count: usize) -> Result<Vec<Tag>, SheetError> {
    let mut total = 0;
    let tag = |tag: FrameTag| {
        if tag.from > tag.to || tag.to >= frame_count {
            return Err(SheetError::Tag(text::excerpt(&tag.name).into()));
        }
        let mut frames: Vec<_> = (tag.from..=tag.to).collect();
        if tag.direction.ends_with("reverse") {
            frames.reverse();
        }
        if tag.direction.starts_with("pingpong") && frames.len() > 2 {
            let between = &frames[1..frames.len() - 1];
            let way_back: Vec<_> = between.iter().rev().copied().collect();
            frames.extend(way_back);
        }
        total += frames.len();
        if total > MAX_SHEET_FRAMES {
            return Err(SheetError::TooManyFrames);
        }
        let name = tag.name;
        Ok(Tag { name, frames })
    };
    tags.into_iter().map(tag).collect()
}

/// Aseprite calls the frames of a sprite `title 0.aseprite`, `title 1.aseprite` and so on. The
/// extension is that of the file that it opened.
pub fn take_numbers_from_names(frames: &mut [Frame], app: &str) {
    let is_its_sheet = app.contains("aseprite") || app.contains("libresprite");
    for frame in frames {
        let is_its_name = is_its_sheet || has_extension(&frame.name, &["ase", "aseprite"]);
        let stem = (frame.name.rsplit_once('.')).map_or(frame.name.as_str(), |parts| parts.0);
        if is_its_name
            && let Some((title, number)) = stem.rsplit_once(' ')
            && let Ok(number) = number.parse()
        {
            (frame.name, frame.number) = (title.to_owned(), Some(number));
        }
    }
}
