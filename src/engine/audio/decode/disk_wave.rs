//! A WAV file with too many bytes a minute to keep in memory, read from disk as it plays.

use std::io::{self, Read, Seek, SeekFrom};

use symphonia::core::io::MediaSource;

use super::{RIFF_SIZE, is_wave, wave_chunk};
use crate::engine::files::SharedFile;

/// What a song may take in memory: 12 MB a minute.
const MAX_BYTES_A_SECOND: u32 = 200_000;
/// The format chunk is looked for this far into a file.
const HEADER_BYTES: u64 = 64 << 10;
const BYTES_A_SECOND: std::ops::Range<usize> = 8..12;

/// Clones read independently.
#[derive(Clone)]
pub(in crate::engine::audio) struct DiskWave(SharedFile);

impl DiskWave {
    /// `None` for any other file.
    pub fn new(file: SharedFile) -> Option<Self> {
        let mut header = Vec::new();
        file.clone()
            .take(HEADER_BYTES)
            .read_to_end(&mut header)
            .ok()?;
        let density = wave_chunk(&header, b"fmt ")?.get(BYTES_A_SECOND)?;
        let is_dense = u32::from_le_bytes(density.try_into().ok()?) > MAX_BYTES_A_SECOND;
        (is_wave(&header) && is_dense).then_some(Self(file))
    }
}

impl Read for DiskWave {
    /// Hides the total size, as [`super::with_open_riff_size`] does.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = self.0.stream_position()? as usize;
        let count = self.0.read(buffer)?;
        for at in RIFF_SIZE.filter(|at| (start..start + count).contains(at)) {
            buffer[at - start] = 0xff;
        }
        Ok(count)
    }
}

impl Seek for DiskWave {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

impl MediaSource for DiskWave {
    fn is_seekable(&self) -> bool {
        true
    }

    fn byte_len(&self) -> Option<u64> {
        self.0.clone().seek(SeekFrom::End(0)).ok()
    }
}
