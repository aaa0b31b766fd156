//! The parts that are numbers.

use std::fmt;

use super::part::{Face, Figure};
use crate::engine::skin::layout::Component;
use crate::engine::sprite::{Canvas, Color, TextStyle, Vec2, origin, vec2};
use crate::taiko::rules::Judgement;
use crate::taiko::view::elements::{
    ACCURACY_FONT, COMBO_FONT, LARGE_COMBO_FONT, LARGE_FONT, SCORE_FONT,
};
use crate::taiko::view::grades::judgement_color;
use crate::taiko::view::hud::score::rolled_score;
use crate::taiko::view::numbers::{Number, hundredths_of_percent, percent};
use crate::taiko::view::play_frame::PlayFrame;

/// The room on each side of a figure in the skin's digits.
pub const ACCURACY_MARGIN: Vec2 = vec2(17.0, 9.0);
const SCORE_MARGIN: Vec2 = vec2(10.0, 0.0);
const COMBO_MARGIN: Vec2 = vec2(10.0, 10.0);
const LARGE_DIGIT: Vec2 = vec2(28.0, 30.0);
const LARGE: TextStyle = TextStyle::new(40.0).bold().origin(origin::RIGHT);
const LARGE_FRACTION: TextStyle = TextStyle::new(20.0).bold().origin(origin::LEFT);
const LABEL_HEIGHT: f32 = 12.0;
const LABEL: TextStyle = TextStyle::new(12.0).bold().color(Color::hex(0x99ddff));
const PLAIN_COLOR: Color = Color::hex(0xddffff);
const COUNT_SIZE: Vec2 = vec2(56.0, 20.0);

/// The figure's value, if it can change while the play's tally does not.
pub fn passing_value(frame: &PlayFrame, figure: Figure) -> Option<u64> {
    Some(match figure {
        Figure::Score => rolled_score(frame),
        Figure::Bpm => {
            (60_000.0 / frame.beat.length_ms * frame.play.rate_at(frame.now)).round() as u64
        }
        Figure::PressesPerSecond => {
            let events = frame.events_within(1000.0).iter();
            events.filter(|event| event.key.is_some()).count() as u64
        }
        _ => return None,
    })
}

fn value(frame: &PlayFrame, figure: Figure) -> u64 {
    let tally = frame.play.tally();
    match figure {
        Figure::Combo => tally.combo.into(),
        Figure::LongestCombo => tally.max_combo.into(),
        Figure::UnstableRate => (frame.prepared)
            .unstable_rate(tally.error_deviation_ms())
            .round() as u64,
        Figure::Pp => {
            let pp = frame.counter_data.and_then(|data| data.pp.as_ref());
            pp.map_or(0, |pp| pp.at(frame.play).round() as u64)
        }
        _ => passing_value(frame, figure).unwrap_or(0),
    }
}

/// The figure without its unit.
fn digits(frame: &PlayFrame, figure: Figure, face: Face) -> impl fmt::Display {
    let (value, accuracy) = (value(frame, figure), frame.play.tally().accuracy());
    let width = frame.prepared.policies().looks.score_digits;
    fmt::from_fn(move |f| match figure {
        Figure::Score if face != Face::Large => write!(f, "{value:0width$}"),
        Figure::Accuracy => write!(f, "{}", percent(accuracy)),
        Figure::Combo | Figure::LongestCombo => write!(f, "{value}x"),
        _ => write!(f, "{value}"),
    })
}

pub fn draw(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    component: &Component,
    figure: Figure,
    face: Face,
) -> Vec2 {
    match face {
        Face::Skin => draw_in_skin(canvas, frame, component, figure),
        Face::Large => draw_large(canvas, frame, component, figure),
        Face::Plain => draw_plain(canvas, frame, figure),
    }
}

fn draw_in_skin(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    component: &Component,
    figure: Figure,
) -> Vec2 {
    // The digits are loaded at a few sizes, and the nearest is sharpest.
    let font = match (figure, component.placement.scale.abs().max_element()) {
        (Figure::Combo, ..1.0) => COMBO_FONT,
        (Figure::Combo, _) => LARGE_COMBO_FONT,
        (_, ..0.65) => ACCURACY_FONT,
        (_, ..1.05) => SCORE_FONT,
        _ => LARGE_FONT,
    };
    let number = Number::new(frame.skin, font).scale(font.scale.recip());
    let (number, margin) = match figure {
        Figure::Score => (number.tabular(), SCORE_MARGIN),
        Figure::Accuracy => (number.tabular(), ACCURACY_MARGIN),
        Figure::Combo if frame.play.tally().combo == 0 => (number.alpha(0.0), COMBO_MARGIN),
        Figure::Combo => (number, COMBO_MARGIN),
        _ => (number.tabular(), Vec2::ZERO),
    };
    let text = digits(frame, figure, Face::Skin);
    let drawn = (number.origin(origin::TOP_LEFT)).draw(canvas, format_args!("{text}"), margin);
    drawn.max + margin
}

fn draw_large(
    canvas: &mut Canvas,
    frame: &PlayFrame,
    component: &Component,
    figure: Figure,
) -> Vec2 {
    let has_label = component.switch("show_label").unwrap_or(true);
    if has_label {
        canvas.text(figure.name(), vec2(2.5, -3.0), LABEL);
    }
    let top = f32::from(has_label) * LABEL_HEIGHT;
    let middle = top + LARGE_DIGIT.y / 2.0;
    let length = value(frame, figure).max(1).ilog10() + 1;
    let cells = match figure {
        Figure::Score => length.max(6),
        Figure::Accuracy => 5,
        Figure::Combo => length + 1,
        _ => length.max(3),
    };
    let width = cells as f32 * LARGE_DIGIT.x + 2.0;
    if figure == Figure::Accuracy {
        let hundredths = hundredths_of_percent(frame.play.tally().accuracy());
        let point = vec2(3.0 * LARGE_DIGIT.x, middle);
        canvas.counter(format_args!("{}", hundredths / 100), point, LARGE);
        let raised = point - vec2(0.0, LARGE_DIGIT.y / 4.0);
        canvas.counter(
            format_args!(".{:02}%", hundredths % 100),
            raised,
            LARGE_FRACTION,
        );
    } else {
        let side = if figure == Figure::Combo {
            origin::CENTRE
        } else {
            origin::RIGHT
        };
        let text = digits(frame, figure, Face::Large);
        canvas.counter(
            format_args!("{text}"),
            vec2(side.x * width, middle),
            LARGE.origin(side),
        );
    }
    vec2(width, top + LARGE_DIGIT.y)
}

fn draw_plain(canvas: &mut Canvas, frame: &PlayFrame, figure: Figure) -> Vec2 {
    let height = if figure == Figure::Score { 40.0 } else { 20.0 };
    let unit = match figure {
        Figure::Pp => " pp",
        Figure::UnstableRate => " UR",
        Figure::Bpm => " BPM",
        Figure::PressesPerSecond => " /s",
        Figure::LongestCombo => " max",
        _ => "",
    };
    let style = TextStyle::new(height)
        .bold()
        .color(PLAIN_COLOR)
        .origin(origin::LEFT);
    let text = digits(frame, figure, Face::Plain);
    let size = canvas.counter(format_args!("{text}{unit}"), vec2(0.0, height / 2.0), style);
    size.with_y(height)
}

pub fn draw_counts(canvas: &mut Canvas, frame: &PlayFrame, component: &Component) -> Vec2 {
    let tally = frame.play.tally();
    let counts = [
        ("Great", tally.great, Judgement::Great),
        ("Ok", tally.ok, Judgement::Ok),
        ("Miss", tally.miss, Judgement::Miss),
    ];
    let is_on = |name| component.switch(name).unwrap_or(true);
    let has_names = is_on("show_judgement_names") && is_on("show_label");
    let cell = COUNT_SIZE + vec2(0.0, f32::from(has_names) * LABEL_HEIGHT);
    let is_column = component.number("flow_direction") == Some(1.0);
    let step = cell * if is_column { Vec2::Y } else { Vec2::X };
    let mut corner = Vec2::ZERO;
    for (name, count, judgement) in counts
        .into_iter()
        .skip(usize::from(!is_on("show_max_judgement")))
    {
        let color = judgement_color(judgement);
        let style = TextStyle::new(18.0)
            .bold()
            .color(color)
            .origin(origin::LEFT);
        canvas.counter(
            format_args!("{count}"),
            corner + vec2(0.0, COUNT_SIZE.y / 2.0),
            style,
        );
        if has_names {
            canvas.text(
                name,
                corner + vec2(0.0, COUNT_SIZE.y - 3.0),
                LABEL.color(color),
            );
        }
        corner += step;
    }
    corner - step + cell
}
