//! Starting a skin from another, and packing one as an `.osk`.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::engine::files::text::Decoded;
use crate::engine::files::{
    Cause, Draft, FileError, HiddenFolder, MAX_FILES, Source, has_extension, refuse_to_overwrite,
    text,
};
use crate::engine::skin::load::{INI_NAME, MAX_FILE_BYTES, MAX_INI_BYTES};

/// The most bytes that are copied or packed, so that a small archive cannot fill the disk.
const MAX_COPY_BYTES: u64 = 1 << 30;
/// Formats that are compressed already.
const STORED_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "mp3", "ogg"];
/// The other formats that belong in an `.osk`. osu!lazer keeps a skin's layout in JSON, and no
/// extension covers `LICENSE` and `README`.
const DEFLATED_EXTENSIONS: [&str; 6] = ["wav", "ini", "json", "txt", "md", ""];
/// Folders that hold an author's working files, unless `skin.ini` refers to them.
const SOURCE_FOLDERS: [&str; 4] = ["src", "source", "sources", "svg"];

/// Why a skin could not be copied or packed.
#[derive(Debug, thiserror::Error)]
pub enum PublishError {
    /// A file could not be read or written.
    #[error(transparent)]
    File(#[from] FileError),
    /// The new skin would be mixed with other files.
    #[error("{}: already exists and is not an empty folder; choose another name", .0.display())]
    Occupied(PathBuf),
    /// There is nothing to pack.
    #[error("{0}: holds no images, sounds or skin.ini")]
    NotASkin(String),
}

/// Copies `template` into `folder`, which must be new or empty, and names the skin after the
/// folder. Returns how many files it wrote. If it fails, it leaves no file behind.
pub fn start_skin(template: &Source, folder: &Path) -> Result<usize, PublishError> {
    let is_empty = || {
        let is_draft = |entry: fs::DirEntry| HiddenFolder::has_name(&entry.file_name());
        (folder.read_dir()).is_ok_and(|entries| entries.flatten().all(is_draft))
    };
    let existed = folder.exists();
    if existed && !is_empty() {
        return Err(PublishError::Occupied(folder.into()));
    }
    let names = every_name(template)?;
    check_size(template, &names)?;
    let copied = copy(template, &names, folder);
    if copied.is_err() && !existed {
        _ = fs::remove_dir(folder);
    }
    Ok(copied.map(|()| names.len())?)
}

fn copy(template: &Source, names: &[String], folder: &Path) -> Result<(), FileError> {
    let draft = HiddenFolder::inside(folder).map_err(|error| FileError::new(folder, error))?;
    for name in names {
        let mut bytes = template.read(name, MAX_FILE_BYTES)?;
        if name.eq_ignore_ascii_case(INI_NAME) {
            let ini = renamed(&Decoded::new(&bytes, || template.language()).text, folder);
            bytes = ini.into_bytes().into();
        }
        let path = draft.path().join(name);
        let write = || {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(&path, &bytes)
        };
        write().map_err(|error| FileError::new(&folder.join(name), error))?;
    }
    let move_up = || -> io::Result<()> {
        let entries = draft.path().read_dir()?.collect::<io::Result<Vec<_>>>()?;
        (entries.iter())
            .try_for_each(|entry| fs::rename(entry.path(), folder.join(entry.file_name())))
    };
    move_up().map_err(|error| FileError::new(folder, error))
}

/// The skin's files, or the reason why some cannot be listed. Playing passes over those, but a
/// copy without them would look whole and not be.
fn every_name(skin: &Source) -> Result<Vec<String>, FileError> {
    let Some(folder) = skin.path().filter(|path| path.is_dir()) else {
        return Ok(skin.names());
    };
    let walk = walkdir::WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true);
    let shown =
        (walk.into_iter()).filter_entry(|entry| !is_hidden(&entry.file_name().to_string_lossy()));
    for (count, entry) in shown.enumerate() {
        if count >= MAX_FILES {
            return Err(FileError::new(folder, Cause::TooManyFiles(MAX_FILES)));
        }
        if let Err(error) = entry {
            let path = error.path().unwrap_or(folder).to_owned();
            if is_hidden(&path.file_name().unwrap_or_default().to_string_lossy()) {
                continue;
            }
            let leads_back = || io::Error::other("a link that leads back to a folder above it");
            let cause = error.into_io_error().unwrap_or_else(leads_back);
            return Err(FileError::new(&path, cause));
        }
    }
    Ok(skin.names())
}

fn is_hidden(name: &str) -> bool {
    name.split('/').any(|part| part.starts_with('.'))
}

fn check_size(skin: &Source, names: &[String]) -> Result<(), FileError> {
    let sizes = names.iter().filter_map(|name| Some(skin.stamp(name)?.len));
    if sizes.fold(0, u64::saturating_add) > MAX_COPY_BYTES {
        let (file, cause) = (skin.to_string(), Cause::TooLarge(MAX_COPY_BYTES));
        return Err(FileError { file, cause });
    }
    Ok(())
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

/// What [`pack`] did.
#[derive(Debug, serde::Serialize)]
pub struct Packed {
    /// The files in the archive.
    pub files: Vec<String>,
    /// Source art and other files that no game reads.
    pub left_out: Vec<String>,
    /// The archive's size.
    pub bytes: u64,
}

/// Writes `skin` to the archive `path`, without its source art. If that fails, `path` is untouched.
pub fn pack(skin: &Source, path: &Path) -> Result<Packed, PublishError> {
    let ini = skin.read(INI_NAME, MAX_INI_BYTES).unwrap_or_default();
    let ini = Decoded::new(&ini, || skin.language())
        .text
        .to_lowercase()
        .replace('\\', "/");
    let names = every_name(skin)?;
    // An archive in the skin's folder is most likely the last one packed, and may be replaced.
    let own_files = names
        .iter()
        .filter(|name| !has_extension(name, &["osk", "zip"]));
    refuse_to_overwrite(path, || own_files.filter_map(|name| skin.file_of(name)))?;
    let (files, left_out): (Vec<_>, Vec<_>) = (names.into_iter())
        .filter(|name| !is_hidden(name))
        .partition(|name| compression(name).is_some() && !is_working_file(name, &ini));
    let is_for_games = |name: &String| !matches!(extension(name).as_str(), "txt" | "md" | "");
    if !files.iter().any(is_for_games) {
        return Err(PublishError::NotASkin(skin.to_string()));
    }
    check_size(skin, &files)?;
    let unwritable = |cause: Cause| FileError::new(path, cause);
    let draft = Draft::of(path)?;
    let mut zip = ZipWriter::new(BufWriter::new(draft.file()));
    for name in &files {
        let bytes = skin.read(name, MAX_FILE_BYTES)?;
        add(&mut zip, name, &bytes).map_err(unwritable)?;
    }
    let bytes = finish(zip).map_err(unwritable)?;
    draft.commit()?;
    Ok(Packed {
        files,
        left_out,
        bytes,
    })
}

type Zip<'a> = ZipWriter<BufWriter<&'a fs::File>>;

fn add(zip: &mut Zip, name: &str, bytes: &[u8]) -> Result<(), Cause> {
    let method = compression(name).unwrap_or(CompressionMethod::Stored);
    zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
    Ok(zip.write_all(bytes)?)
}

/// Returns the archive's size.
fn finish(zip: Zip) -> Result<u64, Cause> {
    let file = zip
        .finish()?
        .into_inner()
        .map_err(|error| error.into_error())?;

    Ok(file.metadata()?.len())
}

fn extension(name: &str) -> String {
    let extension = Path::new(name).extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// `None` for a file that does not belong in an `.osk`.
fn compression(name: &str) -> Option<CompressionMethod> {
    let extension = extension(name);
    if STORED_EXTENSIONS.contains(&extension.as_str()) {
        return Some(CompressionMethod::Stored);
    }
    (DEFLATED_EXTENSIONS.contains(&extension.as_str())).then_some(CompressionMethod::Deflated)
}

fn is_working_file(name: &str, ini: &str) -> bool {
    name.to_lowercase()
        .split_once('/')
        .is_some_and(|(folder, _)| {
            SOURCE_FOLDERS.contains(&folder) && !ini.contains(&format!("{folder}/"))
        })
}
