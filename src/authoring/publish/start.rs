//! Starting a skin as a copy of another.

use std::path::Path;
use std::time::{Duration, SystemTime};

use super::error::PublishError;
use super::folder::{NewFolder, refuse_if_occupied};
use super::listing::{check_size, every_name};
use crate::engine::files::Source;
use crate::engine::files::text::{self, Decoded};
use crate::engine::skin::load::{INI_NAME, MAX_FILE_BYTES};

/// Files that have no time of their own are dated this far back, so that any edit comes after them.
const BACKDATED: Duration = Duration::from_secs(60);

/// Copies `template` into `folder`, which must be new or empty, and names the skin after the
/// folder. Returns how many files it wrote. If it fails, it leaves no file behind.
pub fn start_skin(template: &Source, folder: &Path) -> Result<usize, PublishError> {
    refuse_if_occupied(folder)?;
    let names = every_name(template)?;
    check_size(template, &names)?;
    let (target, usual_time) = (NewFolder::start(folder)?, SystemTime::now() - BACKDATED);
    for name in &names {
        let mut bytes = template.read(name, MAX_FILE_BYTES)?;
        if name.eq_ignore_ascii_case(INI_NAME) {
            let ini = renamed(&Decoded::new(&bytes, || template.language()).text, folder);
            bytes = ini.into_bytes().into();
        }
        // Their times say whether an SVG or its PNG is drawn.
        let time = template.stamp(name).and_then(|stamp| stamp.modified);
        target.write_then(name, &bytes, |file| {
            file.set_modified(time.unwrap_or(usual_time))
        })?;
    }
    target.finish()?;
    Ok(names.len())
}

fn renamed(ini: &str, folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or_else(|_| folder.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy();
    let name = name.replace(char::is_control, " ");
    let line = |line: &str| match line.split_once(':').map(|parts| parts.0.trim()) {
        Some("Name") => format!("Name: {name}\n"),
        Some("Author") => "Author:\n".into(),
        _ => format!("{line}\n"),
    };
    text::lines(ini).map(line).collect()
}
