//! Results from frames of known lengths.

use std::time::Duration;

use velodon::bench::scenes::Kind;
use velodon::bench::{Plan, Report, Sample, SceneReport, Series, Target, WindowMode};
use velodon::engine::gpu::DrawStats;
use velodon::engine::sprite::uvec2;

/// Runs `plan` in a window. `times` gives the milliseconds of each run of a scene in turn, which
/// follow two slow frames of warm-up.
pub fn run(plan: Plan, mut times: impl FnMut(Kind) -> Vec<f64>) -> Report {
    let mut series = Series::new(plan, true);
    while let Some((kind, mut samples)) = series.pending() {
        let sprites = match kind {
            Kind::Sprites { count, .. } => count as usize,
            _ => 1,
        };
        for ms in [500.0, 500.0].into_iter().chain(times(kind)) {
            samples.push(Sample {
                cpu: Duration::from_millis(1),
                gpu: None,
                frame: Duration::from_secs_f64(ms / 1000.0),
                drawn: DrawStats {
                    sprites,
                    ..DrawStats::default()
                },
            });
        }
        series.add(Duration::ZERO, samples);
    }
    series.report(&Target {
        size: uvec2(1280, 720),
        window: Some(WindowMode::default()),
        ..Target::default()
    })
}

pub fn text_report(times: &[f64]) -> Report {
    run(Plan::of(vec![Kind::Text]), |_| times.to_vec())
}

pub fn text_scene(times: &[f64]) -> SceneReport {
    text_report(times).scenes.remove(0)
}
