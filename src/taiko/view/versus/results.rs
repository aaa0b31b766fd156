//! The results of several plays: who won, a table, and where the lead changed.

use super::chart::LeadChart;
use super::style::{self, BEHIND, FAINT, GROUND, INK, grouped, lane_color};
use crate::engine::skin::Skin;
use crate::engine::sprite::origin::{CENTRE, LEFT, RIGHT};
use crate::engine::sprite::{Canvas, Rect, Sprite, TextStyle, Vec2, vec2};
use crate::taiko::play::Play;
use crate::taiko::rules::Summary;
use crate::taiko::versus::{Comparison, Criterion};
use crate::taiko::view::grades::grade_image;
use crate::taiko::view::layout::on_screen;

const MARGIN: f32 = 32.0;
const TABLE_TOP: f32 = 128.0;
const TALLEST_TABLE: f32 = 352.0;
const TALLEST_ROW: f32 = 72.0;
const ROW_GAP: f32 = 6.0;
/// Left free for a screen's buttons.
const FOOTER: f32 = 80.0;
const WIDEST: f32 = 1240.0;
/// Each column's heading and width.
const COLUMNS: [(&str, f32); 6] = [
    ("Score", 140.0),
    ("Accuracy", 110.0),
    ("Great", 76.0),
    ("Ok", 62.0),
    ("Miss", 62.0),
    ("Combo", 80.0),
];

/// What the results of several plays say. Making it takes a look at every event.
pub struct Scoreboard {
    /// The standings and the leads.
    pub comparison: Comparison,
    /// Such as "Ann wins by 1,200".
    pub headline: String,
    subtitle: String,
    /// In the order of the lanes.
    rows: Vec<Row>,
    /// The lanes from the winner down.
    order: Vec<usize>,
    chart: LeadChart,
}

struct Row {
    name: String,
    details: String,
    summary: Summary,
    figures: [String; 6],
}

impl Scoreboard {
    /// Of one or more finished `plays` by the players with these `names`. The song is named in its
    /// `original` script or in Latin letters.
    pub fn new(names: &[&str], plays: &[Play], criterion: Criterion, original: bool) -> Self {
        let comparison = Comparison::of(plays, criterion);
        let order = comparison.order();
        let (winner, gap) = (names[order[0]], comparison.standings[order[0]].gap);
        let [title, artist] = plays[0].chart().info.names(original);
        let song = [title, artist].into_iter().filter(|part| !part.is_empty());
        let song = Vec::from_iter(song).join(" - ");
        let rows = names.iter().zip(plays);
        Self {
            headline: match gap {
                _ if plays.len() == 1 => winner.into(),
                0.0 => "A draw".into(),
                _ => format!("{winner} wins by {}", style::margin(criterion, gap)),
            },
            subtitle: format!("{song}  ·  by {}", criterion.name()),
            rows: rows.map(|(name, play)| Row::new(name, play)).collect(),
            chart: LeadChart::new(&comparison, names),
            order,
            comparison,
        }
    }

    /// Shows a referee's `headline`, and each lane's place and result, instead of its own.
    pub fn overrule(&mut self, headline: String, lanes: Vec<(usize, Summary)>) {
        let standings = self.comparison.standings.iter_mut();
        for ((row, standing), (place, summary)) in self.rows.iter_mut().zip(standings).zip(lanes) {
            (row.figures, row.summary, standing.place) = (figures(&summary), summary, place);
        }
        (self.headline, self.order) = (headline, self.comparison.order());
    }

    /// Each lane's index and its row on a screen of this size in units, from the winner down.
    pub fn rows(&self, screen: Vec2) -> impl Iterator<Item = (usize, Rect)> {
        let pitch = (TALLEST_TABLE / self.rows.len() as f32).min(TALLEST_ROW);
        let width = (screen.x - 2.0 * MARGIN).min(WIDEST);
        let first = Rect::new((screen.x - width) / 2.0, TABLE_TOP, width, pitch - ROW_GAP);
        let row = move |(place, &lane)| (lane, first.moved(vec2(0.0, pitch * place as f32)));
        self.order.iter().enumerate().map(row)
    }

    /// Draws it over the visible part of `canvas`.
    pub fn draw(&self, canvas: &mut Canvas, skin: &Skin) {
        on_screen(canvas, |canvas, screen| {
            let everything = Rect::at(Vec2::ZERO, screen);
            canvas.backdrop(Sprite::solid(everything, GROUND.alpha(0.5)));
            let mut last = Rect::default();
            for (lane, rect) in self.rows(screen) {
                let place = self.comparison.standings[lane].place;
                self.rows[lane].draw(canvas, skin, rect, lane, place);
                last = rect;
            }
            self.draw_heading(canvas, last.moved(vec2(0.0, -last.min.y)));
            let panel = Rect {
                min: vec2(last.min.x, last.max.y + 2.0 * ROW_GAP),
                max: vec2(last.max.x, screen.y - FOOTER),
            };
            let name_of = |lane: usize| self.rows[lane].name.as_str();
            self.chart.draw(canvas, panel, &self.comparison, name_of);
        });
    }

    /// `top` is as wide as the table, at the top of the screen.
    fn draw_heading(&self, canvas: &mut Canvas, top: Rect) {
        let words = |size| TextStyle::new(size).fit(top.width()).shadow();
        let color = match self.comparison.standings[self.order[0]].gap {
            0.0 => INK,
            _ => lane_color(self.order[0]),
        };
        let headline = words(38.0).bold().color(color);
        canvas.text(&self.headline, top.min + vec2(0.0, 16.0), headline);
        canvas.text(
            &self.subtitle,
            top.min + vec2(0.0, 68.0),
            words(19.0).color(INK),
        );
        for ((heading, _), right) in COLUMNS.into_iter().zip(column_ends(top)) {
            let style = words(15.0).color(INK.alpha(0.8)).origin(RIGHT);
            canvas.text(heading, vec2(right, TABLE_TOP - 14.0), style);
        }
    }
}

/// The right edge of each of [`COLUMNS`] in `row`.
fn column_ends(row: Rect) -> [f32; 6] {
    let mut x = row.max.x - 18.0 - COLUMNS.iter().map(|(_, width)| width).sum::<f32>();
    COLUMNS.map(|(_, width)| {
        x += width;
        x
    })
}

/// One for each of [`COLUMNS`].
fn figures(summary: &Summary) -> [String; 6] {
    let count = |count: u32| grouped(count.into()).to_string();
    [
        grouped(summary.score).to_string(),
        summary.accuracy_text(),
        count(summary.great),
        count(summary.ok),
        count(summary.miss),
        count(summary.max_combo) + "×",
    ]
}

impl Row {
    fn new(name: &str, play: &Play) -> Self {
        let summary = play.summary();
        Self {
            name: name.into(),
            details: style::details(play.prepared()),
            figures: figures(&summary),
            summary,
        }
    }

    fn draw(&self, canvas: &mut Canvas, skin: &Skin, rect: Rect, lane: usize, place: usize) {
        let (color, middle) = (lane_color(lane), rect.centre().y);
        let tint = if place == 1 { 0.2 } else { 0.06 };
        canvas.rounded_rect(rect, 10.0, GROUND.mix(color, tint));
        let badge = Rect::around(vec2(rect.min.x + 28.0, middle), vec2(32.0, 29.0));
        style::draw_badge(canvas, badge, lane, place);
        let ends = column_ends(rect);
        for (index, (figure, right)) in self.figures.iter().zip(ends).enumerate() {
            let style = match index {
                0 => TextStyle::new(22.0).bold(),
                _ => TextStyle::new(19.0),
            };
            canvas.text(figure, vec2(right, middle), style.color(INK).origin(RIGHT));
        }
        let grade = Rect::around(
            vec2(ends[0] - COLUMNS[0].1 - 20.0, middle),
            vec2(44.0, 32.0),
        );
        self.draw_grade(canvas, skin, grade);

        let start = vec2(badge.max.x + 12.0, middle);
        let room = grade.min.x - start.x - 12.0;
        let words = |size, width| TextStyle::new(size).origin(LEFT).fit(width);
        let name = canvas.text(
            &self.name,
            start,
            words(22.0, room * 0.7).bold().color(color),
        );
        let style = words(15.0, room - name.x - 12.0).color(FAINT);
        canvas.text(&self.details, start + vec2(name.x + 12.0, 2.0), style);
    }

    fn draw_grade(&self, canvas: &mut Canvas, skin: &Skin, room: Rect) {
        let summary = &self.summary;
        let element = grade_image(summary.grade, summary.is_silver()).filter(|_| summary.passed);
        let image = element.map(|element| skin.image(element.small));
        let style = TextStyle::new(17.0).bold().origin(CENTRE);
        match image.filter(|image| !image.is_blank()) {
            Some(image) => canvas.push(Sprite::fill(image, room.fit(image.size))),
            None if summary.passed => _ = canvas.text(summary.grade.name(), room.centre(), style),
            None => _ = canvas.text("Failed", room.centre(), style.color(BEHIND)),
        }
    }
}
