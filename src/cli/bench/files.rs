//! The files that `velodon bench` writes.

use std::io::{BufWriter, Cursor, Write};
use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::error::ErrorKind;

use crate::bench::formats::{self, MAX_RESULTS, picture};
use crate::bench::{Report, saved};
use crate::cli::output::Output;
use crate::engine::files::{Draft, FileError, has_extension, refuse_to_overwrite, write_file};
use crate::engine::gpu::Offscreen;
use crate::engine::sprite::Canvas;

/// Refuses an output that is one of `inputs`, whose name promises another kind of file, or that
/// cannot be written.
pub fn check_output(
    path: &Path,
    extensions: &[&str],
    inputs: impl FnOnce() -> Vec<PathBuf>,
) -> Result<(), FileError> {
    refuse_to_overwrite(path, inputs)?;
    if !has_extension(path, extensions) {
        let message = format!(
            "{}: the name must end in .{}\n",
            path.display(),
            extensions[0]
        );
        clap::Error::raw(ErrorKind::InvalidValue, message).exit();
    }
    Draft::of(path).map(drop)
}

pub fn save_plot(report: &Report, old: Option<&Report>, path: &Path) -> anyhow::Result<()> {
    let (mut canvas, mut png) = (Canvas::default(), Cursor::new(Vec::new()));
    picture::draw(&mut canvas, report, old);
    Offscreen::new(canvas.size())?
        .picture(&canvas)?
        .write_to(&mut png, image::ImageFormat::Png)?;
    Ok(write_file(path, png.get_ref())?)
}

pub fn save_csv(report: &Report, path: &Path) -> Result<(), FileError> {
    let draft = Draft::of(path)?;
    let write =
        |mut out: BufWriter<_>| formats::write_csv(report, &mut out).and_then(|()| out.flush());
    write(BufWriter::new(draft.file())).map_err(|error| FileError::new(path, error))?;
    draft.commit()
}

/// `velodon bench report`.
pub fn save_page(paths: &[PathBuf], page: &Path, output: Output) -> anyhow::Result<()> {
    check_output(page, &["html", "htm"], || paths.to_vec())?;
    let mut results = Vec::new();
    for (index, path) in paths.iter().enumerate() {
        // A folder's name may be the user's, so namesakes are told apart by number.
        let mut name = path
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        if paths
            .iter()
            .filter(|other| other.file_stem() == path.file_stem())
            .count()
            > 1
        {
            name += &format!(" ({})", index + 1);
        }
        let reports = saved::read_all(path)?;
        let has_sizes = reports.len() > 1;
        results.extend(reports.into_iter().map(|report| match report.size {
            [width, height] if has_sizes => (format!("{name}, {width}×{height}"), report),
            _ => (name.clone(), report),
        }));
    }
    ensure!(
        results.len() <= MAX_RESULTS,
        "these files hold {} results, and a page shows at most {MAX_RESULTS}",
        results.len()
    );
    write_file(page, formats::page(&results).as_bytes())?;
    let file = page.display().to_string();
    let summary = serde_json::json!({ "file": file, "results": results.len() });
    output.print(&summary, || format!("Wrote {file}"))
}
