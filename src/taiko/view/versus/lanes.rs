//! Several plays as they run.

use super::layout::{TITLE_HEIGHT, slot};
use super::style::{self, AHEAD, BEHIND, FAINT, GROUND, INK, grouped, lane_color};
use crate::engine::sprite::origin::{CENTRE, LEFT, RIGHT};
use crate::engine::sprite::{Canvas, Color, Image, Rect, Sprite, TextStyle, vec2};
use crate::engine::time::SongTime;
use crate::taiko::play::Play;
use crate::taiko::rules::Prepared;
use crate::taiko::versus::{Criterion, Standing};
use crate::taiko::view::backdrop;
use crate::taiko::view::dim::brightness;
use crate::taiko::view::layout::{on_screen, screen_around_lane};
use crate::taiko::view::moment::Moment;
use crate::taiko::view::numbers::percent;
use crate::taiko::view::options::{Arrangement, ErrorBarPlace, Options};
use crate::taiko::view::play_view::View;

const BAR_HEIGHT: f32 = 5.0;
const MARGIN: f32 = 12.0;
/// A narrower header has smaller letters, and no room for the difficulty.
const WIDE_HEADER: f32 = 640.0;
/// A lane that is this far behind the song is said to wait for its presses.
const STALLED_MS: f64 = 1500.0;

/// Draws one to eight plays, each in a lane under its name, figures and gap.
///
/// As with [`View`], a picture depends only on the moments that it is given.
pub struct LanesView {
    lanes: Vec<Lane>,
    criterion: Criterion,
}

struct Lane {
    view: View,
    name: String,
    details: String,
}

/// Fills the visible part of `canvas` with the chart's `picture` or else the skin's, dimmed.
pub fn draw_picture(canvas: &mut Canvas, moment: Moment, picture: Image) {
    let image = backdrop::picture(picture, moment.skin);
    let rect = canvas.space().snap(canvas.visible().cover(image.size));
    canvas.backdrop(Sprite::fill(image, rect).tint(Color::grey(brightness(moment))));
}

impl LanesView {
    /// For these players, from the top, each with a name and what they play.
    pub fn new<'a>(
        players: impl IntoIterator<Item = (&'a str, &'a Prepared)>,
        criterion: Criterion,
    ) -> Self {
        let lane = |(name, prepared): (&str, &Prepared)| Lane {
            view: View::default(),
            name: name.into(),
            details: style::details(prepared),
        };
        Self {
            lanes: players.into_iter().map(lane).collect(),
            criterion,
        }
    }

    /// Draws over the visible part of `canvas`, while the song is at `now`. `moment_of` is asked
    /// for each lane by its index.
    pub fn draw<'a>(
        &mut self,
        canvas: &mut Canvas,
        now: SongTime,
        moment_of: impl Fn(usize) -> Moment<'a>,
    ) {
        let (count, criterion) = (self.lanes.len(), self.criterion);
        on_screen(canvas, |canvas, screen| {
            for (index, lane) in self.lanes.iter_mut().enumerate() {
                let slot = slot(canvas.space(), screen, index, count);
                let (header, strip, moment) = (slot.header, slot.lane, moment_of(index));
                lane.draw_notes(canvas, strip, moment);
                draw_state(canvas, strip, moment, now);
                let others = (0..count).filter(|&other| other != index);
                let others = others.map(|other| moment_of(other).play);
                let standing = Standing::of(moment.play, others, criterion);
                let gap = (count > 1).then_some((criterion, standing.gap));
                lane.draw_header(canvas, header, (index, standing.place), gap, moment.play);
            }
            let title = Rect::new(0.0, 0.0, screen.x, TITLE_HEIGHT);
            draw_title(canvas, title, moment_of(0), now, criterion);
        });
    }
}

impl Lane {
    fn draw_notes(&mut self, canvas: &mut Canvas, strip: Rect, moment: Moment) {
        let outer = canvas.space();
        canvas.clip(strip);
        let playfield = Options {
            is_lane_only: true,
            arrangement: Arrangement::ByRules,
            lane_position: 0.0,
            banner: false,
            flying_notes: false,
            key_counters: false,
            title: false,
            error_bar_place: ErrorBarPlace::Target,
            ..*moment.options
        };
        let hud = Options {
            figures: false,
            ..playfield
        };
        let (screen, with) = (screen_around_lane(strip), |options| Moment {
            options,
            ..moment
        });
        self.view.draw_playfield(canvas, screen, with(&playfield));
        self.view.draw_hud(canvas, screen, with(&hud));
        canvas.set_space(outer);
    }

    fn draw_header(
        &self,
        canvas: &mut Canvas,
        header: Rect,
        (index, place): (usize, usize),
        gap: Option<(Criterion, f64)>,
        play: &Play,
    ) {
        let color = lane_color(index);
        canvas.rect(header, GROUND.mix(color, 0.1));
        let (line, bar) = header.split_top(header.height() - BAR_HEIGHT);
        draw_health(canvas, bar, play, color);
        let badge = Rect::around(line.point(LEFT) + vec2(22.0, 0.0), vec2(32.0, 29.0));
        style::draw_badge(canvas, badge, index, place);

        let is_wide = header.width() >= WIDE_HEADER;
        let em = if is_wide { 22.0 } else { 18.0 };
        let figure = |size: f32| TextStyle::new(size).bold().color(INK).origin(RIGHT);
        let mut pen = line.point(RIGHT) - vec2(MARGIN, 0.0);
        let score = grouped(play.score());
        canvas.counter(format_args!("{score}"), pen, figure(1.15 * em));
        pen.x -= 6.6 * em;
        let accuracy = percent(play.tally().accuracy());
        canvas.counter(
            format_args!("{accuracy}"),
            pen,
            figure(0.85 * em).color(FAINT),
        );
        pen.x -= 4.4 * em;
        if let Some((criterion, gap)) = gap {
            let (sign, color) = match gap {
                0.0 => ("±", FAINT),
                _ if gap > 0.0 => ("+", AHEAD),
                _ => ("−", BEHIND),
            };
            let margin = style::margin(criterion, gap);
            canvas.counter(format_args!("{sign}{margin}"), pen, figure(em).color(color));
            pen.x -= 5.6 * em;
        }

        let start = badge.point(RIGHT) + vec2(10.0, 0.0);
        let words = |size: f32, width| TextStyle::new(size).origin(LEFT).fit(width);
        let room = pen.x - start.x;
        let name = canvas.text(&self.name, start, words(em, room).bold().color(color));
        let used = name.x + MARGIN;
        if room - used > 3.0 * em {
            let style = words(16.0, room - used).color(FAINT);
            canvas.text(&self.details, start + vec2(used, 1.0), style);
        }
    }
}

fn draw_health(canvas: &mut Canvas, bar: Rect, play: &Play, color: Color) {
    let health = play.tally().health as f32;
    canvas.rect(bar, GROUND.mix(color, 0.25));
    canvas.rect(bar.split_left(bar.width() * health).0, color);
    if let Some(pass) = play.prepared().clear_line() {
        let centre = bar.point(vec2(pass as f32, 0.5));
        canvas.rect(Rect::around(centre, vec2(3.0, bar.height())), INK);
    }
}

/// Darkens a lane that has failed or stands still, and says which.
fn draw_state(canvas: &mut Canvas, strip: Rect, moment: Moment, now: SongTime) {
    let word = match moment.play.finished() {
        Some(_) if moment.play.tally().failed.is_some() => "Failed",
        None if now - moment.now > STALLED_MS => "Waiting for presses…",
        _ => return,
    };
    canvas.rect(strip, GROUND.alpha(0.72));
    let style = TextStyle::new(28.0).bold().color(INK).origin(CENTRE);
    canvas.text(word, strip.centre(), style);
}

fn draw_title(canvas: &mut Canvas, strip: Rect, first: Moment, now: SongTime, by: Criterion) {
    let prepared = first.play.prepared();
    let [title, artist] = prepared.chart().info.names(first.options.original_titles);
    canvas.rect(strip, GROUND.alpha(0.88));
    let done = (now - prepared.start()) / (prepared.end() - prepared.start()).max(1.0);
    let elapsed = strip.width() * done.clamp(0.0, 1.0) as f32;
    canvas.rect(strip.split_left(elapsed).0, INK.alpha(0.1));
    let words = TextStyle::new(17.0).origin(LEFT).fit(strip.width() * 0.4);
    let start = strip.point(LEFT) + vec2(MARGIN, 0.0);
    let size = canvas.text(title, start, words.bold().color(INK));
    canvas.text(
        artist,
        start + vec2(size.x + MARGIN, 0.0),
        words.color(FAINT),
    );
    let end = strip.point(RIGHT) - vec2(MARGIN, 0.0);
    let style = TextStyle::new(15.0).color(FAINT).origin(RIGHT);
    canvas.counter(format_args!("By {}", by.name()), end, style);
}
