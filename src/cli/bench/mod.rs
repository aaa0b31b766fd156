//! `velodon bench`.

mod args;
mod drawing;
mod files;
mod outcome;

use std::path::Path;

use anyhow::ensure;

pub use args::Args;
use args::Command;
use drawing::Graphics;
use outcome::Outcome;

use super::inputs::{chart_inputs, skin_inputs};
use super::output::Output;
use crate::bench::formats::{self, picture};
use crate::bench::scenes::{Kind, Material};
use crate::bench::{Plan, Report, saved};
use crate::engine::sprite::{UVec2, uvec2};

/// What `--table` also measures at larger sizes.
const LARGE_SIZES: [UVec2; 2] = [uvec2(1920, 1080), uvec2(3840, 2160)];
const AT_LARGE_SIZES: [Kind; 4] = [
    Kind::Taiko,
    Kind::Storyboard,
    Kind::Maze,
    Kind::plain(1_000_000),
];

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    match &args.command {
        Some(Command::Report {
            results,
            output: page,
        }) => files::save_page(results, page, output),
        None if args.table => table(args, output),
        None => measure(args, output),
    }
}

fn measure(args: &Args, output: Output) -> anyhow::Result<()> {
    let plan = args.plan()?;
    check_outputs(args, &plan)?;
    let old = args
        .compare
        .as_deref()
        .map(|path| read_old(path, args, &plan));
    let (old, graphics) = (old.transpose()?, Graphics::find(args)?);
    let report = match args.in_window() {
        true => drawing::in_window(args, &graphics, plan, output)?,
        false => drawing::offscreen(&graphics.open()?, plan, args.size)?,
    };
    let outcome = Outcome::new(&report, old.as_ref());
    output.print(&outcome, || outcome.to_string())?;
    if let Some(path) = &args.csv {
        files::save_csv(&report, path)?;
    }
    if let Some(path) = &args.plot {
        files::save_plot(&report, old.as_ref(), path)?;
    }
    let regressions = outcome.regressions();
    ensure!(
        regressions.is_empty(),
        "slower than before: {}",
        regressions.join(", ")
    );
    Ok(())
}

fn table(args: &Args, output: Output) -> anyhow::Result<()> {
    let (plan, gpu) = (args.plan()?, Graphics::find(args)?.open()?);
    let mut reports = vec![drawing::offscreen(&gpu, plan.clone(), args.size)?];
    let mut kinds = plan.kinds.clone();
    kinds.retain(|kind| AT_LARGE_SIZES.contains(kind));
    for size in LARGE_SIZES {
        let plan = Plan {
            kinds: kinds.clone(),
            ..plan.clone()
        };
        reports.push(drawing::offscreen(&gpu, plan, size)?);
    }
    output.print(&reports, || formats::markdown(&reports))
}

fn check_outputs(args: &Args, plan: &Plan) -> anyhow::Result<()> {
    let inputs = || {
        let Material { chart, skin, .. } = &plan.material;
        let mut inputs = skin_inputs(skin.as_ref(), None);
        inputs.extend(chart.iter().flat_map(|chart| chart_inputs(chart, None)));
        inputs.extend(args.compare.clone());
        inputs
    };
    for (path, extension) in [(&args.plot, "png"), (&args.csv, "csv")] {
        if let Some(path) = path {
            files::check_output(path, &[extension], inputs)?;
        }
    }
    ensure!(
        args.plot.is_none() || plan.kinds.len() <= picture::MAX_SCENES,
        "--plot takes at most {} scenes; `bench report` shows more",
        picture::MAX_SCENES
    );
    Ok(())
}

/// Reads it before the run, so that a wrong file costs no time.
fn read_old(path: &Path, args: &Args, plan: &Plan) -> anyhow::Result<Report> {
    let (old, name) = (saved::read(path)?, path.display());
    let is_as_large = args.fullscreen || UVec2::from(old.size) == args.size;
    ensure!(
        is_as_large && old.window == args.in_window(),
        "{name}: measured with {}; give the same --size and --window, or use `bench report`",
        old.heading()
    );
    let is_in_old = |kind: &Kind| old.scene(&kind.to_string()).is_some();
    ensure!(
        plan.kinds.iter().any(is_in_old),
        "{name}: has none of the scenes of this run"
    );
    Ok(old)
}
