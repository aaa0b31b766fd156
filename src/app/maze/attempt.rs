//! One attempt at one board: the game on the physics thread, with its picture and its sounds.

use std::io;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::sound::BoardSound;
use super::{hud, lesson};
use crate::app::Context;
use crate::app::ui::prelude::*;
use crate::maze::level::Level;
use crate::maze::physics::Tilt;
use crate::maze::rules::{Game, GameEvent, GameState, Recording, Status};
use crate::maze::runner::{Runner, Steering};
use crate::maze::view::{BoardView, Follower, Scenery, Sparks, draw_backdrop};
use crate::store::settings::TiltSource;

/// How long the last ball is watched sinking.
const END_DELAY: Duration = Duration::from_millis(700);

/// What stands under the board.
#[derive(Clone, Copy, PartialEq)]
pub enum Footer {
    /// The figures and the keys, among which Escape pauses.
    Play,
    /// The same, but Escape leaves.
    Trial,
    /// How the player's device steers.
    Lesson,
}

/// What is shown with the board.
pub struct Overlay<'a> {
    pub caption: &'a str,
    /// The device that the player has in hand.
    pub device: TiltSource,
    pub footer: Footer,
    /// Whether to show what the physics sees.
    pub inspects: bool,
}

pub struct Attempt {
    pub level: Arc<Level>,
    /// The ticks of the best run before this one.
    pub best: Option<u32>,
    /// When it was cleared or lost.
    pub ended: Option<Instant>,
    pub runner: Runner<Game>,
    pub steering: Steering<Tilt>,
    scenery: Scenery,
    follower: Follower,
    sparks: Sparks,
    sound: BoardSound,
}

impl Attempt {
    pub fn start(
        cx: &Context,
        level: Arc<Level>,
        balls: usize,
        ghost: Option<Arc<Recording>>,
    ) -> io::Result<Self> {
        let best = ghost.as_ref().map(|run| run.ticks);
        let game = Game::new(Arc::clone(&level), balls, ghost);
        Self::of(cx, level, game, best)
    }

    /// Starts `game`, which is on `level`.
    pub fn of(cx: &Context, level: Arc<Level>, game: Game, best: Option<u32>) -> io::Result<Self> {
        let (runner, steering) = Runner::start_on(&cx.clock, game)?;
        Ok(Self {
            scenery: Scenery::new(level.clone()),
            level,
            best,
            ended: None,
            runner,
            steering,
            follower: Follower::default(),
            sparks: Sparks::default(),
            sound: BoardSound::default(),
        })
    }

    pub fn state(&mut self) -> &GameState {
        &self.runner.frame().current
    }

    /// Whether it has ended, and the last ball has been seen to sink.
    pub fn is_over(&self, now: Instant) -> bool {
        self.ended.is_some_and(|ended| now >= ended + END_DELAY)
    }

    /// Plays the sounds of what has happened. Returns the run if it has just reached the goal.
    pub fn catch_up(&mut self, cx: &mut Context) -> Option<Recording> {
        let mut cleared = None;
        while let Some(event) = self.runner.next_event() {
            match event {
                GameEvent::Ball(event) => {
                    BoardSound::hear(cx, &self.level, &event);
                    let tick = self.state().board.tick;
                    self.sparks.hear(&event, tick);
                }
                GameEvent::Cleared(run) => (cleared, self.ended) = (Some(run), Some(cx.now)),
                GameEvent::Lost => self.ended = Some(cx.now),
            }
        }
        let state = &self.runner.frame().current;
        (self.sound).follow(cx, &self.level, &state.board, state.paused);
        cleared
    }

    pub fn draw(&mut self, cx: &mut Context, overlay: &Overlay) {
        let (screen, space) = (cx.ui.screen, cx.ui.space());
        let foot = if overlay.footer == Footer::Lesson {
            lesson::HEIGHT
        } else {
            hud::FOOTER_HEIGHT
        };
        let [header, board, footer] =
            screen.rows_apart(0.0, [fixed(hud::HEADER_HEIGHT), FILL, fixed(foot)]);

        let (frame, level) = (self.runner.frame(), &*self.level);
        let (previous, current) = (&frame.previous, &frame.current);
        let blend = frame.blend(cx.now);
        let view = BoardView {
            ghost: previous.ghost.zip(current.ghost).map(Into::into),
            is_calm: cx.settings.maze.reduced_motion,
            ..BoardView::new(&self.scenery, &previous.board, &current.board, blend)
        };
        let ball = view.balls().next().map(|ball| ball.position);
        self.follower.follow(ball, cx.ui.step);
        if current.status != Status::Ready {
            let seconds = if view.is_calm {
                f32::INFINITY
            } else {
                cx.ui.step
            };
            self.follower.zoom_in(seconds);
        }
        let camera = self.follower.camera(level, board, view.lean());
        let skin = &cx.art.skin;
        draw_backdrop(&mut cx.ui, skin, level.world, screen, camera.hidden(level));
        cx.ui.clip(board);
        view.draw_from(&mut cx.ui, skin, &camera);
        if let (Status::Ready, Some(ball)) = (current.status, ball) {
            hud::ring(&mut cx.ui, camera.project(ball), camera.radius);
        }
        cx.ui.set_space(space);
        self.sparks.draw(&mut cx.ui, skin, &view, &camera);

        if Follower::scrolls(level, board) {
            hud::bars(&mut cx.ui, header, footer);
        }
        let [header, footer] = [header, footer].map(|bar| bar.padded(MARGIN, GAP / 2.0));
        if overlay.inspects {
            view.inspect(&mut cx.ui, &camera);
            hud::counters(&mut cx.ui, footer, &frame.counters, current);
        } else if overlay.footer == Footer::Lesson {
            lesson::draw(&mut cx.ui, footer, overlay.device, level, current);
        } else {
            hud::footer(
                cx,
                footer,
                overlay.device,
                overlay.footer == Footer::Play,
                level,
                current,
                self.best,
            );
        }
        hud::header(cx, header, overlay.caption, level, current);
    }
}
