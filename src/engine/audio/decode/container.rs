//! The packets of an Ogg or WAV file.

use symphonia::core::codecs::audio::AudioCodecParameters;
use symphonia::core::formats::probe::Hint;
use symphonia::core::formats::{FormatReader, SeekMode, SeekTo, TrackType};
use symphonia::core::io::{MediaSource, MediaSourceStream};
use symphonia::core::packet::Packet;
use symphonia::core::units::Timestamp;

use super::{DecodeError, Packets};

/// A jump in the timestamps of this many frames is a damaged page, whose time must pass. Smaller
/// ones are an encoder's rounding, and larger ones are not believed.
const LOST_FRAMES: std::ops::Range<i64> = 2048..1 << 21;

pub(super) struct Container {
    format: Box<dyn FormatReader>,
    codec: AudioCodecParameters,
    track: u32,
    pub frames: u64,
    /// The frame at which the next packet starts.
    position: i64,
    /// The timestamp that the next packet should have.
    expected: Option<i64>,
}

impl Container {
    pub fn open(file: impl MediaSource + 'static) -> Result<Self, DecodeError> {
        let stream = MediaSourceStream::new(Box::new(file), Default::default());
        let format = symphonia::default::get_probe().probe(
            &Hint::new(),
            stream,
            Default::default(),
            Default::default(),
        )?;
        let (track, codec) = format
            .default_track(TrackType::Audio)
            .and_then(|track| Some((track, track.codec_params.as_ref()?.audio()?.clone())))
            .ok_or_else(|| DecodeError::Unreadable("no audio track".into()))?;
        Ok(Self {
            codec,
            track: track.id,
            frames: track.num_frames.unwrap_or(0),
            format,
            position: 0,
            expected: None,
        })
    }

    /// Goes to the packet that holds `frame` without reading those before it. Only uncompressed
    /// WAV seeks exactly.
    pub fn skipped_to(mut self, frame: i64) -> Self {
        let (ts, track_id) = (Timestamp::new(frame), self.track);
        if let Ok(reached) = self
            .format
            .seek(SeekMode::Coarse, SeekTo::Timestamp { ts, track_id })
        {
            self.position = reached.actual_ts.get();
        }
        self
    }

    /// Renumbers `packet` from the file's first frame.
    fn place(&mut self, packet: &mut Packet) {
        let frames = packet.dur.get() as i64;
        let stamp = (packet.pts.get()).saturating_add(packet.trim_start.get() as i64);
        let jump = stamp.saturating_sub(self.expected.unwrap_or(stamp));
        if LOST_FRAMES.contains(&jump) {
            self.position += jump;
        }
        self.expected = Some(stamp.saturating_add(frames));
        packet.pts = Timestamp::new(self.position);
        self.position += frames;
    }
}

impl Packets for Container {
    fn codec(&self) -> &AudioCodecParameters {
        &self.codec
    }

    fn next(&mut self, after: i64) -> Option<Packet> {
        loop {
            // A file that is cut off ends with an error.
            let mut packet = self.format.next_packet().ok()??;
            if packet.track_id == self.track {
                self.place(&mut packet);
                if self.position > after {
                    return Some(packet);
                }
            }
        }
    }
}
