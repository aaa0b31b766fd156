//! Random words that prove something: the link's token and each seat's secret.

use std::fmt;

/// 32 signs with no `i`, `l`, `o` or `u`, since a laptop's player types the link.
const ALPHABET: &[u8; 32] = b"0123456789abcdefghjkmnpqrstvwxyz";

/// The last part of the join link: 80 bits.
pub(super) type Token = Secret<16>;
/// What a phone shows to steer its seat: 130 bits.
pub(super) type SeatSecret = Secret<26>;

/// `N` signs of five random bits each.
#[derive(Clone, Copy)]
pub(super) struct Secret<const N: usize>([u8; N]);

impl<const N: usize> Secret<N> {
    pub fn random() -> Self {
        let mut bytes = [0; N];
        getrandom::fill(&mut bytes).expect("the system supplies random numbers");
        Self(bytes.map(|byte| ALPHABET[usize::from(byte) % ALPHABET.len()]))
    }

    /// Ignores letter case, and takes as long wherever the first difference is.
    pub fn matches(&self, offered: &str) -> bool {
        let pairs = self.0.iter().zip(offered.bytes());
        let difference = pairs.fold(0, |sum, (own, other)| {
            std::hint::black_box(sum | (own ^ other.to_ascii_lowercase()))
        });
        offered.len() == N && difference == 0
    }
}

impl<const N: usize> fmt::Display for Secret<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_utf8_lossy(&self.0))
    }
}
