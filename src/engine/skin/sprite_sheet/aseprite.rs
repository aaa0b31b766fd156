//! What Aseprite adds to TexturePacker's JSON: tags, and names that it makes up itself.
//!
//! It calls the frames of a sprite `title 0.aseprite`, `title 1.aseprite` and so on, with the
//! extension of the file that it opened. Exported by tag, they are `title #tag 0.aseprite`.
//!
//! It lists all of a sprite's tags, and counts their frames in the sprite. Those are places on the
//! sheet only if that holds one whole sprite and nothing else.

use std::collections::{BTreeMap, HashMap};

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

/// Moves the numbers out of the names of `frames`, and finds the frames of each tag.
pub fn numbers_and_tags(
    frames: &mut [Frame],
    listed: &[FrameTag],
    app: &str,
) -> Result<Vec<Tag>, SheetError> {
    let is_its_sheet = app.contains("aseprite") || app.contains("libresprite");
    let (mut of_tags, mut of_sprites) = (Vec::new(), Vec::new());
    for (index, frame) in frames.iter_mut().enumerate() {
        let is_of_sprite = has_extension(&frame.name, &["ase", "aseprite"]);
        if !is_its_sheet && !is_of_sprite {
            continue;
        }
        let stem = (frame.name.rsplit_once('.')).map_or(frame.name.as_str(), |parts| parts.0);
        let numbered = stem.rsplit_once(' ');
        let numbered = numbered.and_then(|(title, number)| Some((title, number.parse().ok()?)));
        let title = numbered.map_or(stem, |parts| parts.0);
        if let Some((_, tag)) = title.rsplit_once(" #") {
            of_tags.push((index, tag.to_owned()));
        }
        if let Some((title, number)) = numbered {
            (frame.name, frame.number) = (title.to_owned(), Some(number));
            of_sprites.extend(is_of_sprite.then_some(index));
        }
    }
    match of_tags.is_empty() {
        true => tags_by_range(frames, &of_sprites, listed),
        false => Ok(tags_by_name(frames, &of_tags, listed)),
    }
}

/// `named` has the index and the tag of each frame whose name gives one.
fn tags_by_name(frames: &[Frame], named: &[(usize, String)], listed: &[FrameTag]) -> Vec<Tag> {
    let directions = listed.iter().map(|tag| (&tag.name, tag.direction.as_str()));
    let directions: HashMap<_, _> = directions.collect();
    let runs = named.chunk_by(|a, b| frames[a.0].name == frames[b.0].name);
    let tags = runs.map(|run| {
        let (name, indices) = (&run[0].1, run.iter().map(|frame| frame.0).collect());
        Tag {
            name: name.clone(),
            frames: one_loop(indices, directions.get(name).unwrap_or(&"")),
        }
    });
    tags.collect()
}

/// `of_sprites` has the index of each frame that is named after its sprite and its number there.
fn tags_by_range(
    frames: &[Frame],
    of_sprites: &[usize],
    listed: &[FrameTag],
) -> Result<Vec<Tag>, SheetError> {
    let is_of_another = |&index: &usize| frames[index].name != frames[of_sprites[0]].name;
    if !listed.is_empty() && of_sprites.iter().any(is_of_another) {
        return Err(SheetError::TagsOfSeveralSprites);
    }
    let number = |index: usize| frames[index].number.unwrap_or_default() as usize;
    let has_gap = |pair: &[usize]| number(pair[0]).abs_diff(number(pair[1])) > 1;
    let lacks_empty_frames =
        of_sprites.windows(2).any(has_gap) || listed.iter().any(|tag| tag.to >= of_sprites.len());
    let places: BTreeMap<usize, usize> = match of_sprites {
        [] => (0..frames.len()).enumerate().collect(),
        _ if lacks_empty_frames => (of_sprites.iter().map(|&at| (number(at), at))).collect(),
        _ => of_sprites.iter().copied().enumerate().collect(),
    };
    let mut total = 0;
    let tag = |tag: &FrameTag| {
        let missing = || SheetError::Tag(text::excerpt(&tag.name).into());
        if tag.from > tag.to || (of_sprites.is_empty() && tag.to >= frames.len()) {
            return Err(missing());
        }
        let indices = places.range(tag.from..=tag.to).map(|place| *place.1);
        let frames = one_loop(indices.collect(), &tag.direction);
        total += frames.len();
        if total > MAX_SHEET_FRAMES {
            return Err(SheetError::TooManyFrames);
        }
        let name = tag.name.clone();
        (!frames.is_empty())
            .then_some(Tag { name, frames })
            .ok_or_else(missing)
    };
    listed.iter().map(tag).collect()
}

fn one_loop(mut frames: Vec<usize>, direction: &str) -> Vec<usize> {
    if direction.ends_with("reverse") {
        frames.reverse();
    }
    if direction.starts_with("pingpong") && frames.len() > 2 {
        let between = &frames[1..frames.len() - 1];
        let way_back: Vec<_> = between.iter().rev().copied().collect();
        frames.extend(way_back);
    }
    frames
}
