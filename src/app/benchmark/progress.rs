//! What is shown over a scene while it is measured. It is small enough to cost next to nothing.

use std::time::Duration;

use crate::app::ui::prelude::*;
use crate::engine::sprite::Canvas;

const STRIP_HEIGHT: f32 = 36.0;
const BAR_HEIGHT: f32 = 4.0;
const RATE_EVERY: Duration = Duration::from_millis(250);

/// The frame rate of one scene alone. It changes slowly enough to be read.
#[derive(Default)]
pub struct LiveRate {
    pub fps: Option<f64>,
    frames: u32,
    span: Duration,
}

impl LiveRate {
    pub fn add(&mut self, frame: Duration) {
        (self.frames, self.span) = (self.frames + 1, self.span + frame);
        if self.span >= RATE_EVERY || self.fps.is_none() {
            *self = Self {
                fps: Some(f64::from(self.frames) / self.span.as_secs_f64()),
                ..Self::default()
            };
        }
    }
}

/// Draws a strip along the bottom of `screen`, with `share` of its bar filled.
pub fn draw(canvas: &mut Canvas, screen: Rect, status: &str, share: f64, fps: Option<f64>) {
    let strip = screen.split_top(screen.height() - STRIP_HEIGHT).1;
    let (words, bar) = strip.split_top(STRIP_HEIGHT - BAR_HEIGHT);
    canvas.rect(strip, NIGHT);
    canvas.rect(bar.split_left(bar.width() * share as f32).0, AMBER);
    let words = words.padded(PADDING, 0.0);
    canvas.text(status, words.point(LEFT), BODY.origin(LEFT));
    let (corner, style) = (words.point(RIGHT), VALUE.origin(RIGHT));
    match fps {
        Some(fps) => canvas.counter(format_args!("{fps:.0} fps"), corner, style),
        None => canvas.text("Warming up", corner, BODY.color(MUTED).origin(RIGHT)),
    };
}
