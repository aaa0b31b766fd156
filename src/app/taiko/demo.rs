//! A bundled song playing itself in silence, to show what a skin or a setting looks like.

use std::sync::Arc;

use crate::app::ui::prelude::*;
use crate::app::{Context, Task};
use crate::bundled;
use crate::engine::sprite::{Image, Sprite};
use crate::playback::Player;
use crate::store::songs::{Choice, Loaded, Song};
use crate::taiko::rules::{Mods, Prepared, Rules};
use crate::taiko::view::{CounterData, Counters, Moment, Options, View};

const DEMO_DIFFICULTY: &str = "Muzukashii";

/// One difficulty of the bundled song `name`. Call this on a worker.
pub fn bundled_chart(name: &str, choice: Choice) -> Option<Loaded> {
    Song::in_source(bundled::map(name)?).ok()?.pick(choice).ok()
}

/// An autoplay that repeats.
pub struct Demo {
    loading: Task<Option<(Player, Arc<CounterData>)>>,
    player: Option<(Player, Arc<CounterData>)>,
    view: View,
}

impl Demo {
    /// Starts loading it.
    pub fn new() -> Self {
        let load = || {
            let song = Song::in_source(bundled::main_song()).ok()?;
            let chart = song.pick(Choice::Named(DEMO_DIFFICULTY)).ok()?.chart;
            let prepared = Prepared::new(chart, Rules::Stable, Mods::NONE);
            let data = CounterData::new(&prepared, Counters::ALL, || None);
            Some((Player::autoplay(prepared), data))
        };
        Self {
            loading: Task::spawn(load),
            player: None,
            view: View::default(),
        }
    }

    /// The view that draws it.
    pub fn view(&mut self) -> &mut View {
        &mut self.view
    }

    /// Draws the play in `rect` as the settings would show it. No panel may lie behind `rect`.
    pub fn draw(&mut self, cx: &mut Context, rect: Rect) {
        if let Some(player) = self.loading.poll() {
            self.player = player;
        }
        let space = cx.ui.space();
        let rect = space.snap(rect);
        cx.ui.backdrop(Sprite::solid(rect, NIGHT));
        if let Some((player, data)) = &mut self.player {
            let known = player.play().prepared();
            let prepared = (known.clone()).with_scroll_speed(Some(cx.settings.play.scroll_speed));
            if !Arc::ptr_eq(known, &prepared) {
                *player = Player::autoplay(prepared.clone());
            }
            let (start, end) = (prepared.start(), prepared.end());
            player.seek(start + cx.ui.clock_ms % (end - start).max(1.0));
            let options = Options::from(&*cx.settings);
            let moment = Moment {
                counter_data: Some(&*data),
                ..player.moment(&cx.art.skin, &options)
            };
            cx.ui.clip(rect);
            (self.view).draw_all(&mut cx.ui.canvas, moment, Image::BLANK);
            cx.ui.set_space(space);
        }
        cx.ui.outline(rect.inset(-3.0), 3.0, RAISED);
    }
}
