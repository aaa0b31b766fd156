//! Exports that are written in one go, and what can go wrong with any export.

use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbImage};

use super::mix::{Mix, WavError};
use super::video::FfmpegError;
use super::{Camera, Performance};
use crate::engine::audio::Song;
use crate::engine::files::{Draft, FileError, write_file};
use crate::engine::gpu::GpuError;
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;

/// Why an export made no file. A file that was there before is unchanged.
#[derive(Debug, thiserror::Error)]
pub enum ExportError {
    /// Nothing can be drawn.
    #[error(transparent)]
    Gpu(#[from] GpuError),
    /// The file cannot be written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The video cannot be encoded.
    #[error(transparent)]
    Ffmpeg(#[from] FfmpegError),
    /// The stretch of the song has no length.
    #[error("nothing lies between {} ms and {} ms", .0.start.ms(), .0.end.ms())]
    Empty(Range<SongTime>),
    /// It was stopped.
    #[error("cancelled; no file was written")]
    Cancelled,
}

/// Told the share that is done, from 0 to 1. Returns whether to go on.
pub trait Progress: FnMut(f64) -> bool {}
impl<F: FnMut(f64) -> bool> Progress for F {}

/// Writes the picture at `time` as a PNG file.
pub fn write_png(
    performance: &Performance,
    size: UVec2,
    time: SongTime,
    path: &Path,
) -> Result<(), ExportError> {
    let picture: RgbImage =
        DynamicImage::from(Camera::new(performance, size)?.picture(time)?).into_rgb8();
    let mut bytes = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new(&mut bytes))
        .map_err(|error| file_error(path, error))?;
    Ok(write_file(path, &bytes)?)
}

/// Writes `song` with the drum over it as a WAV file.
pub fn write_wav(
    performance: &Performance,
    song: Option<Song>,
    span: Range<SongTime>,
    path: &Path,
    mut progress: impl Progress,
) -> Result<(), ExportError> {
    let draft = start(&span, path)?;
    let mut mix = Mix::new(
        song,
        &performance.prepared,
        &performance.presses,
        &performance.sounds(),
        span,
    );
    let total = mix.frames_left().max(1) as f64;
    let written = mix.write_wav(BufWriter::new(draft.file()), |left| {
        progress(1.0 - left as f64 / total)
    });
    written.map_err(|error: WavError| file_error(path, error))?;
    if mix.frames_left() > 0 {
        return Err(ExportError::Cancelled);
    }
    Ok(draft.commit()?)
}

/// Refuses what is sure to fail before any time is spent on it, and opens the file's draft.
pub(super) fn start(span: &Range<SongTime>, path: &Path) -> Result<Draft, ExportError> {
    if span.is_empty() {
        return Err(ExportError::Empty(span.clone()));
    }
    Ok(Draft::of(path)?)
}

fn file_error(path: &Path, error: impl std::error::Error + Send + Sync + 'static) -> FileError {
    FileError::new(path, std::io::Error::other(error))
}
