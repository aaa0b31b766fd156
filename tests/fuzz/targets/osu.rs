#![no_main]

#[path = "../../rules/playable.rs"]
mod playable;

use velodon::taiko::chart::osu;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let info = osu::parse_info(bytes);
    if let Ok(chart) = osu::parse(bytes) {
        assert_eq!(info.unwrap().md5, chart.info.md5);
        playable::check(chart);
    }
});
