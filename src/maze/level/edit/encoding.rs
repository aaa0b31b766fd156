//! Writing a file back in the encoding that it came in.

use std::borrow::Cow;

use crate::engine::files::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Encoding {
    /// Also any other encoding that extends ASCII. Its bytes are kept as they are.
    Utf8,
    MarkedUtf8,
    Utf16 {
        is_big_endian: bool,
    },
}

impl Encoding {
    /// The encoding of `bytes`, and their text as UTF-8 without a byte-order mark.
    pub fn read(bytes: &[u8]) -> (Self, Cow<'_, [u8]>) {
        match bytes {
            [0xef, 0xbb, 0xbf, rest @ ..] => (Self::MarkedUtf8, rest.into()),
            [0xff, 0xfe, ..] | [0xfe, 0xff, ..] => {
                let is_big_endian = bytes[0] == 0xfe;
                let text = text::decode(bytes).into_owned();
                (Self::Utf16 { is_big_endian }, text.into_bytes().into())
            }
            _ => (Self::Utf8, bytes.into()),
        }
    }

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
        }
    }
}
