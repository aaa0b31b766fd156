//! The CPU time of a frame of taiko autoplay, to set beside another game's on the same map.

use std::path::Path;
use std::time::{Duration, Instant};

use velodon::bench::scenes::{Kind, Material, Scene};
use velodon::engine::time::SongTime;
use velodon::store::songs::{Choice, Song};

use crate::shared::recording::SIZE;
use crate::shared::trial::{cpu_time, median};

const HZ: u32 = 240;
const FRAMES: u32 = 10 * HZ;

/// Judging, the view and its HUD, up to a finished list. Frames that are `paced` sleep until they
/// are due, which lets the caches go cold.
pub fn run(chart: &Path, from_ms: f64, paced: bool) -> anyhow::Result<()> {
    let material = Material {
        chart: Some(Song::open(chart)?.pick(Choice::Easiest)?),
        from: Some(SongTime::from_ms(from_ms)),
        ..Material::default()
    };
    let mut scene = Scene::new(Kind::Taiko, SIZE.into(), &material)?;
    // The first frame plays all that comes before it.
    scene.advance();
    let (start, mut times) = (Instant::now(), Vec::new());
    for frame in 0..FRAMES {
        if paced {
            let due = Duration::from_secs(frame.into()) / HZ;
            std::thread::sleep(due.saturating_sub(start.elapsed()));
        }
        let before = cpu_time(libc::CLOCK_PROCESS_CPUTIME_ID);
        scene.advance();
        times.push(cpu_time(libc::CLOCK_PROCESS_CPUTIME_ID) - before);
    }
    let mean = times.iter().sum::<Duration>() / FRAMES;
    let [mean_us, median_us] = [mean, median(&mut times)].map(|time| time.as_secs_f64() * 1e6);
    println!(
        "{}",
        serde_json::json!({ "median_us": median_us, "mean_us": mean_us })
    );
    Ok(())
}
