//! From the selected difficulty to the screen that plays it.

use std::sync::Arc;

use anyhow::Context as _;

use super::command::Intent;
use super::preview::Preview;
use crate::app::taiko::drill::Drill;
use crate::app::taiko::requests::Outcome;
use crate::app::taiko::setup::{Setup, bindings};
use crate::app::taiko::song_assets::SongAssets;
use crate::app::taiko::versus::request::{Seating, VersusRequest};
use crate::app::taiko::versus::{Entrant, Lineup};
use crate::app::{Context, Next, Route, Task};
use crate::club::Link;
use crate::club::client::Visit;
use crate::club::protocol::ScoreId;
use crate::store::author::Author;
use crate::store::library::Entry;
use crate::store::songs::{Loaded, SongError, open_replay, replayed};
use crate::taiko::play::Play;
use crate::taiko::rules::{Mod, Mods};
use crate::taiko::versus::with_speed_of;
use crate::taiko::view::elements::sounds;

/// Waits for the difficulty to be read, and for a saved play to be judged again.
#[derive(Default)]
pub struct Launcher {
    intent: Option<Intent>,
    /// Gives the chart, the finished play, and who played when.
    judging: Task<Result<(Loaded, Play, String, i64), SongError>>,
    reading_rival: Task<anyhow::Result<Lineup>>,
    /// Gives an entry of a club's board, to watch.
    fetching: Task<anyhow::Result<Entrant>>,
    /// Those who have joined for versus stay from song to song.
    seating: Seating,
}

impl Launcher {
    pub fn ask(&mut self, intent: Intent) {
        self.forget();
        self.intent = Some(intent);
    }

    /// Drops what was asked for and has not come yet, so that it cannot start by itself later.
    fn forget(&mut self) {
        *self = Self {
            seating: self.seating.clone(),
            ..Self::default()
        };
    }

    /// Call once a frame.
    pub fn poll(
        &mut self,
        cx: &mut Context,
        entry: Option<&Arc<Entry>>,
        preview: &Preview,
    ) -> Next {
        match (
            self.intent.take(),
            entry.map(|entry| preview.details(entry)),
        ) {
            (Some(intent), Some(Some(Ok(read)))) => return self.start(cx, &read.loaded, intent),
            (Some(_), Some(Some(Err(cause)))) => cx.toasts.warn(cause),
            (intent, Some(None)) => self.intent = intent,
            _ => {}
        }
        match self.judging.poll() {
            Some(Ok((loaded, play, player, played_at))) => {
                let assets = SongAssets::new(cx, &loaded);
                let outcome =
                    Outcome::of_replay(cx, loaded, assets, &play, &player).played_at(played_at);
                return Next::push(Route::Results(outcome));
            }
            Some(Err(error)) => cx.toasts.warn(error),
            None => {}
        }
        match self.fetching.poll() {
            Some(Ok(entrant)) => return Next::push(Route::play(entrant.setup)),
            Some(Err(error)) => cx.toasts.warn(error),
            None => {}
        }
        match self.reading_rival.poll() {
            Some(Ok(lineup)) => return Next::push(Route::Versus(VersusRequest::new(lineup))),
            Some(Err(error)) => cx.toasts.warn(error),
            None => {}
        }
        Next::Stay
    }

    fn start(&mut self, cx: &mut Context, loaded: &Loaded, intent: Intent) -> Next {
        cx.play_sound(sounds::MENU_HIT);
        let rules = cx.settings.play.rules.for_format(loaded.chart.info.format);
        let (loaded, mods) = (
            loaded.clone(),
            cx.settings.play.mods.seeded(fastrand::i32(..)),
        );
        Next::push(match intent {
            Intent::Play => Route::play(Setup::new(loaded, rules, mods)),
            Intent::Autoplay => Route::play(Setup::new(loaded, rules, mods.with(Mod::Auto))),
            Intent::Practice => Route::Practice {
                assets: SongAssets::new(cx, &loaded),
                drill: Drill::new(loaded.chart.clone(), rules, mods, None),
                loaded,
            },
            Intent::Versus => Route::VersusLobby(loaded, self.seating.clone()),
            Intent::Race(score) => {
                let path = cx.scores.replay_path(&score);
                return self.race(cx, mods, move || {
                    Entrant::of_file(&[loaded], &path.context("This score has no replay.")?)
                });
            }
            Intent::RaceEntry(club, id) => {
                let fetch = club_entrant(cx, club, id, loaded);
                return self.race(cx, mods, fetch);
            }
            Intent::WatchEntry(club, id) => {
                self.fetching = Task::spawn(club_entrant(cx, club, id, loaded));
                return Next::Stay;
            }
            Intent::Pick(room) => {
                _ = room.send(loaded);
                return Next::Back;
            }
            Intent::Review(score) => {
                let Some(path) = cx.scores.replay_path(&score) else {
                    cx.toasts.tell("This score has no replay.");
                    return Next::Stay;
                };
                self.judging = Task::spawn(move || {
                    let mut play = replayed(&loaded, &open_replay(&path)?, &path)?;
                    play.finish();
                    Ok((loaded, play, score.player, score.played_at))
                });
                return Next::Stay;
            }
        })
    }

    /// Plays with `mods` beside the rival whom a worker gets from `read`.
    fn race(
        &mut self,
        cx: &Context,
        mods: Mods,
        read: impl FnOnce() -> anyhow::Result<Entrant> + Send + 'static,
    ) -> Next {
        let (name, keys) = (
            cx.settings.player.clone(),
            bindings(cx.settings.keys.quarters()),
        );
        self.reading_rival = Task::spawn(move || {
            let rival = read()?;
            let Setup {
                loaded, prepared, ..
            } = &rival.setup;
            let mods = with_speed_of(mods, prepared.mods());
            let setup = Setup::new(loaded.clone(), prepared.rules(), mods);
            Ok(Lineup::new(vec![
                Entrant::local(setup, &name, keys),
                rival,
            ])?)
        });
        Next::Stay
    }
}

/// A worker's job that fetches the play with this `id` on a club's board of `loaded`. The player is
/// told, since a far club takes a while to answer.
fn club_entrant(
    cx: &mut Context,
    club: Link,
    id: ScoreId,
    loaded: Loaded,
) -> impl FnOnce() -> anyhow::Result<Entrant> + use<> {
    cx.toasts.tell("Fetching the replay from the club");
    let home = cx.home.clone();
    move || {
        let replay = Visit::reading(&home, &club)?.replay(id)?;
        let play = replay.play(loaded.chart.clone())?;
        Ok(Entrant::of_replay(loaded, &play, Author::of(&replay)))
    }
}
