//! Many songs made from a few maps.

use std::path::{Path, PathBuf};

pub const DIFFICULTIES_PER_SONG: usize = 4;
/// Marathons and gimmick maps above this would flatter us, since rosu-map suffers more from them.
const LARGEST_MAP_BYTES: usize = 200 << 10;

/// The maps in `VELODON_CORPUS`, each cut after its first `objects`.
fn maps(objects: usize) -> Vec<String> {
    let corpus =
        std::env::var_os("VELODON_CORPUS").expect("VELODON_CORPUS names a folder with .osu files");
    let cut = |text: String| {
        let (head, tail) = text.split_at(text.find("[HitObjects]")?);
        let tail = tail.split_inclusive('\n').take(objects.saturating_add(1));
        Some([head].into_iter().chain(tail).collect())
    };
    let files = walkdir::WalkDir::new(Path::new(&corpus).join("maps"))
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let maps = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    maps.filter(|text| text.len() <= LARGEST_MAP_BYTES)
        .filter_map(cut)
        .collect()
}

/// Gives each song its own title, and so each file its own MD5.
pub fn write(songs: &Path, count: usize, objects: usize) -> Vec<PathBuf> {
    let maps = maps(objects);
    let write = |index: usize| {
        let song = index / DIFFICULTIES_PER_SONG;
        let text = maps[song % maps.len()]
            .replacen("\nTitle:", &format!("\nTitle:{} ", made_up_word(song)), 1)
            .replacen(
                "\nVersion:",
                &format!("\nVersion:{} ", index % DIFFICULTIES_PER_SONG),
                1,
            );
        let path = songs.join(format!("{song}/{index}.osu"));
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, text).unwrap();
        path
    };
    (0..count).map(write).collect()
}

pub fn made_up_word(seed: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    (0..random.usize(4..10))
        .map(|_| random.lowercase())
        .collect()
}
