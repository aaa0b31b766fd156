#![no_main]

#[path = "../../rules/osr.rs"]
mod osr;

use std::sync::{Arc, LazyLock};

use velodon::taiko::chart::{Chart, osu};
use velodon::taiko::replay::Replay;

static CHART: LazyLock<Arc<Chart>> = LazyLock::new(|| {
    osu::parse(include_bytes!("../seeds/every-kind.osu"))
        .unwrap()
        .into()
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // Mutations seldom survive LZMA, so text is taken as a line of frames and a block, and packed.
    let read = match str::from_utf8(bytes)
        .ok()
        .and_then(|text| text.split_once('\n'))
    {
        Some((frames, block)) => Replay::read(&osr::file(30_000_016, 0, frames, block)),
        None => Replay::read(bytes),
    };
    if let Ok(mut replay) = read {
        replay.map_md5.clone_from(&CHART.info.md5);
        let mut play = replay.play(CHART.clone()).unwrap();
        for frame in &replay.frames {
            play.advance(frame.time);
        }
        let summary = play.finish();
        assert!(summary.unstable_rate.is_finite());
        assert_eq!(summary.mods.to_string().parse(), Ok(summary.mods));
    }
});
