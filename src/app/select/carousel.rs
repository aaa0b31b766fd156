//! The list of songs, in which the selected one is open.

use super::listing::Listing;
use super::marks;
use super::pictures::Thumbnails;
use crate::app::Context;
use crate::app::ui::theme::{
    AMBER, BODY, LIT, MUTED, NIGHT, PANEL, PAPER, RADIUS, RAISED, RED, SMALL,
};
use crate::app::ui::{self, Action, Icon};
use crate::engine::sprite::{Color, Rect, Vec2, origin, vec2};
use crate::store::library::Entry;

const SONG_HEIGHT: f32 = 68.0;
const SONG_PITCH: f64 = 74.0;
const DIFFICULTY_HEIGHT: f32 = 42.0;
const DIFFICULTY_PITCH: f64 = 47.0;
/// How far the other songs, and the difficulties, stand back from the selected song.
const INDENT: f32 = 22.0;
const THUMBNAIL: Vec2 = vec2(92.0, 54.0);
const MOST_DOTS: usize = 8;
const UNITS_PER_LINE: f64 = 110.0;
const SCROLLBAR_REACH: f32 = 28.0;

/// What was clicked.
pub enum Picked {
    Song(usize),
    Difficulty(usize),
}

/// Which row has the ring of the focus.
#[derive(Clone, Copy, PartialEq)]
pub enum Ring {
    None,
    Song,
    Difficulty,
}

/// Only the rows in view are touched. Heights are `f64`, since a list can be millions of units.
#[derive(Default)]
pub struct Carousel {
    /// From the list's top to the room's.
    offset: f64,
    target: f64,
    /// The position that `target` was last set for, and the height of that row.
    followed: Option<((usize, usize), usize)>,
    /// How far the selected song has opened, from 0 to 1.
    openness: f32,
    pub thumbnails: Thumbnails,
}

impl Carousel {
    pub fn show(
        &mut self,
        cx: &mut Context,
        room: Rect,
        listing: &Listing,
        ring: Ring,
    ) -> Option<Picked> {
        self.thumbnails.update(cx);
        self.scroll(cx, room, listing);
        let space = cx.canvas.space();
        cx.canvas.clip(Rect {
            min: room.min - vec2(4.0, 0.0),
            max: room.max + vec2(4.0, 0.0),
        });
        let (selected, open) = (listing.position().0, self.open_height(listing));
        let first = ((self.offset - open).max(0.0) / SONG_PITCH) as usize;
        let mut picked = None;
        for place in first..listing.len() {
            let top =
                place as f64 * SONG_PITCH + if place > selected { open } else { 0.0 } - self.offset;
            if top > f64::from(room.height()) {
                break;
            }
            let indent = INDENT
                * if place == selected {
                    1.0 - self.openness
                } else {
                    1.0
                };
            let rect = Rect::new(
                room.min.x + indent,
                room.min.y + top as f32,
                room.width() - indent,
                SONG_HEIGHT,
            );
            if place == selected {
                picked =
                    picked.or(self.difficulties(cx, rect, room, listing, ring == Ring::Difficulty));
            }
            if rect.max.y > room.min.y && self.song(cx, rect, listing, place, ring == Ring::Song) {
                picked = Some(Picked::Song(place));
            }
        }
        cx.canvas.set_space(space);
        picked
    }

    /// The places of the songs in view.
    pub fn in_view(&self, room: Rect, listing: &Listing) -> std::ops::Range<usize> {
        let place = |height: f64| ((height / SONG_PITCH) as usize).min(listing.len());
        place(self.target - self.open_height(listing))
            ..place(self.target + f64::from(room.height()) + SONG_PITCH)
    }

    fn open_height(&self, listing: &Listing) -> f64 {
        listing.difficulty_count() as f64 * DIFFICULTY_PITCH * f64::from(self.openness)
    }

    fn scroll(&mut self, cx: &mut Context, room: Rect, listing: &Listing) {
        let ((song, difficulty), height) = (listing.position(), f64::from(room.height()));
        let all_open = listing.difficulty_count() as f64 * DIFFICULTY_PITCH;
        let range = (listing.len() as f64 * SONG_PITCH + all_open - height).max(0.0);
        let before = self.followed.replace(((song, difficulty), listing.len()));
        if before != self.followed {
            // The whole open song is centred if it fits, and otherwise its selected row.
            let fits = all_open + 3.0 * SONG_PITCH < height;
            let middle = if fits {
                (SONG_PITCH + all_open) / 2.0
            } else {
                SONG_PITCH + (difficulty as f64 + 0.5) * DIFFICULTY_PITCH
            };
            self.target = song as f64 * SONG_PITCH + middle - height / 2.0;
            if before.is_some_and(|((old, _), count)| old != song && count == listing.len()) {
                self.openness = 0.0;
            }
        }
        let (track, space) = (
            Rect::new(room.max.x + 4.0, room.min.y, SCROLLBAR_REACH, room.height()),
            cx.canvas.space(),
        );
        let pointer = space.to_units(cx.ui.pointer);
        let is_dragged = cx
            .ui
            .drag_start
            .is_some_and(|start| track.contains(space.to_units(start)));
        if is_dragged {
            self.target = range * f64::from((pointer.y - track.min.y) / track.height());
        } else if pointer.x > room.min.x {
            self.target -= f64::from(std::mem::take(&mut cx.ui.wheel)) * UNITS_PER_LINE;
        }
        self.target = self.target.clamp(0.0, range);
        // A far jump glides only for its last screenful.
        let mut distance = (self.offset - self.target).clamp(-height, height) as f32;
        cx.ease(&mut distance, 0.0);
        cx.ease(&mut self.openness, 1.0);
        self.offset = self.target + f64::from(distance);
        if range > 0.0 {
            let length = ((height * height / (range + height)) as f32).max(36.0);
            let top = track.min.y
                + (track.height() - length) * (self.offset / range).clamp(0.0, 1.0) as f32;
            let color = if is_dragged || track.contains(pointer) {
                PAPER
            } else {
                MUTED.alpha(0.7)
            };
            cx.canvas
                .rounded_rect(Rect::new(track.min.x + 8.0, top, 6.0, length), 3.0, color);
        }
    }

    /// Returns whether it was clicked.
    fn song(
        &mut self,
        cx: &mut Context,
        rect: Rect,
        listing: &Listing,
        place: usize,
        has_ring: bool,
    ) -> bool {
        let is_selected = place == listing.position().0;
        let entries = listing.entries(place);
        let Some(first) = entries.clone().next() else {
            return false;
        };
        let clicked = plate(
            cx,
            rect,
            is_selected && has_ring,
            if is_selected { LIT } else { PANEL.alpha(0.9) },
        );

        let picture = Rect::at(rect.min + (SONG_HEIGHT - THUMBNAIL.y) / 2.0, THUMBNAIL);
        let hardest = marks::star_color(
            entries
                .clone()
                .last()
                .and_then(|entry| marks::stars_of(entry)),
        );
        cx.canvas.rect(picture, NIGHT.mix(hardest, 0.16));
        ui::icon(cx, Icon::Note, picture.centre(), 26.0, hardest.alpha(0.55));
        self.thumbnails.draw(cx, first, picture);

        let (left, mut right) = (picture.max.x + 14.0, rect.max.x - 16.0);
        if cx.scores.is_favourite(&listing.song(place).key) {
            ui::icon(
                cx,
                Icon::Heart,
                vec2(right - 7.0, rect.min.y + 23.0),
                19.0,
                RED,
            );
            right -= 26.0;
        }
        let names = marks::names(cx, first);
        // The width does not follow the indent, so that opening a song shapes no text anew.
        let slack = if is_selected {
            INDENT * self.openness
        } else {
            0.0
        };
        let width = (right - left - slack).round();
        cx.canvas.text(
            names.title,
            vec2(left, rect.min.y + 23.0),
            BODY.bold().origin(origin::LEFT).fit(width),
        );
        let dots = entries.clone().count().min(MOST_DOTS);
        let byline = [names.artist, &first.info.genre]
            .into_iter()
            .filter(|part| !part.is_empty());
        let byline = byline.collect::<Vec<_>>().join("  ·  ");
        let style = SMALL
            .origin(origin::LEFT)
            .fit((width - dots as f32 * 14.0).max(0.0));
        cx.canvas.text(
            &byline,
            vec2(left, rect.min.y + 48.0),
            if is_selected {
                style.color(PAPER)
            } else {
                style
            },
        );
        for (index, entry) in entries.take(dots).enumerate() {
            let centre = vec2(
                rect.max.x - 21.0 - 14.0 * (dots - 1 - index) as f32,
                rect.min.y + 49.0,
            );
            cx.canvas
                .disc(centre, 5.0, marks::star_color(marks::stars_of(entry)));
        }
        clicked
    }

    fn difficulties(
        &self,
        cx: &mut Context,
        song: Rect,
        room: Rect,
        listing: &Listing,
        has_ring: bool,
    ) -> Option<Picked> {
        let ((place, selected), mark) = (listing.position(), cx.canvas.mark());
        let mut picked = None;
        for (index, entry) in listing.entries(place).enumerate() {
            let below = ((index + 1) as f64 * DIFFICULTY_PITCH) as f32 * self.openness;
            let left = room.min.x + 2.0 * INDENT;
            let rect = Rect::new(
                left,
                song.max.y + below - DIFFICULTY_HEIGHT,
                room.max.x - left,
                DIFFICULTY_HEIGHT,
            );
            if !rect.intersection(room).is_empty()
                && difficulty(cx, rect, entry, index == selected, has_ring)
            {
                picked = Some(Picked::Difficulty(index));
            }
        }
        cx.canvas.fade_since(mark, self.openness.powi(2));
        picked
    }
}

/// Returns whether it was clicked.
fn difficulty(
    cx: &mut Context,
    rect: Rect,
    entry: &Entry,
    is_selected: bool,
    has_ring: bool,
) -> bool {
    let stars = marks::stars_of(entry);
    let ground = if is_selected {
        RAISED.mix(marks::star_color(stars), 0.22)
    } else {
        RAISED.alpha(0.92)
    };
    let clicked = plate(cx, rect, is_selected && has_ring, ground);
    let left = rect.point(origin::LEFT) + vec2(9.0, 0.0);
    marks::star_pill(cx, left, stars);
    let mut pen = left + vec2(marks::STAR_PILL.x + 12.0, 0.0);
    let style = if is_selected { BODY.bold() } else { BODY };
    let right = rect.max.x - 48.0;
    pen.x += cx
        .canvas
        .text(
            &entry.info.difficulty,
            pen,
            style.origin(origin::LEFT).fit(right - pen.x),
        )
        .x
        + 12.0;
    if right - pen.x > 70.0 {
        cx.canvas.text(
            &marks::credit(&entry.info),
            pen + vec2(0.0, 1.0),
            SMALL.origin(origin::LEFT).fit(right - pen.x),
        );
    }
    let rules = cx.settings.play.rules.for_format(entry.info.format);
    if let Some(best) = cx
        .scores
        .best(&entry.info.md5, rules)
        .map(|best| best.summary.clone())
    {
        marks::grade(
            cx,
            Rect::around(
                rect.point(origin::RIGHT) - vec2(26.0, 0.0),
                vec2(32.0, 32.0),
            ),
            &best,
        );
    }
    clicked
}

/// Draws a row's ground. Returns whether it was clicked.
fn plate(cx: &mut Context, rect: Rect, has_ring: bool, color: Color) -> bool {
    let (space, shown) = (cx.canvas.space(), rect.intersection(cx.canvas.visible()));
    let covers = |pixel| shown.contains(space.to_units(pixel));
    if has_ring {
        cx.canvas
            .rounded_rect(rect.inset(-2.5), RADIUS + 2.5, AMBER);
    }
    cx.canvas.rounded_rect(
        rect,
        RADIUS,
        if covers(cx.ui.pointer) {
            color.mix(PAPER, 0.08)
        } else {
            color
        },
    );
    (cx.ui
        .action
        .take_if(|action| matches!(*action, Action::Click(pixel) if covers(pixel))))
    .is_some()
}
