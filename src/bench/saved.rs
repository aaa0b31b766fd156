//! Results in files.

use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::figures::SceneReport;
use super::report::Report;
use crate::engine::files::{has_extension, read_file, text, unused_path, write_file};
use crate::store::home::Home;

const MAX_BYTES: u64 = 16 << 20;
/// The most scenes in one result.
pub const MAX_SCENES: usize = 200;

/// Reads the first result in a file.
pub fn read(path: &Path) -> anyhow::Result<Report> {
    Ok(read_all(path)?.swap_remove(0))
}

/// Reads the output of `velodon bench --json`, or a result that the game saved. With `--table`
/// there is a result for each size, and there is never none.
pub fn read_all(path: &Path) -> anyhow::Result<Vec<Report>> {
    let (bytes, name) = (read_file(path, MAX_BYTES)?, path.display());
    let text = text::decode(&bytes);
    let reports = match text.trim_start().starts_with('[') {
        true => serde_json::from_str(&text),
        false => serde_json::from_str(&text).map(|report| vec![report]),
    };
    let mut reports: Vec<Report> =
        reports.with_context(|| format!("{name}: not the output of `velodon bench --json`"))?;
    ensure!(!reports.is_empty(), "{name}: has no result");
    for report in &mut reports {
        ensure!(
            report.scenes.len() <= MAX_SCENES,
            "{name}: has more than {MAX_SCENES} scenes"
        );
        report.scenes.iter_mut().for_each(SceneReport::fill_in);
    }
    Ok(reports)
}

/// Where the game keeps its results.
pub fn folder(home: &Home) -> PathBuf {
    home.data.join("benchmarks")
}

/// Keeps `report` in a new file that is named after its date.
pub fn save(home: &Home, report: &Report) -> anyhow::Result<()> {
    let date = report.system.as_ref().map_or("", |system| &system.date);
    let path = unused_path(&folder(home), &date.replace(':', "-"), "json");
    Ok(write_file(&path, &serde_json::to_vec(report)?)?)
}

/// The kept results, newest first, each read when it is asked for. Other files are passed over.
pub fn history(home: &Home) -> impl Iterator<Item = Report> + use<> {
    let entries = std::fs::read_dir(folder(home)).into_iter().flatten();
    let mut paths: Vec<_> = entries.flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| has_extension(path, &["json"]));
    paths.sort();
    (paths.into_iter().rev()).filter_map(|path| {
        read(&path)
            .inspect_err(|error| tracing::warn!("{error:#}"))
            .ok()
    })
}
