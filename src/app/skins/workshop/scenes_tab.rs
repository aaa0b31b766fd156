//! The skin in looping scenes, with the controls around them.

use std::path::PathBuf;

use super::display::Display;
use super::inspector::Inspector;
use super::player::Player;
use super::pointing::{outline_uses, picks_at, with_material};
use super::scenes::{self, Scene};
use super::subject::{Change, Subject};
use super::transport;
use super::viewport::Viewport;
use super::widgets::{CHIP, segments};
use crate::app::ui::prelude::*;
use crate::app::{Context, Task};
use crate::engine::input::KeyCode;
use crate::engine::sprite::{Space, Sprite};
use crate::store::songs::{Choice, Loaded, Song};
use crate::taiko::rules::Rules;

/// A screen too large for the stage first shows its left, where the drum and the target are.
const FIRST_VIEW: Viewport = Viewport::new(1.0, vec2(0.0, 0.36));
const CLIENTS: [(&str, Rules); 2] = [("Stable", Rules::Stable), ("Lazer", Rules::Lazer)];

pub struct ScenesTab {
    scenes: Vec<Scene>,
    current: usize,
    /// The chart scene, and whether to go to it once it is loaded.
    loading: Option<(Task<anyhow::Result<Scene>>, bool)>,
    player: Player,
    viewport: Viewport,
    /// The screen's size in pixels when the viewport was last reset.
    size: Vec2,
    /// An index into [`CLIENTS`].
    client: usize,
    wishes_to_edit: bool,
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
            client: 0,
            wishes_to_edit: false,
        }
    }

    pub fn open_chart(&mut self, path: PathBuf) {
        let load =
            move || scenes::chart_or_bundled(Some(Song::open(&path)?.pick(Choice::Easiest)?));
        self.loading = Some((Task::spawn(load), true));
    }

    /// The part of `room` that shows the scene.
    pub fn stage(room: Rect) -> Rect {
        room.padded(0.0, 2.0 * (CHIP + GAP))
    }

    pub fn name(&self) -> &'static str {
        self.scenes[self.current].name
    }

    pub fn is_playing(&self) -> bool {
        !self.player.is_paused
    }

    pub fn skin_changed(&mut self, cx: &mut Context, change: Change) {
        self.player.change_sounds(cx, change.sound);
    }

    /// Whether the HUD editor has been asked for since the last call.
    pub fn take_wish_to_edit(&mut self) -> bool {
        std::mem::take(&mut self.wishes_to_edit)
    }

    pub fn close(&mut self, cx: &mut Context) {
        self.player.stop(cx);
    }

    /// Takes the keys and lets time pass. Time stands still while the tab is not shown.
    pub fn advance(&mut self, cx: &mut Context, subject: &Subject, is_shown: bool) {
        self.receive_chart(cx);
        let count = self.scenes.len();
        // In the Atlas tab these keys turn the pages.
        let mut turns =
            |keys: [KeyCode; 2]| is_shown && keys.into_iter().any(|key| cx.ui.take_key(key));
        if turns([KeyCode::BracketRight, KeyCode::PageDown]) {
            self.choose(cx, (self.current + 1) % count);
        } else if turns([KeyCode::BracketLeft, KeyCode::PageUp]) {
            self.choose(cx, (self.current + count - 1) % count);
        } else if cx.ui.take_key(KeyCode::KeyL) {
            self.client = (self.client + 1) % CLIENTS.len();
        }
        self.scenes[self.current].show_as(CLIENTS[self.client].1);
        if subject.prepared.is_some() {
            self.player
                .advance(cx, &self.scenes[self.current], is_shown);
        }
    }

    fn choose(&mut self, cx: &mut Context, scene: usize) {
        self.current = scene;
        self.player.stop(cx);
    }

    fn receive_chart(&mut self, cx: &mut Context) {
        let Some((result, go)) = self
            .loading
            .as_mut()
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
        let space = cx.ui.space();
        let stage = space.snap(Self::stage(room));
        let size = display.size(Self::stage(room).size() * space.scale);
        if std::mem::replace(&mut self.size, size) != size {
            self.viewport = FIRST_VIEW;
        }
        let screen = self.viewport.place(&mut cx.ui, stage, size);
        cx.ui.backdrop(Sprite::solid(stage, PANEL));
        cx.ui
            .backdrop(Sprite::solid(screen.intersection(stage), Color::BLACK));
        let clip = Rect {
            min: space.to_pixels(screen.min),
            max: space.to_pixels(screen.max),
        };
        cx.ui.set_space(Space { clip, ..space });
        self.player.draw(
            &mut cx.ui.canvas,
            &mut self.scenes[self.current],
            &cx.art.skin,
        );
        cx.ui.set_space(space);

        if screen
            .intersection(stage)
            .contains(space.to_units(cx.ui.input.pointer))
        {
            let pointer = cx.ui.input.pointer;
            let sprites = picks_at(&cx.ui.canvas, subject, &cx.art.skin, pointer);
            with_material(sprites, self.scenes[self.current].material_at(pointer))
                .for_each(|pick| inspector.point(pick));
        }
        if self.viewport.is_clicked(&mut cx.ui, stage) {
            inspector.click();
        }
        if let Some(pick) = inspector.current() {
            outline_uses(&mut cx.ui, stage, cx.art.skin.frames(pick.element));
        }
        if !stage.inset(-1.0).encloses(screen) {
            cover_around(&mut cx.ui, stage);
        }
    }

    pub fn controls(&mut self, cx: &mut Context, room: Rect, display: &mut Display) {
        let row = fixed(CHIP);
        let [upper, lower, stage, controls, switches] = room.rows([row, row, FILL, row, row]);
        let [lower, clients, edit] = lower.columns([FILL, fixed(124.0), fixed(84.0)]);
        let names: Vec<_> = self.scenes.iter().map(|scene| scene.name).collect();
        let (in_play, others) = names.split_at(scenes::IN_PLAY);
        for (first, names, row) in [(0, in_play, upper), (in_play.len(), others, lower)] {
            if let Some(index) = segments(&mut cx.ui, row, names, self.current.checked_sub(first)) {
                self.choose(cx, first + index);
            }
        }
        let names = CLIENTS.map(|client| client.0);
        self.client =
            segments(&mut cx.ui, clients, &names, Some(self.client)).unwrap_or(self.client);
        self.wishes_to_edit = segments(&mut cx.ui, edit, &["Edit HUD"], None).is_some();
        transport::frame(cx, controls, &mut self.player, &self.scenes[self.current]);
        display.controls(&mut cx.ui, switches, true);
        if self.viewport.zoom() != 1.0 || display.height().is_some() {
            self.draw_zoom(&mut cx.ui, stage);
        }
    }

    fn draw_zoom(&self, ui: &mut Ui, stage: Rect) {
        let (size, percent) = (self.size, self.viewport.zoom() * 100.0);
        let text = format!("{}×{} at {percent:.0}%", size.x, size.y);
        let size = ui.measure(&text, SMALL) + vec2(16.0, 6.0);
        let plate = stage.inset(GAP).align(BOTTOM_RIGHT, size);
        ui.rounded_rect(plate, 5.0, NIGHT.alpha(0.85));
        ui.label(plate, CENTRE, &text, SMALL.color(PAPER));
    }
}

fn cover_around(ui: &mut Ui, stage: Rect) {
    let (above, rest) = ui.screen.split_top(stage.min.y);
    let (band, below) = rest.split_top(stage.height());
    let (left, right) = (band.split_left(stage.min.x), band.split_left(stage.max.x));
    for side in [above, below, left.0, right.1] {
        ui.rect(side, NIGHT);
    }
}
