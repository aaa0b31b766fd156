//! SHA-256, which identifies certificates and files.

use std::fmt;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

/// The SHA-256 of some bytes. As text, 64 hexadecimal digits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Digest(pub [u8; 32]);

impl Digest {
    /// Hashes `bytes`.
    pub fn of(bytes: &[u8]) -> Self {
        Self(Sha256::digest(bytes).into())
    }

    /// Reads the text form, in either letter case.
    pub fn parse(text: &str) -> Option<Self> {
        let half = |digits: &str| u128::from_str_radix(digits, 16).ok().map(u128::to_be_bytes);
        let (high, low) = text.split_at_checked(32).filter(|_| text.len() == 64)?;
        Some(Self([half(high)?, half(low)?].concat().try_into().ok()?))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))
    }
}
