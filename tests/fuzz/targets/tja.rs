#![no_main]

#[path = "../../rules/playable.rs"]
mod playable;

use velodon::taiko::chart::tja;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    tja::parse_genre(bytes);
    tja::parse(bytes)
        .into_iter()
        .flatten()
        .for_each(playable::check);
});
