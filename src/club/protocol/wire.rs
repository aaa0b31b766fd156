//! Messages as bytes.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::refusal::Refusal;

/// The protocol's name in the TLS handshake.
pub const ALPN: &[u8] = b"velodon-club";
/// Both sides must have the same.
pub const VERSION: u32 = 1;
/// The size of the length that comes before each message.
pub const LENGTH_BYTES: usize = size_of::<u32>();

/// The message with its length before it.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(64);
    bytes.extend([0; LENGTH_BYTES]);
    bytes = postcard::to_extend(message, bytes).expect("every message has an encoding");
    let length = (bytes.len() - LENGTH_BYTES) as u32;
    bytes[..LENGTH_BYTES].copy_from_slice(&length.to_le_bytes());
    bytes
}

/// Reads a message without its length.
pub fn decode<Message: DeserializeOwned>(bytes: &[u8]) -> Result<Message, Refusal> {
    postcard::from_bytes(bytes).map_err(|_| Refusal::Malformed)
}
