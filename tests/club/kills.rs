//! A server that is killed while scores come in. `VELODON_KILLS=100` kills it that often.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;

use velodon::club::client::{Visit, chart_text};

use crate::kit::{CHART, Computer, Served, replay};

#[test]
fn no_score_that_was_acknowledged_is_lost() {
    let kills = std::env::var("VELODON_KILLS").map_or(3, |count| count.parse().unwrap());
    let (owner, members) = (Computer::of("Owner"), ["A", "B", "C"].map(Computer::of));
    let (chart, next_seed) = (chart_text(&CHART).unwrap(), AtomicU64::new(0));
    let (mut random, mut acknowledged) = (fastrand::Rng::with_seed(1), Vec::new());
    for _ in 0..kills {
        let (served, (sender, receipts)) = (Served::from(owner.path()), mpsc::channel());
        let link = served.link.clone();
        std::thread::scope(|scope| {
            for member in &members {
                let (sender, link, chart, next_seed) = (sender.clone(), &link, &chart, &next_seed);
                scope.spawn(move || -> Option<()> {
                    let mut visit = Visit::as_member(&member.home, link, &member.name).ok()?;
                    loop {
                        let replay = replay(next_seed.fetch_add(1, Ordering::Relaxed));
                        let receipt = visit.submit(chart, &replay.write()).ok()?;
                        sender.send((receipt.entry.id, replay)).ok()?;
                    }
                });
            }
            drop(sender);
            acknowledged.extend(receipts.iter().take(random.usize(1..6)));
            drop(served);
        });
        acknowledged.extend(receipts);
    }
    let served = Served::from(owner.path());
    assert!(acknowledged.len() >= kills);
    for some in acknowledged.chunks(50) {
        let mut visit = Visit::reading(&owner.home, &served.link).unwrap();
        for (id, sent) in some {
            let kept = visit.replay(*id).unwrap();
            assert_eq!((&kept.frames, kept.header), (&sent.frames, sent.header));
        }
    }
    println!(
        "{kills} kills, and all {} scores are there",
        acknowledged.len()
    );
}
