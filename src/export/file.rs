//! Picture and sound files.

use std::io::BufWriter;
use std::ops::Range;
use std::path::Path;

use image::codecs::png::PngEncoder;
use image::{DynamicImage, RgbImage};

use super::camera::Camera;
use super::job::{ExportError, Progress, Warnings, start};
use super::mix::{Mix, WavError};
use super::performance::Performance;
use crate::background::Decoded;
use crate::engine::audio::Song;
use crate::engine::files::{FileError, write_file};
use crate::engine::sprite::UVec2;
use crate::engine::time::SongTime;

/// Writes the picture at `time` as a PNG file.
pub fn write_png(
    performance: &Performance,
    size: UVec2,
    time: SongTime,
    path: &Path,
) -> Result<Warnings, ExportError> {
    let mut camera = Camera::new(performance, size)?;
    let picture: RgbImage = DynamicImage::from(camera.picture(time)?).into_rgb8();
    let mut bytes = Vec::new();
    picture
        .write_with_encoder(PngEncoder::new(&mut bytes))
        .map_err(|error| file_error(path, error))?;
    write_file(path, &bytes)?;
    Ok(camera.assets.warnings)
}

/// Writes `song` with the drum over it as a WAV file.
pub fn write_wav(
    performance: &Performance,
    song: Option<Song>,
    span: Range<SongTime>,
    path: &Path,
    mut progress: impl Progress,
) -> Result<Warnings, ExportError> {
    let draft = start(&span, path)?;
    let (sounds, warning) = performance.sounds();
    let mut mix = Mix::new(song, performance.players(), &sounds, span);
    let storyboard = Decoded::load(&performance.files, None);
    mix.add(storyboard.sounds.clone());
    let total = mix.frames_left().max(1) as f64;
    let written = mix.write_wav(BufWriter::new(draft.file()), |left| {
        progress(1.0 - left as f64 / total)
    });
    written.map_err(|error: WavError| file_error(path, error))?;
    if mix.frames_left() > 0 {
        return Err(ExportError::Cancelled);
    }
    draft.commit()?;
    Ok(warning
        .into_iter()
        .chain(storyboard.all_warnings())
        .collect())
}

fn file_error(path: &Path, error: impl std::error::Error + Send + Sync + 'static) -> FileError {
    FileError::new(path, std::io::Error::other(error))
}
