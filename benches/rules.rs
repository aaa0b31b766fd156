//! Reading and judging a three-hour map and an ordinary one, beside rosu-map's reader.
//!
//! ```text
//! VELODON_CORPUS=... cargo bench --bench rules
//! ```

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use criterion::{Criterion, criterion_group, criterion_main};
use velodon::taiko::chart::osu;
use velodon::taiko::play::Play;
use velodon::taiko::rating::Rating;
use velodon::taiko::replay::{Replay, autoplay};
use velodon::taiko::rules::{Mods, Prepared, Rules};

const MAPS: [(&str, &str); 2] = [
    ("three hours", "maps/taiko/v14-nana-party--nanathon.osu"),
    ("ordinary", "maps/taiko/v14-beachballs--oni.osu"),
];

fn read_and_judge(criterion: &mut Criterion) {
    let corpus = std::env::var_os("VELODON_CORPUS").expect("VELODON_CORPUS is set");
    for (name, path) in MAPS {
        let bytes = std::fs::read(Path::new(&corpus).join(path)).unwrap();
        let chart = Arc::new(osu::parse(&bytes).unwrap());
        let mut group = criterion.benchmark_group(name);
        group
            .sample_size(20)
            .warm_up_time(Duration::from_millis(200))
            .measurement_time(Duration::from_secs(1));
        group.bench_function("parse, rosu-map", |b| {
            b.iter(|| rosu_map::from_bytes::<rosu_map::Beatmap>(&bytes))
        });
        group.bench_function("parse", |b| b.iter(|| osu::parse(&bytes)));
        group.bench_function("parse names only", |b| b.iter(|| osu::parse_info(&bytes)));
        group.bench_function("rate", |b| b.iter(|| Rating::of(&chart, &Mods::NONE)));
        for rules in [Rules::Stable, Rules::Lazer] {
            let prepare = || Prepared::new(chart.clone(), rules, Mods::NONE);
            let frames = autoplay(&prepare());
            group.bench_function(format!("prepare and judge, {rules}"), |b| {
                b.iter(|| Play::replaying(prepare(), &frames).finish())
            });
        }
        let prepared = Prepared::new(chart, Rules::Stable, Mods::NONE);
        let mut play = Play::replaying(prepared.clone(), &autoplay(&prepared));
        play.finish();
        let file = Replay::of(&play, "", 0).write();
        group.bench_function("autoplay", |b| b.iter(|| autoplay(&prepared)));
        group.bench_function("write replay", |b| {
            b.iter(|| Replay::of(&play, "", 0).write())
        });
        group.bench_function("read replay", |b| b.iter(|| Replay::read(&file)));
    }
}

criterion_group!(benches, read_and_judge);
criterion_main!(benches);
