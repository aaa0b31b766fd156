//! The skin in looping scenes, with the controls around them.

use std::path::PathBuf;

use super::display::Display;
use super::inspector::{Inspector, Pick};
use super::player::{Player, SPEEDS};
use super::scenes::{self, Scene};
use super::subject::{Change, Subject};
use super::viewport::Viewport;
use super::widgets::{CHIP, segments};
use crate::app::ui::theme::{AMBER, GAP, NIGHT, PANEL, PAPER, RAISED, SMALL};
use crate::app::ui::{self, Action};
use crate::app::{Context, Task};
use crate::engine::input::KeyCode;
use crate::engine::sprite::{
    Canvas, Color, Image, Instance, Rect, Space, Sprite, Vec2, origin, vec2,
};
use crate::store::songs::{Choice, Loaded, Song};

/// A screen too large for the stage first shows its left, where the drum and the target are.
const FIRST_VIEW: Viewport = Viewport::new(1.0, vec2(0.0, 0.36));
/// The pointer goes through anything fainter than this, of 255.
const FAINTEST_ALPHA: u8 = 12;
const ROW_STEP: f32 = CHIP + GAP;
const BUTTONS_WIDTH: f32 = 132.0;
const CLOCK_WIDTH: f32 = 74.0;
const SPEEDS_WIDTH: f32 = 132.0;
const SOUND_WIDTH: f32 = 72.0;

pub struct ScenesTab {
    scenes: Vec<Scene>,
    current: usize,
    /// The chart scene, and whether to go to it once it is loaded.
    loading: Option<(Task<anyhow::Result<Scene>>, bool)>,
    player: Player,
    viewport: Viewport,
    /// The screen's size in pixels when the viewport was last reset.
    size: Vec2,
}

impl ScenesTab {
    pub fn new(chart: Option<Loaded>) -> Self {
        let is_chosen = chart.is_some();
        Self {
            scenes: scenes::built_in(),
            current: 0,
            loading: Some((
                Task::spawn(move || scenes::chart_or_bundled(chart)),
                is_chosen,
            )),
            player: Player::default(),
            viewport: FIRST_VIEW,
            size: Vec2::ZERO,
        }
    }

    pub fn open_chart(&mut self, path: PathBuf) {
        let load =
            move || scenes::chart_or_bundled(Some(Song::open(&path)?.pick(Choice::Easiest)?));
        self.loading = Some((Task::spawn(load), true));
    }

    /// The part of `room` that shows the scene.
    pub fn stage(room: Rect) -> Rect {
        Rect {
            min: room.min + vec2(0.0, 2.0 * ROW_STEP),
            max: room.max - vec2(0.0, 2.0 * ROW_STEP),
        }
    }

    pub fn name(&self) -> &'static str {
        self.scenes[self.current].name
    }

    pub fn is_playing(&self) -> bool {
        !self.player.is_paused
    }

    pub fn skin_changed(&mut self, cx: &mut Context, subject: &Subject, change: Change) {
        self.player.change_sounds(
            cx,
            &self.scenes[self.current],
            &subject.art.sounds,
            change.sound,
        );
    }

    pub fn close(&mut self, cx: &mut Context) {
        self.player.stop(cx);
    }

    /// Takes the keys and lets time pass. Time stands still while the tab is not shown.
    pub fn advance(&mut self, cx: &mut Context, subject: &Subject, is_shown: bool) {
        self.receive_chart(cx);
        let count = self.scenes.len();
        if cx.ui.take_key(KeyCode::BracketRight) || cx.ui.take_key(KeyCode::PageDown) {
            self.choose(cx, (self.current + 1) % count);
        } else if cx.ui.take_key(KeyCode::BracketLeft) || cx.ui.take_key(KeyCode::PageUp) {
            self.choose(cx, (self.current + count - 1) % count);
        }
        if subject.prepared.is_some() {
            self.player.advance(
                cx,
                &self.scenes[self.current],
                &subject.art.sounds,
                is_shown,
            );
        }
    }

    fn choose(&mut self, cx: &mut Context, scene: usize) {
        self.current = scene;
        self.player.stop(cx);
    }

    fn receive_chart(&mut self, cx: &mut Context) {
        let Some((result, go)) = self
            .loading
            .as_ref()
            .and_then(|(task, go)| Some((task.poll()?, *go)))
        else {
            return;
        };
        self.loading = None;
        match result {
            Ok(scene) => {
                self.scenes.retain(|other| other.name != scene.name);
                self.scenes.push(scene);
                if go {
                    self.choose(cx, self.scenes.len() - 1);
                }
            }
            Err(error) => cx.toasts.warn(format!("{error:#}")),
        }
    }

    /// Draws the scene and what the pointer finds in it. Nothing else may have been pushed yet.
    pub fn draw_stage(
        &mut self,
        cx: &mut Context,
        room: Rect,
        subject: &Subject,
        display: &Display,
        inspector: &mut Inspector,
    ) {
        let space = cx.canvas.space();
        let stage = space.snap(Self::stage(room));
        let size = display.size(Self::stage(room).size() * space.scale);
        if std::mem::replace(&mut self.size, size) != size {
            self.viewport = FIRST_VIEW;
        }
        let screen = self.viewport.place(cx, stage, size);
        cx.canvas.backdrop(Sprite::solid(stage, PANEL));
        cx.canvas
            .backdrop(Sprite::solid(screen.intersection(stage), Color::BLACK));
        let clip = Rect {
            min: space.to_pixels(screen.min),
            max: space.to_pixels(screen.max),
        };
        cx.canvas.set_space(Space { clip, ..space });
        self.player.draw(
            &mut cx.canvas,
            &mut self.scenes[self.current],
            &subject.art.skin,
        );
        cx.canvas.set_space(space);

        let is_over = |pixel: Vec2| screen.intersection(stage).contains(space.to_units(pixel));
        if is_over(cx.ui.pointer) {
            picks_at(&cx.canvas, subject, cx.ui.pointer).for_each(|pick| inspector.point(pick));
        }
        if (cx
            .ui
            .action
            .take_if(|action| matches!(*action, Action::Click(at) if is_over(at))))
        .is_some()
        {
            inspector.click();
        }
        if let Some(pick) = inspector.current() {
            outline_uses(cx, stage, subject.art.skin.frames(pick.element));
        }
        if !stage.inset(-1.0).encloses(screen) {
            cover_around(cx, stage);
        }
    }

    pub fn controls(&mut self, cx: &mut Context, room: Rect, display: &mut Display) {
        let row = |top: f32| Rect::new(room.min.x, top, room.width(), CHIP);
        let names: Vec<_> = self.scenes.iter().map(|scene| scene.name).collect();
        let half = scenes::IN_PLAY;
        for (first, names, top) in [
            (0, &names[..half], room.min.y),
            (half, &names[half..], room.min.y + ROW_STEP),
        ] {
            if let Some(index) = segments(cx, row(top), names, self.current.checked_sub(first)) {
                self.choose(cx, first + index);
            }
        }
        self.transport(cx, row(room.max.y - CHIP - ROW_STEP));
        let switches = row(room.max.y - CHIP);
        display.controls(cx, switches, true);
        if self.viewport.zoom() != 1.0 || display.height().is_some() {
            self.draw_zoom(cx, Self::stage(room));
        }
    }

    fn draw_zoom(&self, cx: &mut Context, stage: Rect) {
        let text = format!(
            "{}×{} at {:.0}%",
            self.size.x,
            self.size.y,
            self.viewport.zoom() * 100.0
        );
        let size = cx.canvas.measure(&text, SMALL) + vec2(16.0, 6.0);
        let plate = Rect::at(stage.max - size - GAP, size);
        cx.canvas.rounded_rect(plate, 5.0, NIGHT.alpha(0.85));
        cx.canvas.text(
            &text,
            plate.centre(),
            SMALL.color(PAPER).origin(origin::CENTRE),
        );
    }

    fn transport(&mut self, cx: &mut Context, row: Rect) {
        let (buttons, rest) = row.split_left(BUTTONS_WIDTH);
        let (rest, sound) = rest.split_left(rest.width() - SOUND_WIDTH);
        let (rest, speeds) = rest.split_left(rest.width() - SPEEDS_WIDTH - GAP);
        let (track, clock) = rest.split_left(rest.width() - CLOCK_WIDTH);
        let (player, scene) = (&mut self.player, &self.scenes[self.current]);

        let labels = ["‹", if player.is_paused { "Play" } else { "Pause" }, "›"];
        match segments(cx, buttons, &labels, player.is_paused.then_some(1)) {
            Some(0) => player.step(cx, scene, -1),
            Some(1) => player.is_paused ^= true,
            Some(_) => player.step(cx, scene, 1),
            None => {}
        }
        let track = Rect::around(track.centre(), vec2(track.width() - 32.0, CHIP));
        let response = ui::interact_silently(cx, track, true);
        let dragged = response.dragged_to.filter(|_| cx.ui.pointer_moved);
        match dragged.or(response.clicked_at) {
            Some(share) => player.seek(cx, scene.time_at(share.clamp(0.0, 1.0).into())),
            None if response.step != 0 => player.step(cx, scene, response.step),
            None => {}
        }
        let (bar, share) = (
            Rect::around(track.centre(), vec2(track.width(), 6.0)),
            scene.share_at(player.now),
        );
        cx.canvas.rounded_rect(bar, 3.0, RAISED);
        cx.canvas
            .rounded_rect(bar.split_left(bar.width() * share).0, 3.0, AMBER);
        cx.canvas.disc(
            bar.point(vec2(share, 0.5)),
            if response.focused { 9.0 } else { 7.0 },
            PAPER,
        );
        let seconds = (player.now - scene.span.start) / 1000.0;
        let style = SMALL.color(PAPER).origin(origin::RIGHT);
        cx.canvas.counter(
            format_args!("{seconds:.2} s"),
            clock.point(origin::RIGHT) - vec2(12.0, 0.0),
            style,
        );

        let speeds = speeds.split_left(SPEEDS_WIDTH).0;
        player.speed = segments(cx, speeds, &SPEEDS.map(|speed| speed.0), Some(player.speed))
            .unwrap_or(player.speed);
        if segments(cx, sound, &["Sound"], (!player.is_muted).then_some(0)).is_some() {
            player.toggle_sound(cx);
        }
    }
}

/// The skin's sprites that show at `pixel`, topmost first.
fn picks_at<'a>(
    canvas: &'a Canvas,
    subject: &'a Subject,
    pixel: Vec2,
) -> impl Iterator<Item = Pick> + 'a {
    let elements = subject
        .prepared
        .iter()
        .flat_map(|prepared| &prepared.elements);
    canvas.instances().rev().filter_map(move |instance| {
        let (image, alpha) = canvas.atlas.sample(instance, pixel)?;
        elements
            .clone()
            .filter(|_| alpha >= FAINTEST_ALPHA)
            .find_map(|&element| {
                let frame = subject
                    .art
                    .skin
                    .frames(element)
                    .iter()
                    .position(|frame| *frame == image)?;
                Some(Pick { element, frame })
            })
    })
}

/// Outlines each sprite that shows one of `frames`.
fn outline_uses(cx: &mut Context, stage: Rect, frames: &[Image]) {
    let space = cx.canvas.space();
    let is_use = |instance: &&Instance| frames.iter().any(|frame| frame.is_shown_by(instance));
    let uses: Vec<_> = cx
        .canvas
        .instances()
        .filter(is_use)
        .map(|instance| instance.rect)
        .collect();
    for rect in uses {
        let rect = Rect {
            min: space.to_units(rect.min),
            max: space.to_units(rect.max),
        };
        let rect = space.snap(rect.intersection(stage));
        if !rect.is_empty() {
            cx.canvas
                .outline(rect, 2.0 / space.scale, Color::BLACK.alpha(0.5));
            cx.canvas.outline(rect, 1.0 / space.scale, PAPER);
        }
    }
}

fn cover_around(cx: &mut Context, stage: Rect) {
    let (above, rest) = cx.screen.split_top(stage.min.y);
    let (band, below) = rest.split_top(stage.height());
    for side in [
        above,
        below,
        band.split_left(stage.min.x).0,
        band.split_left(stage.max.x).1,
    ] {
        cx.canvas.rect(side, NIGHT);
    }
}
