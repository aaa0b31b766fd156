//! Files that ask for too much, or make no sense.

use proptest::prelude::*;
use velodon::engine::files::{Cause, FileError};
use velodon::store::songs::{Song, SongError};
use velodon::taiko::chart::limits::{
    MAX_BAR_LINES, MAX_NAME_CHARS, MAX_OSU_BYTES, MAX_TJA_BYTES, MAX_WARNINGS,
};
use velodon::taiko::chart::{ChartError, osu, tja};
use velodon::taiko::replay::{MAX_FRAMES, Replay, ReplayError};

use crate::fixture::*;
use crate::support::cases;
use crate::{osr, playable};

fn excess<T: std::fmt::Debug>(result: Result<T, ChartError>) -> &'static str {
    match result {
        Err(ChartError::TooMany { what, .. }) => what,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_name_of_any_length_is_cut_so_that_each_course_does_not_hold_a_copy() {
    let long = "あ".repeat(3 * MAX_NAME_CHARS);
    let course = format!("TITLE:{long}\nWAVE:{long}\n#START\n1,\n#END\n");
    let map =
        format!("osu file format v14\n[General]\nAudioFilename:{long}\n[Metadata]\nTitle:{long}");
    let infos = [
        tja::parse(course.as_bytes()).unwrap().remove(0).info,
        osu::parse_info(map.as_bytes()).unwrap(),
    ];
    for info in infos {
        let names = [info.title, info.title_unicode, info.audio.unwrap()];
        assert_eq!(names.map(|name| name.chars().count()), [MAX_NAME_CHARS; 3]);
    }
}

#[test]
fn charts_that_ask_for_too_much_are_refused() {
    let map = |map: Map| osu::parse(map.text().as_bytes());
    let splitting = Map::of(vec!["0,0,0,2,0,L|9:9,9000,0.01".to_owned(); 200])
        .standard()
        .timing("0,60000");
    assert_eq!(excess(map(splitting)), "objects");
    assert_eq!(
        excess(map(Map::of([swell(0, i32::MAX)]))),
        "roll ticks and swell presses"
    );
    assert_eq!(
        excess(map(Map::of(["0,0,0,2,0,L|9:9,9000,131072".into()]))),
        "roll ticks and swell presses"
    );
    assert_eq!(
        excess(tja::parse("#START\n".repeat(101).as_bytes())),
        "courses"
    );
    assert_eq!(
        excess(tja::parse(
            course_text("", &"#BRANCHSTART p,0,0\n".repeat(10_001)).as_bytes()
        )),
        "branches"
    );
}

#[test]
fn bar_lines_and_warnings_stop_at_their_limits() {
    let chart = Map::of([don(2_000_000_000)]).timing("0,1").chart();
    assert_eq!(
        (chart.bar_lines.len(), chart.warnings.len()),
        (MAX_BAR_LINES, 1)
    );
    let chart = Map::of(vec!["junk".to_owned(); 500]).chart();
    assert_eq!(warnings(&chart)[MAX_WARNINGS..], ["and 400 more warnings"]);
}

#[test]
fn oversized_chart_files_are_refused_unread() {
    let folder = tempfile::tempdir().unwrap();
    for (name, limit) in [("big.osu", MAX_OSU_BYTES), ("big.tja", MAX_TJA_BYTES)] {
        let path = folder.path().join(name);
        std::fs::File::create(&path)
            .unwrap()
            .set_len(limit + 1)
            .unwrap();
        let error = Song::open(&path).unwrap().charts().unwrap_err();
        assert!(
            matches!(
                error,
                SongError::File(FileError {
                    cause: Cause::TooLarge(_),
                    ..
                })
            ),
            "{error}"
        );
    }
}

#[test]
fn a_set_of_small_files_that_add_up_to_too_much_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..3 {
        std::fs::write(
            folder.path().join(format!("{index}.osu")),
            Map::of([swell(index, 90_000_000)]).text(),
        )
        .unwrap();
    }
    let error = Song::open(folder.path()).unwrap().charts().unwrap_err();
    assert!(
        matches!(
            error,
            SongError::Chart {
                cause: ChartError::TooMany { .. },
                ..
            }
        ),
        "{error}"
    );
}

#[test]
fn replays_that_unpack_to_too_much_are_refused() {
    let too_many = Replay::read(&osr::file(1, 0, &",".repeat(MAX_FRAMES + 1), ""));
    assert!(matches!(
        too_many,
        Err(ReplayError::TooMany { what: "frames", .. })
    ));
    let too_large = Replay::read(&osr::file(30_000_016, 0, "", &" ".repeat(2 << 20)));
    assert!(matches!(
        too_large,
        Err(ReplayError::TooMany {
            what: "unpacked bytes",
            ..
        })
    ));
}

fn odd_number() -> impl Strategy<Value = &'static str> {
    prop::sample::select(
        &[
            "0", "1", "2", "8", "-1", "0.5", "-50", "300", "1e-300", "1e300", "-1e9", "NaN", "",
        ][..],
    )
}

proptest! {
    #![proptest_config(cases(128))]

    #[test]
    fn any_map_of_odd_numbers_is_refused_or_plays_to_its_end(rows in prop::collection::vec(prop::array::uniform6(odd_number()), 0..12)) {
        let timing: Vec<_> = rows.iter().map(|row| row[..3].join(",")).collect();
        let objects = rows.iter().flat_map(|[.., a, b, c]| [format!("0,0,{a},1,{b}"), format!("0,0,{a},2,0,L|1:1,{b},{c}"), format!("0,0,{b},8,0,{c}")]);
        let map = Map::of(objects).standard().timing(&timing.join("\n"));
        osu::parse(map.text().as_bytes()).into_iter().for_each(playable::check);
    }

    #[test]
    fn any_course_of_odd_commands_is_refused_or_plays_to_its_end(
        lines in prop::collection::vec(("#(BPMCHANGE|DELAY|SCROLL|MEASURE 4/|BRANCHSTART p,0,|N|E|M|BRANCHEND|SECTION|LEVELHOLD|HBSCROLL)", odd_number(), "[0-9]{0,4},?"), 0..16)
    ) {
        let body: String = lines.iter().map(|(command, number, symbols)| format!("{command} {number}\n{symbols}\n")).collect();
        tja::parse(course_text("", &body).as_bytes()).into_iter().flatten().for_each(playable::check);
    }
}
