//! Reading a level file as text, and writing it back in the encoding that it came in.

use std::borrow::Cow;

use encoding_rs::UTF_8;

use crate::engine::files::{Language, text};

/// Levels are written in every language alike.
const LANGUAGE: Language = Language::Other;

pub(super) fn decode(bytes: &[u8]) -> Cow<'_, str> {
    text::Decoded::new(bytes, || LANGUAGE).text
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Encoding {
    Utf8,
    MarkedUtf8,
    Utf16 {
        is_big_endian: bool,
    },
    /// Such as Windows-1252 or Shift-JIS.
    Legacy(&'static encoding_rs::Encoding),
}

impl Encoding {
    /// The encoding of `bytes`, and their text as UTF-8 without a byte-order mark.
    pub fn read(bytes: &[u8]) -> (Self, Cow<'_, [u8]>) {
        let encoding = match bytes {
            [0xef, 0xbb, 0xbf, rest @ ..] => return (Self::MarkedUtf8, rest.into()),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => Self::Utf16 {
                is_big_endian: bytes[0] == 0xfe,
            },
            _ => match text::guess_encoding(bytes, LANGUAGE) {
                guess if guess == UTF_8 => return (Self::Utf8, bytes.into()),
                guess => Self::Legacy(guess),
            },
        };
        (encoding, decode(bytes).into_owned().into_bytes().into())
    }

    /// A text that would not be read back from a legacy encoding stays UTF-8.
    pub fn write(self, text: Vec<u8>) -> Vec<u8> {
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
            Self::Legacy(encoding) => {
                let bytes = (encoding.encode(&String::from_utf8_lossy(&text)).0).into_owned();
                match decode(&bytes).as_bytes() == text {
                    true => bytes,
                    false => text,
                }
            }
        }
    }
}
