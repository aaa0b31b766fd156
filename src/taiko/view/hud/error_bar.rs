//! How early or late the last hits were.

use crate::engine::skin::layout::Component;
use crate::engine::sprite::{Color, DrawList, Rect, Vec2, vec2};
use crate::taiko::rules::{EventKind, Judgement};
use crate::taiko::view::ease::{fade, progress, settle};
use crate::taiko::view::grades::judgement_color;
use crate::taiko::view::layout::{LANE_HEIGHT, LANE_TOP, TARGET, width_between_counters};
use crate::taiko::view::options::ErrorBarPlace;
use crate::taiko::view::play_frame::PlayFrame;

/// From the bar's lower edge to that of the screen.
const BOTTOM_GAP: f32 = 11.0;
/// Between the bar and the lane, or other things that make room for it.
const GAP: f32 = 3.0;
/// From the lane's lower edge up to the bar's centre, at the target.
const TARGET_RISE: f32 = 22.0;
/// The same where syllables run along that edge.
const RISE_OVER_SYLLABLES: f32 = 38.0;
/// Half its length at the target, which keeps it off the drum at the usual size.
const TARGET_REACH: f32 = 72.0;
const TARGET_THICKNESS: f32 = 0.7;
const UNITS_PER_MS: f32 = 1.6;
const BAND_HEIGHT: f32 = 6.0;
const MARK_HEIGHT: f32 = 26.0;
const MARK_WIDTH: f32 = 3.0;
const MARK_ALPHA: f32 = 0.7;
const MEAN_RADIUS: f32 = 4.0;
const MEAN_MOVE_MS: f32 = 600.0;
/// From the top of the mean to the foot of the marks, at the usual size.
const HEIGHT: f32 = MARK_HEIGHT + 3.0 * MEAN_RADIUS;
/// A layout's bar stands upright in a box of this size, with early hits at the top.
const UPRIGHT_SIZE: Vec2 = vec2(26.0, 204.0);
const UPRIGHT_CENTRE: Vec2 = vec2(17.0, 102.0);
const UPRIGHT_REACH: f32 = 100.0;
const UPRIGHT_THICKNESS: f32 = 14.0 / MARK_HEIGHT;

/// How much room the bar takes under the lane.
pub fn room_under_lane(frame: &PlayFrame) -> f32 {
    room_at(frame, ErrorBarPlace::Lane, GAP)
}

/// How much room the bar takes at the foot of the screen.
pub fn room_at_bottom(frame: &PlayFrame) -> f32 {
    room_at(frame, ErrorBarPlace::Bottom, BOTTOM_GAP)
}

fn room_at(frame: &PlayFrame, place: ErrorBarPlace, margin: f32) -> f32 {
    let options = frame.options;
    if options.hit_error_bar && options.error_bar_place == place {
        margin + options.error_bar_size * HEIGHT + GAP
    } else {
        0.0
    }
}

struct Bar {
    centre: Vec2,
    units_per_ms: f32,
    /// What the sizes of its parts are multiplied by.
    thickness: f32,
    /// The direction of late hits: right or down.
    axis: Vec2,
    mark_width: f32,
    has_bands: bool,
    has_mean: bool,
}

impl Bar {
    fn of(frame: &PlayFrame) -> Self {
        let (size, ok_ms) = (frame.options.error_bar_size, frame.prepared.windows().ok);
        let ok_ms = (ok_ms as f32).max(1.0);
        let lane_bottom = LANE_TOP + LANE_HEIGHT + frame.lane_shift();
        let half_height = size * MARK_HEIGHT / 2.0;
        let lowest = frame.screen.y - BOTTOM_GAP - half_height;
        let longest = width_between_counters(frame.screen.x) / 2.0 / ok_ms;
        let centred = |y: f32| Self {
            centre: vec2(frame.screen.x / 2.0, y.min(lowest)),
            units_per_ms: (size * UNITS_PER_MS).min(longest),
            thickness: size,
            axis: Vec2::X,
            mark_width: MARK_WIDTH,
            has_bands: true,
            has_mean: true,
        };
        let rise = match frame.prepared.rules().has_arcade_marks() {
            true => RISE_OVER_SYLLABLES,
            false => TARGET_RISE,
        };
        match frame.options.error_bar_place {
            ErrorBarPlace::Bottom => centred(lowest),
            ErrorBarPlace::Lane => centred(lane_bottom + GAP + size * HEIGHT - half_height),
            ErrorBarPlace::Target => Self {
                centre: vec2(TARGET.x, lane_bottom - rise) + frame.target_shift(),
                units_per_ms: size * TARGET_REACH / ok_ms,
                thickness: size.sqrt() * TARGET_THICKNESS,
                ..centred(lowest)
            },
        }
    }

    /// A size or an offset that is given for a bar that lies flat.
    fn turned(&self, flat: Vec2) -> Vec2 {
        flat.x * self.axis + flat.y * vec2(self.axis.y, self.axis.x)
    }

    fn at(&self, error_ms: f32) -> Vec2 {
        self.centre + self.axis * error_ms * self.units_per_ms
    }

    fn band(&self, window_ms: f64) -> Rect {
        let length = 2.0 * window_ms as f32 * self.units_per_ms;
        Rect::around(
            self.centre,
            self.turned(vec2(length, BAND_HEIGHT * self.thickness)),
        )
    }

    fn mark(&self, error_ms: f32, width: f32) -> Rect {
        Rect::around(
            self.at(error_ms),
            self.turned(vec2(width, MARK_HEIGHT) * self.thickness),
        )
    }
}

/// Draws the bar where the player has it.
pub fn draw(list: &mut DrawList, frame: &PlayFrame) {
    let bar = Bar::of(frame);
    if frame.options.error_bar_place != ErrorBarPlace::Bottom {
        let ground = bar.band(frame.prepared.windows().ok).inset(-2.0);
        list.rect(ground, Color::BLACK.alpha(0.7));
    }
    draw_bar(list, frame, &bar);
}

/// Draws the bar as a part of a layout, and returns its size.
pub fn draw_upright(list: &mut DrawList, frame: &PlayFrame, component: &Component) -> Vec2 {
    let mark_width = component.number("judgement_line_thickness").unwrap_or(4.0);
    let bar = Bar {
        centre: UPRIGHT_CENTRE,
        units_per_ms: UPRIGHT_REACH / (frame.prepared.windows().ok as f32).max(1.0),
        thickness: UPRIGHT_THICKNESS,
        axis: Vec2::Y,
        mark_width: mark_width.clamp(1.0, 8.0) / UPRIGHT_THICKNESS,
        has_bands: component.switch("colour_bar_visibility").unwrap_or(true),
        has_mean: component.switch("show_moving_average").unwrap_or(true),
    };
    draw_bar(list, frame, &bar);
    UPRIGHT_SIZE
}

fn draw_bar(list: &mut DrawList, frame: &PlayFrame, bar: &Bar) {
    if bar.has_bands {
        let windows = frame.prepared.windows();
        list.rect(bar.band(windows.ok), judgement_color(Judgement::Ok));
        list.rect(bar.band(windows.great), judgement_color(Judgement::Great));
    }
    // The mean is weighted so that a hit neither enters nor leaves it with a jump.
    let (mut weighted_sum, mut total_weight) = (0.0, 0.0);
    for event in frame.events_within(PlayFrame::MEMORY_MS) {
        let EventKind::Note(judgement @ (Judgement::Great | Judgement::Ok)) = event.kind else {
            continue;
        };
        let (age, error_ms) = (frame.age(event.time), event.error_ms);
        let left = fade(age, PlayFrame::MEMORY_MS);
        let color = judgement_color(judgement)
            .mix(Color::WHITE, 0.4)
            .alpha(MARK_ALPHA * left * left);
        list.rect(bar.mark(error_ms, bar.mark_width), color);
        let weight = left * settle(progress(age, MEAN_MOVE_MS));
        weighted_sum += weight * error_ms;
        total_weight += weight;
    }
    list.rect(bar.mark(0.0, 2.0), Color::WHITE);
    if bar.has_mean && total_weight > 0.0 {
        let rise = (MARK_HEIGHT / 2.0 + 2.0 * MEAN_RADIUS) * bar.thickness;
        list.disc(
            bar.at(weighted_sum / total_weight) - bar.turned(vec2(0.0, rise)),
            MEAN_RADIUS * bar.thickness,
            Color::WHITE.alpha(total_weight.min(1.0)),
        );
    }
}
