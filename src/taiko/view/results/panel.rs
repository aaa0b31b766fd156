//! The figures on the left of the results screen.

use super::card::Card;
use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Color, DrawList, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::taiko::view::ease::{progress, settle};
use crate::taiko::view::elements::{
    LARGE_FONT, RESULTS_ACCURACY, RESULTS_BIG_GREAT, RESULTS_BIG_OK, RESULTS_COMBO, RESULTS_GRAPH,
    RESULTS_GREAT, RESULTS_MISS, RESULTS_OK, RESULTS_PANEL, SCORE_FONT,
};
use crate::taiko::view::numbers::{Number, percent};
use crate::taiko::view::palette::GOLD;

const SCORE_CENTRE: Vec2 = vec2(352.0, 154.0);
const SCORE_MAX_WIDTH: f32 = 440.0;
pub(super) const COUNT_UP_MS: f32 = 900.0;
const COLUMNS: [f32; 2] = [64.0, 384.0];
const ROWS: [f32; 3] = [256.0, 352.0, 448.0];
const COUNT_INDENT: f32 = 64.0;
const COUNT_MAX_WIDTH: f32 = 150.0;
/// Each figure comes in this long after the one before it.
const STAGGER_MS: f32 = 60.0;
const ARRIVAL_MS: f32 = 400.0;
const ARRIVAL_SLIDE: f32 = 24.0;
const GRAPH_MARGIN: f32 = 7.0;
const GRAPH_SIZE: Vec2 = vec2(301.0, 141.0);
const GRAPH_PADDING: f32 = 6.0;
const PASSING_COLOR: Color = Color::hex(0x9ad648);
const FAILING_COLOR: Color = Color::hex(0xf0483c);
const PP_LABEL: TextStyle = TextStyle::new(30.0)
    .bold()
    .origin(origin::CENTRE)
    .color(GOLD)
    .shadow();

/// A place that version 2 of the skin format moved.
pub(super) fn place(skin: &Skin, element: &Element, old: Vec2, new: Vec2) -> Vec2 {
    if skin.ini_of(element).version < 2.0 {
        old
    } else {
        new
    }
}

fn from_corner(skin: &Skin, element: &Element, old: Vec2, new: Vec2) -> Sprite {
    Sprite::new(skin.image(element), place(skin, element, old, new)).origin(origin::TOP_LEFT)
}

fn arrival(age: f32, turn: usize) -> f32 {
    settle(progress(age - turn as f32 * STAGGER_MS, ARRIVAL_MS))
}

pub(super) fn draw(canvas: &mut Canvas, skin: &Skin, card: &Card, age: f32) {
    let summary = &card.summary;
    canvas.push(from_corner(
        skin,
        RESULTS_PANEL,
        vec2(0.0, 74.0),
        vec2(0.0, 102.0),
    ));
    let counted = (summary.score as f64 * f64::from(settle(progress(age, COUNT_UP_MS)))).round();
    let digits = summary.rules.policies().looks.score_digits;
    let score = Number::new(skin, LARGE_FONT).tabular().fit(SCORE_MAX_WIDTH);
    score.draw(canvas, format_args!("{counted:0digits$}"), SCORE_CENTRE);
    draw_counts(canvas, skin, card, age);

    let figure = |turn| {
        Number::new(skin, LARGE_FONT)
            .scale(1.12 / LARGE_FONT.scale)
            .origin(origin::TOP_LEFT)
            .alpha(arrival(age, turn))
    };
    canvas.push(from_corner(
        skin,
        RESULTS_COMBO,
        vec2(8.0, 500.0),
        vec2(8.0, 480.0),
    ));
    figure(6).fit(260.0).draw(
        canvas,
        format_args!("{}x", summary.max_combo),
        vec2(24.0, 528.0),
    );
    canvas.push(from_corner(
        skin,
        RESULTS_ACCURACY,
        vec2(291.0, 500.0),
        vec2(291.0, 480.0),
    ));
    figure(7).fit(290.0).draw(
        canvas,
        format_args!("{}", percent(summary.accuracy)),
        vec2(310.0, 528.0),
    );

    draw_graph(canvas, skin, card, progress(age, COUNT_UP_MS));
}

fn draw_counts(canvas: &mut Canvas, skin: &Skin, card: &Card, age: f32) {
    let summary = &card.summary;
    let cell = |turn: usize| {
        let arrived = arrival(age, turn);
        let centre = vec2(COLUMNS[turn / ROWS.len()], ROWS[turn % ROWS.len()]);
        let number = Number::new(skin, SCORE_FONT)
            .origin(origin::LEFT)
            .fit(COUNT_MAX_WIDTH)
            .alpha(arrived);
        (
            centre,
            centre + vec2(COUNT_INDENT - ARRIVAL_SLIDE * (1.0 - arrived), 0.0),
            number,
        )
    };
    let counts = [
        (RESULTS_GREAT, summary.great),
        (RESULTS_OK, summary.ok),
        (RESULTS_MISS, summary.miss),
        (RESULTS_BIG_GREAT, summary.geki),
        (RESULTS_BIG_OK, summary.katu),
    ];
    for (turn, (element, count)) in counts.into_iter().enumerate() {
        let (centre, start, number) = cell(turn);
        canvas.push(Sprite::new(skin.image(element), centre).scale(element.scale));
        number.draw(canvas, format_args!("{count}x"), start);
    }
    let (centre, start, number) = cell(counts.len());
    if let Some(pp) = card.pp {
        canvas.text("pp", centre - vec2(0.0, 4.0), PP_LABEL);
        number.draw(canvas, format_args!("{pp:.0}"), start);
    } else {
        canvas.text(
            "Rolls",
            centre,
            TextStyle {
                size: 22.0,
                ..PP_LABEL
            },
        );
        number.draw(canvas, format_args!("{}x", summary.roll_hits), start);
    }
}

fn graph_corner(skin: &Skin) -> Vec2 {
    place(skin, RESULTS_GRAPH, vec2(256.0, 576.0), vec2(256.0, 608.0))
}

/// Where the line of the health graph runs.
pub(super) fn graph_plot(skin: &Skin) -> Rect {
    // The box of an old skin lies 8 lower within its image.
    let drop = place(skin, RESULTS_GRAPH, vec2(0.0, 8.0), Vec2::ZERO);
    Rect::at(graph_corner(skin) + drop + GRAPH_MARGIN, GRAPH_SIZE).inset(GRAPH_PADDING)
}

fn draw_graph(list: &mut DrawList, skin: &Skin, card: &Card, drawn: f32) {
    let ground = Sprite::new(skin.image(RESULTS_GRAPH), graph_corner(skin));
    list.push(ground.origin(origin::TOP_LEFT));
    let plot = graph_plot(skin);
    let at = |point: Vec2| plot.point(vec2(point.x, 1.0 - point.y));
    if let Some(passing) = card.passing_health {
        list.rect(
            Rect::at(at(vec2(0.0, passing)), vec2(plot.width(), 1.5)),
            Color::WHITE.alpha(0.25),
        );
    }
    for pair in card.health.windows(2).take_while(|pair| pair[1].x <= drawn) {
        let color = if pair[1].y >= card.passing_health.unwrap_or(0.0) {
            PASSING_COLOR
        } else {
            FAILING_COLOR
        };
        list.line(at(pair[0]), at(pair[1]), 3.0, color);
        list.disc(at(pair[1]), 1.5, color);
    }
}
