#![no_main]

use velodon::engine::files::text;
use velodon::engine::skin::ini::Ini;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (ini, _) = Ini::parse(&text::decode(bytes), &["Score", "Combo"]);
    assert!(ini.version.is_finite() && ini.overlap("Score").is_finite());
    assert!(ini.animation_framerate.is_none_or(|rate| rate > 0.0));
    let first = format!("{}-0.png", ini.prefix("Score").unwrap_or("score"));
    assert!(!first.starts_with('/') && first.split(['/', '\\']).all(|part| part != ".."));
});
