//! Commands that write files: no input is overwritten, and nothing is lost or left half done.

use std::fs;
use std::process::Command;

use serde_json::json;
use velodon::engine::files::{HiddenFolder, Source};

use crate::commands::{assert_fails, skin};
use crate::fixture::*;
use crate::support::{json_of, velodon, wait_for};

/// `速い太鼓 の作者より` in Shift-JIS.
const SHIFT_JIS: &[u8] =
    b"\x91\xac\x82\xa2\x91\xbe\x8c\xdb \x82\xcc\x8d\xec\x8e\xd2\x82\xe6\x82\xe8";

#[track_caller]
fn assert_refused(scratch: &Folder, arguments: &str, output: &str) {
    let path = scratch.outside().join(output);
    let before = fs::read(&path).unwrap();
    let mut command = velodon(&scratch.outside().join("home"));
    command
        .current_dir(scratch.outside())
        .args(arguments.split(' '))
        .args(["-o", output]);
    assert_fails(&command.output().unwrap(), "is one of the files being read");
    assert_eq!(fs::read(&path).unwrap(), before);
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let files = [
        "song.wav",
        "back.png",
        "taiko-normal-hitclap2.wav",
        "taikohitcircle.png",
        "taikohitcircle@2x.png",
        "logo.png",
        "logo@2x.png",
    ];
    let folder = Folder::with(&files.map(|name| (name, 40)));
    folder.write("Playfield.json", layout_showing("Logo"));
    folder.write(
        "a.osu",
        chart("AudioFilename: SONG.wav\n[Events]\n0,0,\"back.png\"\n"),
    );
    folder.write("skin.ini", "Name: Mine");
    folder.write("svg/note.svg", "<svg/>");
    for name in files {
        assert_refused(
            &folder,
            "render skin --skin skin",
            &format!("skin/../skin/{name}"),
        );
        assert_refused(
            &folder,
            "bench skin/a.osu --skin skin",
            &format!("skin/{name}"),
        );
    }
    assert_refused(&folder, "bench text --skin skin", "skin/taikohitcircle.png");
    assert_refused(&folder, "skin pack skin", "skin/skin.ini");
    assert_refused(&folder, "skin pack skin", "skin/svg/note.svg");
    for _ in 0..2 {
        json_of(skin(&folder, "pack", "skin").args(["-o", "skin/mine.osk"]));
        let render = "render skin --to 100 -o skin/mix.wav".split(' ');
        json_of(
            velodon(folder.outside())
                .current_dir(folder.outside())
                .args(render),
        );
    }
    assert_refused(&folder, "skin pack skin/mine.osk", "skin/mine.osk");
}

#[test]
fn a_render_spares_the_files_of_the_other_difficulties_and_the_storyboard() {
    let files = [
        "two, live.wav",
        "art/two.png",
        "sprite.png",
        "boom.wav",
        "film.mp4",
        "c.wav",
    ];
    let folder = Folder::with(&[]);
    files.iter().for_each(|name| folder.write(name, name));
    folder.write("a.osu", chart(""));
    folder.write(
        "b.OSU",
        chart("AudioFilename: two, live.wav\n[Events]\n0,0,\"Art\\two.png\"\nVideo,0,film.mp4\n"),
    );
    folder.write(
        "set.osb",
        "[Events]\nSprite,Pass,Centre,\"sprite.png\",0,0\nSample,0,0,\"boom.wav\"\n",
    );
    folder.write("c.tja", "WAVE:garbled.wav\n#START\n1,\n#END\n");
    for name in files {
        assert_refused(&folder, "render skin/a.osu", &format!("skin/{name}"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_render_can_be_written_into_a_folder_with_a_shift_jis_name() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[]);
    folder.write("a.osu", chart(""));
    let output = (folder.root().join(std::ffi::OsStr::from_bytes(SHIFT_JIS))).join("mix.wav");
    let mut render = velodon(folder.outside());
    render.arg("render").arg(folder.path("a.osu"));
    json_of(render.args(["--to", "100", "-o"]).arg(&output));
    assert!(output.is_file());
}

#[test]
fn a_picture_larger_than_any_screen_is_refused() {
    let arguments = "render maps/tutorial -o a.png --size 16384x16384".split(' ');
    let output = velodon(Folder::with(&[]).outside())
        .args(arguments)
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("at most 36 megapixels"));
}

#[test]
fn a_lazer_skin_is_packed_with_its_layout() {
    let folder = Folder::with(&[("taikohitcircle.png", 4)]);
    folder.write("MainHUDComponents.json", "{}");
    folder.write("skininfo.json", "{}");
    let packed = json_of(skin(&folder, "pack", "skin").args(["-o", "a.osk"]));
    let all = [
        "MainHUDComponents.json",
        "skininfo.json",
        "taikohitcircle.png",
    ];
    assert_eq!(
        (&packed["files"], &packed["left_out"]),
        (&json!(all), &json!([]))
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_name_in_shift_jis_is_packed_as_text() {
    use std::os::unix::ffi::OsStrExt;
    let folder = Folder::with(&[("taikohitcircle.png", 4)]);
    let name = [SHIFT_JIS, b".txt"].concat();
    fs::write(
        folder.root().join(std::ffi::OsStr::from_bytes(&name)),
        "hello",
    )
    .unwrap();
    json_of(
        skin(&folder, "pack", "skin")
            .args(["-o", "a.osk"])
            .env("LC_ALL", "C"),
    );
    let archive = Source::open(&folder.outside().join("a.osk")).unwrap();
    assert_eq!(
        &*archive.read("速い太鼓 の作者より.txt", 99).unwrap(),
        b"hello"
    );
}

#[cfg(unix)]
#[test]
fn a_subfolder_that_cannot_be_read_stops_a_copy_and_is_named() {
    let folder = Folder::with(&[("taikohitcircle.png", 4)]);
    std::os::unix::fs::symlink("/nowhere/digits", folder.path("digits")).unwrap();
    let packed = skin(&folder, "pack", "skin").args(["-o", "a.osk"]).output();
    assert_fails(&packed.unwrap(), "skin/digits: no such file or folder");
    let copied = skin(&folder, "new", "copy")
        .args(["--from", "skin"])
        .output();
    assert_fails(&copied.unwrap(), "skin/digits: no such file or folder");
}

#[test]
fn a_new_skin_keeps_the_text_of_a_shift_jis_ini() {
    let folder = Folder::with(&[("taikohitcircle.png", 4)]);
    folder.write(
        "skin.ini",
        [b"// ", SHIFT_JIS, b"\r\nName: Old\r\n"].concat(),
    );
    json_of(
        skin(&folder, "new", "新作")
            .args(["--from", "skin"])
            .env("LC_ALL", "C"),
    );
    let ini = fs::read_to_string(folder.outside().join("新作/skin.ini")).unwrap();
    assert_eq!(ini, "// 速い太鼓 の作者より\nName: 新作\n");
}

#[test]
fn a_failed_new_skin_does_not_block_the_next_try() {
    let folder = Folder::with(&[("a.png", 4)]);
    let too_large = fs::File::create(folder.path("z.png")).unwrap();
    too_large.set_len(65 << 20).unwrap();
    let new = || {
        let mut command = skin(&folder, "new", "copy");
        command.args(["--from", "skin"]);
        command
    };
    assert_fails(&new().output().unwrap(), "z.png: larger than the limit");
    assert!(!folder.outside().join("copy").exists());
    too_large.set_len(1).unwrap();
    assert_eq!(json_of(&mut new())["files"], 2);
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_draft_behind() {
    // These are slow to compress, and take no room on the disk.
    let folder = Folder::with(&[]);
    for number in 0..15 {
        let file = fs::File::create(folder.path(&format!("{number}.wav"))).unwrap();
        file.set_len(64 << 20).unwrap();
    }
    let drafts = || {
        let entries = folder.outside().read_dir().unwrap().flatten();
        entries
            .filter(|entry| HiddenFolder::has_name(&entry.file_name()))
            .count()
    };
    for signal in ["-INT", "-TERM", "-HUP"] {
        let mut pack = skin(&folder, "pack", "skin")
            .args(["-o", "a.osk"])
            .spawn()
            .unwrap();
        wait_for("the draft", || {
            (drafts() > 0 || pack.try_wait().unwrap().is_some()).then_some(())
        });
        Command::new("kill")
            .args([signal, &pack.id().to_string()])
            .status()
            .unwrap();
        let status = pack.wait().unwrap();
        assert_eq!(drafts(), 0);
        assert_eq!(folder.outside().join("a.osk").exists(), status.success());
    }
}
