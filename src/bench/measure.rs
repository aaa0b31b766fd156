//! Timing scenes offscreen.

use std::time::Instant;

use super::plan::Plan;
use super::report::Report;
use super::samples::{Sample, Samples};
use super::scenes::Scene;
use super::series::Series;
use super::system::Target;
use crate::engine::gpu::{Gpu, GpuError, Offscreen};
use crate::engine::sprite::UVec2;

/// Runs `plan` on pictures of `size`, waiting for the GPU after each frame. Tells `progress` what
/// is running, and how much of it all is done, from 0 to 1.
pub fn measure(
    gpu: &Gpu,
    plan: Plan,
    size: UVec2,
    mut progress: impl FnMut(&str, f64),
) -> anyhow::Result<Report> {
    let mut series = Series::new(plan, false);
    while let Some((kind, mut samples)) = series.pending() {
        let mut scene = Scene::new(kind, size, &series.plan().material)?;
        let (mut target, status) = (Offscreen::on(gpu, size)?, series.status());
        while samples.progress() < 1.0 {
            progress(&status, series.progress(samples.progress()));
            time_frame(&mut target, &mut scene, &mut samples)?;
        }
        series.add(scene.load_time(), samples);
    }
    Ok(series.report(&Target {
        adapter: gpu.adapter().clone(),
        size,
        window: None,
    }))
}

fn time_frame(
    target: &mut Offscreen,
    scene: &mut Scene,
    samples: &mut Samples,
) -> Result<(), GpuError> {
    let start = Instant::now();
    scene.advance();
    let drawn = target.draw(&scene.canvas);
    let cpu = start.elapsed();
    target.gpu().finish()?;
    let frame = start.elapsed();
    // Timestamps cost time that play does not pay, so they go round a second drawing.
    let timed = samples
        .wants_gpu_time()
        .then(|| target.gpu_time(&scene.canvas));
    samples.push(Sample {
        cpu,
        gpu: timed.transpose()?.flatten(),
        frame,
        drawn,
    });
    Ok(())
}
