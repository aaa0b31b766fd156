//! A benchmark under way.

use std::time::Duration;

use super::figures::SceneReport;
use super::plan::Plan;
use super::report::Report;
use super::samples::Samples;
use super::scenes::Kind;
use super::system::Target;

/// Goes through all the scenes of a plan once for each run, so that a busy moment or a GPU that
/// heats up does not fall on one scene alone.
pub struct Series {
    plan: Plan,
    in_window: bool,
    /// Each run of a scene so far, with the time that it took to load.
    done: Vec<(Duration, Samples)>,
}

impl Series {
    /// With nothing measured yet.
    pub fn new(plan: Plan, in_window: bool) -> Self {
        Self {
            plan,
            in_window,
            done: Vec::new(),
        }
    }

    /// What it measures.
    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    fn steps(&self) -> usize {
        self.plan.kinds.len() * self.plan.runs as usize
    }

    /// The scene to measure now and an empty record for it, or `None` at the end.
    pub fn pending(&self) -> Option<(Kind, Samples)> {
        let kind = self.current()?;
        Some((kind, self.plan.samples(kind, self.in_window)))
    }

    fn current(&self) -> Option<Kind> {
        let (step, kinds) = (self.done.len(), &self.plan.kinds);
        (step < self.steps()).then(|| kinds[step % kinds.len()])
    }

    /// Takes the frames of the [pending](Self::pending) scene.
    pub fn add(&mut self, load_time: Duration, samples: Samples) {
        self.done.push((load_time, samples));
    }

    /// Such as "maze, run 2 of 3".
    pub fn status(&self) -> String {
        let Some(kind) = self.current() else {
            return String::new();
        };
        match (self.done.len() / self.plan.kinds.len() + 1, self.plan.runs) {
            (_, 1) => kind.to_string(),
            (run, runs) => format!("{kind}, run {run} of {runs}"),
        }
    }

    /// How much of it all is done, from 0 to 1, when `of_scene` of the pending scene is.
    pub fn progress(&self, of_scene: f64) -> f64 {
        (self.done.len() as f64 + of_scene) / self.steps() as f64
    }

    /// Sums up what was drawn on `target`.
    pub fn report(self, target: &Target) -> Report {
        let kinds = &self.plan.kinds;
        let load_times: Vec<_> = self.done.iter().map(|(time, _)| *time).collect();
        let mut runs = vec![Vec::new(); kinds.len()];
        for (step, (_, samples)) in self.done.into_iter().enumerate() {
            runs[step % kinds.len()].push(samples);
        }
        let scenes = (kinds.iter().zip(load_times).zip(runs))
            .map(|((kind, load_time), runs)| SceneReport::new(kind.to_string(), load_time, runs));
        Report::new(target, &self.plan, scenes.collect())
    }
}
