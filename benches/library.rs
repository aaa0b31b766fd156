//! The song library on many difficulties made from a folder of maps.
//!
//! ```text
//! VELODON_CORPUS=FOLDER cargo bench --bench library -- [SCANNED] [SEARCHED]
//! ```
//!
//! `SCANNED` (20,000) difficulties are written to a scratch folder, four to a song, and scanned
//! against rosu-map. `SEARCHED` (100,000) are searched in memory.

use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use velodon::store::home::Home;
use velodon::store::library::{Activity, Catalogue, Entry, Index, LiveLibrary, Query, Search};
use velodon::store::settings::{Library, SortOrder};

const DIFFICULTIES_PER_SONG: usize = 4;
/// Marathons and gimmick maps above this would flatter us, since rosu-map suffers more from them.
const LARGEST_MAP_BYTES: usize = 200 << 10;
const QUERIES: [&str; 10] = [
    "",
    "a",
    "e o",
    "oni",
    "night",
    "senbon oni",
    "千本",
    "stars>5 bpm<200",
    "the stars>3",
    "zzzqq",
];

fn main() {
    let mut counts = std::env::args().filter_map(|argument| argument.parse().ok());
    let (scanned, searched) = (
        counts.next().unwrap_or(20_000),
        counts.next().unwrap_or(100_000),
    );
    let corpus = PathBuf::from(
        std::env::var_os("VELODON_CORPUS").expect("VELODON_CORPUS names a folder with .osu files"),
    );
    let scratch = tempfile::tempdir().unwrap();
    let (songs, home) = (
        scratch.path().join("Songs"),
        Home::at(&scratch.path().join("home")),
    );
    let files = write_songs(&maps_under(&corpus.join("maps")), &songs, scanned);

    let parse_all = || {
        files
            .iter()
            .for_each(|file| _ = black_box(rosu_map::Beatmap::from_path(file)))
    };
    let peer = timed(parse_all).0;
    println!("{scanned} difficulties");
    report("rosu-map, one thread", peer, None);
    let (first, catalogue) = timed(|| until_searchable(&home, &songs));
    assert!(catalogue.entries().len() >= scanned);
    report("first scan, until searchable", first, Some(peer));
    report(
        "start-up, until the list shows",
        timed(|| Index::open(&home).catalogue()).0,
        Some(peer),
    );
    let mut index = Index::open(&home);
    let (rescan, changed) = timed(|| index.survey(std::slice::from_ref(&songs)));
    assert!(changed.is_empty());
    report("unchanged rescan", rescan, Some(peer));

    let sample = &catalogue.entries()[..catalogue.entries().len().min(500)];
    report("stars of 500", timed(|| index.measure(sample)).0, None);
    search(&catalogue, searched);
}

fn maps_under(folder: &Path) -> Vec<String> {
    let files = walkdir::WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten();
    let maps = files.filter_map(|file| std::fs::read_to_string(file.path()).ok());
    maps.filter(|text| text.len() <= LARGEST_MAP_BYTES && text.contains("[HitObjects]"))
        .collect()
}

/// Gives each song its own title and tags, and so each file its own MD5.
fn write_songs(maps: &[String], songs: &Path, count: usize) -> Vec<PathBuf> {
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

fn made_up_word(seed: usize) -> String {
    let mut random = fastrand::Rng::with_seed(seed as u64);
    (0..random.usize(4..10))
        .map(|_| random.lowercase())
        .collect()
}

/// As the game does it: the worker, its watch on the folders, the database and the catalogue.
fn until_searchable(home: &Home, songs: &Path) -> Arc<Catalogue> {
    let mut library = LiveLibrary::open(home);
    library.configure(&Library {
        folders: vec![songs.into()],
        ..Library::default()
    });
    while matches!(
        library.activity(),
        Activity::Looking | Activity::Reading(..)
    ) {
        while library.poll().is_some() {}
        std::thread::sleep(Duration::from_millis(1));
    }
    library.catalogue().clone()
}

/// The copies have no stars, so those filters cost their time and keep nothing.
/// Every song gets five words that no other has, which is more than real libraries show.
fn search(scanned: &Catalogue, count: usize) {
    let entry = |(index, model): (usize, &Arc<Entry>)| {
        let word = |number| made_up_word(index / DIFFICULTIES_PER_SONG * 5 + number);
        let mut info = model.info.clone();
        info.title = format!("{} {}", word(0), info.title);
        info.tags = format!("{} {}", [1, 2, 3, 4].map(word).join(" "), info.tags);
        Arc::new(Entry::new(info, model.place.clone(), index as i64))
    };
    let models = scanned
        .entries()
        .iter()
        .filter(|entry| entry.place.path().is_some());
    let entries = models.cycle().enumerate().take(count).map(entry).collect();
    let (building, catalogue) = timed(|| Catalogue::new(entries, Vec::new()));
    println!(
        "\n{count} difficulties in {} songs",
        catalogue.songs().len()
    );
    report("indexing, on the worker", building, None);
    for text in QUERIES {
        let search = |sort| {
            catalogue.search(Search {
                query: &Query::parse(text),
                converts: true,
                sort,
            })
        };
        let mut times: Vec<_> = (SortOrder::ALL.into_iter().cycle().take(210))
            .map(|sort| timed(|| search(sort)).0)
            .collect();
        times.sort();
        let [p50, p99] = [times[times.len() / 2], times[times.len() * 99 / 100]]
            .map(|time| time.as_secs_f64() * 1000.0);
        println!(
            "  search {:<24} p50 {p50:.2} ms  p99 {p99:.2} ms  {} songs",
            format!("{text:?}"),
            search(SortOrder::Title).songs.len()
        );
    }
}

fn timed<T>(work: impl FnOnce() -> T) -> (Duration, T) {
    let start = Instant::now();
    let value = black_box(work());
    (start.elapsed(), value)
}

fn report(what: &str, time: Duration, peer: Option<Duration>) {
    let share = peer.map(|peer| {
        format!(
            "  {:.3} of rosu-map",
            time.as_secs_f64() / peer.as_secs_f64()
        )
    });
    println!(
        "  {what:<32} {:>8.1} ms{}",
        time.as_secs_f64() * 1000.0,
        share.unwrap_or_default()
    );
}
