//! `velodon club submit` and `velodon club board`

use std::path::PathBuf;

use anyhow::{Context, bail};
use serde::Serialize;

use crate::cli::Output;
use crate::cli::chart_args::ChartArgs;
use crate::cli::judge::{self, Report};
use crate::club::Link;
use crate::club::client::{self, Outcome, Visit, chart_text};
use crate::club::protocol::{Entry, ScoreId};
use crate::engine::files::read_file;
use crate::store::home::Home;
use crate::store::settings::SettingsFile;
use crate::taiko::coach::Review;
use crate::taiko::replay::MAX_REPLAY_BYTES;
use crate::taiko::rules::{Mods, Rules, Summary};

const UNREADABLE: &str = "cannot read the board";

#[derive(clap::Args)]
pub struct SubmitArgs {
    /// The club's invitation
    url: String,
    #[command(flatten)]
    chart: ChartArgs,
    /// An .osr file from osu!stable, osu!lazer or Velodon
    replay: PathBuf,
}

#[derive(clap::Args)]
pub struct BoardArgs {
    /// The club's invitation
    url: String,
    #[command(flatten)]
    chart: ChartArgs,
    /// Count only plays with exactly these mods, such as HD,DT. NM means none
    #[arg(long, value_name = "MODS")]
    mods: Option<Mods>,
    /// stable, lazer or arcade [default: arcade for TJA, or else stable]
    #[arg(long, value_name = "RULES")]
    rules: Option<Rules>,
}

#[derive(Serialize)]
struct Submitted<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    id: ScoreId,
    ranked: bool,
}

#[derive(Serialize)]
struct Listed<'a> {
    rank: usize,
    id: ScoreId,
    player: &'a str,
    played_at: i64,
    #[serde(flatten)]
    summary: &'a Summary,
}

pub fn submit(args: &SubmitArgs, output: Output) -> anyhow::Result<()> {
    let (link, home) = (args.url.parse::<Link>()?, Home::locate()?);
    let player = SettingsFile::of(&home).load()?.player;
    let (loaded, mut replay, mut play) = args.chart.load_with_replay(&args.replay)?;
    let (chart, bytes) = (
        chart_text(&loaded)?,
        read_file(&args.replay, MAX_REPLAY_BYTES)?,
    );
    let file = args.replay.display();
    let receipt = match client::submit(&home, &link, &player, chart, bytes)? {
        Outcome::Accepted(receipt) => *receipt,
        Outcome::Refused(reason) => bail!("{file}: the club refused it: {reason}"),
        Outcome::Waiting(reason) => {
            bail!("{reason}. The play waits on disk, and goes with the next one that gets through")
        }
    };
    play.finish();
    replay.player = receipt.entry.player;
    let misses = Review::of(&play).misses;
    let submitted = Submitted {
        report: Report::new(&loaded.chart, receipt.entry.summary, &replay, &misses),
        id: receipt.entry.id,
        ranked: receipt.is_ranked,
    };
    output.print(&submitted, || {
        let place = match submitted.ranked {
            true => format!("counts on its board for {} rules", replay.rules),
            false => "is unranked, as Relax and Difficulty Adjust are".into(),
        };
        let table = judge::table(&submitted.report);
        format!(
            "The club has {}'s play. It {place}.\n\n{table}",
            replay.player
        )
    })
}

pub fn board(args: &BoardArgs, output: Output) -> anyhow::Result<()> {
    let (link, loaded) = (args.url.parse::<Link>()?, args.chart.load()?);
    let info = &loaded.chart.info;
    let rules = args.rules.unwrap_or(Rules::default_for(info.format));
    let mut visit = Visit::reading(&Home::locate()?, &link).context(UNREADABLE)?;
    let mut read = |rules| visit.board(&loaded, rules, args.mods).context(UNREADABLE);
    let entries = read(rules)?;
    let mut if_empty = String::from("No scores yet.");
    for other in Rules::ALL {
        if entries.is_empty() && other != rules && !read(other)?.is_empty() {
            if_empty += &format!(" There are some with --rules {other}.");
        }
    }
    let listed: Vec<_> = (1..).zip(&entries).map(listed).collect();
    output.print(&listed, || {
        let header = [
            "", "Player", "Score", "Accuracy", "Misses", "Grade", "Mods", "Id",
        ];
        let table = match listed.is_empty() {
            true => if_empty,
            false => Output::table(header, listed.iter().map(row)),
        };
        format!(
            "{} [{}], {rules} rules\n\n{table}",
            info.title, info.difficulty
        )
    })
}

fn listed((rank, entry): (usize, &Entry)) -> Listed<'_> {
    Listed {
        rank,
        id: entry.id,
        player: &entry.player,
        played_at: entry.played_at,
        summary: &entry.summary,
    }
}

fn row(listed: &Listed) -> [String; 8] {
    let summary = listed.summary;
    [
        listed.rank.to_string(),
        listed.player.into(),
        summary.score.to_string(),
        summary.accuracy_text(),
        summary.miss.to_string(),
        summary.grade.to_string(),
        summary.mods.to_string(),
        listed.id.to_string(),
    ]
}
