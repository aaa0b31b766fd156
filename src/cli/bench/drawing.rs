//! Running a plan on the adapter that was asked for, offscreen or in a window.

use std::io::IsTerminal;
use std::sync::mpsc;

use anyhow::{Context, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::Args;
use crate::app::{Launch, Route};
use crate::bench::{self, Plan, Report};
use crate::cli::output::Output;
use crate::cli::window_args::launch_in;
use crate::engine::gpu::{Backend, Gpu, PresentMode};
use crate::engine::sprite::UVec2;
use crate::store::home::Home;

const PROGRESS_STEPS: u64 = 1000;

/// What `--adapter` and `--backend` stand for on this machine.
pub struct Graphics {
    /// The whole name.
    adapter: Option<String>,
    backend: Option<Backend>,
}

impl Graphics {
    /// Fails if there is no such adapter, since figures from another would pass for its own.
    pub fn find(args: &Args) -> anyhow::Result<Self> {
        let wanted = args.backend.filter(|backend| *backend != Backend::Auto);
        if args.adapter.is_none() && wanted.is_none() {
            return Ok(Self {
                adapter: None,
                backend: args.backend,
            });
        }
        let part = args.adapter.as_deref().unwrap_or_default().to_lowercase();
        let all: Vec<_> = (Backend::available().into_iter())
            .flat_map(|backend| {
                Gpu::names(backend)
                    .into_iter()
                    .map(move |name| (backend, name))
            })
            .collect();
        let found = all.iter().find(|(backend, name)| {
            wanted.is_none_or(|wanted| wanted == *backend) && name.to_lowercase().contains(&part)
        });
        let (backend, name) = found.with_context(|| {
            let list = all
                .iter()
                .map(|(backend, name)| format!("{name} ({backend})"));
            let list = list.reduce(|list, next| list + "; " + &next);
            let list = list.as_deref().unwrap_or("none");
            format!("no adapter fits --adapter and --backend. This machine has: {list}")
        })?;
        Ok(Self {
            adapter: args.adapter.as_ref().map(|_| name.clone()),
            backend: Some(*backend),
        })
    }

    pub fn open(&self) -> anyhow::Result<Gpu> {
        let adapter = self.adapter.as_deref().unwrap_or_default();
        let gpu = Gpu::headless_on(self.backend.unwrap_or_default(), adapter)?;
        self.check(&gpu.adapter().name, &gpu.adapter().backend)?;
        Ok(gpu)
    }

    /// The engine turns to another adapter if the chosen one refuses.
    fn check(&self, adapter: &str, backend: &str) -> anyhow::Result<()> {
        let fits = |wanted: Backend| wanted == Backend::Auto || format!("{wanted:?}") == backend;
        ensure!(
            self.adapter.as_ref().is_none_or(|wanted| wanted == adapter)
                && self.backend.is_none_or(fits),
            "the chosen adapter cannot draw here, though {adapter} ({backend}) can"
        );
        Ok(())
    }
}

pub fn offscreen(gpu: &Gpu, plan: Plan, size: UVec2) -> anyhow::Result<Report> {
    let style = ProgressStyle::with_template("{msg:32} {wide_bar} {percent:>3}%")?;
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style);
    let mut shown = String::new();
    let report = bench::measure(gpu, plan, size, |status, share| {
        if shown != status {
            shown = status.into();
            bar.set_message(shown.clone());
        }
        bar.set_position((share * PROGRESS_STEPS as f64) as u64);
    });
    bar.finish_and_clear();
    report
}

pub fn in_window(
    args: &Args,
    graphics: &Graphics,
    plan: Plan,
    output: Output,
) -> anyhow::Result<Report> {
    let (report, reports) = mpsc::channel();
    let launch = Launch {
        size: Some(args.size),
        fullscreen: args.fullscreen,
        present_mode: args.present_mode,
        // An adapter in the settings may belong to another backend.
        adapter: graphics
            .adapter
            .clone()
            .or(graphics.backend.map(|_| String::new())),
        backend: graphics.backend,
        ..launch_in(Home::locate()?)
    };
    launch.run(|_| Route::Benchmark {
        plan,
        report: Some(report),
        shows_results: !output.json && std::io::stdout().is_terminal(),
    })?;
    let report = (reports.try_iter().last())
        .context("the window was closed before the benchmark had finished")?;
    graphics.check(&report.adapter, &report.backend)?;
    let granted = report
        .system
        .as_ref()
        .and_then(|system| system.present_mode);
    if let Some((wanted, granted)) = args.present_mode.zip(granted)
        && ![PresentMode::Auto, granted].contains(&wanted)
    {
        eprintln!(
            "This system has no {wanted:?} present mode, so the figures are for {granted:?}."
        );
    }
    Ok(report)
}
