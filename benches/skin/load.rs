//! From opening a skin to its images being in the atlas, on one thread and on two.

use std::path::Path;
use std::time::{Duration, Instant};

use velodon::app::skin_tables;
use velodon::bundled;
use velodon::engine::gpu::Offscreen;
use velodon::engine::skin::SCREEN_HEIGHT;
use velodon::engine::skin::load::{Installed, Request};
use velodon::engine::sprite::{Canvas, UVec2};

use crate::median_and_max;

const HEIGHTS: [u32; 4] = [720, 1080, 1440, 2160];

struct Sample {
    whole: Duration,
    install: Duration,
    /// Handing the images to the GPU.
    upload: Duration,
    /// Loading again with nothing changed.
    again: Duration,
    occupancy: f64,
}

fn load(path: &Path, height: u32, target: &mut Offscreen) -> anyhow::Result<Sample> {
    let mut canvas = Canvas::default();
    canvas.begin(target.size());
    let start = Instant::now();
    let is_default = path == Path::new("default");
    let request = Request {
        skin: (!is_default)
            .then(|| bundled::open_skin(path))
            .transpose()?,
        pixels_per_unit: height as f32 / SCREEN_HEIGHT,
        ..Request::default()
    };
    let mut loader = bundled::skin_loader(&skin_tables());
    let prepared = loader.load(&request);
    let decoded = start.elapsed();
    let mut installed = Installed::new(&prepared, &mut canvas.atlas);
    let whole = start.elapsed();
    installed.install(&loader.load(&request), &mut canvas.atlas);
    let again = start.elapsed() - whole;
    target.draw(&canvas);
    let upload = start.elapsed() - whole - again;
    target.gpu().finish()?;
    Ok(Sample {
        whole,
        install: whole - decoded,
        upload,
        again,
        occupancy: canvas.atlas.occupancy(),
    })
}

pub fn run(path: &Path, rounds: u32) -> anyhow::Result<()> {
    let pool = |threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    let pools = [pool(1)?, pool(2)?];
    let mut target = Offscreen::new(UVec2::ONE)?;
    println!(
        "\nLoading, median ms\nheight  1 thread  2 threads  ratio  install  upload  unchanged  occupancy"
    );
    for height in HEIGHTS {
        let mut samples = [Vec::new(), Vec::new()];
        // Taking turns spreads other programs' load over both.
        for _ in 0..rounds {
            for (pool, samples) in pools.iter().zip(&mut samples) {
                samples.push(pool.install(|| load(path, height, &mut target))?);
            }
        }
        let median = |threads: usize, part: fn(&Sample) -> Duration| {
            median_and_max(samples[threads - 1].iter().map(part).collect()).0
        };
        let [one, two] = [1, 2].map(|threads| median(threads, |sample| sample.whole));
        println!(
            "{height:>6}  {one:>8.1}  {two:>9.1}  {:>5.2}  {:>7.2}  {:>6.1}  {:>9.2}  {:>9.3}",
            two / one,
            median(2, |sample| sample.install),
            median(2, |sample| sample.upload),
            median(2, |sample| sample.again),
            samples[0][0].occupancy,
        );
    }
    Ok(())
}
