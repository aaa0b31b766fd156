//! Cutting a stream of bytes into messages.

use std::io;

use tokio::io::{AsyncRead, AsyncReadExt};

use super::protocol::LENGTH_BYTES;

/// A buffer shrinks back to this after a large message.
const USUAL_BYTES: usize = 2 << 10;

/// The bytes that have arrived and are not yet used. It grows only as they arrive, whatever length
/// a message claims.
#[derive(Default)]
pub struct Frames {
    bytes: Vec<u8>,
    used: usize,
}

impl Frames {
    /// The next message without its length, if all of it is here.
    pub fn take(&mut self, max_bytes: usize) -> io::Result<Option<&[u8]>> {
        let Some((length, rest)) = self.bytes[self.used..].split_first_chunk() else {
            return Ok(None);
        };
        let length = u32::from_le_bytes(*length) as usize;
        if length > max_bytes {
            let reason = "a message is over the limit";
            return Err(io::Error::new(io::ErrorKind::InvalidData, reason));
        }
        let message = rest.get(..length);
        self.used += message.map_or(0, |_| LENGTH_BYTES + length);
        Ok(message)
    }

    /// Waits for more bytes, and returns how many came. Nothing is lost if this future is dropped.
    pub async fn fill(&mut self, from: &mut (impl AsyncRead + Unpin)) -> io::Result<usize> {
        self.bytes.drain(..std::mem::take(&mut self.used));
        if self.bytes.is_empty() {
            self.bytes.shrink_to(USUAL_BYTES);
        }
        self.bytes.reserve(USUAL_BYTES);
        match from.read_buf(&mut self.bytes).await? {
            0 => Err(io::ErrorKind::UnexpectedEof.into()),
            count => Ok(count),
        }
    }
}
