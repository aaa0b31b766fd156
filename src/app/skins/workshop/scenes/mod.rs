//! The loops that show a skin, drawn by the games' own views.

mod maze;
mod pattern;
mod taiko;

use std::sync::Arc;

use crate::bundled;
use crate::engine::audio::{self, Voice};
use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Bitmap, Canvas, Image, UVec2, Vec2, uvec2};
use crate::engine::time::SongTime;
use crate::playback::Player;
use crate::store::play_files::PlayFiles;
use crate::store::songs::{Choice, Loaded, Song};
use crate::taiko::chart::Span;
use crate::taiko::play::Play;
use crate::taiko::replay::autoplay;
use crate::taiko::rules::{Mods, Prepared, Rules};
use crate::taiko::view::pause::Menu;
use maze::MazeScene;
use pattern::Pattern;
use taiko::{Extra, TaikoScene};

/// So many of the first scenes are a play under way; the rest are other screens.
pub const IN_PLAY: usize = 7;
const BUNDLED_CHART: (&str, &str) = ("lantern-run", "Oni");
/// A chart's loop has this long before its first object and after its last.
const CHART_MARGIN_MS: f64 = 2000.0;
const BACKGROUND_SIZE: UVec2 = uvec2(1920, 1080);

/// Small and big notes are both in view at all times, so that a saved image shows at once.
const NOTES: &str = "d.k.D...ddk.K...k.d.D...kkd.K...";
const STREAM: &str = "ddkkddk.dkdkD...dddkkkd.ddkdK...";
const MISSES: &str = "d.k.o.o.O...d.k.x...y...x...d.k.O...D...";

const RESULTS: &str = "ddkkd.o.D.kkd.O.";

pub struct Scene {
    pub name: &'static str,
    /// The part that loops.
    pub span: Span,
    pub song: Option<audio::Song>,
    pub background: Option<Bitmap>,
    content: Content,
}

enum Content {
    Taiko(Box<TaikoScene>),
    Maze(Box<MazeScene>),
}

/// Every scene but the chart's.
pub fn built_in() -> Vec<Scene> {
    let scene = |name, span, content| Scene {
        name,
        span,
        song: None,
        background: None,
        content,
    };
    let drum = |name, pattern: Pattern, extra: Extra| {
        let (play, span) = pattern.play(extra.mods());
        scene(
            name,
            span,
            Content::Taiko(Box::new(TaikoScene::new(play, span, extra))),
        )
    };
    let repeated = |cells| Pattern::after(cells, 1, cells);
    let rest = "_".repeat(40);
    let maze = MazeScene::new();
    vec![
        drum("Notes", repeated(NOTES), Extra::None),
        drum(
            "Rolls",
            repeated("d.k.r=======....d.k.R===========...."),
            Extra::None,
        ),
        drum(
            "Swells",
            repeated("d.k.d...s=======================........"),
            Extra::None,
        ),
        drum(
            "Kiai",
            repeated(&NOTES.repeat(2)).with_kiai(8..56),
            Extra::None,
        ),
        drum(
            "Combo",
            Pattern::after(STREAM, 2, &STREAM.repeat(5)),
            Extra::None,
        ),
        drum("Misses", Pattern::after(STREAM, 2, MISSES), Extra::None),
        drum(
            "Low health",
            Pattern::after("", 0, &"d...k...x...d...".repeat(6)),
            Extra::None,
        ),
        drum(
            "Start",
            Pattern::after("", 0, &(".".repeat(48) + "d.k.d...")),
            Extra::Start,
        ),
        drum(
            "Break",
            Pattern::after(NOTES, 1, &format!("d.k.{rest}x.y.x.y.x.y.{rest}")),
            Extra::None,
        ),
        drum("Pause", repeated(NOTES), Extra::Menu(Menu::Paused)),
        drum("Fail", repeated(MISSES), Extra::Menu(Menu::Failed)),
        drum(
            "Results",
            Pattern::after(STREAM, 6, &RESULTS.repeat(8)),
            Extra::Results,
        ),
        scene("Maze", maze.span(), Content::Maze(Box::new(maze))),
    ]
}

/// Autoplay of `chart` with its song and picture, but without its own skin. Slow.
pub fn chart_or_bundled(chart: Option<Loaded>) -> anyhow::Result<Scene> {
    let loaded = match (chart, bundled::map(BUNDLED_CHART.0)) {
        (Some(chart), _) => chart,
        (None, Some(source)) => Song::in_source(source)?.pick(Choice::Named(BUNDLED_CHART.1))?,
        (None, None) => anyhow::bail!("{} is not bundled", BUNDLED_CHART.0),
    };
    let rules = Rules::default_for(loaded.chart.info.format);
    let prepared = Prepared::new(Arc::clone(&loaded.chart), rules, Mods::default());
    let span = Span {
        start: prepared.start() - CHART_MARGIN_MS,
        end: prepared.end() + CHART_MARGIN_MS,
    };
    let play = Play::replaying(prepared.clone(), &autoplay(&prepared));
    Ok(Scene {
        name: "Chart",
        span,
        song: loaded.song().ok().flatten(),
        background: PlayFiles::new(loaded, None)
            .background(BACKGROUND_SIZE)
            .ok()
            .flatten(),
        content: Content::Taiko(Box::new(TaikoScene::new(play, span, Extra::None))),
    })
}

impl Scene {
    /// Fills the visible part of `canvas`.
    pub fn draw(&mut self, canvas: &mut Canvas, skin: &Skin, background: Image, now: SongTime) {
        match &mut self.content {
            Content::Taiko(scene) => scene.draw(canvas, skin, background, now),
            Content::Maze(scene) => scene.draw(canvas, skin, now),
        }
    }

    /// The element for what was last drawn at `pixel` by a shader, and so has no sprite to point at.
    pub fn material_at(&self, pixel: Vec2) -> Option<&'static Element> {
        match &self.content {
            Content::Taiko(_) => None,
            Content::Maze(scene) => scene.material_at(pixel),
        }
    }

    /// Has its play follow `rules`, and look as their client shows it.
    pub fn show_as(&mut self, rules: Rules) {
        if let Content::Taiko(scene) = &mut self.content {
            scene.show_as(rules);
        }
    }

    /// The player of its play, if the scene plays hit sounds.
    pub fn audible_player(&self) -> Option<Player> {
        match &self.content {
            Content::Taiko(scene) => scene.audible_player(),
            Content::Maze(_) => None,
        }
    }

    /// Hands `start` each other sound that is due after `from` and no later than `to`.
    pub fn sounds_between(
        &self,
        from: SongTime,
        to: SongTime,
        mut start: impl FnMut(&Element, Voice),
    ) {
        match &self.content {
            Content::Taiko(scene) => {
                if let Some(sound) = scene.sound_between(from, to) {
                    start(sound, Voice::with_volume(1.0));
                }
            }
            Content::Maze(scene) => {
                (scene.cues_between(from, to))
                    .for_each(|cue| start(cue.sound, Voice::with_volume(cue.volume)));
            }
        }
    }
}
