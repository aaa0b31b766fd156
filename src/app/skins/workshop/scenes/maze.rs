//! A board with every kind of piece, played by the bot.

use std::sync::{Arc, OnceLock};

use crate::app::ui::prelude::*;
use crate::engine::skin::{Element, Skin};
use crate::engine::sprite::{Canvas, Space, Sprite};
use crate::engine::time::SongTime;
use crate::maze::bot;
use crate::maze::level::{Level, Pack};
use crate::maze::physics::{Board, BoardState, TICK_SECONDS};
use crate::maze::view::elements::{LIFE, MEDAL_BRONZE, MEDAL_GOLD, MEDAL_SILVER};
use crate::maze::view::{BoardView, Camera, Cue, Scenery, draw_backdrop};
use crate::taiko::chart::Span;
use crate::taiko::view::layout::on_screen;

const LEVEL: &str = "velodon maze 1
level Workshop
speed 1.5

+-----------------------------------+
| S           O           *       K |
|                 B                 |
+-------+                   +       +
|       |   *         O     |       |
|   1   +-------------------+   C   |
|       |                           |
|   1   | G       O           B     |
+-------+---------------------------+
gem 2 0.5
gem 5.75 3.5
switch 5.5 0.5 blue
door 7 0 7 1.5 blue
ice 3.6 1.2 5.2 2.4
sand 3.2 2.6 4.6 3.9
portal 0.5 2.5 1.5 3.5
fan 1.5 3 1.5 1.7 width 0.7
magnet 8.3 1.4 0.9 strength 0.2
";
const LOOP_TICKS: usize = 2400;
const TICK_MS: f64 = TICK_SECONDS * 1000.0;
/// The strip above the board that holds the lives and medals, in units.
const HUD_HEIGHT: f32 = 96.0;
const MARGIN: f32 = 40.0;

pub struct MazeScene {
    scenery: Scenery,
    /// Made on another thread, as the bot takes its time. Until then, the board stands still.
    run: Arc<OnceLock<Run>>,
    still: BoardState,
    /// How and when the board was last drawn.
    drawn: Option<(Camera, Space, SongTime)>,
}

struct Run {
    states: Vec<BoardState>,
    cues: Vec<(SongTime, Cue)>,
}

fn board(level: &Arc<Level>) -> Board {
    let mut board = Board::new(level.clone());
    board.add_ball();
    board
}

impl Run {
    fn of(level: &Arc<Level>) -> Self {
        let tilts = bot::play(level).unwrap_or_default();
        let (mut board, mut events) = (board(level), Vec::new());
        let (mut states, mut cues) = (Vec::new(), Vec::new());
        for tick in 0..=LOOP_TICKS {
            states.push(board.state().clone());
            board.step(tilts.get(tick).copied().unwrap_or_default(), &mut events);
            let time = SongTime::from_ms(tick as f64 * TICK_MS);
            cues.extend(
                events
                    .drain(..)
                    .filter_map(|event| Some((time, Cue::of(&event)?))),
            );
        }
        Self { states, cues }
    }
}

impl MazeScene {
    pub fn new() -> Self {
        let mut pack = Pack::default();
        pack.read("workshop.maze", LEVEL.as_bytes())
            .expect("the level is valid");
        let level = Arc::new(pack.entries()[0].level.clone());
        let run = Arc::new(OnceLock::new());
        let (bots_level, bots_run) = (level.clone(), run.clone());
        crate::engine::spawn("maze scene", move || {
            drop(bots_run.set(Run::of(&bots_level)))
        });
        Self {
            still: board(&level).state().clone(),
            scenery: Scenery::new(level),
            run,
            drawn: None,
        }
    }

    pub fn span(&self) -> Span {
        Span {
            start: SongTime::ZERO,
            end: SongTime::from_ms(LOOP_TICKS as f64 * TICK_MS),
        }
    }

    pub fn cues_between(&self, from: SongTime, to: SongTime) -> impl Iterator<Item = Cue> {
        let cues = self.run.get().into_iter().flat_map(|run| &run.cues);
        cues.filter(move |(time, _)| from < *time && *time <= to)
            .map(|(_, cue)| *cue)
    }

    fn view(&self, now: SongTime) -> BoardView<'_> {
        let ticks = now.ms() / TICK_MS;
        let state = |tick: usize| {
            self.run
                .get()
                .map_or(&self.still, |run| &run.states[tick.min(LOOP_TICKS)])
        };
        let (before, after) = (state(ticks as usize), state(ticks as usize + 1));
        BoardView::new(&self.scenery, before, after, ticks.fract() as f32)
    }

    /// The element for what a shader drew at `pixel`.
    pub fn material_at(&self, pixel: Vec2) -> Option<&'static Element> {
        let (camera, space, now) = self.drawn?;
        self.view(now).material_at(&camera, space.to_units(pixel))
    }

    pub fn draw(&mut self, canvas: &mut Canvas, skin: &Skin, now: SongTime) {
        on_screen(canvas, |canvas, size| {
            let (screen, world) = (Rect::at(vec2(0.0, 0.0), size), self.scenery.level().world);
            draw_backdrop(canvas, skin, world, screen, Rect::default());
            let area = screen.split_top(HUD_HEIGHT - MARGIN).1.inset(MARGIN);
            let camera = self.view(now).draw(canvas, skin, area);
            self.drawn = Some((camera, canvas.space(), now));
            for (medal, place) in [MEDAL_GOLD, MEDAL_SILVER, MEDAL_BRONZE]
                .into_iter()
                .zip([1.0, 2.0, 3.0])
            {
                let y = HUD_HEIGHT / 2.0 + 4.0;
                canvas.push(
                    Sprite::new(skin.image(LIFE), vec2(16.0 + 44.0 * place, y)).scale(LIFE.scale),
                );
                canvas.push(
                    Sprite::new(skin.image(medal), vec2(size.x - 76.0 * place, y))
                        .scale(medal.scale),
                );
            }
        });
    }
}
