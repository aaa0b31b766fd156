//! Where the lines and the marks of a plot go, for the page and the picture alike.

use crate::bench::figures::SceneReport;
use crate::engine::axis::Axis;

const TIME_STEPS: f64 = 7.0;
const MS_STEPS: f64 = 5.0;
const PERCENTILE_MARKS: [f64; 5] = [50.0, 80.0, 95.0, 99.0, 99.9];

/// A mark on an axis: how far along it is, from 0 to 1, and its text.
pub type Mark = (f32, String);

/// Frame times in milliseconds, with a line for each result.
pub struct Plot {
    pub(super) title: &'static str,
    pub(super) x_name: &'static str,
    pub(super) x_marks: Vec<Mark>,
    pub(super) y_marks: Vec<Mark>,
    /// Points from 0 to 1, from the bottom left corner. A result that lacks the scene has none.
    pub(super) lines: Vec<Vec<[f32; 2]>>,
}

impl Plot {
    /// Of one scene in several results: frame times from start to end, and their percentiles.
    pub fn both(scenes: &[Option<&SceneReport>]) -> [Self; 2] {
        [Self::frame_times(scenes), Self::percentiles(scenes)]
    }

    fn frame_times(scenes: &[Option<&SceneReport>]) -> Self {
        let lines = lines(scenes, |scene| {
            let points = scene.trace_seconds.iter().zip(&scene.trace_ms);
            let first = scene.trace_ms.first().map(|ms| (&0.0, ms));
            (first.into_iter().chain(points))
                .map(|(seconds, ms)| [*seconds, *ms].map(f64::from))
                .collect()
        });
        let end = highest(&lines, 0);
        let share = |seconds| (seconds / end) as f32;
        let x = (marks(&Axis::covering(0.0, end, TIME_STEPS), share), share);
        Self::new("Frame time, ms", "Seconds", x, &lines)
    }

    fn percentiles(scenes: &[Option<&SceneReport>]) -> Self {
        // Each tenfold rarer frame is equally far along, from 1 in 2 to 1 in 1,000.
        let share = |percent: f64| ((50.0 / (100.0 - percent)).ln() / 500f64.ln()) as f32;
        let marks = PERCENTILE_MARKS.map(|percent| (share(percent), percent.to_string()));
        let lines = lines(scenes, |scene| scene.percentiles_ms.clone());
        let (title, x_name) = ("Frame time percentiles, ms", "Percent of frames");
        Self::new(title, x_name, (marks.into(), share), &lines)
    }

    fn new(
        title: &'static str,
        x_name: &'static str,
        (x_marks, x_share): (Vec<Mark>, impl Fn(f64) -> f32),
        lines: &[Vec<[f64; 2]>],
    ) -> Self {
        let ms = Axis::covering(0.0, highest(lines, 1), MS_STEPS);
        let place = |&[x, y]: &[f64; 2]| [x_share(x), ms.share(y)];
        let is_inside = |point: &[f32; 2]| point.iter().all(|share| (-0.01..=1.01).contains(share));
        Self {
            title,
            x_name,
            x_marks,
            y_marks: marks(&ms, |figure| ms.share(figure)),
            lines: (lines.iter())
                .map(|line| line.iter().map(place).filter(is_inside).collect())
                .collect(),
        }
    }
}

fn lines(
    scenes: &[Option<&SceneReport>],
    line: impl Fn(&SceneReport) -> Vec<[f64; 2]>,
) -> Vec<Vec<[f64; 2]>> {
    let line = |scene: &Option<&SceneReport>| scene.map(&line).unwrap_or_default();
    scenes.iter().map(line).collect()
}

/// Of one coordinate of the points, within what an axis can show.
fn highest(lines: &[Vec<[f64; 2]>], coordinate: usize) -> f64 {
    let figures = lines.iter().flatten().map(|point| point[coordinate]);
    figures.fold(0.0, f64::max).clamp(1e-3, 1e9)
}

/// Those of `axis` that `share` puts within the plot.
fn marks(axis: &Axis, share: impl Fn(f64) -> f32) -> Vec<Mark> {
    // As an `f32`, three steps of 0.1 read "0.3".
    let mark = |figure| (share(figure), (figure as f32).to_string());
    axis.marks()
        .map(mark)
        .filter(|mark| mark.0 <= 1.0)
        .collect()
}
