//! The table in `docs/performance.md`.

use super::columns::{DASH_NOTE, FOR_THE_MANUAL};
use crate::bench::report::Report;

/// One table of results that were measured on one machine, under a sentence that describes it.
pub fn markdown(reports: &[Report]) -> String {
    let Some(first) = reports.first() else {
        return String::new();
    };
    let details = first.details().into_iter();
    let details = details.filter(|(name, _)| !["Picture", "Skin", "Chart"].contains(name));
    let details: Vec<_> = details
        .map(|(name, text)| format!("{name}: {text}."))
        .collect();
    let names = FOR_THE_MANUAL.map(|column| column.name).join(" | ");
    let mut lines = vec![
        details.join(" ") + "\n",
        format!("| Scene | Size | {names} |"),
        format!("|---|---|{}", "--:|".repeat(FOR_THE_MANUAL.len())),
    ];
    for report in reports {
        let [width, height] = report.size;
        for scene in &report.scenes {
            let cells = FOR_THE_MANUAL.map(|column| column.of(scene)).join(" | ");
            lines.push(format!("| `{}` | {width}×{height} | {cells} |", scene.name));
        }
    }
    let ([width, height], mut sentences) = (first.size, first.conclusions());
    sentences.extend(first.score_sentence());
    lines.push(format!("\n{DASH_NOTE}"));
    if !sentences.is_empty() {
        lines.push(format!("\nAt {width}×{height}: {}", sentences.join(" ")));
    }
    lines.join("\n")
}
