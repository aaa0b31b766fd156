//! The music, and the logo and mascot that move to it.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use super::tiles::{self, TILES};
use crate::app::shell::menu_art::{self, MASCOT_IDLE, MASCOT_KIAI};
use crate::app::taiko::demo::bundled_chart;
use crate::app::ui::prelude::*;
use crate::app::{Context, LoadLevel, Task};
use crate::engine::sprite::Sprite;
use crate::playback::{Jukebox, Track};
use crate::store::songs::Choice;
use crate::taiko::chart::Chart;

const MUSIC: &str = "goldfish-swing";
const HOP_HEIGHT: f32 = 36.0;
/// The tempo of the mascot while there is no music.
const SILENT_BEAT_MS: f64 = 550.0;

/// The song, and the chart that knows its beats.
type Music = (Track, Arc<Chart>);

#[derive(Default)]
pub struct Decoration {
    loading_music: Option<Task<Option<Music>>>,
    music: Option<Arc<Chart>>,
    jukebox: Jukebox,
    /// The tile that the mascot stands on, with a fraction while it hops to another.
    perch: f32,
}

impl Decoration {
    /// The music waits for the skin, so that decoding it does not hold up the start.
    fn play_music(&mut self, cx: &mut Context) {
        if cx.skins.level() != LoadLevel::Whole {
            return;
        }
        let loading = (self.loading_music).get_or_insert_with(|| Task::spawn(load_music));
        if let Some((track, chart)) = loading.poll().flatten() {
            self.jukebox.set(&mut cx.audio, Some(track));
            self.music = Some(chart);
        }
        self.jukebox.update(&mut cx.audio);
    }

    /// The beats so far, and whether the music is in its chorus.
    fn beat(&self, cx: &Context) -> (f64, bool) {
        match self.music.as_ref().zip(self.jukebox.position(&cx.audio)) {
            Some((chart, now)) => {
                let beat = chart.beat_at(now);
                (beat.index as f64 + beat.fraction, chart.is_kiai(now))
            }
            None => (cx.ui.clock_ms / SILENT_BEAT_MS, false),
        }
    }

    /// The mascot hops to the tile numbered `tile`.
    pub fn draw(&mut self, cx: &mut Context, tile: usize) {
        self.play_music(cx);
        let floor = tiles::row(cx.ui.screen).min.y;
        let (beats, is_chorus) = self.beat(cx);
        let pulse = (1.0 - beats.rem_euclid(1.0) as f32).powi(3);
        let screen = cx.ui.screen;
        cx.ui.background(1.0);
        cx.ui
            .shade(screen.split_top(floor - 90.0).1, NIGHT.alpha(0.9));

        let sway = (cx.ui.clock_ms % 5000.0 / 5000.0) as f32 * TAU;
        let centre = vec2(screen.centre().x, floor * 0.3 + 4.0 * sway.sin());
        let room = Rect::around(centre, vec2(640.0, 200.0) * (0.98 + 0.02 * pulse));
        cx.ui.fitted(cx.art.skin.image(menu_art::LOGO), room);

        self.draw_mascot(cx, tile as f32, (beats, is_chorus), pulse);
    }

    fn draw_mascot(
        &mut self,
        cx: &mut Context,
        wanted: f32,
        (beats, is_chorus): (f64, bool),
        pulse: f32,
    ) {
        let (screen, row) = (cx.ui.screen, tiles::row(cx.ui.screen));
        let dance = if is_chorus { MASCOT_KIAI } else { MASCOT_IDLE };
        let mascot = cx.art.skin.frame(dance, beats.max(0.0) as usize);
        let size = mascot.size * MASCOT_IDLE.scale.min(205.0 / mascot.size.y.max(1.0));

        cx.ui.ease(&mut self.perch, wanted);
        let hop = HOP_HEIGHT * ((wanted - self.perch).abs().min(1.0) * PI).sin();
        let across = row.min.x + row.width() * (self.perch + 0.5) / TILES.len() as f32;
        let across = across.clamp(size.x / 2.0, screen.max.x - size.x / 2.0);
        let feet = vec2(across, row.min.y - hop);
        cx.ui.push(
            Sprite::new(mascot, feet)
                .origin(BOTTOM)
                .size(size * vec2(1.0, 1.0 - 0.025 * pulse)),
        );
    }
}

fn load_music() -> Option<Music> {
    let loaded = bundled_chart(MUSIC, Choice::Named("Kantan"))?;
    let track = Track::preview(loaded.song().ok()??, &loaded.chart.info);
    Some((track.whole(), loaded.chart))
}
