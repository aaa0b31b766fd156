use std::fs;
use std::io::Write;
use std::path::Path;

use tempfile::TempDir;
use velodon::engine::files::{Cause, MAX_FILES, Source, text, write_file};
use zip::CompressionMethod;

const LIMIT: u64 = 1 << 20;

fn archive(folder: &Path, method: CompressionMethod, files: &[(&str, &[u8])]) -> Source {
    let path = folder.join("set.osz");
    let mut zip = zip::ZipWriter::new(fs::File::create(&path).unwrap());
    for (name, bytes) in files {
        zip.start_file(
            *name,
            zip::write::SimpleFileOptions::default().compression_method(method),
        )
        .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    Source::open(&path).unwrap()
}

#[test]
fn folders_and_archives_find_names_in_any_case_with_either_slash() {
    let scratch = TempDir::new().unwrap();
    // The accent is stored apart from its letter, as macOS does.
    let name = "Sub/Cafe\u{301}.MP3";
    write_file(&scratch.path().join("set").join(name), b"song").unwrap();
    let zipped = archive(
        scratch.path(),
        CompressionMethod::Deflated,
        &[(name, b"song"), ("a.osu", b"")],
    );
    for source in [Source::open(&scratch.path().join("set")).unwrap(), zipped] {
        assert_eq!(*source.read(".\\sub\\CAFÉ.mp3", LIMIT).unwrap(), *b"song");
        assert!(matches!(
            source.read("sub", LIMIT).unwrap_err().cause,
            Cause::Missing
        ));
    }
}

#[test]
fn a_wrapper_folder_and_macos_litter_vanish_with_any_compression() {
    let scratch = TempDir::new().unwrap();
    let files: [(&str, &[u8]); 4] = [
        ("Set\\a.osu", b"map"),
        ("Set\\sb\\b.png", b""),
        ("__MACOSX/Set/._a.osu", b""),
        (".DS_Store", b""),
    ];
    for method in [
        CompressionMethod::Stored,
        CompressionMethod::Deflated,
        CompressionMethod::Bzip2,
        CompressionMethod::Ppmd,
        CompressionMethod::Xz,
        CompressionMethod::Zstd,
    ] {
        let source = archive(scratch.path(), method, &files);
        assert_eq!(source.names(), ["a.osu", "sb/b.png"]);
        assert_eq!(source.top_level_names(), ["a.osu"]);
        assert_eq!(*source.read("a.osu", LIMIT).unwrap(), *b"map");
    }
}

#[test]
fn only_whole_folders_that_all_names_share_count_as_wrappers() {
    let scratch = TempDir::new().unwrap();
    let files: [(&str, &[u8]); 3] = [
        ("a/b/set 1/x", b""),
        ("a/b/set 2/x", b""),
        ("desktop.ini", b""),
    ];
    let source = archive(scratch.path(), CompressionMethod::Stored, &files);
    assert_eq!(source.names(), ["set 1/x", "set 2/x"]);
}

#[test]
fn no_name_leads_out_of_a_source() {
    let scratch = TempDir::new().unwrap();
    let secret = scratch.path().join("secret");
    write_file(&secret, b"secret").unwrap();
    write_file(&scratch.path().join("set/sub/a"), b"").unwrap();
    let folder = Source::open(&scratch.path().join("set")).unwrap();
    for name in [
        "../secret",
        "..\\secret",
        "sub/../../secret",
        secret.to_str().unwrap(),
        "C:\\secret",
    ] {
        assert_eq!(folder.find(name), None, "{name}");
    }
    let zipped = archive(
        scratch.path(),
        CompressionMethod::Stored,
        &[("../secret", b""), ("C:/secret", b""), ("a", b"")],
    );
    assert_eq!(zipped.names(), ["a"]);
}

#[test]
fn a_file_over_its_limit_is_refused_by_name() {
    let scratch = TempDir::new().unwrap();
    let source = archive(
        scratch.path(),
        CompressionMethod::Deflated,
        &[("big.osu", &vec![0; 2 << 20])],
    );
    let message = source.read("big.osu", LIMIT).unwrap_err().to_string();
    assert!(
        message.ends_with("set.osz!big.osu: larger than the limit of 1 MB"),
        "{message}"
    );
}

#[test]
fn an_archive_that_states_too_many_files_is_refused_before_they_are_listed() {
    let scratch = TempDir::new().unwrap();
    let path = scratch.path().join("set.osz");
    let count = (MAX_FILES as u64 + 1).to_le_bytes();
    fs::write(
        &path,
        [&b"PK\x06\x06"[..], &[0; 28], &count, &[0; 58]].concat(),
    )
    .unwrap();
    let cause = Source::open(&path).unwrap_err().cause;
    assert!(matches!(cause, Cause::TooManyFiles(MAX_FILES)), "{cause}");
}

#[test]
fn lines_end_in_crlf_lf_or_cr() {
    assert_eq!(
        text::lines("a\r\nb\n\nc\rd\r\n").collect::<Vec<_>>(),
        ["a", "b", "", "c", "d"]
    );
}
