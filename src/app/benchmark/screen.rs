//! Runs the scenes of a plan as fast as the window takes them.

use std::sync::mpsc::Sender;

use super::progress::{self, LiveRate};
use super::results::Results;
use crate::app::ui::prelude::*;
use crate::app::{Context, Next, Screen, Task};
use crate::bench::scenes::Scene;
use crate::bench::{Plan, Report, Sample, Samples, Series, Target, WindowMode, saved};
use crate::engine::host::Pace;
use crate::engine::sprite::{Canvas, Layer, UVec2};
use crate::taiko::view::layout::pixels_per_unit;

enum Phase {
    Starting,
    Loading(Task<anyhow::Result<Box<Running>>>),
    Running(Box<Running>),
    /// With why the result could not be saved.
    SummingUp(Task<(Results, Option<anyhow::Error>)>),
    Done(Box<Results>),
}

struct Running {
    scene: Scene,
    samples: Samples,
    /// Whether the window has shown a frame of the scene yet.
    is_shown: bool,
    rate: LiveRate,
}

pub struct BenchmarkScreen {
    series: Series,
    /// What [`Series::status`] says of the present scene.
    status: String,
    /// The size at which the series began.
    size: UVec2,
    phase: Phase,
    report: Option<Sender<Report>>,
    shows_results: bool,
}

impl BenchmarkScreen {
    pub fn new(
        cx: &Context,
        mut plan: Plan,
        report: Option<Sender<Report>>,
        shows_results: bool,
    ) -> Self {
        plan.material.skin = plan.material.skin.or(cx.skins.forced().cloned());
        Self {
            series: Series::new(plan, true),
            status: String::new(),
            size: cx.ui.size(),
            phase: Phase::Starting,
            report,
            shows_results,
        }
    }

    /// Returns what was measured so far, and leaves an empty series in its place.
    fn take_series(&mut self) -> Series {
        let empty = Series::new(self.series.plan().clone(), true);
        std::mem::replace(&mut self.series, empty)
    }

    fn next_scene(&mut self, cx: &Context) -> Phase {
        self.status = self.series.status();
        let Some((kind, samples)) = self.series.pending() else {
            return self.sum_up(cx);
        };
        let (material, size) = (self.series.plan().material.clone(), self.size);
        let load = move || {
            Ok(Box::new(Running {
                scene: Scene::new(kind, size, &material)?,
                samples,
                is_shown: false,
                rate: LiveRate::default(),
            }))
        };
        Phase::Loading(Task::spawn(load))
    }

    /// A result that the command line did not ask for is saved, and compared with the last one.
    fn sum_up(&mut self, cx: &Context) -> Phase {
        let target = Target {
            adapter: cx.window.adapter().clone(),
            size: self.size,
            window: Some(WindowMode {
                present_mode: cx.window.present_mode(),
                fullscreen: cx.window.display().fullscreen,
            }),
        };
        let (series, sender, home) = (self.take_series(), self.report.clone(), cx.home.clone());
        Phase::SummingUp(Task::spawn(move || {
            let report = series.report(&target);
            if let Some(sender) = sender {
                _ = sender.send(report.clone());
                return (Results::new(report, None), None);
            }
            let last = saved::history(&home).find(|old| old.preset() == report.preset());
            let fault = saved::save(&home, &report).err();
            (Results::new(report, last), fault)
        }))
    }

    /// Moves on from a scene that has had its time.
    fn finish_scene(&mut self, cx: &Context) {
        if let Phase::Running(running) = std::mem::replace(&mut self.phase, Phase::Starting) {
            self.series.add(running.scene.load_time(), running.samples);
        }
        self.phase = self.next_scene(cx);
    }
}

impl Running {
    fn record_last_frame(&mut self, cx: &Context) {
        let stats = cx.window.stats();
        let Some(last) = stats.recent().next().filter(|_| self.is_shown) else {
            return;
        };
        self.samples.push(Sample {
            cpu: last.build + last.submit,
            gpu: None,
            frame: last.interval,
            drawn: last.drawn,
        });
        if !self.samples.is_warming_up() {
            self.rate.add(last.interval);
        }
    }

    fn draw(&mut self, status: &str, share: f64) {
        self.scene.advance();
        let canvas = &mut self.scene.canvas;
        let scale = pixels_per_unit(canvas.size().as_vec2());
        canvas.set_layer(Layer::MAIN);
        canvas.transform(Vec2::ZERO, scale);
        let screen = canvas.visible();
        progress::draw(canvas, screen, status, share, self.rate.fps);
        self.is_shown = true;
    }
}

impl Screen for BenchmarkScreen {
    fn title(&self) -> &str {
        match self.phase {
            Phase::Done(_) => "Benchmark results",
            _ => "Benchmark running",
        }
    }

    fn frame(&mut self, cx: &mut Context) -> Next {
        let is_measuring = !matches!(self.phase, Phase::SummingUp(_) | Phase::Done(_));
        if is_measuring && cx.ui.size() != self.size {
            // Frames of two sizes make no result.
            self.take_series();
            (self.size, self.phase) = (cx.ui.size(), Phase::Starting);
        }
        match &mut self.phase {
            Phase::Done(_) if !self.shows_results => return Next::Back,
            Phase::Done(results) => {
                let leaves = results.show(&mut cx.ui);
                let again = cx.ui.footer().split_left(132.0).0;
                if cx.ui.button(again, "Run again") {
                    self.phase = Phase::Starting;
                }
                return Next::Stay.or_back(leaves);
            }
            Phase::SummingUp(task) => {
                if let Some((results, fault)) = task.poll() {
                    if let Some(fault) = fault {
                        cx.toasts
                            .warn(format!("The result was not saved. {fault:#}"));
                    }
                    self.phase = Phase::Done(Box::new(results));
                }
                return Next::Stay;
            }
            Phase::Starting => self.phase = self.next_scene(cx),
            Phase::Loading(task) => match task.poll() {
                Some(Ok(running)) => self.phase = Phase::Running(running),
                Some(Err(error)) => return Next::Fail(error),
                None => {}
            },
            Phase::Running(running) => {
                running.record_last_frame(cx);
                match running.samples.progress() {
                    share @ ..1.0 => running.draw(&self.status, self.series.progress(share)),
                    _ => self.finish_scene(cx),
                }
            }
        }
        if self.canvas().is_none() && !self.status.is_empty() {
            let (screen, share) = (cx.ui.screen, self.series.progress(0.0));
            progress::draw(&mut cx.ui.canvas, screen, &self.status, share, None);
        }
        let action = cx.ui.input.action.take();
        Next::Stay.or_back(matches!(
            action,
            Some(Action::Back | Action::Centre | Action::Click(_))
        ))
    }

    fn canvas(&self) -> Option<&Canvas> {
        match &self.phase {
            Phase::Running(running) if running.is_shown => Some(&running.scene.canvas),
            _ => None,
        }
    }

    fn pace(&self) -> Pace {
        match self.phase {
            Phase::Running(..) => Pace::Uncapped,
            _ => Pace::Smooth,
        }
    }

    fn keeps_awake(&self) -> bool {
        !matches!(self.phase, Phase::Done(_))
    }
}
