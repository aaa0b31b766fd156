//! Dropped files, the folder browser and the list of skins.

use std::fs;
use std::path::Path;

use velodon::store::home::Home;
use velodon::store::opening::{self, Opened};
use velodon::store::settings::Library;
use velodon::store::{browse, skins};

use crate::maps::{plain, put, zip};

#[test]
fn an_archive_is_copied_once_and_never_over_another_of_its_name() {
    let folder = tempfile::tempdir().unwrap();
    let (home, download) = (
        Home::at(&folder.path().join("home")),
        folder.path().join("set.osz"),
    );
    let open = |library: &Library| match opening::open(&home, library, &download).unwrap() {
        Opened::Songs(path) => path,
        other => panic!("{other:?}"),
    };
    put(&download, zip(&[("a.osu", &plain("First"))]));
    let first = open(&Library::default());
    assert_eq!(
        [&first, &open(&Library::default())],
        [&home.data.join("songs/set.osz"); 2]
    );
    put(&download, zip(&[("a.osu", &plain("Second"))]));
    assert_eq!(
        open(&Library::default()),
        home.data.join("songs/set (2).osz")
    );
    assert_ne!(fs::read(first).unwrap(), fs::read(&download).unwrap());
    let holds_it = Library {
        folders: vec![folder.path().into()],
        ..Library::default()
    };
    assert_eq!(open(&holds_it), download.canonicalize().unwrap());
}

#[test]
fn a_folder_is_known_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let open = |name: &str| {
        opening::open(
            &Home::at(folder.path()),
            &Library::default(),
            &folder.path().join(name),
        )
        .unwrap()
    };
    put(&folder.path().join("my.skin/Skin.ini"), "");
    put(&folder.path().join("set/taikohitcircle.png"), "");
    put(&folder.path().join("set/a.osu"), plain("Set"));
    put(
        &folder.path().join("levels/1.maze"),
        include_str!("../../maps/maze/01-first-roll.maze"),
    );
    assert!(matches!(open("my.skin"), Opened::Skin(_)));
    assert!(matches!(open("set"), Opened::Songs(_)));
    assert!(matches!(open("levels"), Opened::Levels(_)));
    assert!(matches!(open(""), Opened::Songs(_)));
}

#[test]
fn skins_are_listed_after_the_bundled_ones_from_skins_and_folders_of_skins() {
    let folder = tempfile::tempdir().unwrap();
    for file in [
        "Skins/beta/skin.ini",
        "Skins/Alpha.OSK",
        "Skins/readme.txt",
        "lone/skin.ini",
        "lone/extras/x.png",
        "home/skins/Gamma.osk",
    ] {
        put(&folder.path().join(file), "");
    }
    let listed = skins::list(
        &Home::at(&folder.path().join("home")),
        &["Skins", "lone"].map(|name| folder.path().join(name)),
    );
    assert_eq!(listed[0].setting, "default");
    let own: Vec<_> = listed
        .iter()
        .filter(|skin| !skin.is_bundled)
        .map(|skin| &skin.name)
        .collect();
    assert_eq!(own, ["Alpha", "beta", "Gamma", "lone"]);
}

#[test]
fn the_browser_lists_folders_then_songs_and_completes_a_name() {
    let folder = tempfile::tempdir().unwrap();
    for file in ["a.osz", "notes.txt", "Zoo/x", "art/x", ".osu/x"] {
        put(&folder.path().join(file), "");
    }
    let names = |typed: &str| {
        (browse::items(&folder.path().join(typed))
            .unwrap()
            .into_iter())
        .map(|item| item.name)
        .collect::<Vec<_>>()
    };
    assert_eq!(names(""), ["art", "Zoo", "a.osz"]);
    assert_eq!(names("A"), ["art", "a.osz"]);
    assert_eq!(names(".o"), [".osu"]);
    assert_eq!(browse::last_path_in("/home/ann//mnt/songs"), "/mnt/songs");
    assert_eq!(
        browse::typed_path(" \"/mnt/my songs\" "),
        Path::new("/mnt/my songs")
    );
}
