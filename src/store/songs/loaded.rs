//! A chart together with its song and picture.

use std::sync::Arc;

use super::ChartFile;
use crate::engine::files::Source;
use crate::engine::files::has_extension;
use crate::taiko::chart::{Chart, Format, Info, Warning};

const AUDIO_EXTENSIONS: [&str; 3] = ["ogg", "wav", "mp3"];

/// One difficulty, ready to play.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The chart.
    pub chart: Arc<Chart>,
    /// Where it came from.
    pub file: ChartFile,
    /// The song's name in [`source`](Self::source), if it was found.
    pub audio: Option<String>,
    /// The background picture's, likewise.
    pub background: Option<String>,
}

impl Loaded {
    pub(super) fn new(file: ChartFile, mut chart: Chart) -> Self {
        let audio = file.find_audio(&chart.info);
        if let (Some(wanted), None) = (&chart.info.audio, &audio) {
            let message = format!("the audio file {wanted} is missing, so the song plays silent");
            chart.warnings.push(Warning {
                line: None,
                message,
            });
        }
        let background = chart
            .info
            .background
            .as_deref()
            .and_then(|name| file.find(name));
        Self {
            chart: Arc::new(chart),
            file,
            audio,
            background,
        }
    }

    /// The folder or archive that holds the chart and its files.
    pub fn source(&self) -> &Source {
        self.file.source()
    }
}

impl ChartFile {
    /// The name in the source of the song that `info` asks for.
    ///
    /// Japanese names are often garbled by unpacking, so a TJA chart falls back on audio that is
    /// named like itself, and then on the only audio in its folder.
    pub fn find_audio(&self, info: &Info) -> Option<String> {
        let exact = self.find(info.audio.as_deref()?);
        if exact.is_some() || !matches!(info.format, Format::Tja { .. }) {
            return exact;
        }
        let namesake = AUDIO_EXTENSIONS
            .iter()
            .find_map(|extension| self.find(&format!("{}.{extension}", self.stem())));
        namesake.or_else(|| self.only_audio())
    }

    fn only_audio(&self) -> Option<String> {
        let mut names = if self.folder().is_empty() {
            self.source().top_level_names()
        } else {
            self.source().names()
        };
        names.retain(|name| {
            name.strip_prefix(self.folder())
                .is_some_and(|rest| !rest.contains('/'))
                && has_extension(name, &AUDIO_EXTENSIONS)
        });
        names.pop().filter(|_| names.is_empty())
    }
}
