//! The first screen.

use super::decoration::Decoration;
use super::entries;
use super::tiles::Tiles;
use crate::app::shell::opening;
use crate::app::ui::prelude::*;
use crate::app::{Context, LoadLevel, Next, Route, Screen};
use crate::playback::SongPlayback;
use crate::store::opening::Opened;

const QUIT: &str = "Quit";

#[derive(Default)]
pub struct HomeScreen {
    /// The file from the command line, until it is shown.
    opened: Option<Opened>,
    /// Likewise the screen for a link.
    invited: Option<Route>,
    title: String,
    asks_first_run: bool,
    decoration: Decoration,
    tiles: Tiles,
}

impl HomeScreen {
    /// Goes straight on to what was `opened`, or else to the first-run questions if they are due.
    pub fn new(cx: &Context, opened: Option<Opened>) -> Self {
        let is_new = !cx.settings.first_run_done && cx.settings.fault().is_none();
        Self {
            asks_first_run: is_new && opened.is_none(),
            opened,
            ..Self::default()
        }
    }

    /// Goes straight on to `route`.
    pub fn leading_to(route: Route) -> Self {
        Self {
            invited: Some(route),
            ..Self::default()
        }
    }
}

fn footer(cx: &mut Context) -> Next {
    let ui = &mut cx.ui;
    let [tutorial, words, quit] = ui.bottom_line().columns([fixed(132.0), FILL, fixed(132.0)]);
    let [a, b, c, d] = (cx.settings.keys.quarters())
        .map(|bound| bound.first().map(ToString::to_string).unwrap_or_default());
    let hint =
        format!("Move: arrows, or the rims {a} {d}      Choose: Enter, or the centre {b} {c}");
    ui.label(words, CENTRE, &hint, SMALL);
    let (teaches, quits) = (ui.button(tutorial, "Tutorial"), ui.button(quit, QUIT));
    // Escape goes to the button first, so that one press too many does not end the game.
    let escaped = ui.escaped();
    if quits || escaped && ui.has_focus(QUIT) {
        return Next::Quit;
    } else if escaped {
        ui.focus_on(QUIT);
    }
    if teaches {
        Next::push(Route::Tutorial)
    } else {
        Next::Stay
    }
}

impl Screen for HomeScreen {
    fn title(&self) -> &str {
        &self.title
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        if let Some(opened) = self.opened.take() {
            return opening::show(cx, opened);
        }
        if let Some(route) = self.invited.take() {
            return Next::push(route);
        }
        if std::mem::take(&mut self.asks_first_run) {
            return Next::push(Route::FirstRun);
        }
        self.decoration.draw(cx, self.tiles.last_focused);
        let (chosen, next) = (self.tiles.show(cx), footer(cx));
        let next = entries::show(&mut cx.ui).map_or(next, Next::push);
        self.title = format!("Home: {}", cx.ui.focused_label().unwrap_or_default());
        let Some(tile) = chosen else { return next };
        if !tile.keeps_music {
            SongPlayback::unload(&mut cx.audio);
        }
        Next::push((tile.route)())
    }

    fn needs(&self) -> LoadLevel {
        LoadLevel::Home
    }

    fn uses_library(&self) -> bool {
        true
    }
}
