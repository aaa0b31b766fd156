//! The home screen.

use std::f32::consts::{PI, TAU};
use std::sync::Arc;

use super::benchmark::BenchmarkScreen;
use super::demo::bundled_chart;
use super::first_run::FirstRun;
use super::jukebox::{Jukebox, Track};
use super::maze::{MazeMenu, Start};
use super::party::OpeningParty;
use super::play::{PlayScreen, Setup};
use super::select::SongSelect;
use super::settings::SettingsScreen;
use super::skins::SkinPicker;
use super::ui::theme::{AMBER, BODY, LIT, MARGIN, MUTED, NIGHT, PANEL, PAPER, RADIUS, SMALL};
use super::ui::{self, Action, Focus};
use super::{Context, Next, Screen, Task, menu_art, opening};
use crate::engine::skin::Element;
use crate::engine::sprite::{Image, Rect, Sprite, TextStyle, Vec2, origin, vec2};
use crate::store::maze::Origin;
use crate::store::opening::Opened;
use crate::store::songs::{Choice, Loaded};
use crate::taiko::chart::Chart;
use crate::taiko::rules::{Mods, Rules};
use crate::taiko::view::elements::{MASCOT_IDLE, MASCOT_KIAI, sounds};

const MUSIC: &str = "goldfish-swing";
const TUTORIAL: &str = "tutorial";
const WIDEST_TILES: f32 = 1140.0;
const TILE_HEIGHT: f32 = 176.0;
const HOP_HEIGHT: f32 = 36.0;
/// The tempo of the mascot while there is no music.
const SILENT_BEAT_MS: f64 = 550.0;

struct Tile {
    name: &'static str,
    about: &'static str,
    icon: &'static Element,
    open: fn(&mut Context) -> Next,
}

const TILES: [Tile; 6] = [
    Tile {
        name: "Taiko",
        about: "Drum along to osu! maps and TJA charts",
        icon: menu_art::ICON_TAIKO,
        open: |cx| Next::push(SongSelect::new(cx)),
    },
    Tile {
        name: "Maze",
        about: "Tilt the board and roll the ball home, past holes and raptors",
        icon: menu_art::ICON_MAZE,
        open: |cx| Next::push(MazeMenu::new(cx, Origin::Campaign, Start::Menu)),
    },
    Tile {
        name: "Party",
        about: "The whole room plays the maze on its phones",
        icon: menu_art::ICON_PARTY,
        open: |cx| Next::push(OpeningParty::new(&cx.home)),
    },
    Tile {
        name: "Skins",
        about: "Wear any osu! skin, or make your own",
        icon: menu_art::ICON_SKINS,
        open: |_| Next::push(SkinPicker::new()),
    },
    Tile {
        name: "Benchmark",
        about: "Find out how fast this computer draws",
        icon: menu_art::ICON_BENCHMARK,
        open: |_| Next::push(BenchmarkScreen::default()),
    },
    Tile {
        name: "Settings",
        about: "Keys, sound, timing and looks",
        icon: menu_art::ICON_SETTINGS,
        open: |_| Next::push(SettingsScreen::new()),
    },
];
/// The Quit button's place in the focus order.
const QUIT: usize = TILES.len() + 1;

/// The first screen.
pub struct HomeScreen {
    /// The file from the command line, until it is shown.
    opened: Option<Opened>,
    title: String,
    asks_first_run: bool,
    loading_music: Task<Option<(Track, Arc<Chart>)>>,
    music: Option<Arc<Chart>>,
    jukebox: Jukebox,
    tutorial: Tutorial,
    /// How far each tile is raised, from 0 to 1.
    lifts: [f32; TILES.len()],
    /// The tile that the mascot stands on, with a fraction while it hops to another.
    perch: f32,
}

/// Starts the tutorial once it is read.
#[derive(Default)]
pub(super) struct Tutorial(Option<Task<Option<Loaded>>>);

impl Tutorial {
    pub fn ask(&mut self) {
        self.0 = Some(Task::spawn(|| bundled_chart(TUTORIAL, Choice::Easiest)));
    }

    pub fn poll(&mut self, cx: &mut Context) -> Option<PlayScreen> {
        let loaded = self.0.as_ref()?.poll()??;
        Some(PlayScreen::new(
            cx,
            Setup::new(loaded, Rules::Stable, Mods::NONE),
        ))
    }
}

impl HomeScreen {
    /// Goes straight on to what was `opened`, or else to the first-run questions if they are due.
    pub fn new(cx: &Context, opened: Option<Opened>) -> Self {
        let load_music = || {
            let loaded = bundled_chart(MUSIC, Choice::Named("Kantan"))?;
            Some((Track::preview(&loaded)?.whole(), loaded.chart))
        };
        Self {
            asks_first_run: opened.is_none()
                && !cx.settings.first_run_done
                && cx.settings.fault().is_none(),
            opened,
            title: String::new(),
            loading_music: Task::spawn(load_music),
            music: None,
            jukebox: Jukebox::default(),
            tutorial: Tutorial::default(),
            lifts: [0.0; TILES.len()],
            perch: 0.0,
        }
    }

    /// The beats so far, and whether the music is in its chorus.
    fn beat(&self, cx: &Context) -> (f64, bool) {
        match self.music.as_ref().filter(|_| self.jukebox.is_playing(cx)) {
            Some(chart) => {
                let now = cx.audio.now();
                let beat = chart.beat_at(now);
                (beat.index as f64 + beat.fraction, chart.is_kiai(now))
            }
            None => (cx.clock_ms / SILENT_BEAT_MS, false),
        }
    }

    fn draw_scene(&mut self, cx: &mut Context, floor: f32) {
        let (beats, is_chorus) = self.beat(cx);
        let pulse = (1.0 - beats.rem_euclid(1.0) as f32).powi(3);
        let screen = cx.screen;
        ui::background(cx, 1.0);
        let shade = Rect::new(
            0.0,
            floor - 90.0,
            screen.width(),
            screen.max.y - floor + 90.0,
        );
        ui::shade(cx, shade, NIGHT.alpha(0.9));

        let sway = (cx.clock_ms % 5000.0 / 5000.0) as f32 * TAU;
        let centre = vec2(screen.centre().x, floor * 0.3 + 4.0 * sway.sin());
        let logo = cx.art.skin.image(menu_art::LOGO);
        fitted(
            cx,
            logo,
            Rect::around(centre, vec2(640.0, 200.0) * (0.98 + 0.02 * pulse)),
        );

        let mascot = cx.art.skin.frame(
            if is_chorus { MASCOT_KIAI } else { MASCOT_IDLE },
            beats.max(0.0) as usize,
        );
        let size = mascot.size * MASCOT_IDLE.scale.min(205.0 / mascot.size.y.max(1.0));
        let wanted = cx.ui.focus.index.min(TILES.len() - 1) as f32;
        cx.ease(&mut self.perch, wanted);
        let hop = HOP_HEIGHT * ((wanted - self.perch).abs().min(1.0) * PI).sin();
        let across = tile_row(screen)
            .point(vec2((self.perch + 0.5) / TILES.len() as f32, 0.0))
            .x;
        let feet = vec2(
            across.clamp(size.x / 2.0, screen.max.x - size.x / 2.0),
            floor - hop,
        );
        cx.canvas.push(
            Sprite::new(mascot, feet)
                .origin(origin::BOTTOM)
                .size(size * vec2(1.0, 1.0 - 0.025 * pulse)),
        );
    }

    /// Returns whether it was pressed.
    fn tile(&mut self, cx: &mut Context, index: usize, rect: Rect) -> bool {
        let response = ui::interact(cx, rect, false);
        cx.ease(&mut self.lifts[index], f32::from(response.focused));
        let (tile, lift) = (&TILES[index], self.lifts[index]);
        let rect = rect.moved(vec2(0.0, -10.0 * lift));
        cx.canvas.rounded_rect(
            rect.inset(-1.0 - 2.0 * lift),
            RADIUS + 9.0,
            LIT.mix(AMBER, lift),
        );
        cx.canvas
            .rounded_rect(rect, RADIUS + 7.0, PANEL.mix(LIT, lift));
        let icon = cx.art.skin.image(tile.icon);
        fitted(
            cx,
            icon,
            Rect::around(
                rect.point(vec2(0.5, 0.39)),
                Vec2::splat(108.0 + 14.0 * lift),
            ),
        );
        let style = TextStyle::new(22.0)
            .bold()
            .origin(origin::CENTRE)
            .color(PAPER.mix(AMBER, lift));
        cx.canvas
            .text(tile.name, rect.point(vec2(0.5, 0.85)), style);
        if response.focused {
            let below = vec2(cx.screen.centre().x, tile_row(cx.screen).max.y + 30.0);
            cx.canvas
                .text(tile.about, below, BODY.origin(origin::CENTRE).shadow());
        }
        response.activated
    }

    fn footer(&mut self, cx: &mut Context) -> Next {
        let y = cx.screen.max.y - 38.0;
        let place = |x| Rect::around(vec2(x, y), vec2(132.0, 42.0));
        let drum = cx
            .settings
            .keys
            .quarters()
            .map(|bound| bound.first().map(ToString::to_string).unwrap_or_default());
        let hint = format!(
            "Move: arrows, or the rims {} {}      Choose: Enter, or the centre {} {}",
            drum[0], drum[3], drum[1], drum[2]
        );
        let style = SMALL
            .color(MUTED)
            .origin(origin::CENTRE)
            .fit(cx.screen.width() - 380.0);
        cx.canvas.text(&hint, vec2(cx.screen.centre().x, y), style);
        if ui::button(cx, place(MARGIN + 66.0), "Tutorial") {
            self.tutorial.ask();
        }
        // Escape asks first, so that one press too many does not end the game.
        let escaped = cx.ui.take(Action::Back);
        if ui::button(cx, place(cx.screen.max.x - MARGIN - 66.0), "Quit")
            || escaped && cx.ui.focus.index == QUIT
        {
            return Next::Quit;
        }
        if escaped {
            cx.ui.focus = Focus::on(QUIT);
            cx.play_sound(sounds::MENU_BACK);
        }
        Next::Stay
    }
}

fn tile_row(screen: Rect) -> Rect {
    let width = (screen.width() - 2.0 * MARGIN).min(WIDEST_TILES);
    Rect::around(
        vec2(screen.centre().x, screen.max.y - 124.0 - TILE_HEIGHT / 2.0),
        vec2(width, TILE_HEIGHT),
    )
}

fn fitted(cx: &mut Context, image: Image, room: Rect) {
    cx.canvas.push(Sprite::fill(image, room.fit(image.size)));
}

impl Screen for HomeScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some(opened) = self.opened.take() {
            return opening::show(cx, opened);
        }
        if std::mem::take(&mut self.asks_first_run) {
            return Next::push(FirstRun::new());
        }
        if let Some((track, chart)) = self.loading_music.poll().flatten() {
            self.jukebox.set(cx, Some(track));
            self.music = Some(chart);
        }
        self.jukebox.update(cx);
        let row = tile_row(cx.screen);
        self.draw_scene(cx, row.min.y);
        let focused = TILES
            .iter()
            .map(|tile| tile.name)
            .chain(["Tutorial", "Quit"])
            .nth(cx.ui.focus.index);
        self.title = format!("Home: {}", focused.unwrap_or_default());
        let mut chosen = None;
        for (index, tile) in TILES.iter().enumerate() {
            if self.tile(
                cx,
                index,
                ui::cell(row.inset(-4.0), index, TILES.len()).inset(4.0),
            ) {
                chosen = Some(tile);
            }
        }
        match (self.footer(cx), chosen) {
            (Next::Stay, Some(tile)) => {
                // The music plays on under the settings, where its volume is chosen.
                if !matches!(tile.name, "Settings" | "Skins") {
                    cx.audio.pause();
                }
                (tile.open)(cx)
            }
            (Next::Stay, None) => self.tutorial.poll(cx).map_or(Next::Stay, Next::push),
            (next, _) => next,
        }
    }

    fn uses_library(&self) -> bool {
        true
    }
}
