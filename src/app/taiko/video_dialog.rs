//! Saving a play as a video.

use std::io;
use std::path::{Path, PathBuf};

use crate::app::taiko::background::play_files;
use crate::app::taiko::setup::Setup;
use crate::app::ui::{self, prelude::*};
use crate::app::{Context, Task};
use crate::bundled;
use crate::engine::files::unused_path;
use crate::engine::sprite::{UVec2, uvec2};
use crate::engine::time::SongTime;
use crate::export::video::{Video, write_mp4};
use crate::export::{ExportError, Performance};
use crate::store::scores::file_stem;
use crate::taiko::versus::Criterion;
use crate::taiko::view::Options;

const WIDTH: f32 = 520.0;
const SIZES: [UVec2; 4] = [
    uvec2(1280, 720),
    uvec2(1920, 1080),
    uvec2(2560, 1440),
    uvec2(3840, 2160),
];
const FRAME_RATES: [f64; 4] = [30.0, 60.0, 120.0, 240.0];

/// Dropping it cancels it and waits, so that quitting leaves neither a draft nor an ffmpeg behind.
type Job = Task<Result<PathBuf, ExportError>>;

/// What a video shows, and the song time at which it starts.
type Subject = (Performance, SongTime);

pub struct VideoDialog {
    size: usize,
    frame_rate: usize,
    job: Job,
    /// How the last job ended: its file, or what went wrong.
    outcome: Option<Result<PathBuf, String>>,
    opening_folder: Task<io::Result<()>>,
}

impl Default for VideoDialog {
    fn default() -> Self {
        Self {
            size: 1,
            frame_rate: 1,
            job: Task::default(),
            outcome: None,
            opening_folder: Task::default(),
        }
    }
}

impl VideoDialog {
    pub fn title(&self) -> &'static str {
        match (self.job.is_running(), &self.outcome) {
            (true, _) => "Making the video",
            (_, Some(Ok(_))) => "Video saved",
            (_, Some(Err(_))) => "No video was made",
            _ => "Save as video",
        }
    }

    /// `subject` is asked once the video is to be made. Returns whether it has been closed.
    pub fn show(&mut self, cx: &mut Context, subject: impl FnOnce(&Context) -> Subject) -> bool {
        match self.job.poll() {
            Some(Ok(path)) => self.outcome = Some(Ok(path)),
            Some(Err(ExportError::Cancelled)) | None => {}
            Some(Err(error)) => self.outcome = Some(Err(error.to_string())),
        }
        if let Some(Err(error)) = self.opening_folder.poll() {
            (cx.toasts).warn(format!("No file manager opens the folder ({error})"));
        }
        let (ui, is_running) = (&mut cx.ui, self.job.is_running());
        let height = ui::rows_height(match self.outcome {
            _ if is_running => 2,
            Some(Ok(_)) => 3,
            Some(Err(_)) | None => 4,
        });
        let is_closed = match (ui.dialog(self.title(), vec2(WIDTH, height)), &self.outcome) {
            (None, _) => true,
            (Some(room), _) if is_running => show_progress(ui, room, self.job.progress()),
            (Some(room), Some(Ok(path))) => show_saved(ui, room, path, &mut self.opening_folder),
            (Some(room), Some(Err(words))) => {
                let [text, close] = room.rows([FILL, fixed(ROW)]);
                ui.paragraph(text, TOP_LEFT, words, BODY);
                ui.button(close, "Close")
            }
            (Some(room), None) => self.ask(cx, room, subject),
        };
        if is_closed {
            self.job.cancel();
            self.outcome = None;
        }
        is_closed && !is_running
    }

    /// Returns whether Cancel was pressed.
    fn ask(
        &mut self,
        cx: &mut Context,
        room: Rect,
        subject: impl FnOnce(&Context) -> Subject,
    ) -> bool {
        let (ui, [first, second, save, cancel]) = (&mut cx.ui, room.rows([FILL; 4]));
        let (size, fps) = (SIZES[self.size], FRAME_RATES[self.frame_rate]);
        let name = format!("{}×{}", size.x, size.y);
        let chosen = ui.choice(first, "Size", self.size, SIZES.len(), &name);
        self.size = chosen.unwrap_or(self.size);
        let (name, count) = (fps.to_string(), FRAME_RATES.len());
        let chosen = ui.choice(second, "Frames a second", self.frame_rate, count, &name);
        self.frame_rate = chosen.unwrap_or(self.frame_rate);
        if ui.primary_button(save, "Save") {
            self.job = export(cx, subject(cx), size, fps);
        }
        cx.ui.button(cancel, "Cancel")
    }
}

/// Returns whether Cancel was pressed.
fn show_progress(ui: &mut Ui, room: Rect, share: f32) -> bool {
    let [bar, figure, cancel] = room.rows([fixed(12.0), FILL, fixed(ROW)]);
    ui.progress_bar(bar, share);
    let percent = format_args!("{:.0}%", 100.0 * share);
    ui.counter(percent, figure.centre(), SMALL.origin(CENTRE));
    ui.button(cancel, "Cancel")
}

/// Returns whether Close was pressed.
fn show_saved(ui: &mut Ui, room: Rect, path: &Path, opening: &mut Task<io::Result<()>>) -> bool {
    let [file, buttons] = room.rows_apart(PADDING, [FILL, fixed(ROW)]);
    ui.rounded_rect(file, RADIUS, NIGHT.alpha(0.6));
    let (sign, words) = file.padded(PADDING, 22.0).split_left(56.0);
    ui.disc(sign.point(LEFT) + vec2(22.0, 0.0), 22.0, RED);
    ui.icon(Icon::Play, sign.point(LEFT) + vec2(23.0, 0.0), 18.0, PAPER);
    let (upper, lower) = words.split_top(words.height() * 0.55);
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let folder = path.parent().unwrap_or(path).to_owned();
    ui.label(upper, LEFT, &name, BODY.bold());
    ui.path_label(lower, &folder, SMALL);
    let [close, open] = buttons.columns([FILL; 2]);
    let closes = ui.button(close, "Close");
    if ui.primary_button(open, "Open folder") {
        *opening = Task::spawn(move || open::that_detached(folder));
    }
    closes
}

/// The recorded play of `setup` as the settings would show it.
pub fn performance(cx: &Context, setup: &Setup) -> Subject {
    let performance = Performance {
        prepared: setup.prepared.clone(),
        presses: setup.presses.as_deref().unwrap_or_default().to_vec(),
        files: play_files(cx, &setup.loaded),
        options: Options::from(&*cx.settings),
        author: setup.author.clone().unwrap_or_default(),
        best_replay: cx.scores.best_replay(&setup.prepared),
        rivals: Vec::new(),
        criterion: Criterion::Score,
    };
    (performance, setup.start())
}

fn export(cx: &Context, (mut performance, start): Subject, size: UVec2, fps: f64) -> Job {
    let skin = PathBuf::from(&cx.settings.play.skin);
    let folder = cx.home.data.join("videos");
    Task::spawn_tracked(move |progress| {
        let files = &mut performance.files;
        files.skin = (files.skin.take()).or_else(|| bundled::open_skin(&skin).ok());
        let song = files.chart.song().ok().flatten();
        let stem = file_stem(&performance.prepared.chart().info);
        let path = unused_path(&folder, &stem, "mp4");
        let video = Video::whole(&performance, size, fps, start);
        let report = |share: f64| progress.report(share as f32);
        write_mp4(&performance, song, &video, &path, report)?;
        Ok(path)
    })
}
