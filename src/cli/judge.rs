//! `velodon judge`

use std::path::PathBuf;

use serde::Serialize;

use super::Output;
use super::chart_args::ChartArgs;
use crate::taiko::chart::Chart;
use crate::taiko::coach::{Cause, Miss, Review, SlipKind};
use crate::taiko::rating::Rating;
use crate::taiko::replay::{Header, Replay};
use crate::taiko::rules::Summary;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    chart: ChartArgs,
    /// An .osr file from osu!stable, osu!lazer or Velodon
    replay: PathBuf,
}

#[derive(Serialize)]
pub struct Report<'a> {
    #[serde(flatten)]
    summary: Summary,
    stars: f64,
    pp: f64,
    player: &'a str,
    /// What the file says, which has no part in the other figures.
    header: Header,
    misses: Vec<ListedMiss>,
}

impl<'a> Report<'a> {
    /// Of `replay`, which was judged as `summary`.
    pub fn new(chart: &Chart, summary: Summary, replay: &'a Replay, misses: &[Miss]) -> Self {
        let rating = Rating::of(chart, &replay.mods);
        Self {
            misses: misses.iter().map(ListedMiss::of).collect(),
            stars: rating.stars(),
            pp: rating.pp(&summary),
            summary,
            player: &replay.player,
            header: replay.header,
        }
    }
}

#[derive(Serialize)]
struct ListedMiss {
    time_ms: f64,
    cause: Cause,
    /// How late the press was, if there was one.
    error_ms: Option<f64>,
    slip: Option<ListedSlip>,
}

#[derive(Serialize)]
struct ListedSlip {
    kind: SlipKind,
    time_ms: f64,
}

impl ListedMiss {
    fn of(miss: &Miss) -> Self {
        Self {
            time_ms: miss.time.ms(),
            cause: miss.cause,
            error_ms: miss.press.map(|press| press.time - miss.time),
            slip: miss.slip.map(|slip| ListedSlip {
                kind: slip.kind,
                time_ms: slip.time.ms(),
            }),
        }
    }
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    let (loaded, replay, mut play) = args.chart.load_with_replay(&args.replay)?;
    let summary = play.finish();
    let misses = Review::of(&play).misses;
    let report = Report::new(&loaded.chart, summary, &replay, &misses);
    output.print(&report, || {
        let info = &loaded.chart.info;
        let mods = if replay.mods.is_empty() {
            "no mods".into()
        } else {
            replay.mods.to_string()
        };
        let heading = format!(
            "{} [{}], played by {}, {} rules, {mods}",
            info.title, info.difficulty, replay.player, replay.rules
        );
        format!("{heading}\n\n{}\n{}", table(&report), miss_table(&misses))
    })
}

fn miss_table(misses: &[Miss]) -> String {
    let row = |miss: &Miss| {
        let slip = miss.slip_text().unwrap_or_default();
        [format!("{:.0} ms", miss.time.ms()), miss.headline(), slip]
    };
    match misses {
        [] => String::new(),
        _ => Output::table(["Miss at", "Cause", ""], misses.iter().map(row)),
    }
}

pub fn table(
    Report {
        summary,
        header,
        stars,
        pp,
        ..
    }: &Report,
) -> String {
    let compared = [
        ("Great", summary.great.into(), header.great.into()),
        ("Ok", summary.ok.into(), header.ok.into()),
        ("Miss", summary.miss.into(), header.miss.into()),
        (
            "Best combo",
            summary.max_combo.into(),
            header.max_combo.into(),
        ),
        ("Score", summary.score, header.score),
    ];
    let compared = compared.map(|(name, ours, theirs): (_, u64, u64)| {
        let difference = if ours == theirs {
            String::new()
        } else {
            format!("{:+}", i128::from(ours) - i128::from(theirs))
        };
        [
            name.into(),
            ours.to_string(),
            theirs.to_string(),
            difference,
        ]
    });
    let only_ours = [
        ("Accuracy", summary.accuracy_text()),
        ("Grade", summary.grade.to_string()),
        ("Passed", if summary.passed { "yes" } else { "no" }.into()),
        ("Mean error", format!("{:+.2} ms", summary.mean_error_ms)),
        ("Unstable rate", format!("{:.2}", summary.unstable_rate)),
        ("Stars", format!("{stars:.2}")),
        ("pp", format!("{pp:.1}")),
    ];
    let only_ours =
        only_ours.map(|(name, value)| [name.into(), value, String::new(), String::new()]);
    Output::table(
        ["", "Judged", "Header", "Difference"],
        compared.into_iter().chain(only_ours),
    )
}
