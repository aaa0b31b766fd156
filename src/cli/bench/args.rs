//! The arguments of `velodon bench`, and the plan that they ask for.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

use crate::bench::formats::MAX_RESULTS;
use crate::bench::saved::MAX_SCENES;
use crate::bench::scenes::{Kind, Material};
use crate::bench::{Plan, Preset};
use crate::bundled;
use crate::cli::chart_args::parse_time;
use crate::cli::window_args::parse_size;
use crate::engine::gpu::{Backend, PresentMode};
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;
use crate::store::songs::{Choice, Song};

#[derive(clap::Args)]
#[command(disable_help_subcommand = true)]
pub struct Args {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// taiko, storyboard, maze, maze-WORLD (such as maze-temple), maze-large, text, sprites-N or sprites-N-mixed (N such as 10k or 1m); or a chart
    /// to play in the taiko scene [default: the preset's scenes]
    #[arg(value_name = "SCENE", value_parser = parse_subject)]
    subjects: Vec<Subject>,
    /// Which scenes, how long and how often [default: standard, unless scenes are named]
    #[arg(long)]
    preset: Option<Preset>,
    /// How long each scene is measured in a run [default: the preset's, or 2]
    #[arg(long, value_name = "S", value_parser = |text: &str| parse_seconds(text, 0.001))]
    seconds: Option<Duration>,
    /// How long it is drawn before that [default: a fifth as long]
    #[arg(long, value_name = "S", value_parser = |text: &str| parse_seconds(text, 0.0))]
    warm_up: Option<Duration>,
    /// How many times to go through the scenes [default: the preset's, or 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100))]
    runs: Option<u32>,
    /// Which difficulty of the chart
    #[arg(long, value_name = "NAME")]
    difficulty: Option<String>,
    /// The song time at which the taiko and storyboard scenes start
    #[arg(long, value_name = "MS", value_parser = parse_time, allow_negative_numbers = true)]
    from: Option<SongTime>,
    /// The skin of the taiko, storyboard and maze scenes
    #[arg(long)]
    skin: Option<PathBuf>,
    /// The picture's size
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    pub size: UVec2,
    /// Draw in a window, and say which refresh rate play holds
    #[arg(long)]
    window: bool,
    /// Draw in a window that fills the monitor
    #[arg(long, conflicts_with = "size")]
    pub fullscreen: bool,
    /// Draw in a window, whose frames reach the screen in this way
    #[arg(long, value_name = "MODE", value_parser = one_of::<PresentMode>(&["auto", "immediate", "mailbox", "vsync"]))]
    pub present_mode: Option<PresentMode>,
    /// The graphics adapter, by any part of its name
    #[arg(long, value_name = "NAME")]
    pub adapter: Option<String>,
    /// The kind of graphics driver
    #[arg(long, value_parser = one_of::<Backend>(&["auto", "vulkan", "dx12", "metal", "gl"]))]
    pub backend: Option<Backend>,
    /// Also save the plots as a picture
    #[arg(long, short = 'o', value_name = "FILE.png")]
    pub plot: Option<PathBuf>,
    /// Also save a row for every frame, with PresentMon's column names
    #[arg(long, value_name = "FILE.csv")]
    pub csv: Option<PathBuf>,
    /// Compare with the output of an earlier `bench --json`; a regression fails the run
    #[arg(long, value_name = "OLD.json")]
    pub compare: Option<PathBuf>,
    /// Run every scene offscreen, some also at 1080p and 4K, and print a Markdown table
    #[arg(long, conflicts_with_all = [
        "subjects", "size", "window", "fullscreen", "present_mode", "plot", "csv", "compare",
        "skin", "from",
    ])]
    pub table: bool,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Write one web page that compares saved results
    Report {
        /// Outputs of `bench --json`, or results that the game saved. The first is the baseline
        #[arg(value_name = "RUN.json", required = true, num_args = 1..=MAX_RESULTS)]
        results: Vec<PathBuf>,
        /// The page to write
        #[arg(short, long, value_name = "FILE.html")]
        output: PathBuf,
    },
}

#[derive(Clone)]
enum Subject {
    Scene(Kind),
    Chart(PathBuf),
}

fn parse_subject(text: &str) -> Result<Subject, String> {
    let is_path = text.contains(['.', '/', '\\']) || Path::new(text).exists();
    text.parse()
        .map(Subject::Scene)
        .or_else(|error| is_path.then(|| Subject::Chart(text.into())).ok_or(error))
}

fn parse_seconds(text: &str, least: f64) -> Result<Duration, String> {
    let seconds = text
        .parse()
        .ok()
        .filter(|seconds| (least..=3600.0).contains(seconds));
    seconds
        .map(Duration::from_secs_f64)
        .ok_or_else(|| format!("expected a number from {least} to 3600"))
}

/// Reads one of `names`, which are those of the settings file.
fn one_of<T: DeserializeOwned + Clone + Send + Sync + 'static>(
    names: &'static [&'static str],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(|name| serde_json::from_value::<T>(name.into()))
}

impl Args {
    pub fn in_window(&self) -> bool {
        self.window || self.fullscreen || self.present_mode.is_some()
    }

    /// Opens the chart and the skin.
    pub fn plan(&self) -> anyhow::Result<Plan> {
        let mut material = Material {
            chart: None,
            from: self.from,
            skin: self.skin.as_deref().map(bundled::open_skin).transpose()?,
        };
        let mut kinds = Vec::new();
        for subject in &self.subjects {
            let kind = match subject {
                Subject::Scene(kind) => *kind,
                Subject::Chart(path) => {
                    let name = path.display();
                    ensure!(
                        material.chart.is_none(),
                        "{name}: give only one chart at a time"
                    );
                    let choice = self
                        .difficulty
                        .as_deref()
                        .map_or(Choice::Easiest, Choice::Named);
                    material.chart = Some(Song::open(path)?.pick(choice)?);
                    Kind::Taiko
                }
            };
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
            ensure!(
                kinds.len() <= MAX_SCENES,
                "give at most {MAX_SCENES} scenes"
            );
        }
        if self.table && self.preset.is_none() {
            kinds = Kind::ALL.to_vec();
        }
        let is_usual = self.subjects.is_empty();
        let start = match self.preset.or(is_usual.then_some(Preset::Standard)) {
            Some(preset) if kinds.is_empty() => preset.into(),
            Some(preset) => Plan {
                kinds,
                ..preset.into()
            },
            None => Plan::of(kinds),
        };
        Ok(Plan {
            material,
            seconds: self.seconds,
            warm_up: self.warm_up,
            runs: self.runs.unwrap_or(start.runs),
            ..start
        })
    }
}
