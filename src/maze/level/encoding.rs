//! Reading a level file as text, and writing it back in the encoding that it came in.
//!
//! Each line that is valid UTF-8 is read as that. The others share one guess, which can be wrong,
//! so saving never changes the bytes of a line that was not edited.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::Arc;

use crate::engine::files::Language;
use crate::engine::files::text::{self, Guess};

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    match guess(bytes) {
        Some(guess) => String::from_iter(lines(bytes).map(|line| guess.decode_name(line))).into(),
        None => text::decode(bytes),
    }
}

/// `None` for Unicode.
fn guess(bytes: &[u8]) -> Option<Guess> {
    let is_unicode =
        encoding_rs::Encoding::for_bom(bytes).is_some() || str::from_utf8(bytes).is_ok();
    (!is_unicode).then(|| Guess::of_names(lines(bytes), Language::of_user))
}

/// The lines, and the endings between them.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let is_ending = |byte: &u8| matches!(byte, b'\r' | b'\n');
    bytes.chunk_by(move |one, next| is_ending(one) == is_ending(next))
}

#[derive(Clone, Debug)]
pub(super) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// Such as Windows-1252 or Shift-JIS.
    Legacy {
        guess: Guess,
        /// The bytes that each line had, by its text, unless it is ASCII.
        originals: Arc<HashMap<Vec<u8>, Vec<u8>>>,
    },
}

impl Encoding {
    /// The encoding of `bytes`, and their text as UTF-8 without a byte-order mark.
    pub fn read(bytes: &[u8]) -> (Self, Cow<'_, [u8]>) {
        let encoding = match (bytes, guess(bytes)) {
            ([0xef, 0xbb, 0xbf, rest @ ..], _) => return (Self::MarkedUtf8, rest.into()),
            ([0xff, 0xfe, ..] | [0xfe, 0xff, ..], _) => Self::Utf16 {
                is_big_endian: bytes[0] == 0xfe,
            },
            (_, None) => return (Self::Utf8, bytes.into()),
            (_, Some(guess)) => {
                let original = |line| (guess.decode_name(line).as_bytes().into(), line.into());
                let originals = lines(bytes).filter(|line| !line.is_ascii()).map(original);
                let originals = Arc::new(originals.collect());
                Self::Legacy { guess, originals }
            }
        };
        (encoding, decode(bytes).into_owned().into_bytes().into())
    }

    /// Edited lines that would not be read back from a legacy encoding stay UTF-8.
    pub fn write(&self, text: Vec<u8>) -> Vec<u8> {
        match self {
            Self::Utf8 => text,
            Self::MarkedUtf8 => ["\u{feff}".as_bytes(), &text].concat(),
            Self::Utf16 { is_big_endian } => {
                let text = format!("\u{feff}{}", String::from_utf8_lossy(&text));
                let bytes = match is_big_endian {
                    true => u16::to_be_bytes,
                    false => u16::to_le_bytes,
                };
                text.encode_utf16().flat_map(bytes).collect()
            }
            Self::Legacy { guess, originals } => {
                let with_edits_in = |encoding: &'static encoding_rs::Encoding| {
                    Vec::from_iter(lines(&text).flat_map(|line| match originals.get(line) {
                        Some(original) => original.clone(),
                        None => encoding.encode(&String::from_utf8_lossy(line)).0.into(),
                    }))
                };
                Some(with_edits_in(guess.encoding))
                    .filter(|bytes| decode(bytes).as_bytes() == text)
                    .unwrap_or_else(|| with_edits_in(encoding_rs::UTF_8))
            }
        }
    }
}
