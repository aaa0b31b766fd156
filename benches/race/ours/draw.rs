//! Drawing a workload. A way is a call and a way of presenting, such as `swarm shared-memory` or
//! `push swapchain`. A game's frames are built by the game itself, rules and view included.

use velodon::bench::scenes::Scene;
use velodon::engine::gpu::{Offscreen, PresentMode};
use velodon::engine::host::{self, App, Display, Frame, Pace};
use velodon::engine::input::InputEvent;
use velodon::engine::sprite::Canvas;

use super::record::taiko_scene;
use super::sprites::Sprites;
use crate::shared::recording::{Content, SIZE};
use crate::shared::trial::{Measure, Trial};

struct Contender {
    trial: Trial,
    as_swarm: bool,
    sprites: Sprites,
    game: Option<Game>,
}

struct Game {
    playing: Scene,
    first_frame: Scene,
}

pub fn run(trial: Trial) -> anyhow::Result<()> {
    let game = match trial.lists.recording.content {
        Content::Frames { .. } => Some(Game {
            playing: taiko_scene()?,
            first_frame: taiko_scene()?,
        }),
        _ => None,
    };
    let display = Display {
        size: SIZE.into(),
        size_is_in_pixels: true,
        // Only frames that may tear go through shared memory.
        present_mode: match trial.way.ends_with("swapchain") {
            true => PresentMode::Mailbox,
            false => PresentMode::Immediate,
        },
        ..Display::default()
    };
    let mut contender = Contender {
        as_swarm: trial.way.starts_with("swarm"),
        sprites: Sprites::new(),
        trial,
        game,
    };
    if contender.trial.measure == Measure::Frame {
        return Ok(host::run("Velodon", None, display, |_| contender)?);
    }
    let mut target = Offscreen::new(SIZE.into())?;
    loop {
        contender.build();
        target.draw(contender.canvas());
        contender.trial.handed_over();
        target.gpu().check()?;
    }
}

impl Contender {
    fn build(&mut self) {
        self.trial.begin_frame();
        match &mut self.game {
            Some(game) => game.playing.advance(),
            None => {
                self.sprites.canvas.begin(SIZE.into());
                self.sprites.draw(self.trial.lists.list(), self.as_swarm);
            }
        }
    }
}

impl App for Contender {
    fn input(&mut self, _: &InputEvent) {}

    fn frame(&mut self, _: &Frame) -> Pace {
        self.build();
        Pace::Uncapped
    }

    fn canvas(&self) -> &Canvas {
        match &self.game {
            Some(game) if self.trial.frame == 0 => &game.first_frame.canvas,
            Some(game) => &game.playing.canvas,
            None => &self.sprites.canvas,
        }
    }
}
