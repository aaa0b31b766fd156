//! What workers find out about the level: its route, and the bot's times.

use std::sync::Arc;

use super::desk::{Desk, sentence};
use super::marks::Marks;
use crate::app::ui::Toasts;
use crate::app::ui::prelude::*;
use crate::engine::task::{Latest, Task};
use crate::maze::bot::{self, GaveUp};
use crate::maze::level::Level;
use crate::maze::physics::Terrain;
use crate::maze::route::{self, Blockage, Leg, Unreached};
use crate::store::maze::LevelId;

/// The route, which is empty if there is one that could not be planned; or what is in its way.
type Verdict = Result<Vec<Leg>, Blockage>;

#[derive(Default)]
pub struct Advice {
    search: Latest<u64, Verdict>,
    /// The newest verdict, and the revision that it is on.
    verdict: Option<(Verdict, u64)>,
    bot: Task<(LevelId, Result<[f64; 3], GaveUp>)>,
}

fn search(level: Arc<Level>) -> Verdict {
    match route::blockage(&level) {
        Some(blockage) => Err(blockage),
        None => Ok(route::plan(&Terrain::new(level)).unwrap_or_default()),
    }
}

impl Advice {
    pub fn poll(&mut self, desk: &mut Desk, toasts: &mut Toasts) {
        let (revision, level) = (desk.document.revision(), desk.sheet().level.clone());
        if desk.sheet().flaw.is_some() {
            self.verdict = None;
        } else if let Some(verdict) = self.search.follow(&revision, |_| search(level)) {
            self.verdict = Some((verdict, revision));
        }
        match self.bot.poll() {
            Some((id, _)) if id != LevelId::of(&desk.sheet().level) => {
                toasts.tell(
                    "The level changed while the bot played, so the medals stay as they are.",
                );
            }
            Some((_, Ok(medals))) => _ = desk.accept(toasts, desk.sheet().with_medals(medals)),
            Some((_, Err(reason))) => toasts.warn(format!("The bot gave up: {reason}.")),
            None => {}
        }
    }

    pub fn bot_is_playing(&self) -> bool {
        self.bot.is_running()
    }

    pub fn set_medals(&mut self, desk: &Desk, toasts: &mut Toasts) {
        let level = desk.sheet().level.clone();
        if let Some(flaw) = &desk.sheet().flaw {
            toasts.tell(sentence(flaw));
        } else if !self.bot.is_running() {
            self.bot = Task::spawn(move || {
                let medals = bot::try_to_play(&level).map(|run| bot::medals(&run));
                (LevelId::of(&level), medals)
            });
        }
    }

    /// One line on whether the level can be finished, and its colour.
    pub fn summary(&self, desk: &Desk) -> (String, Color) {
        let verdict = self.verdict.as_ref();
        let current = verdict.filter(|verdict| verdict.1 == desk.document.revision());
        match (&desk.sheet().flaw, current.map(|verdict| &verdict.0)) {
            (Some(flaw), _) => (sentence(flaw), RED),
            (_, None) => ("Looking for a route…".into(), MUTED),
            (_, Some(Ok(_))) => ("There is a route to the goal.".into(), TEAL),
            (_, Some(Err(blockage))) => match blockage.unreached {
                Unreached::Goal => ("The way to the goal is blocked.".into(), RED),
                Unreached::Key(_) => ("The way to a key is blocked.".into(), RED),
            },
        }
    }

    /// The last verdict stays until the next comes, so that it does not flicker.
    pub fn draw(&self, marks: &mut Marks) {
        match &self.verdict {
            Some((Ok(legs), _)) => marks.route(legs),
            Some((Err(blockage), _)) => marks.blockage(blockage),
            None => {}
        }
    }
}
