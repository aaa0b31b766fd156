//! Real songs and skins against another decoder.

use std::process::Command;

use velodon::engine::audio::Sample;
use velodon::engine::files::Source;

use crate::support::corpus;

/// ffmpeg's left channel of the first seconds, if it can read the file.
fn reference(file: &[u8]) -> Option<Vec<i16>> {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("IN"), file).unwrap();
    let arguments = "-i IN -t 10 -af pan=mono|c0=c0 -f s16le -".split(' ');
    let output = Command::new("ffmpeg")
        .args(arguments)
        .current_dir(&folder)
        .output()
        .unwrap();
    let levels = output
        .stdout
        .as_chunks()
        .0
        .iter()
        .map(|&bytes| i16::from_le_bytes(bytes));
    output.status.success().then(|| levels.collect())
}

fn sounds(folder: &str) -> Vec<(String, Vec<u8>)> {
    let mut sounds = Vec::new();
    for entry in corpus(folder).read_dir().unwrap() {
        let source = Source::open(&entry.unwrap().path()).unwrap();
        let is_sound = |name: &String| {
            [".mp3", ".ogg", ".wav"]
                .iter()
                .any(|kind| name.to_lowercase().ends_with(kind))
        };
        for name in source.names().into_iter().filter(is_sound) {
            sounds.push((
                source.describe(&name),
                source.read(&name, u64::MAX).unwrap().into_owned(),
            ));
        }
    }
    sounds
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn every_song_starts_on_the_same_frame_as_with_ffmpeg() {
    const SONG_BYTES: usize = 500_000;
    let songs = Vec::from_iter(
        sounds("sets")
            .into_iter()
            .filter(|(_, file)| file.len() > SONG_BYTES),
    );
    assert!(songs.len() >= 5);
    for (name, file) in songs {
        let expected = reference(&file).unwrap();
        let song = Sample::decode(file).unwrap();
        let differences = song
            .frames()
            .iter()
            .zip(&expected)
            .map(|(ours, theirs)| ours[0].abs_diff(*theirs));
        assert!(differences.max() <= Some(4), "{name}");
    }
}

#[test]
#[ignore = "needs VELODON_CORPUS"]
fn every_sound_of_a_skin_that_ffmpeg_can_play_decodes() {
    let sounds = sounds("skins");
    assert!(!sounds.is_empty());
    for (name, file) in sounds {
        let decoded = Sample::decode(file.clone());
        if decoded.as_ref().is_ok_and(|sample| !sample.is_empty()) {
            continue;
        }
        assert!(
            reference(&file).is_none_or(|levels| levels.iter().all(|&level| level == 0)),
            "{name}: {decoded:?}"
        );
    }
}
