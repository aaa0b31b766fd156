//! One level out of a file of many.

use serde_json::{Value, json};

use super::options::{content, without_comment};
use super::{encoding, native};
use crate::engine::files::text;

/// The text of a file that has only the level at `index` of the file `bytes`, in the same format.
/// Comments are left out. `bytes` must be sound.
pub fn single_level(bytes: &[u8], index: usize) -> Option<String> {
    let text = encoding::decode(bytes);
    let lines: Vec<&str> = text::lines(&text).filter_map(content).collect();
    let first = *lines.first()?;
    if first.starts_with('{') {
        let file: Value = serde_json::from_str(&text).ok()?;
        let (requirements, level) = (file.get("requirements")?, file["levels"].get(index)?);
        return Some(json!({ "requirements": requirements, "levels": [level] }).to_string());
    }
    let is_version = |line: &&str| native::version(line).is_some();
    if !is_version(&first) {
        return Some(lines.join("\n"));
    }
    let mut levels = (lines.split(is_version))
        .flat_map(|file| file.chunk_by(|_, next| native::word_and_rest(next).0 != "level"));
    let lines = [&first].into_iter().chain(levels.nth(index)?);
    Some(Vec::from_iter(lines.map(|line| bare(line))).join("\n"))
}

fn bare(line: &str) -> &str {
    match native::takes_comment(line) {
        true => without_comment(line).trim_end(),
        false => line,
    }
}
