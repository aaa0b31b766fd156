//! A report as a picture: one card for each scene, with its frame times.

use super::{Report, SceneReport};
use crate::engine::sprite::{Canvas, Color, Rect, TextStyle, origin, vec2};

/// The ground that the cards are made for.
pub const GROUND: Color = Color::hex(0x14122b);
const CARD: Color = Color::hex(0x221e45);
const BARS: Color = Color::hex(0x43b8c8);
const MEDIAN: Color = Color::hex(0xffb53c);
const TEXT: TextStyle = TextStyle::new(17.0).color(Color::hex(0xfff4e0));
const DETAIL: TextStyle = TextStyle::new(13.0).color(Color::hex(0xaaa3d0));
const GAP: f32 = 10.0;
const PADDING: f32 = 14.0;

/// Draws the report over `area`, which should be at least 900 by 560 units.
pub fn draw(canvas: &mut Canvas, area: Rect, report: &Report) {
    let mut top = area.min;
    top.y += canvas
        .text(&report.heading(), top, TEXT.shadow().fit(area.width()))
        .y;
    for sentence in report.conclusions() {
        top.y += canvas
            .text(
                &sentence,
                top,
                TEXT.bold().color(MEDIAN).shadow().fit(area.width()),
            )
            .y;
    }
    let grid = Rect {
        min: top + vec2(0.0, GAP),
        max: area.max + GAP,
    };
    let columns = report.scenes.len().div_ceil(4).max(1);
    let cell = grid.size() / vec2(columns as f32, report.scenes.len().div_ceil(columns) as f32);
    for (index, scene) in report.scenes.iter().enumerate() {
        let corner = grid.min + cell * vec2((index % columns) as f32, (index / columns) as f32);
        card(canvas, Rect::at(corner, cell - GAP), scene);
    }
}

fn card(canvas: &mut Canvas, rect: Rect, scene: &SceneReport) {
    canvas.rounded_rect(rect, 12.0, CARD);
    let (head, plot) = rect.inset(PADDING).moved(vec2(0.0, -4.0)).split_top(44.0);
    let (frame, calls) = (scene.frame_ms, scene.draw_calls);
    canvas.text(&scene.name, head.min, TEXT.bold());
    let figure = format!("{:.2} ms, {:.1} fps", frame.p50, 1000.0 / frame.p50);
    canvas.text(
        &figure,
        head.point(origin::TOP_RIGHT),
        TEXT.bold().color(MEDIAN).origin(origin::TOP_RIGHT),
    );
    let detail = format!(
        "p99 {:.1} · max {:.1} · CPU {:.3} ms · 1% low {:.0} fps · {calls} {}",
        frame.p99,
        frame.max,
        scene.cpu_ms.p50,
        scene.low_fps,
        if calls == 1 { "call" } else { "calls" }
    );
    canvas.text(
        &detail,
        head.min + vec2(0.0, 22.0),
        DETAIL.fit(head.width()),
    );

    let plot = Rect {
        max: plot.max + vec2(0.0, 6.0),
        ..plot
    };
    canvas.rect(plot, GROUND);
    let (ceiling, count) = (
        frame.max.max(frame.p50 * 1.5) as f32,
        scene.trace_ms.len() as f32,
    );
    let at = |index: usize, ms: f32| plot.point(vec2(index as f32 / count, 1.0 - ms / ceiling));
    for (index, ms) in scene.trace_ms.iter().enumerate() {
        canvas.rect(
            Rect {
                min: at(index, *ms),
                max: at(index + 1, 0.0),
            },
            BARS.alpha(0.75),
        );
    }
    canvas.rect(
        Rect::at(at(0, frame.p50 as f32), vec2(plot.width(), 1.5)),
        MEDIAN,
    );
}
