//! Bytes to 16-bit frames, from any point, with every frame at its exact time.

mod container;
mod disk_wave;
mod mp3;
mod mp3_header;
mod reader;

use std::borrow::Cow;
use std::io::Cursor;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

use container::Container;
pub(super) use disk_wave::DiskWave;
pub(super) use reader::Reader;
use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::packet::Packet;

pub(super) const SAMPLE_RATES: RangeInclusive<u32> = 1_000..=384_000;
const OGG_PAGE: &[u8] = b"OggS";
const RIFF_SIZE: Range<usize> = 4..8;
const RIFF_HEADER_BYTES: usize = 12;
const CHUNK_HEADER_BYTES: usize = 8;

/// Why bytes could not be decoded as sound.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    /// The bytes are in no format that we read.
    #[error("not an MP3, Ogg Vorbis or WAV file")]
    UnknownFormat,
    /// The format is known, but this file's header is damaged or its codec is another.
    #[error("unreadable sound ({0})")]
    Unreadable(String),
    /// The header gives a sample rate that no real recording has.
    #[error("unusable sample rate of {0} Hz")]
    SampleRate(u32),
}

/// A file's bytes, shared between its readers.
#[derive(Clone)]
struct Bytes(Arc<Cow<'static, [u8]>>);

impl AsRef<[u8]> for Bytes {
    fn as_ref(&self) -> &[u8] {
        &self.0
    }
}

/// A file's packets, in order.
trait Packets: Send {
    fn codec(&self) -> &AudioCodecParameters;

    /// The next packet that ends after frame `after`. Its `pts` is the frame that it starts at.
    fn next(&mut self, after: i64) -> Option<Packet>;
}

enum Storage {
    Mp3(Bytes, Arc<mp3::Index>),
    Container(Bytes),
    Disk(DiskWave),
}

/// A sound file whose headers have been read.
pub(super) struct Encoded {
    storage: Storage,
    pub sample_rate: u32,
    pub frames: u64,
}

impl Encoded {
    pub fn open(bytes: Cow<'static, [u8]>) -> Result<Self, DecodeError> {
        let bytes = Bytes(Arc::new(with_open_riff_size(bytes)));
        if is_container(after_id3(bytes.as_ref())) {
            let headers = Container::open(Cursor::new(bytes.clone()))?;
            return Self::contained(Storage::Container(bytes), &headers);
        }
        let index = mp3::Index::scan(bytes.as_ref()).ok_or(DecodeError::UnknownFormat)?;
        let (sample_rate, frames) = (index.sample_rate, index.length);
        Self::checked(Storage::Mp3(bytes, Arc::new(index)), sample_rate, frames)
    }

    pub fn on_disk(file: DiskWave) -> Result<Self, DecodeError> {
        let headers = Container::open(file.clone())?;
        Self::contained(Storage::Disk(file), &headers)
    }

    fn contained(storage: Storage, headers: &Container) -> Result<Self, DecodeError> {
        Self::checked(
            storage,
            headers.codec().sample_rate.unwrap_or(0),
            headers.frames,
        )
    }

    fn checked(storage: Storage, sample_rate: u32, frames: u64) -> Result<Self, DecodeError> {
        if !SAMPLE_RATES.contains(&sample_rate) {
            return Err(DecodeError::SampleRate(sample_rate));
        }
        let encoded = Self {
            storage,
            sample_rate,
            frames,
        };
        Reader::new(&encoded, 0)?;
        Ok(encoded)
    }

    /// Packets that start at `first_frame` or sooner.
    fn packets(&self, first_frame: i64) -> Result<Box<dyn Packets>, DecodeError> {
        Ok(match &self.storage {
            Storage::Mp3(bytes, index) => Box::new(mp3::Frames::new(bytes.clone(), index.clone())),
            Storage::Container(bytes) => Box::new(Container::open(Cursor::new(bytes.clone()))?),
            Storage::Disk(file) => Box::new(Container::open(file.clone())?.skipped_to(first_frame)),
        })
    }
}

impl From<symphonia::core::errors::Error> for DecodeError {
    fn from(error: symphonia::core::errors::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// Whether the file is empty, or ends before any sound would begin.
pub(super) fn is_bare_header(bytes: &[u8]) -> bool {
    let body = after_id3(bytes);
    body.is_empty()
        || is_wave(body) && wave_chunk(body, b"data").is_none_or(<[u8]>::is_empty)
        || is_soundless_ogg(body)
}

/// Whether it has Vorbis's headers, and its last page is still at frame 0.
fn is_soundless_ogg(body: &[u8]) -> bool {
    ogg_frames(body) == Some(0) && memchr::memmem::find(body, b"vorbis").is_some()
}

/// The length that the last page states, if this is an Ogg file.
pub(super) fn ogg_frames(bytes: &[u8]) -> Option<u64> {
    const FRAME_NUMBER_AT: usize = 6;
    let body = Some(after_id3(bytes)).filter(|body| body.starts_with(OGG_PAGE))?;
    let last_page = &body[memchr::memmem::rfind(body, OGG_PAGE)?..];
    Some(u64::from_le_bytes(
        *last_page.get(FRAME_NUMBER_AT..)?.first_chunk()?,
    ))
}

/// Marks a WAV file's total size as unknown: it is often wrong, and other players ignore it.
fn with_open_riff_size(mut bytes: Cow<'static, [u8]>) -> Cow<'static, [u8]> {
    if is_wave(&bytes) {
        bytes.to_mut()[RIFF_SIZE].fill(0xff);
    }
    bytes
}

/// Whether this is Ogg, or a WAV file that is not merely a wrapper around MP3 frames.
fn is_container(body: &[u8]) -> bool {
    const MP3_FORMAT_TAG: &[u8] = &[0x55, 0];
    let wraps_mp3 = || wave_chunk(body, b"fmt ").is_some_and(|f| f.starts_with(MP3_FORMAT_TAG));
    body.starts_with(OGG_PAGE) || is_wave(body) && !wraps_mp3()
}

fn is_wave(body: &[u8]) -> bool {
    body.starts_with(b"RIFF") && body.get(8..RIFF_HEADER_BYTES) == Some(b"WAVE")
}

/// Everything after the header of the chunk `id`.
fn wave_chunk<'a>(body: &'a [u8], id: &[u8; 4]) -> Option<&'a [u8]> {
    let at = memchr::memmem::find(body, id)?;
    body.get(at + CHUNK_HEADER_BYTES..)
}

/// What follows the ID3v2 tags at the start, whose pictures can look like sound.
fn after_id3(mut bytes: &[u8]) -> &[u8] {
    const HEADER_BYTES: usize = 10;
    while let [b'I', b'D', b'3', _, _, _, a, b, c, d, ..] = *bytes {
        let size = [a, b, c, d]
            .into_iter()
            .fold(0, |size, byte| size << 7 | usize::from(byte & 0x7f));
        bytes = bytes
            .get(HEADER_BYTES + size..)
            .unwrap_or(&bytes[HEADER_BYTES..]);
    }
    bytes
}
