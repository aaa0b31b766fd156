//! The panel for a pause, a cleared level and a lost game.

use super::hud::{self, Clock};
use crate::app::Context;
use crate::app::ui::theme::{AMBER, BODY, GAP, MUTED, NIGHT, ROW, TITLE};
use crate::app::ui::{self, Action};
use crate::engine::input::KeyCode;
use crate::engine::sprite::{Rect, origin, vec2};
use crate::maze::level::Level;
use crate::maze::rules::Medal;

const WIDTH: f32 = 440.0;
const PADDING: f32 = 28.0;
const MEDAL_HEIGHT: f32 = 116.0;
const LINE: f32 = 50.0;
const DETAIL_HEIGHT: f32 = 62.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Choice {
    Resume,
    Next,
    Retry,
    Leave,
}

pub(super) struct Dialog {
    pub heading: &'static str,
    medal: Option<Medal>,
    /// The result, in large type.
    figure: Option<String>,
    detail: String,
    /// The first is the main one.
    buttons: Vec<(&'static str, Choice)>,
}

impl Dialog {
    pub fn pause() -> Self {
        Self {
            heading: "Paused",
            medal: None,
            figure: None,
            detail: "Shift tilts gently, and R restarts.\nC sets what counts as level.".into(),
            buttons: vec![
                ("Resume", Choice::Resume),
                ("Restart", Choice::Retry),
                ("Levels", Choice::Leave),
            ],
        }
    }

    /// A level finished in `ticks`, where the best before was `best`.
    pub fn cleared(level: &Level, ticks: u32, best: Option<u32>, has_next: bool) -> Self {
        let medal = Medal::earned(level, ticks);
        let record = match best {
            None => "Your ghost will race you next time.".into(),
            Some(best) if ticks < best => format!("A new best, by {}.", Clock(best - ticks)),
            Some(best) => format!("Your best is {}.", Clock(best)),
        };
        let better = medal
            .map_or(Medal::ALL.len(), |medal| medal as usize)
            .checked_sub(1);
        let aim = level.medals.zip(better).map(|(times, better)| {
            format!("\n{:?} takes {} s.", Medal::ALL[better], times[better])
        });
        let buttons = [
            ("Next level", Choice::Next),
            ("Play again", Choice::Retry),
            ("Levels", Choice::Leave),
        ];
        Self {
            heading: "Cleared",
            medal,
            figure: Some(Clock(ticks).to_string()),
            detail: record + &aim.unwrap_or_default(),
            buttons: buttons[usize::from(!has_next)..].into(),
        }
    }

    /// An endless maze finished in `ticks`, after which there are `balls`.
    pub fn link(ticks: u32, balls: usize) -> Self {
        Self {
            heading: "Cleared",
            medal: None,
            figure: Some(Clock(ticks).to_string()),
            detail: format!("The next maze has {balls} balls.\nAll of them must reach the goal."),
            buttons: vec![("Next maze", Choice::Next), ("Levels", Choice::Leave)],
        }
    }

    pub fn lost(figure: Option<String>, detail: String) -> Self {
        Self {
            heading: "Out of lives",
            medal: None,
            figure,
            detail,
            buttons: vec![("Try again", Choice::Retry), ("Levels", Choice::Leave)],
        }
    }

    pub fn is_pause(&self) -> bool {
        self.buttons[0].1 == Choice::Resume
    }

    pub fn show(&self, cx: &mut Context) -> Option<Choice> {
        let medal_height = self.medal.map_or(0.0, |_| MEDAL_HEIGHT + GAP);
        let text_height = LINE + self.figure.as_ref().map_or(0.0, |_| LINE) + DETAIL_HEIGHT;
        let height =
            2.0 * PADDING + medal_height + text_height + self.buttons.len() as f32 * (ROW + GAP)
                - GAP;
        let panel = Rect::around(cx.screen.centre(), vec2(WIDTH, height));
        cx.canvas.rect(cx.screen, NIGHT.alpha(0.55));
        ui::panel(cx, panel);

        let inner = panel.inset(PADDING);
        let mut pen = inner.point(origin::TOP);
        cx.canvas.text(self.heading, pen, TITLE.origin(origin::TOP));
        pen.y += LINE;
        if let Some(medal) = self.medal {
            let art = hud::icon(cx, hud::medal_art(medal), pen, MEDAL_HEIGHT).origin(origin::TOP);
            cx.canvas.push(art);
            pen.y += medal_height;
        }
        if let Some(figure) = &self.figure {
            cx.canvas
                .text(figure, pen, TITLE.color(AMBER).origin(origin::TOP));
            pen.y += LINE;
        }
        cx.canvas.text(
            &self.detail,
            pen,
            BODY.color(MUTED).origin(origin::TOP).wrap(inner.width(), 2),
        );
        pen.y += DETAIL_HEIGHT;

        let mut chosen = cx.ui.take(Action::Back).then_some(if self.is_pause() {
            Choice::Resume
        } else {
            Choice::Leave
        });
        let can_retry = self.buttons.iter().any(|button| button.1 == Choice::Retry);
        chosen = chosen.or((can_retry && cx.ui.take_key(KeyCode::KeyR)).then_some(Choice::Retry));
        for (index, &(label, choice)) in self.buttons.iter().enumerate() {
            let rect = Rect::new(
                inner.min.x,
                pen.y + index as f32 * (ROW + GAP),
                inner.width(),
                ROW,
            );
            let button = if index == 0 {
                ui::primary_button
            } else {
                ui::button
            };
            chosen = chosen.or(button(cx, rect, label).then_some(choice));
        }
        chosen
    }
}
