//! Finding an installed osu!.

use std::fs;

use velodon::store::osu_install::OsuInstall;

use crate::maps::put;

#[test]
fn stable_has_its_songs_where_the_users_own_config_says() {
    let folder = tempfile::tempdir().unwrap();
    let [osu, moved] = ["osu!", "moved"].map(|name| folder.path().join(name));
    assert_eq!(OsuInstall::stable(&osu, "ann"), None);
    for path in [osu.join("Songs"), osu.join("Skins"), moved.clone()] {
        fs::create_dir_all(path).unwrap();
    }
    put(
        &osu.join("osu!.ann.cfg"),
        format!("Volume = 3\r\nBeatmapDirectory = {}\r\n", moved.display()),
    );
    assert_eq!(
        OsuInstall::stable(&osu, "ann"),
        Some(OsuInstall {
            songs: moved,
            skins: Some(osu.join("Skins"))
        })
    );
    assert_eq!(
        OsuInstall::stable(&osu, "bob").unwrap().songs,
        osu.join("Songs")
    );
}

#[test]
fn lazer_offers_what_it_has_exported() {
    let folder = tempfile::tempdir().unwrap();
    let [osu, moved] = ["osu", "moved"].map(|name| folder.path().join(name));
    put(
        &osu.join("storage.ini"),
        format!("FullPath = {}", moved.display()),
    );
    assert_eq!(OsuInstall::lazer(&osu), None);
    fs::create_dir_all(moved.join("exports")).unwrap();
    assert_eq!(
        OsuInstall::lazer(&osu).unwrap().songs,
        moved.join("exports")
    );
}
