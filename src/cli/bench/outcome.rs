//! What `velodon bench` prints.

use std::fmt;

use serde::Serialize;

use crate::bench::formats::columns::{self, COSTS, Column, DASH_NOTE, RATES};
use crate::bench::{self, Comparison, Difference, Report, Verdict};
use crate::cli::output::Output;

#[derive(Serialize)]
pub struct Outcome<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    against: Option<Against>,
}

/// What `--compare` adds.
#[derive(Serialize)]
struct Against {
    comparison: Vec<Comparison>,
    differences: Vec<Difference>,
    /// The new score over the old.
    score_ratio: Option<f64>,
}

impl<'a> Outcome<'a> {
    pub fn new(report: &'a Report, old: Option<&Report>) -> Self {
        let against = old.map(|old| Against {
            comparison: bench::compare(old, report),
            differences: bench::differences(old, report),
            score_ratio: (report.score.as_ref().zip(old.score.as_ref()))
                .and_then(|(new, old)| new.ratio_to(old)),
        });
        Self { report, against }
    }

    /// Each scene and measure that has become slower.
    pub fn regressions(&self) -> Vec<String> {
        let rows = self.against.iter().flat_map(|against| &against.comparison);
        rows.filter(|row| row.verdict == Verdict::Regression)
            .map(|row| format!("{} {}", row.scene, row.measure))
            .collect()
    }

    fn table<const N: usize>(&self, columns: [Column; N]) -> String {
        let rows = (self.report.scenes.iter()).map(|scene| columns.map(|column| column.of(scene)));
        Output::table(columns.map(|column| column.name), rows)
    }
}

impl fmt::Display for Outcome<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        for (name, text) in self.report.details() {
            writeln!(f, "{name:14}{text}")?;
        }
        writeln!(
            f,
            "\n{}\n{}\n{DASH_NOTE}",
            self.table(RATES),
            self.table(COSTS)
        )?;
        for sentence in self
            .report
            .conclusions()
            .into_iter()
            .chain(self.report.score_sentence())
        {
            writeln!(f, "{sentence}")?;
        }
        self.against
            .iter()
            .try_for_each(|against| write!(f, "\n{against}"))
    }
}

impl fmt::Display for Against {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let differences = self.differences.iter();
        let differences =
            differences.map(|row| [row.name.into(), row.old.clone(), row.new.clone()]);
        writeln!(
            f,
            "{}",
            Output::table(["Differs", "Old", "New"], differences)
        )?;
        let row = |row: &Comparison| {
            [
                row.scene.clone(),
                row.measure.into(),
                columns::ms(row.old),
                columns::ms(row.new),
                columns::change(row.new / row.old),
                format!("{:?}", row.verdict),
            ]
        };
        let header = ["Scene", "Median", "Old", "New", "Change", "Verdict"];
        write!(
            f,
            "{}",
            Output::table(header, self.comparison.iter().map(row))
        )?;
        let change = self.score_ratio.map(columns::change);
        change
            .iter()
            .try_for_each(|change| writeln!(f, "Score: {change}"))
    }
}
