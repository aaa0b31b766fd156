//! One level out of a file of many.

use serde_json::{Value, json};

use super::native;
use super::options::content;
use crate::engine::files::text;

/// The text of a file that has only the level at `index` of the file `bytes`, in the same format.
/// Lines that are only comments are left out. `bytes` must be sound.
pub fn single_level(bytes: &[u8], index: usize) -> Option<String> {
    let text = text::decode(bytes);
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
    Some(format!("{first}\n{}", levels.nth(index)?.join("\n")))
}
