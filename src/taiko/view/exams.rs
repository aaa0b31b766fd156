//! An exam as a line of words over a bar, in play and in the results.

use super::palette::GOLD;
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, origin, vec2};
use crate::taiko::chart::Measure;
use crate::taiko::rules::{ExamResult, Standing};

pub const ROW_HEIGHT: f32 = 38.0;
const BAR_HEIGHT: f32 = 9.0;
const TRACK: Color = Color::hex(0x39344f);
const UNDER_WAY: Color = Color::hex(0x8fb8ff);
const NAME: TextStyle = TextStyle::new(17.0).bold();
const GOAL: TextStyle = TextStyle::new(15.0).color(Color::hex(0xb9b3d6));
const FIGURE: TextStyle = TextStyle::new(19.0).bold().origin(origin::TOP_RIGHT);
const RANGES: [&str; 2] = ["at least", "under"];

pub const fn result_color(result: ExamResult) -> Color {
    match result {
        ExamResult::Failed => Color::hex(0xff6b5e),
        ExamResult::Passed => Color::hex(0x8bd450),
        ExamResult::Gold => GOLD,
    }
}

const fn name(measure: Measure) -> &'static str {
    match measure {
        Measure::Accuracy => "Accuracy %",
        Measure::GreatShare => "Greats %",
        Measure::Gauge => "Gauge %",
        Measure::Greats => "Greats",
        Measure::Oks => "Oks",
        Measure::Misses => "Misses",
        Measure::RollHits => "Roll hits",
        Measure::BalloonHits => "Balloon hits",
        Measure::Hits => "All hits",
        Measure::Combo => "Combo",
        Measure::Score => "Score",
        Measure::AdLibs => "Ad-libs",
        Measure::Bombs => "Bombs",
    }
}

/// Shapes the words of an exam on `measure`, so that none is shaped in mid-play.
pub fn shape_words(canvas: &mut Canvas, measure: Measure) {
    canvas.measure(name(measure), NAME);
    for range in RANGES {
        canvas.measure(range, GOAL);
    }
}

/// Until the play `is_over`, a figure that has yet to be reached is not shown as failed.
fn color(standing: Standing, is_over: bool) -> Color {
    match standing.result() {
        ExamResult::Failed if !is_over && !standing.exam.is_below => UNDER_WAY,
        result => result_color(result),
    }
}

/// The exam's name, its goal and its figure, along the top of `row`.
pub fn draw_words(canvas: &mut Canvas, row: Rect, standing: Standing, is_over: bool) {
    let exam = standing.exam;
    let mut pen = row.min + vec2(0.0, 2.0);
    pen += vec2(canvas.text(name(exam.measure), pen, NAME).x + 8.0, 2.0);
    pen.x += canvas.text(RANGES[usize::from(exam.is_below)], pen, GOAL).x + 4.0;
    canvas.counter(format_args!("{}", exam.pass as f32), pen, GOAL);
    let figure = FIGURE.color(color(standing, is_over));
    let corner = row.point(origin::TOP_RIGHT);
    canvas.counter(format_args!("{}", shown_value(standing)), corner, figure);
}

/// Rounded down, but finely enough to compare with a mark such as 95.5.
fn shown_value(Standing { exam, value }: Standing) -> f64 {
    let has_whole_marks = exam.pass.fract() == 0.0 && exam.gold.fract() == 0.0;
    let steps = if has_whole_marks { 1.0 } else { 100.0 };
    (value * steps).floor() / steps
}

/// Along the foot of `row`. It fills towards a figure to reach, and empties towards one to stay under.
pub fn draw_bar(canvas: &mut Canvas, row: Rect, standing: Standing, is_over: bool) {
    let track = Rect::new(row.min.x, row.min.y + 24.0, row.width(), BAR_HEIGHT);
    let (exam, color) = (standing.exam, color(standing, is_over));
    let reached = (standing.value / exam.pass).clamp(0.0, 1.0) as f32;
    let share = match exam.is_below {
        _ if exam.pass <= 0.0 => f32::from(!exam.is_below),
        true => 1.0 - reached,
        false => reached,
    };
    let is_failed = color == result_color(ExamResult::Failed);
    let ground = TRACK.mix(color, 0.35 * f32::from(is_failed));
    canvas.rounded_rect(track, BAR_HEIGHT / 2.0, ground);
    if share > 0.0 {
        let filled = track.split_left((share * track.width()).max(BAR_HEIGHT)).0;
        canvas.rounded_rect(filled, BAR_HEIGHT / 2.0, color);
    }
}
