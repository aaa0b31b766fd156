//! Decodes packets into an unbroken run of frames.

use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder, AudioDecoderOptions};
use symphonia::core::packet::Packet;

use super::{Encoded, Packets};
use crate::engine::audio::{DecodeError, Pcm};

/// Frames decoded and thrown away before a starting point. That fills MP3's bit reservoir and
/// covers Vorbis's overlap, so a start gives the same frames as playing up to it.
const RUN_UP_FRAMES: i64 = 16_384;
/// No packet of a real file is longer.
const MAX_PACKET_FRAMES: u64 = 1 << 20;

/// Reads a file from a given frame on. What cannot be decoded passes as silence of equal length.
pub(in crate::engine::audio) struct Reader {
    packets: Box<dyn Packets>,
    decoder: Box<dyn AudioDecoder>,
    /// The next frame to hand out.
    position: i64,
    interleaved: Vec<i16>,
}

impl Reader {
    pub fn new(encoded: &Encoded, first_frame: i64) -> Result<Self, DecodeError> {
        let packets = encoded.packets(first_frame)?;
        Ok(Self {
            decoder: decoder(packets.codec())?,
            packets,
            position: first_frame,
            interleaved: Vec::new(),
        })
    }

    /// Appends the next packet's frames, which may be none. Returns false at the end.
    pub fn read(&mut self, out: &mut Vec<Pcm>) -> bool {
        let Some(packet) = self.packets.next(self.position - RUN_UP_FRAMES) else {
            return false;
        };
        let channels = self.decode(&packet);
        let decoded = self.interleaved.chunks_exact(channels);
        let end = packet.pts.get() + packet.dur.get().min(MAX_PACKET_FRAMES) as i64;
        let wanted = (end - self.position).max(0) as usize;
        let (missing, unwanted) = (
            wanted.saturating_sub(decoded.len()),
            decoded.len().saturating_sub(wanted),
        );
        out.extend(std::iter::repeat_n([0; 2], missing));
        out.extend(decoded.skip(unwanted).map(stereo));
        self.position = self.position.max(end);
        true
    }

    /// Fills `interleaved`, and returns the number of channels in it.
    fn decode(&mut self, packet: &Packet) -> usize {
        self.interleaved.clear();
        match self.decoder.decode(packet) {
            Ok(sound) => {
                sound.copy_to_vec_interleaved(&mut self.interleaved);
                sound.num_planes().max(1)
            }
            Err(_) => {
                // A new decoder also accepts a stream that turns from mono to stereo.
                if let Ok(decoder) = decoder(self.packets.codec()) {
                    self.decoder = decoder;
                }
                1
            }
        }
    }
}

fn decoder(codec: &AudioCodecParameters) -> Result<Box<dyn AudioDecoder>, DecodeError> {
    let options = AudioDecoderOptions::default();
    Ok(symphonia::default::get_codecs().make_audio_decoder(codec, &options)?)
}

/// Surround sound keeps its front channels, with the centre shared between them.
fn stereo(frame: &[i16]) -> Pcm {
    match *frame {
        [] => [0; 2],
        [mono] => [mono; 2],
        [left, right] => [left, right],
        [left, right, centre, ..] => [left, right].map(|side| side.saturating_add(centre / 2)),
    }
}
