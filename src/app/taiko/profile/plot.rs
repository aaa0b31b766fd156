//! Plots of a figure for each week, with axes.

use super::tiles::{duration, percent};
use crate::app::ui::{self, prelude::*};
use crate::engine::axis::Axis;
use crate::engine::sprite::TextStyle;
use crate::store::scores::profile::Averages;

const TICK: TextStyle = TextStyle::new(13.0).color(MUTED);
const SCALE_WIDTH: f32 = 50.0;
const MOST_STEPS: f64 = 3.0;
/// A line through more weeks than this has no dots.
const MOST_DOTS: usize = 30;
const WEEKS_A_YEAR: usize = 52;

pub struct Plot {
    name: &'static str,
    color: Color,
    has_bars: bool,
    /// A week's figure, in the unit of the scale.
    figure: fn(&Averages) -> Option<f64>,
    /// The scale covers at least this much, and never goes over `most`.
    least_span: f64,
    most: f64,
    tick: fn(f64) -> String,
    words: fn(f64) -> String,
}

pub const PLOTS: [Plot; 3] = [
    Plot {
        name: "Accuracy",
        color: AMBER,
        has_bars: false,
        figure: |week| Some(week.accuracy? * 100.0),
        least_span: 2.0,
        most: 100.0,
        tick: |figure| format!("{figure:.0}%"),
        words: |figure| percent(figure / 100.0),
    },
    Plot {
        name: "Unstable rate",
        color: TEAL,
        has_bars: false,
        figure: |week| week.unstable_rate,
        least_span: 10.0,
        most: f64::MAX,
        tick: |figure| format!("{figure:.0}"),
        words: |figure| format!("{figure:.0}"),
    },
    Plot {
        name: "Play time",
        color: RED,
        has_bars: true,
        figure: |week| (week.play_ms > 0.0).then_some(week.play_ms / 3_600_000.0),
        least_span: 0.1,
        most: f64::MAX,
        tick: |hours| match hours {
            0.0 => "0".into(),
            ..1.0 => format!("{:.0} min", hours * 60.0),
            _ => format!("{} h", (hours * 10.0).round() / 10.0),
        },
        words: |hours| duration(hours * 3_600_000.0),
    },
];

impl Plot {
    /// Draws the last `count` of `weeks`, which are the newest first. Its heading gives the figure
    /// of the week under the pointer, or else of the latest.
    pub fn draw(&self, ui: &mut Ui, rect: Rect, weeks: &[Averages], count: usize) {
        let room = ui.panel(rect).padded(0.0, -GAP);
        let [heading, body, ages] = room.rows([fixed(24.0), FILL, fixed(13.0)]);
        let area = body.split_left(SCALE_WIDTH).1.padded(0.0, 2.0);
        let figures: Vec<(usize, f64)> = (weeks.iter().take(count).enumerate())
            .filter_map(|(age, week)| Some((age, (self.figure)(week)?)))
            .collect();
        let (scale, pitch) = (self.scale(&figures), area.width() / count as f32);
        let x = |age: usize| area.max.x - (age as f32 + 0.5) * pitch;
        let y = |figure: f64| area.max.y - scale.share(figure) * area.height();
        self.draw_scale(ui, area, &scale, !figures.is_empty());
        draw_ages(ui, area, ages.centre().y, count);

        for (at, &(age, figure)) in figures.iter().enumerate() {
            let point = vec2(x(age), y(figure));
            if self.has_bars {
                let (width, top) = ((0.7 * pitch).max(1.0), point.y.min(area.max.y - 1.5));
                ui.rect(
                    Rect::new(point.x - width / 2.0, top, width, area.max.y - top),
                    self.color,
                );
                continue;
            }
            if let Some(&(older, figure)) = figures.get(at + 1) {
                let color = self.color.alpha(if older == age + 1 { 1.0 } else { 0.35 });
                ui.line(point, vec2(x(older), y(figure)), 2.0, color);
            }
            if figures.len() <= MOST_DOTS {
                ui.disc(point, 3.5, self.color);
            }
        }

        ui.label(heading, LEFT, self.name, BODY.bold());
        let pointer = ui.space().to_units(ui.input.pointer);
        let distance = |(age, _): &&(usize, f64)| (x(*age) - pointer.x).abs() as u32;
        let pointed = figures
            .iter()
            .min_by_key(distance)
            .filter(|_| area.contains(pointer));
        if let Some(&(age, figure)) = pointed {
            ui.disc(vec2(x(age), y(figure)), 5.0, PAPER);
        }
        let Some(&(age, figure)) = pointed.or(figures.first()) else {
            ui.label(area, CENTRE, "Nothing in this time", SMALL);
            return;
        };
        let size = ui.label(
            heading,
            RIGHT,
            &(self.words)(figure),
            BODY.bold().color(self.color.mix(PAPER, 0.2)),
        );
        let when = match age {
            0 => "last 7 days".into(),
            _ => ui::counted(age, "week") + " ago",
        };
        ui.label(heading.moved(vec2(-size.x - GAP, 1.0)), RIGHT, &when, SMALL);
    }

    fn scale(&self, figures: &[(usize, f64)]) -> Axis {
        let all = || figures.iter().map(|(_, figure)| *figure);
        let high = all().fold(0.0, f64::max);
        let low = if self.has_bars {
            0.0
        } else {
            all().fold(high, f64::min)
        };
        let high = high.max(((low + high + self.least_span) / 2.0).min(self.most));
        let low = low.min(high - self.least_span).max(0.0);
        Axis::covering(low, high.max(low + self.least_span), MOST_STEPS)
    }

    fn draw_scale(&self, ui: &mut Ui, area: Rect, scale: &Axis, has_figures: bool) {
        let lines = if has_figures { usize::MAX } else { 1 };
        for (step, figure) in scale.marks().take(lines).enumerate() {
            let left = vec2(area.min.x, area.max.y - scale.share(figure) * area.height());
            let color = MUTED.alpha(if step == 0 { 0.7 } else { 0.18 });
            ui.line(left, vec2(area.max.x, left.y), 1.0, color);
            if has_figures {
                ui.text(
                    &(self.tick)(figure),
                    left - vec2(GAP, 0.0),
                    TICK.origin(RIGHT),
                );
            }
        }
        ui.line(area.min, area.point(BOTTOM_LEFT), 1.0, MUTED.alpha(0.7));
    }
}

/// Marks the time under `area`, which holds `count` weeks, with names at the height `y`.
fn draw_ages(ui: &mut Ui, area: Rect, y: f32, count: usize) {
    let (unit, name, length) = match count {
        ..=WEEKS_A_YEAR => (1, "week", count.div_ceil(4)),
        _ => (WEEKS_A_YEAR, "year", (count / WEEKS_A_YEAR).div_ceil(3)),
    };
    for age in (0..=count / unit).step_by(length) {
        let x = area.max.x - area.width() * (age * unit) as f32 / count as f32;
        ui.line(vec2(x, area.max.y), vec2(x, area.max.y + 4.0), 1.0, MUTED);
        let (text, side) = match age {
            0 => ("now".into(), RIGHT),
            _ if age + length > count / unit => (ui::counted(age, name) + " ago", CENTRE),
            _ => (age.to_string(), CENTRE),
        };
        ui.text(&text, vec2(x, y), TICK.origin(side));
    }
}
