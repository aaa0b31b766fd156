//! The thread CPU time of building the taiko scene's 720p frames, 240 times a second.
//!
//! `cargo bench --bench frame_cpu -- [SECONDS]`. Each frame is also drawn, into a target small
//! enough for a software adapter to keep up, so that the caches are as cold as in play.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use std::time::{Duration, Instant};

    use velodon::bench::Spread;
    use velodon::bench::scenes::{Kind, Material, Scene};
    use velodon::engine::gpu::Offscreen;
    use velodon::engine::sprite::uvec2;

    fn thread_cpu_ms() -> f64 {
        let mut time = libc::timespec {
            tv_sec: 0,
            tv_nsec: 0,
        };
        // SAFETY: the call only fills in `time`.
        unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
        time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
    }

    let seconds = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(300);
    let mut scene = Scene::new(Kind::Taiko, uvec2(1280, 720), &Material::default())?;
    let mut target = Offscreen::new(uvec2(64, 36))?;
    let (start, mut times) = (Instant::now(), Vec::new());
    for frame in 0..seconds * 240_u32 {
        std::thread::sleep(
            (Duration::from_secs(frame.into()) / 240).saturating_sub(start.elapsed()),
        );
        let before = thread_cpu_ms();
        scene.advance();
        times.push(thread_cpu_ms() - before);
        target.draw(&scene.canvas);
        target.gpu().finish()?;
    }
    println!(
        "{} frames, in ms: {:.4?}",
        times.len(),
        Spread::of(&times).unwrap_or_default()
    );
    Ok(())
}

#[cfg(not(unix))]
fn main() {
    eprintln!("this benchmark needs the thread CPU clock of Linux or macOS");
}
