//! `velodon maze check`.

use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::origin::OriginArgs;
use crate::cli::Output;
use crate::maze::{bot, rules};
use crate::store::maze::LevelSet;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    origin: OriginArgs,
    /// Also let the bot play each level, and print its time and the medals that follow from it
    #[arg(long)]
    bot: bool,
}

#[derive(Serialize)]
struct Report {
    name: String,
    solvable: bool,
    problem: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_seconds: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    medals: Option<[f64; 3]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bot_problem: Option<String>,
}

pub fn run(args: Args, output: Output) -> anyhow::Result<()> {
    let set = LevelSet::open(&args.origin.origin())?;
    let reports: Vec<Report> = (0..set.entries().len())
        .into_par_iter()
        .map(|index| report(&set, index, args.bot))
        .collect();
    output.print(&reports, || {
        let rows = (1..).zip(&reports).map(|(number, report): (usize, _)| {
            let verdict = if report.solvable { "yes" } else { "no" };
            let time = report
                .bot_seconds
                .map_or("did not finish".into(), |seconds| format!("{seconds:.2} s"));
            let medals = report
                .medals
                .map(|[gold, silver, bronze]| format!("medals {gold} {silver} {bronze}"));
            [
                number.to_string(),
                report.name.clone(),
                verdict.into(),
                time,
                medals.or(report.bot_problem.clone()).unwrap_or_default(),
            ]
        });
        if args.bot {
            Output::table(["Level", "Name", "Solvable", "Bot", ""], rows)
        } else {
            Output::table(
                ["Level", "Name", "Solvable"],
                rows.map(|[number, name, verdict, ..]| [number, name, verdict]),
            )
        }
    })?;
    let mut problems = reports
        .iter()
        .filter_map(|report| report.problem.as_deref());
    match (problems.next(), problems.count()) {
        (None, _) => Ok(()),
        (Some(first), 0) => anyhow::bail!("{first}"),
        (Some(first), more) => anyhow::bail!("{first} (and {more} more without a route)"),
    }
}

fn report(set: &LevelSet, index: usize, with_bot: bool) -> Report {
    let level = &set.entries()[index].level;
    let problem = set.check(index).err().map(|error| error.to_string());
    let tried = (with_bot && problem.is_none()).then(|| bot::try_to_play(&Arc::new(level.clone())));
    let (run, bot_problem) = match tried.transpose() {
        Ok(run) => (run, None),
        Err(cause) => (None, Some(cause.to_string())),
    };
    Report {
        name: level.name.clone(),
        solvable: problem.is_none(),
        problem,
        bot_seconds: run.as_ref().map(|run| rules::seconds(run.len() as u32)),
        medals: run.as_deref().map(bot::medals),
        bot_problem,
    }
}
