//! Works out live pp and the best play on a worker, so that no frame waits for them.

use std::sync::Arc;

use super::setup::Setup;
use crate::app::{Context, Task};
use crate::store::songs::stored_play;
use crate::taiko::rules::Prepared;
use crate::taiko::view::{CounterData, Counters, Options, wanted_counters};

/// The best play is known by its score and its date.
type BestPlay = (u64, i64);

#[derive(Default)]
pub struct CounterLoader {
    /// What was last asked for.
    asked: Option<(Arc<Prepared>, Counters, Option<BestPlay>)>,
    working: Task<Arc<CounterData>>,
    data: Option<Arc<CounterData>>,
}

impl CounterLoader {
    /// Call once a frame. Returns the newest data, which for a moment may be that of the attempt
    /// before. A play that `is_over` is not compared with itself when it becomes the best.
    pub fn follow(
        &mut self,
        cx: &Context,
        setup: &Setup,
        is_over: bool,
    ) -> Option<Arc<CounterData>> {
        let wanted = wanted_counters(&Options::from(&*cx.settings), &cx.art.skin);
        if !wanted.pp && !wanted.gap_to_best {
            return None;
        }
        if let Some(data) = self.working.poll() {
            self.data = Some(data);
        }
        let is_frozen = is_over && self.asked.is_some();
        if !self.working.is_running() && !is_frozen {
            self.ask_if_changed(cx, setup, wanted);
        }
        self.data.clone()
    }

    fn ask_if_changed(&mut self, cx: &Context, setup: &Setup, wanted: Counters) {
        let prepared = &setup.prepared;
        let best = (cx.scores).best(&prepared.chart().info.md5, prepared.rules());
        let best = best.filter(|_| wanted.gap_to_best);
        let name = best.map(|best| (best.summary.score, best.played_at));
        if let Some((known, counters, known_best)) = &self.asked
            && Arc::ptr_eq(known, prepared)
            && *counters == wanted
            // The replay of a new best is a file only once the scores are idle.
            && (*known_best == name || !cx.scores.is_idle())
        {
            return;
        }
        let name = name.filter(|_| cx.scores.is_idle());
        self.asked = Some((prepared.clone(), wanted, name));
        let replay = cx.scores.best_replay(prepared);
        let (prepared, loaded) = (prepared.clone(), setup.loaded.clone());
        let best = move || stored_play(&loaded, &replay?).ok();
        self.working = Task::spawn(move || CounterData::new(&prepared, wanted, best));
    }
}
