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
use crate::store::library::Entry;
use crate::store::songs::{Loaded, SongError, open_replay, replayed};
use crate::taiko::play::Play;
use crate::taiko::rules::Mod;
use crate::taiko::versus::with_speed_of;
use crate::taiko::view::elements::sounds;

/// Waits for the difficulty to be read, and for a saved play to be judged again.
#[derive(Default)]
pub struct Launcher {
    intent: Option<Intent>,
    /// Gives the chart, the finished play, and who played when.
    judging: Task<Result<(Loaded, Play, String, i64), SongError>>,
    reading_rival: Task<anyhow::Result<Lineup>>,
    /// Those who have joined for versus stay from song to song.
    seating: Seating,
}

impl Launcher {
    pub fn ask(&mut self, intent: Intent) {
        self.intent = Some(intent);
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
                let (path, name) = (cx.scores.replay_path(&score), cx.settings.player.clone());
                let keys = bindings(cx.settings.keys.quarters());
                self.reading_rival = Task::spawn(move || {
                    let path = path.context("This score has no replay.")?;
                    let rival = Entrant::of_file(std::slice::from_ref(&loaded), &path)?;
                    let theirs = &rival.setup.prepared;
                    let setup =
                        Setup::new(loaded, theirs.rules(), with_speed_of(mods, theirs.mods()));
                    Ok(Lineup::new(vec![
                        Entrant::local(setup, &name, keys),
                        rival,
                    ])?)
                });
                return Next::Stay;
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
}
