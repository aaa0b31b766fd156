//! `velodon skin`: checking, viewing, comparing, starting and publishing skins.

mod report;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::{Args, Subcommand, ValueEnum};
use serde_json::json;

use super::Output;
use super::chart_args::ChartArgs;
use super::window_args::{launch_in, parse_size};

use crate::app::{Launch, Route, skin_tables};
use crate::authoring::check::Checker;
use crate::authoring::diff;
use crate::authoring::publish::{self, BrokenFile};
use crate::authoring::sheet::{INDEX_NAME, Sheet};
use crate::bundled;
use crate::engine::files::Source;
use crate::engine::skin::SCREEN_HEIGHT;
use crate::engine::skin::load::{Loader, Request};
use crate::engine::sprite::UVec2;
use crate::store::home::Home;
use report::Report;

#[derive(Subcommand)]
pub enum Command {
    /// Say which files the game will use, and what is wrong
    Check {
        #[command(flatten)]
        skin: Loading,
        /// Fail if there is any error or warning
        #[arg(long)]
        strict: bool,
    },
    /// Open the workshop, which shows each file as it is saved
    View(Viewing),
    /// Write the atlas's pages as PNG files, with a JSON index
    Atlas {
        #[command(flatten)]
        skin: Loading,
        /// The folder to write to
        #[arg(short, long, value_name = "FOLDER")]
        output: PathBuf,
        /// What to write
        #[arg(long, value_enum, default_value_t = AtlasFormat::Velodon)]
        format: AtlasFormat,
    },
    /// Say which elements differ between two skins, and fail if any does
    Diff {
        /// A folder, an .osk, or the name of a bundled skin
        before: PathBuf,
        /// The same, to compare with it
        after: PathBuf,
        /// Write a picture of each changed image into this folder
        #[arg(short, long, value_name = "FOLDER")]
        output: Option<PathBuf>,
    },
    /// Start a skin as a copy of the default one
    New {
        /// The new skin's folder
        folder: PathBuf,
        /// Copy this skin instead
        #[arg(long, value_name = "SKIN")]
        from: Option<PathBuf>,
    },
    /// Write a skin as an .osk of the loose files that osu! reads
    Pack {
        /// The skin's folder
        folder: PathBuf,
        /// The file to write
        #[arg(short, long, value_name = "FILE")]
        output: PathBuf,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum AtlasFormat {
    /// The texture that the game draws from, with an index of its images
    Velodon,
    /// A new folder that is itself a skin, with its PNGs at full size in JSON hash atlases
    Texturepacker,
}

#[derive(Args)]
pub struct Loading {
    /// A folder, an .osk, or the name of a bundled skin
    skin: PathBuf,
    /// Pack the atlas for a screen this many pixels high
    #[arg(long, default_value_t = 1440, value_parser = clap::value_parser!(u32).range(240..=8640))]
    height: u32,
}

#[derive(Args)]
pub struct Viewing {
    /// A folder, an .osk, or the name of a bundled skin
    skin: PathBuf,
    /// Show this chart first
    #[arg(long)]
    chart: Option<PathBuf>,
    /// Which of its difficulties [default: the easiest]
    #[arg(long, value_name = "NAME", requires = "chart")]
    difficulty: Option<String>,
    /// Open a window of this size, such as 1280x720
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<UVec2>,
}

impl Loading {
    fn request(&self) -> anyhow::Result<Request> {
        Ok(Request {
            skin: Some(bundled::open_skin(&self.skin)?),
            pixels_per_unit: self.height as f32 / SCREEN_HEIGHT,
            ..Request::default()
        })
    }
}

pub fn run(command: Command, output: Output) -> anyhow::Result<()> {
    match command {
        Command::Check { skin, strict } => check(&skin, strict, output),
        Command::View(viewing) => view(viewing),
        Command::Atlas {
            skin,
            output: to,
            format,
        } => match format {
            AtlasFormat::Velodon => atlas(&skin, to, output),
            AtlasFormat::Texturepacker => texture_packer(&skin.skin, &to, output),
        },
        Command::Diff {
            before,
            after,
            output: to,
        } => compare(&before, &after, to, output),
        Command::New { folder, from } => new(folder, from, output),
        Command::Pack { folder, output: to } => pack(&bundled::open_skin(&folder)?, to, output),
    }
}

fn loader() -> Loader {
    bundled::skin_loader(&skin_tables())
}

fn check(skin: &Loading, strict: bool, output: Output) -> anyhow::Result<()> {
    let (request, mut loader) = (skin.request()?, loader());
    let mut checker = Checker::new(&loader);
    let prepared = loader.load(&request);
    let problems = checker.check(&request, &prepared);
    let report = Report::new(&prepared, &problems);
    output.print(&report, || report.readable())?;
    let count = report::count(report.problem_count, "problem");
    ensure!(
        !strict || report.problem_count == 0,
        "{}: {count}",
        skin.skin.display()
    );
    Ok(())
}

fn view(viewing: Viewing) -> anyhow::Result<()> {
    let skin = bundled::open_skin(&viewing.skin)?;
    let difficulty = viewing.difficulty;
    let chart = viewing
        .chart
        .map(|chart| ChartArgs { chart, difficulty }.load());
    let chart = chart.transpose()?;
    let launch = Launch {
        size: viewing.size,
        ..launch_in(Home::locate()?)
    };
    launch.run(|_| Route::Workshop { skin, chart })
}

fn atlas(skin: &Loading, folder: PathBuf, output: Output) -> anyhow::Result<()> {
    let sheet = Sheet::new(&loader().load(&skin.request()?));
    let pages = sheet.export(&folder)?;
    let (index, usage) = (folder.join(INDEX_NAME), sheet.usage());
    let value = json!({ "index": index.to_string_lossy(), "pages": pages, "atlas": usage });
    output.print(&value, || {
        format!("Wrote {} and {}", index.display(), report::usage(usage))
    })
}

fn texture_packer(skin: &Path, folder: &Path, output: Output) -> anyhow::Result<()> {
    let written = publish::export_texture_packer(&bundled::open_skin(skin)?, folder, loader())?;
    let index = written.sheets.first().map(|sheet| folder.join(sheet));
    let value = json!({
        "index": index.as_deref().map(Path::to_string_lossy),
        "sheets": written.sheets,
        "pages": written.pages,
        "atlas": written.usage,
        "errors": written.errors,
    });
    output.print(&value, || {
        let (usage, errors) = (report::usage(written.usage), error_lines(&written.errors));
        format!("Wrote the skin {} with {usage}\n{errors}", folder.display())
    })
}

fn compare(
    before: &Path,
    after: &Path,
    folder: Option<PathBuf>,
    output: Output,
) -> anyhow::Result<()> {
    let changes = diff::diff(
        &bundled::open_skin(before)?,
        &bundled::open_skin(after)?,
        loader,
    );
    let mut pictures = Vec::new();
    if let Some(folder) = &folder {
        for change in &changes {
            pictures.extend(change.write_picture(folder)?);
        }
    }
    let changed: Vec<_> = changes.iter().map(|change| &change.element).collect();
    let value = json!({ "changed": changed, "changes": changes, "pictures": pictures });
    output.print(&value, || {
        if changes.is_empty() {
            return "The two skins draw and sound the same".into();
        }
        let rows = (changes.iter()).map(|change| [change.element.clone(), change.what.clone()]);
        let wrote = (folder.iter()).map(|folder| {
            format!(
                "Wrote {} into {}",
                report::count(pictures.len(), "picture"),
                folder.display()
            )
        });
        Output::table(["Element", "Change"], rows) + &wrote.collect::<String>()
    })?;
    let count = report::count(changes.len(), "element");
    ensure!(
        changes.is_empty(),
        "{} and {} differ in {count}",
        before.display(),
        after.display()
    );
    Ok(())
}

fn error_lines(errors: &[BrokenFile]) -> String {
    errors
        .iter()
        .map(|error| format!("error: {error}\n"))
        .collect()
}

fn new(folder: PathBuf, from: Option<PathBuf>, output: Output) -> anyhow::Result<()> {
    let template = from.map(|from| bundled::open_skin(&from)).transpose()?;
    let files = publish::start_skin(&template.unwrap_or_else(bundled::default_skin), &folder)?;
    let folder = folder.to_string_lossy();
    output.print(&json!({ "folder": folder, "files": files }), || {
        format!("Wrote {files} files. See your changes live with: velodon skin view \"{folder}\"")
    })
}

fn pack(skin: &Source, file: PathBuf, output: Output) -> anyhow::Result<()> {
    let packed = publish::pack(skin, &file, loader())?;
    output.print(&packed, || {
        let made = [
            (&packed.made, "atlases and SVG sources"),
            (&packed.halved, "their @2x twins"),
        ];
        let made =
            (made.into_iter().filter(|(files, _)| !files.is_empty())).map(|(files, from)| {
                format!("Made {} from {from}\n", report::count(files.len(), "image"))
            });
        format!(
            "Wrote {} ({}, {:.1} MB); left out {} that no game reads\n{}{}",
            file.display(),
            report::count(packed.files.len(), "file"),
            packed.bytes as f64 / 1e6,
            report::count(packed.left_out.len(), "file"),
            made.collect::<String>(),
            error_lines(&packed.errors),
        )
    })
}
