//! Under the lane: a Dan course's song and exams, or a Tower course's lives.

use super::ease::fade;
use super::emblems::draw_heart;
use super::exams::{self, ROW_HEIGHT};
use super::hud::error_bar;
use super::layout::{LANE_HEIGHT, LANE_TOP, width_between_counters};
use super::palette::GOLD;
use super::play_frame::PlayFrame;
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, Vec2, origin, vec2};
use crate::taiko::chart::Trial;

/// From the lane, unless the error bar needs more.
const LEAST_GAP: f32 = 44.0;
const MAX_WIDTH: f32 = 820.0;
const PADDING: f32 = 14.0;
const HEADING_HEIGHT: f32 = 32.0;
const COLUMN_GAP: f32 = 24.0;
const GROUND: Color = Color::hex(0x14121f).alpha(0.88);
const HEART: Color = Color::hex(0xff5d73);
const LOST_HEART: Color = Color::hex(0x39344f);
const HEART_PITCH: f32 = 42.0;
/// More lives than this are shown as a number.
const MOST_HEARTS: u32 = 10;
const LOSS_MS: f32 = 600.0;

/// The heading has the song's number in this much of its width.
const NUMBER_WIDTH: f32 = 76.0;
const NUMBER: TextStyle = TextStyle::new(20.0).bold().color(GOLD);

fn dan_width(frame: &PlayFrame) -> f32 {
    width_between_counters(frame.screen.x).min(MAX_WIDTH)
}

fn title_style(frame: &PlayFrame) -> TextStyle {
    let width = dan_width(frame) - 2.0 * PADDING - NUMBER_WIDTH;
    TextStyle::new(20.0).bold().fit(width)
}

/// Shapes the words of every song, so that none is shaped in mid-play.
pub fn shape_words(canvas: &mut Canvas, frame: &PlayFrame) {
    for song in &frame.chart.trial.songs {
        canvas.measure(&song.title, title_style(frame));
    }
    for exam in &frame.chart.trial.exams {
        exams::shape_words(canvas, exam.measure);
    }
}

pub fn draw(canvas: &mut Canvas, frame: &PlayFrame) {
    let Trial {
        songs,
        exams,
        lives,
    } = &frame.chart.trial;
    match lives.zip(frame.play.lives()) {
        Some((all, left)) => draw_lives(canvas, frame, left, all),
        None if songs.is_empty() && exams.is_empty() => {}
        None => draw_dan(canvas, frame),
    }
}

/// If the lane has been moved so far down that there is no room under it, it stands above.
fn draw_panel(canvas: &mut Canvas, frame: &PlayFrame, size: Vec2) -> Rect {
    let under_lane = LANE_TOP + LANE_HEIGHT + error_bar::room_under_lane(frame).max(LEAST_GAP);
    let has_room = under_lane + frame.lane_shift() + size.y <= frame.screen.y;
    let top = if has_room {
        under_lane
    } else {
        LANE_TOP - PADDING - size.y
    };
    let panel = Rect::at(vec2((frame.screen.x - size.x) / 2.0, top), size);
    canvas.rounded_rect(panel, 12.0, GROUND);
    panel
}

fn draw_dan(canvas: &mut Canvas, frame: &PlayFrame) {
    let (Trial { songs, exams, .. }, song) = (&frame.chart.trial, frame.play.song());
    let present = (exams.iter()).filter(|exam| exam.song.is_none_or(|own| own == song));
    let heading = f32::from(!songs.is_empty()) * HEADING_HEIGHT;
    let rows = present.clone().count().div_ceil(2) as f32;
    let size = vec2(dan_width(frame), heading + rows * ROW_HEIGHT + PADDING);
    let room = draw_panel(canvas, frame, size)
        .inset(PADDING)
        .moved(vec2(0.0, -6.0));
    if let Some(playing) = songs.get(song) {
        let mut pen = room.min;
        pen.x += canvas.counter(format_args!("{}", song + 1), pen, NUMBER).x;
        pen.x += canvas.text(" / ", pen, NUMBER).x;
        pen.x += canvas
            .counter(format_args!("{}", songs.len()), pen, NUMBER)
            .x;
        canvas.text(&playing.title, pen + vec2(PADDING, 0.0), title_style(frame));
    }
    let is_over = frame.play.finished().is_some();
    let cell = vec2((room.width() - COLUMN_GAP) / 2.0, ROW_HEIGHT);
    for (index, &exam) in present.enumerate() {
        let place = vec2((index % 2) as f32, (index / 2) as f32);
        let corner = room.min + vec2(0.0, heading) + place * (cell + vec2(COLUMN_GAP, 0.0));
        let (row, standing) = (Rect::at(corner, cell), frame.play.standing(exam));
        exams::draw_words(canvas, row, standing, is_over);
        exams::draw_bar(canvas, row, standing, is_over);
    }
}

fn draw_lives(canvas: &mut Canvas, frame: &PlayFrame, left: u32, all: u32) {
    let has_number = all > MOST_HEARTS;
    let places = if has_number { 3 } else { all };
    let panel = draw_panel(
        canvas,
        frame,
        vec2(places as f32 * HEART_PITCH + PADDING, 52.0),
    );
    let first = panel.point(origin::LEFT) + vec2((PADDING + HEART_PITCH) / 2.0, 0.0);
    let lost = frame.play.tally().life_lost;
    let pang = lost.map_or(0.0, |time| fade(frame.age(time), LOSS_MS));
    if has_number {
        draw_heart(canvas, first, 32.0 + 10.0 * pang, HEART);
        let style = TextStyle::new(28.0).bold().origin(origin::CENTRE);
        canvas.counter(
            format_args!("{left}"),
            first + vec2(1.5 * HEART_PITCH, 0.0),
            style,
        );
        return;
    }
    for life in 0..all {
        let glow = if life == left { pang } else { 0.0 };
        let color = if life < left {
            HEART
        } else {
            LOST_HEART.mix(Color::WHITE, glow)
        };
        let centre = first + vec2(life as f32 * HEART_PITCH, 0.0);
        draw_heart(canvas, centre, 32.0 + 10.0 * glow, color);
    }
}
