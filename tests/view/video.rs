//! `velodon render` to a video, checked by decoding it.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::render::render;
use crate::rig::*;
use crate::support::{velodon, wait_for};

const SAMPLE_RATE: usize = 48_000;

fn tool(program: &str, folder: &Path, arguments: &str) -> Vec<u8> {
    let output = Command::new(program)
        .current_dir(folder)
        .args(["-v", "error"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    assert!(
        output.status.success() && output.stderr.is_empty(),
        "{output:?}"
    );
    output.stdout
}

fn succeed(folder: &Path, arguments: &str) {
    let output = render(folder, arguments);
    assert!(
        output.status.success(),
        "{}",
        String::from_utf8_lossy(&output.stderr)
    );
}

fn probe(folder: &Path, stream: &str, entries: &str) -> String {
    let arguments =
        format!("-select_streams {stream} -show_entries stream={entries} -of csv=p=0 out.mp4");
    String::from_utf8(tool("ffprobe", folder, &arguments))
        .unwrap()
        .trim()
        .into()
}

/// A mono WAV file that is silent but for a click at each of these times.
fn write_clicks(path: &Path, length_ms: usize, clicks_ms: &[usize]) {
    let format = hound::WavSpec {
        channels: 1,
        sample_rate: SAMPLE_RATE as u32,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    let mut samples = vec![0_i16; length_ms * SAMPLE_RATE / 1000];
    for click in clicks_ms {
        samples[click * SAMPLE_RATE / 1000..][..48].fill(30_000);
    }
    let mut writer = hound::WavWriter::create(path, format).unwrap();
    samples
        .into_iter()
        .for_each(|sample| writer.write_sample(sample).unwrap());
}

/// The seconds at which `is_on` turns on, after being off for half a second or from the start.
fn onsets(is_on: impl Iterator<Item = bool>, per_second: f64) -> Vec<f64> {
    let on: Vec<f64> = is_on
        .enumerate()
        .filter(|step| step.1)
        .map(|step| step.0 as f64 / per_second)
        .collect();
    on.chunk_by(|a, b| b - a < 0.5).map(|run| run[0]).collect()
}

/// When the song clicks, and when a note leaves the target, in the video.
fn sounds_and_sights(folder: &Path, fps: f64) -> [Vec<f64>; 2] {
    let sound = tool("ffmpeg", folder, "-i out.mp4 -f s16le -ac 1 -ar 48000 -");
    let is_loud = sound
        .as_chunks()
        .0
        .iter()
        .map(|&sample| i16::from_le_bytes(sample).unsigned_abs() > 4000);
    // A patch of the drum, where only the combo's white digit can show.
    let patch = tool(
        "ffmpeg",
        folder,
        "-i out.mp4 -vf crop=2:2:10:38 -f rawvideo -pix_fmt gray -",
    );
    let is_lit: Vec<bool> = patch.chunks(4).map(|pixels| pixels[0] > 128).collect();
    let changes = is_lit
        .iter()
        .enumerate()
        .map(|(frame, lit)| frame > 0 && *lit != is_lit[frame - 1]);
    [onsets(is_loud, SAMPLE_RATE as f64), onsets(changes, fps)]
}

/// A song that clicks on its two notes. In its skin a combo of 1 is white and one of 2 is blank.
fn two_note_song(last_ms: usize) -> (TempDir, MarkerSkin) {
    let (folder, skin) = (TempDir::new().unwrap(), MarkerSkin::new("2.7"));
    write_chart(
        folder.path(),
        &osu("", &[don(1010), don(last_ms as i32)], ""),
    );
    write_clicks(
        &folder.path().join("song.wav"),
        last_ms + 1000,
        &[1010, last_ms],
    );
    skin.mark("score-1", 150, 150);
    skin.mark("score-5", 150, 150);
    for muted in [
        "taiko-normal-hitnormal",
        "nightcore-kick",
        "nightcore-clap",
        "nightcore-finish",
    ] {
        fs::write(skin.0.path().join(format!("{muted}.wav")), "").unwrap();
    }
    (folder, skin)
}

#[track_caller]
fn assert_in_step(folder: &Path, fps: f64, expected_s: [f64; 2]) {
    let [sounds, sights] = sounds_and_sights(folder, fps);
    assert_eq!(
        (sounds.len(), sights.len()),
        (2, 2),
        "{sounds:?} {sights:?}"
    );
    for ((sound, sight), expected) in sounds.into_iter().zip(sights).zip(expected_s) {
        assert!(
            (sound - expected).abs() < 0.003,
            "heard at {sound}, not {expected}"
        );
        assert!(
            (-0.003..=1.0 / fps).contains(&(sight - sound)),
            "heard at {sound}, seen at {sight}"
        );
    }
}

#[test]
fn in_a_three_minute_video_sound_and_picture_agree_within_a_frame_at_both_ends() {
    let (folder, skin) = two_note_song(179_010);
    succeed(
        folder.path(),
        &format!(
            "--skin {} --size 160x96 --fps 15 --to 180000 -o out.mp4",
            skin.0.path().display()
        ),
    );
    assert_eq!(
        probe(
            folder.path(),
            "v",
            "width,height,r_frame_rate,start_time,duration,nb_frames"
        ),
        "160,96,15/1,0.000000,180.000000,2700"
    );
    let colours = "codec_name,color_space,color_transfer,color_primaries";
    assert_eq!(probe(folder.path(), "v", colours), "h264,bt709,bt709,bt709");
    assert_eq!(
        probe(folder.path(), "a", "start_time,duration"),
        "0.000000,180.000000"
    );
    assert_in_step(folder.path(), 15.0, [1.01, 179.01]);
}

#[test]
fn a_range_at_another_rate_and_a_fractional_frame_rate_stays_in_step() {
    let (folder, skin) = two_note_song(5000);
    succeed(
        folder.path(),
        &format!(
            "--skin {} --size 160x96 --fps 59.94 --mods NC --from -500 --to 5500 -o out.mp4",
            skin.0.path().display()
        ),
    );
    assert_eq!(probe(folder.path(), "v", "nb_frames"), "240");
    assert_in_step(folder.path(), 59.94, [1.51 / 1.5, 5.5 / 1.5]);
}

#[test]
fn under_wind_up_the_picture_speeds_up_with_the_sound() {
    let (folder, skin) = two_note_song(5010);
    let skin = skin.0.path().display();
    let arguments = format!("--skin {skin} --size 160x96 --fps 30 --mods WU --to 5500 -o out.mp4");
    succeed(folder.path(), &arguments);
    // Three seconds of song in which the rate rises evenly to 1.5, and one more at that rate.
    let second_note = 1.01 + 6.0 * 1.5_f64.ln() + 1.0 / 1.5;
    assert_in_step(folder.path(), 30.0, [1.01, second_note]);
}

#[test]
fn an_odd_size_is_padded_any_name_is_only_a_name_and_a_missing_song_is_a_warning() {
    let folder = TempDir::new().unwrap();
    write_chart(folder.path(), &osu("", &[don(100)], ""));
    let output = render(
        folder.path(),
        "--size 65x37 --fps 5 --to 2100 --output=-a%d&b.MP4",
    );
    assert!(
        String::from_utf8_lossy(&output.stderr).contains("song.wav"),
        "{output:?}"
    );
    fs::rename(
        folder.path().join("-a%d&b.MP4"),
        folder.path().join("out.mp4"),
    )
    .unwrap();
    assert_eq!(
        probe(folder.path(), "v", "width,height,nb_frames"),
        "66,38,11"
    );
}

#[test]
fn a_whole_video_ends_on_five_seconds_of_results() {
    let (folder, skin) = two_note_song(2010);
    skin.mark("ranking-panel", 600, 500);
    let skin = skin.0.path().display();
    succeed(
        folder.path(),
        &format!("--skin {skin} --size 160x96 --fps 2 -o out.mp4"),
    );
    let arguments = "-i out.mp4 -vf crop=2:2:60:44 -f rawvideo -pix_fmt gray -";
    let patch = tool("ffmpeg", folder.path(), arguments);
    let shows_panel = Vec::from_iter(patch.chunks(4).map(|pixels| pixels[0] > 128));
    assert_eq!(shows_panel, [[false; 9], [true; 9]].concat());
}

/// A folder with a long chart and an earlier video, and the command that would replace the latter.
fn about_to_overwrite() -> (TempDir, Command) {
    let folder = TempDir::new().unwrap();
    let chart = write_chart(folder.path(), &osu("", &[don(100), don(3_600_000)], ""));
    fs::create_dir(folder.path().join("videos")).unwrap();
    fs::write(folder.path().join("videos/out.mp4"), "earlier").unwrap();
    let mut command = velodon(folder.path());
    command
        .arg("render")
        .arg(chart)
        .args(["--size", "160x96", "-o"])
        .arg(folder.path().join("videos/out.mp4"));
    (folder, command)
}

#[track_caller]
fn assert_failed_harmlessly(folder: &TempDir, output: &std::process::Output, words: &str) {
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8_lossy(&output.stderr).contains(words),
        "{output:?}"
    );
    assert_eq!(folder.path().join("videos").read_dir().unwrap().count(), 1);
    assert_eq!(
        fs::read(folder.path().join("videos/out.mp4")).unwrap(),
        b"earlier"
    );
}

#[test]
fn without_ffmpeg_it_says_how_to_get_it() {
    let (folder, mut command) = about_to_overwrite();
    assert_failed_harmlessly(
        &folder,
        &command.env("PATH", folder.path()).output().unwrap(),
        "install",
    );
}

#[cfg(unix)]
#[test]
fn an_ffmpeg_that_fails_or_stops_early_leaves_the_old_file() {
    use std::os::unix::fs::symlink;

    for (script, words) in [
        ("failing-ffmpeg", "No space left"),
        ("quitting-ffmpeg", "stopped early"),
    ] {
        let (folder, mut command) = about_to_overwrite();
        symlink(
            crate::support::project("tests/view").join(script),
            folder.path().join("ffmpeg"),
        )
        .unwrap();
        assert_failed_harmlessly(
            &folder,
            &command.env("PATH", folder.path()).output().unwrap(),
            words,
        );
    }
}

#[cfg(unix)]
#[test]
fn a_cancelled_run_leaves_the_old_file() {
    for signal in ["-INT", "-TERM", "-HUP"] {
        let (folder, mut command) = about_to_overwrite();
        // The tests themselves may run under `nohup`.
        // SAFETY: `signal` may be called between a fork and an exec.
        unsafe {
            std::os::unix::process::CommandExt::pre_exec(&mut command, || {
                libc::signal(libc::SIGHUP, libc::SIG_DFL);
                Ok(())
            });
        }
        let child = command
            .stderr(std::process::Stdio::piped())
            .spawn()
            .unwrap();
        let is_draft = |file: fs::DirEntry| {
            let mut inside = file.path().read_dir().into_iter().flatten().flatten();
            inside.any(|draft| draft.metadata().is_ok_and(|draft| draft.len() > 0))
        };
        wait_for("ffmpeg to write", || {
            folder
                .path()
                .join("videos")
                .read_dir()
                .unwrap()
                .flatten()
                .any(is_draft)
                .then_some(())
        });
        assert!(
            Command::new("sh")
                .args(["-c", &format!("kill {signal} {}", child.id())])
                .status()
                .unwrap()
                .success()
        );
        assert_failed_harmlessly(&folder, &child.wait_with_output().unwrap(), "cancelled");
    }
}
