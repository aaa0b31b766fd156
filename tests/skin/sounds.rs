//! Which sound plays.

use velodon::engine::skin::load::Request;

use crate::fixture::*;

#[test]
fn wav_beats_mp3_beats_ogg_and_the_full_name_beats_an_alias() {
    let files = [
        ("taiko-normal-hitnormal.wav", 1),
        ("taiko-normal-hitnormal.mp3", 2),
        ("taiko-normal-hitnormal.ogg", 3),
        ("hitnormal.wav", 4),
        ("normal-hitnormal.wav", 5),
    ];
    let played = [0, 1, 2, 3, 4].map(|first| Game::with(&files[first..]).sound_length(DON, 0));
    assert_eq!(played, [1, 2, 3, 4, DEFAULT_SIZE].map(Some));
}

#[test]
fn an_empty_sound_mutes_and_a_corrupt_one_falls_back() {
    let skin = Folder::with(&[]);
    skin.write("taiko-normal-hitnormal.ogg", "");
    skin.write("nightcore-kick.wav", [7; 500]);
    let game = Game::of(&skin);
    assert_eq!(game.sound_length(DON, 0), None);
    assert_eq!(game.sound_length(KICK, 0), Some(DEFAULT_SIZE));
    assert_eq!(
        Game::with(&[("nightcore-kick.wav", 0)]).sound_length(KICK, 0),
        None
    );
}

#[test]
fn a_sample_index_selects_exactly_one_of_the_maps_files() {
    let skin = Folder::with(&[
        ("taiko-normal-hitnormal.wav", 50),
        ("taiko-normal-hitnormal3.wav", 53),
    ]);
    let map = Folder::with(&[
        ("taiko-normal-hitnormal.wav", 1),
        ("Taiko-Normal-Hitnormal2.ogg", 2),
        ("taiko-normal-hitnormal04.wav", 4),
        ("taiko-normal-hitnormal5.wav", 0),
        ("nightcore-kick.wav", 9),
    ]);
    let mut game = Game::new();
    game.load(&Request {
        map_sounds: map.source(),
        ..skin.request()
    });
    let played = [0, 1, 2, 3, 4, 5].map(|index| game.sound_length(DON, index));
    assert_eq!(
        played,
        [Some(50), Some(1), Some(2), Some(50), Some(50), None]
    );
    assert_eq!(game.sound_length(KICK, 1), Some(DEFAULT_SIZE));

    game.load(&Request {
        map_images: map.source(),
        ..skin.request()
    });
    assert_eq!(game.sound_length(DON, 1), Some(50));
}
