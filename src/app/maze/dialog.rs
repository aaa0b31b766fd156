//! The dialogs for a pause, a cleared level and a lost game.

use std::cmp::Ordering;

use super::figures::{draw_medal, time};
use crate::app::Context;
use crate::app::ui::{prelude::*, rows_height};
use crate::engine::input::KeyCode;
use crate::maze::level::Level;
use crate::maze::rules::Medal;
use crate::maze::run::SharedRun;

const WIDTH: f32 = 390.0;
const SHARE: (&str, Choice) = ("Save this run to share", Choice::Share);
const WATCH: (&str, Choice) = ("Watch", Choice::Watch);

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Resume,
    Next,
    Retry,
    Watch,
    Share,
    Leave,
}

pub struct Dialog {
    pub heading: &'static str,
    medal: Option<Medal>,
    /// The result, in large type.
    figure: Option<String>,
    detail: String,
    /// The first is the main one, and the last leads to the levels.
    buttons: Vec<(&'static str, Choice)>,
}

impl Dialog {
    fn new(heading: &'static str, detail: String, buttons: &[(&'static str, Choice)]) -> Self {
        let buttons = [buttons, &[("Levels", Choice::Leave)]].concat();
        Self {
            heading,
            medal: None,
            figure: None,
            detail,
            buttons,
        }
    }

    fn with_figure(mut self, figure: impl ToString) -> Self {
        self.figure = Some(figure.to_string());
        self
    }

    pub fn pause() -> Self {
        let keys = "Shift tilts gently, and R restarts.\nC sets what counts as level.";
        let buttons = [("Resume", Choice::Resume), ("Restart", Choice::Retry)];
        Self::new("Paused", keys.into(), &buttons)
    }

    /// A level finished in `ticks`, where the best before was `best`.
    pub fn level_cleared(level: &Level, ticks: u32, best: Option<u32>, has_next: bool) -> Self {
        let mut detail = match best {
            None => "Your ghost will race you next time.".into(),
            Some(best) if ticks < best => format!("A new best, by {}.", time(best - ticks)),
            Some(best) => format!("Your best is {}.", time(best)),
        };
        let medal = Medal::earned(level, ticks);
        let limits = level.medals.into_iter().flatten().zip(Medal::ALL);
        if let Some((seconds, next)) = limits.take_while(|limit| Some(limit.1) != medal).last() {
            detail += &format!("\n{next:?} takes {seconds} s.");
        }
        let buttons = [
            ("Next level", Choice::Next),
            ("Play again", Choice::Retry),
            SHARE,
        ];
        let dialog = Self::new("Cleared", detail, &buttons[usize::from(!has_next)..]);
        dialog.with_result(level, ticks)
    }

    pub fn level_lost() -> Self {
        Self::lost("A level starts with three lives.".into())
    }

    /// An endless maze finished in `ticks`, after which there are `balls`.
    pub fn endless_cleared(ticks: u32, balls: usize) -> Self {
        let detail = format!("The next maze has {balls} balls.\nAll of them must reach the goal.");
        Self::new("Cleared", detail, &[("Next maze", Choice::Next)]).with_figure(time(ticks))
    }

    pub fn endless_lost(cleared: u32, best: u32) -> Self {
        Self::lost(format!("Your best is {best}.")).with_figure(format!("{cleared} cleared"))
    }

    /// What a run's file opens with.
    pub fn shared_run(run: &SharedRun) -> Self {
        let mut detail = format!("{} cleared {}", run.player, run.level.name);
        detail += &match run.level.gems.len() {
            0 => ".".into(),
            all => format!(", with {} of {all} gems.", run.recording.gems.count_ones()),
        };
        let dialog = Self::about_run("A run", detail, &[WATCH, ("Race", Choice::Retry)]);
        dialog.with_result(&run.level, run.recording.ticks)
    }

    pub fn run_paused() -> Self {
        let buttons = [("Resume", Choice::Resume), ("Race", Choice::Retry), WATCH];
        Self::about_run(
            "Paused",
            "R starts a race against this run.".into(),
            &buttons,
        )
    }

    /// A race against `run` that took `ticks`, or did not reach the goal.
    pub fn raced(run: &SharedRun, ticks: Option<u32>) -> Self {
        let (rival, theirs) = (&run.player, run.recording.ticks);
        let buttons = [("Race again", Choice::Retry), WATCH, SHARE];
        let Some(ticks) = ticks else {
            let detail = format!("{rival} took {}.", time(theirs));
            return Self::about_run("Out of lives", detail, &buttons[..2]);
        };
        let gap = time(ticks.abs_diff(theirs));
        let (heading, detail) = match ticks.cmp(&theirs) {
            Ordering::Less => ("You win", format!("You beat {rival} by {gap}.")),
            Ordering::Equal => ("A tie", format!("{rival} took just as long.")),
            Ordering::Greater => ("Cleared", format!("{rival} was faster by {gap}.")),
        };
        Self::about_run(heading, detail, &buttons).with_result(&run.level, ticks)
    }

    /// There are no levels behind a run, so its last button only leaves.
    fn about_run(
        heading: &'static str,
        detail: String,
        buttons: &[(&'static str, Choice)],
    ) -> Self {
        Self {
            buttons: [buttons, &[("Back", Choice::Leave)]].concat(),
            ..Self::new(heading, detail, &[])
        }
    }

    fn with_result(mut self, level: &Level, ticks: u32) -> Self {
        self.medal = Medal::earned(level, ticks);
        self.with_figure(time(ticks))
    }

    fn lost(detail: String) -> Self {
        Self::new("Out of lives", detail, &[("Try again", Choice::Retry)])
    }

    pub fn show(&self, cx: &mut Context) -> Option<Choice> {
        let medal = if self.medal.is_some() { 124.0 } else { 0.0 };
        let figure = if self.figure.is_some() { 50.0 } else { 0.0 };
        let heights = [50.0, medal, figure, 62.0, rows_height(self.buttons.len())];
        let room = cx.ui.modal(self.heading, vec2(WIDTH, heights.iter().sum()));
        let [heading, medal, figure, detail, buttons] = room.rows_apart(0.0, heights.map(fixed));
        cx.ui.label(heading, TOP, self.heading, TITLE);
        if let Some(earned) = self.medal {
            draw_medal(cx, earned, medal.inset(GAP / 2.0));
        }
        if let Some(text) = &self.figure {
            cx.ui.label(figure, TOP, text, TITLE.color(AMBER));
        }
        cx.ui
            .paragraph(detail, TOP, &self.detail, BODY.color(MUTED));

        let offered = |choice| {
            self.buttons
                .iter()
                .any(|button| button.1 == choice)
                .then_some(choice)
        };
        let pressed = cx.ui.buttons(&mut Column::new(buttons), &self.buttons);
        if cx.ui.take(Action::Back) {
            offered(Choice::Resume).or(Some(Choice::Leave))
        } else {
            pressed.or(offered(Choice::Retry).filter(|_| cx.ui.take_key(KeyCode::KeyR)))
        }
    }
}
