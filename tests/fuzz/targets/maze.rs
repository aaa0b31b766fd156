//! All three level formats. A level that is accepted must also be playable.

#![no_main]

use std::sync::Arc;

use velodon::maze::level::Pack;
use velodon::maze::physics::{Board, Tilt};
use velodon::maze::route;

/// Square ball radii. Larger boards would take all the search's time.
const PLAYED_AREA: f64 = 1500.0;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut pack = Pack::default();
    if pack.read("fuzz", bytes).is_err() {
        return;
    }
    let entry = &pack.entries()[0];
    if entry.level.size.element_product() > PLAYED_AREA {
        return;
    }
    if bytes.len() % 64 == 0 {
        _ = route::check(entry);
    }
    let (mut board, mut events) = (Board::new(Arc::new(entry.level.clone())), Vec::new());
    for _ in 0..3 {
        board.add_ball();
    }
    for tick in 0..200 {
        board.step(
            Tilt::new(1.0, if tick < 100 { 0.5 } else { -1.0 }),
            &mut events,
        );
    }
    for ball in &board.state().balls {
        assert!(
            board.terrain().clearance(ball.position, 0.1) > -1e-6,
            "{ball:?}"
        );
    }
});
