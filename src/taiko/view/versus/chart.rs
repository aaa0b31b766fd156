//! The plot of who led when.

use std::fmt;

use super::style::{FAINT, GROUND, INK, lane_color};
use crate::engine::sprite::origin::{CENTRE, LEFT, RIGHT, TOP_LEFT, TOP_RIGHT};
use crate::engine::sprite::{Canvas, Rect, TextStyle, vec2};
use crate::engine::time::SongTime;
use crate::taiko::versus::Comparison;

const STEPS: usize = 200;
/// Accuracy swings widely over the first few notes, so these steps do not set the plot's scale.
const UNSCALED_STEPS: usize = STEPS / 10;
const PADDING: f32 = 16.0;
const CAPTION_HEIGHT: f32 = 30.0;
const RIBBON_HEIGHT: f32 = 24.0;
const AXIS_HEIGHT: f32 = 16.0;
const NARROWEST_NAME: f32 = 48.0;

/// A line for each play, above the middle while it is ahead of the average, and under them a
/// ribbon in the leader's colour.
pub struct LeadChart {
    /// For each play, its height at each step, from -1 to 1.
    lines: Vec<Vec<f32>>,
    caption: String,
}

impl LeadChart {
    pub fn new(comparison: &Comparison, names: &[&str]) -> Self {
        let (span, count) = (&comparison.span, names.len());
        let mut lines = vec![Vec::with_capacity(STEPS + 1); count];
        for step in 0..=STEPS {
            let time = match step {
                STEPS => SongTime::MAX,
                _ => span.start + (span.end - span.start) * step as f64 / STEPS as f64,
            };
            let mean = comparison.merits_at(time).sum::<f64>() / count as f64;
            for (line, merit) in lines.iter_mut().zip(comparison.merits_at(time)) {
                line.push((merit - mean) as f32);
            }
        }
        let scaled = lines.iter().flat_map(|line| &line[UNSCALED_STEPS..]);
        let reach = scaled.fold(1e-6_f32, |reach, height| reach.max(height.abs()));
        for height in lines.iter_mut().flatten() {
            *height = (*height / reach).clamp(-1.0, 1.0);
        }
        Self {
            lines,
            caption: caption(comparison, names),
        }
    }

    /// `name_of` gives the name of the play with an index.
    pub fn draw<'a>(
        &self,
        canvas: &mut Canvas,
        panel: Rect,
        comparison: &Comparison,
        name_of: impl Fn(usize) -> &'a str,
    ) {
        canvas.rounded_rect(panel, 14.0, GROUND.alpha(0.92));
        let (caption, rest) = panel.inset(PADDING).split_top(CAPTION_HEIGHT);
        let (plot, rest) = rest.split_top(rest.height() - RIBBON_HEIGHT - AXIS_HEIGHT);
        let (ribbon, axis) = rest.split_top(RIBBON_HEIGHT);
        let small = TextStyle::new(14.0).color(FAINT);
        let style = TextStyle::new(18.0).color(INK).fit(caption.width() - 220.0);
        canvas.text(&self.caption, caption.min, style);
        let key = small.origin(TOP_RIGHT);
        canvas.text("Higher is further ahead", caption.point(TOP_RIGHT), key);
        let span = &comparison.span;
        for (time, side) in [(span.start, TOP_LEFT), (span.end, TOP_RIGHT)] {
            let place = axis.point(side) + vec2(0.0, 4.0);
            canvas.counter(format_args!("{}", clock(time)), place, small.origin(side));
        }

        canvas.line(plot.point(LEFT), plot.point(RIGHT), 1.0, FAINT.alpha(0.3));
        canvas.rect(ribbon, FAINT.alpha(0.15));
        let x_of = |time: SongTime| {
            let share = (time - span.start) / (span.end - span.start).max(1.0);
            ribbon.min.x + (ribbon.width() - 3.0) * share.clamp(0.0, 1.0) as f32
        };
        for (index, lead) in comparison.leads.iter().enumerate() {
            let (left, color) = (x_of(lead.from), lane_color(lead.lane));
            let next = comparison.leads.get(index + 1);
            let width = next.map_or(ribbon.max.x, |next| x_of(next.from)) - left;
            let column = |room: Rect, width| Rect::new(left, room.min.y, width, room.height());
            canvas.rect(column(plot, width), color.alpha(0.08));
            canvas.rect(column(plot, 1.0), color.alpha(0.5));
            canvas.rect(column(ribbon, width), color);
            if width >= NARROWEST_NAME {
                let style = small.bold().color(GROUND).origin(CENTRE).fit(width - 8.0);
                canvas.text(name_of(lead.lane), column(ribbon, width).centre(), style);
            }
        }
        for (lane, line) in self.lines.iter().enumerate().rev() {
            let point =
                |step: usize| plot.point(vec2(step as f32 / STEPS as f32, 0.5 - 0.46 * line[step]));
            for step in 0..STEPS {
                canvas.line(point(step), point(step + 1), 2.5, lane_color(lane));
            }
        }
    }
}

fn caption(comparison: &Comparison, names: &[&str]) -> String {
    let Some(last) = comparison.leads.last() else {
        return "Nobody was ever ahead.".into();
    };
    let (name, time) = (names[last.lane], clock(last.from));
    match comparison.leads.len() - 1 {
        0 => format!("{name} went ahead at {time}, and the lead never changed."),
        1 => format!("The lead changed once: {name} took it at {time}."),
        changes => format!("The lead changed {changes} times. {name} took it last, at {time}."),
    }
}

fn clock(time: SongTime) -> impl fmt::Display {
    let seconds = (time.ms() / 1000.0) as u32;
    fmt::from_fn(move |f| write!(f, "{}:{:02}", seconds / 60, seconds % 60))
}
