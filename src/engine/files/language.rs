//! The language that text without a named encoding is expected to be in.

use std::fs::File;
use std::io::Read;
use std::path::{Component, Path};
use std::sync::LazyLock;

/// A file of this name gives the language of its folder, and of all beneath it, by a tag such as
/// `zh-TW`.
pub const LANGUAGE_FILE: &str = "language.txt";
pub(super) const MAX_LANGUAGE_BYTES: u64 = 4 << 10;

/// The hint for guessing an encoding. A short text can be valid in several.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Language {
    /// Favours Shift-JIS.
    #[default]
    Japanese,
    /// Favours GBK.
    SimplifiedChinese,
    /// Favours Big5.
    TraditionalChinese,
    /// Favours EUC-KR.
    Korean,
    /// Favours nothing.
    Other,
}

impl Language {
    /// What the nearest [`LANGUAGE_FILE`] at or above `path` says. Without one it is the system's
    /// language if that is Chinese or Korean, and else Japanese.
    pub fn at(path: &Path) -> Self {
        // The folders above a link are the ones that the user sees, so it is followed only if
        // `..` leaves no other way.
        let path = match path.components().any(|part| part == Component::ParentDir) {
            true => path.canonicalize(),
            false => std::path::absolute(path),
        };
        let path = path.unwrap_or_default();
        let spellings = [LANGUAGE_FILE, "Language.txt", "LANGUAGE.TXT"];
        let files = (path.ancestors()).flat_map(|folder| spellings.map(|name| folder.join(name)));
        let named = files.filter(|file| file.is_file()).find_map(|file| {
            let mut bytes = Vec::new();
            let mut start = File::open(file).ok()?.take(MAX_LANGUAGE_BYTES);
            start.read_to_end(&mut bytes).ok()?;
            Self::in_file(&bytes)
        });
        named.unwrap_or_else(Self::of_system)
    }

    pub(super) fn of_system() -> Self {
        match Self::of_user() {
            Self::Other => Self::default(),
            language => language,
        }
    }

    /// The system's language, for files that are no likelier to be Japanese than anything else.
    pub(crate) fn of_user() -> Self {
        static SYSTEM: LazyLock<Option<Language>> = LazyLock::new(|| {
            // sys-locale ignores these on macOS, and on Linux ranks the menus' LANGUAGE first.
            let variables = ["LC_ALL", "LANG"].into_iter().filter(|_| cfg!(unix));
            let set = variables
                .flat_map(std::env::var)
                .find(|tag| !tag.is_empty());
            Language::tagged(&set.or_else(sys_locale::get_locale)?)
        });
        SYSTEM.unwrap_or(Self::Other)
    }

    /// The language that a [`LANGUAGE_FILE`] of these bytes names.
    pub(super) fn in_file(bytes: &[u8]) -> Option<Self> {
        Self::tagged(&encoding_rs::UTF_8.decode(bytes).0)
    }

    /// Reads `zh-Hant`, `ko_KR.UTF-8`, `Traditional Chinese` and the like.
    fn tagged(tag: &str) -> Option<Self> {
        let tag = tag.to_ascii_lowercase();
        let words = tag.split(|c: char| !c.is_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let has = |any: &[&str]| words.iter().any(|word| any.contains(word));
        Some(match *words.first()? {
            "ja" | "jp" | "japanese" => Self::Japanese,
            "ko" | "kr" | "korean" => Self::Korean,
            "zh" | "cn" | "tw" | "chinese" | "simplified" | "traditional" => {
                match has(&["hant", "tw", "hk", "mo", "traditional"]) && !has(&["hans"]) {
                    true => Self::TraditionalChinese,
                    false => Self::SimplifiedChinese,
                }
            }
            code if code.len() == 2 => Self::Other,
            _ => return None,
        })
    }

    /// The form in which chardetng takes its hint.
    pub(super) fn top_level_domain(self) -> Option<&'static [u8]> {
        match self {
            Self::Japanese => Some(b"jp"),
            Self::SimplifiedChinese => Some(b"cn"),
            Self::TraditionalChinese => Some(b"tw"),
            Self::Korean => Some(b"kr"),
            Self::Other => None,
        }
    }
}
