//! `velodon render`.

use std::io::Write;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::error::ErrorKind;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use super::Output;
use super::chart_args::{ModdedChartArgs, parse_time};
use super::inputs::chart_inputs;
use super::window_args::parse_size;
use crate::app::taiko::versus::Lineup;
use crate::bundled;
use crate::engine::audio::Song;
use crate::engine::files::refuse_to_overwrite;
use crate::engine::files::text::inert;
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;
use crate::export::video::{FRAME_RATES, Video, write_mp4};
use crate::export::{ExportError, Performance, Warnings, write_png, write_wav};
use crate::store::author::Author;
use crate::store::home::Home;
use crate::store::play_files::PlayFiles;
use crate::store::scores::LiveScores;
use crate::store::settings::{Settings, SettingsFile};
use crate::taiko::versus::Criterion;
use crate::taiko::view::Options;

const PROGRESS_STEPS: u64 = 1000;

#[derive(clap::Args)]
#[command(allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    modded: ModdedChartArgs,
    /// The file to write: .png, .wav or .mp4
    #[arg(short, long, value_name = "OUT", value_parser = PathBufValueParser::new().try_map(parse_target))]
    output: Target,
    /// A skin's folder or .osk, or the name of a bundled skin
    #[arg(long)]
    skin: Option<PathBuf>,
    /// Show this replay instead of autoplay. Repeat it for up to 8 lanes side by side
    #[arg(long, value_name = "FILE", conflicts_with_all = ["mods", "rules"])]
    replay: Vec<PathBuf>,
    /// The size of the picture or video
    #[arg(long, value_name = "WxH", value_parser = parse_size, default_value = "1280x720")]
    size: UVec2,
    /// The song time of a .png [default: halfway through the chart]
    #[arg(long, value_name = "MS", value_parser = parse_time)]
    at: Option<SongTime>,
    /// The song time at which a .wav or .mp4 starts [default: 0]
    #[arg(long, value_name = "MS", value_parser = parse_time)]
    from: Option<SongTime>,
    /// The song time at which it ends [default: 2 s after the play; for a .wav, not before the song]
    #[arg(long, value_name = "MS", value_parser = parse_time)]
    to: Option<SongTime>,
    /// Frames a second of an .mp4
    #[arg(long, value_name = "N", value_parser = parse_fps, default_value = "60")]
    fps: f64,
    /// Take the skin, lane, dim and switches from your settings instead of the defaults
    #[arg(long)]
    use_settings: bool,
}

#[derive(Clone)]
struct Target {
    path: PathBuf,
    format: Format,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Wav,
    Mp4,
}

fn parse_target(path: PathBuf) -> Result<Target, String> {
    let format = match path
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("png") => Format::Png,
        Some("wav") => Format::Wav,
        Some("mp4") => Format::Mp4,
        _ => return Err("the name must end in .png, .wav or .mp4".into()),
    };
    Ok(Target { path, format })
}

fn parse_fps(text: &str) -> Result<f64, String> {
    let fps = text.parse().ok().filter(|fps| FRAME_RATES.contains(fps));
    fps.ok_or(format!(
        "expected a number from {} to {}",
        FRAME_RATES.start(),
        FRAME_RATES.end()
    ))
}

impl Args {
    /// What is wrong with the arguments taken together.
    fn misuse(&self) -> Option<&'static str> {
        if self.from.zip(self.to).is_some_and(|(from, to)| from >= to) {
            Some("--to must be later than --from")
        } else if self.output.format != Format::Png && self.at.is_some() {
            Some("--at is for a .png; a .wav or .mp4 takes --from and --to")
        } else if self.output.format == Format::Png && self.from.or(self.to).is_some() {
            Some("--from and --to are for a .wav or .mp4; a .png takes --at")
        } else {
            None
        }
    }

    fn performance(&self) -> anyhow::Result<Performance> {
        let (mut setup, rivals, criterion) = if self.replay.len() > 1 {
            let entrants = (self.replay.iter()).map(|path| self.modded.chart.entrant(path));
            let lineup = Lineup::new(entrants.collect::<Result<_, _>>()?)?;
            let (first, rivals) = lineup.for_export();
            (first, rivals, lineup.criterion)
        } else {
            let replay = self.replay.first().map(PathBuf::as_path);
            (self.modded.setup(replay, true)?, vec![], Criterion::Score)
        };
        let settings = if self.use_settings {
            SettingsFile::of(&Home::locate()?).load()?
        } else {
            Settings::default()
        };
        setup.use_scroll_speed(settings.play.scroll_speed);
        let skin = self
            .skin
            .as_deref()
            .or(self.use_settings.then_some(Path::new(&settings.play.skin)));
        let mut files = PlayFiles::new(setup.loaded, skin.map(bundled::open_skin).transpose()?)
            .as_set(&settings);
        let mut best_replay = None;
        if self.use_settings {
            let mut scores = LiveScores::open(&Home::locate()?);
            files = files.switched(scores.switches(&setup.prepared.chart().info.md5));
            if settings.hud.gap_to_best {
                scores.flush();
                best_replay = scores.best_replay(&setup.prepared);
            }
        }
        Ok(Performance {
            author: setup.author.unwrap_or_else(Author::autoplay),
            best_replay,
            rivals,
            criterion,
            prepared: setup.prepared,
            presses: setup.presses.unwrap_or_default().to_vec(),
            files,
            options: Options::from(&settings),
        })
    }

    fn span(&self, usual: Range<SongTime>) -> Range<SongTime> {
        self.from.unwrap_or(usual.start)..self.to.unwrap_or(usual.end)
    }
}

pub fn run(args: &Args, output: Output) -> anyhow::Result<()> {
    if let Some(misuse) = args.misuse() {
        clap::Error::raw(ErrorKind::ArgumentConflict, format!("{misuse}\n")).exit();
    }
    let (performance, path) = (args.performance()?, &args.output.path);
    refuse_to_overwrite(path, || {
        let inputs = chart_inputs(&performance.files.chart, performance.files.skin.as_ref());
        inputs.into_iter().chain(args.replay.clone())
    })?;
    let mut warnings = Warnings::new();
    let (span, left_out) = match args.output.format {
        Format::Png => {
            let (start, end) = (performance.prepared.start(), performance.prepared.end());
            let time = args.at.unwrap_or(start + ((end - start) / 2.0).round());
            (time..time, write_png(&performance, args.size, time, path)?)
        }
        Format::Wav => {
            let song = song(&performance, &mut warnings);
            let song_end = SongTime::from_ms(song.as_ref().map_or(0.0, Song::duration_ms));
            let span = args.span(SongTime::ZERO..performance.span().end.max(song_end));
            let left_out = with_progress(|progress| {
                write_wav(&performance, song, span.clone(), path, progress)
            })?;
            (span, left_out)
        }
        Format::Mp4 => {
            let start = args.span(performance.span()).start;
            let mut video = Video::whole(&performance, args.size, args.fps, start);
            if let Some(end) = args.to {
                (video.span.end, video.results_from) = (end, None);
            }
            let song = song(&performance, &mut warnings);
            let left_out =
                with_progress(|progress| write_mp4(&performance, song, &video, path, progress))?;
            (video.span, left_out)
        }
    };
    warnings.extend(left_out);
    for warning in &warnings {
        _ = writeln!(std::io::stderr(), "velodon: {}", inert(warning));
    }
    let file = path.display().to_string();
    output.print(
        &json!({"file": file, "from_ms": span.start, "to_ms": span.end, "warnings": warnings}),
        || format!("Wrote {file}"),
    )
}

/// The chart's audio. Without it the drum is still worth hearing, so that is only a warning.
fn song(performance: &Performance, warnings: &mut Warnings) -> Option<Song> {
    let loaded = &performance.files.chart;
    warnings.extend((loaded.guesses.iter()).map(|guess| format!("{}: {guess}", loaded.file)));
    loaded.song().unwrap_or_else(|error| {
        warnings.push(format!("{error}; only the drum will be heard"));
        None
    })
}

/// Runs `export` with a progress bar, and has a signal such as Ctrl+C cancel it.
fn with_progress(
    export: impl FnOnce(&mut dyn FnMut(f64) -> bool) -> Result<Warnings, ExportError>,
) -> anyhow::Result<Warnings> {
    static IS_CANCELLED: AtomicBool = AtomicBool::new(false);
    super::signals::stop_with(|| IS_CANCELLED.store(true, Ordering::Relaxed));
    let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {eta} left")?;
    let bar = ProgressBar::new(PROGRESS_STEPS).with_style(style);
    let result = export(&mut |share| {
        bar.set_position((share * PROGRESS_STEPS as f64) as u64);
        !IS_CANCELLED.load(Ordering::Relaxed)
    });
    bar.finish_and_clear();
    Ok(result?)
}
