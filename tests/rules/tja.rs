//! Reading `.tja` files.

use glam::Vec2;
use velodon::taiko::chart::{Chart, ChartError, Course, Format, Span, tja};

use crate::fixture::*;
use crate::support::project;

pub fn input(name: &str) -> Vec<Chart> {
    tja::parse(&std::fs::read(project("tests/inputs").join(name)).unwrap()).unwrap()
}

fn parse(text: &str) -> Result<Vec<Chart>, ChartError> {
    tja::parse(text.replace(" / ", "\n").as_bytes())
}

fn names(charts: &[Chart]) -> Vec<&str> {
    charts
        .iter()
        .map(|chart| chart.info.difficulty.as_str())
        .collect()
}

#[test]
fn a_measures_symbols_share_it_equally_at_the_tempo_in_force() {
    for (body, expected) in [
        ("1020, / 1,", "don 1000, kat 2000, don 3000"),
        (", / 1,", "don 3000"),
        (
            "#MEASURE 3/4 / 111, / 2,",
            "don 1000, don 1500, don 2000, kat 2500",
        ),
        (
            "11 / #BPMCHANGE 240 / 11, / 2,",
            "don 1000, don 1500, don 2000, don 2250, kat 2500",
        ),
        ("1, / #DELAY 0.25 / 2,", "don 1000, kat 3250"),
        ("11 / , / 2,", "don 1000, don 2000, kat 3000"),
        ("1 / #DELAY .5 / #DELAY +.5 / 2,", "don 1000, kat 3000"),
        ("1 / #MEASURE 2/4 / 2, / 1,", "don 1000, kat 1500, don 2000"),
        ("1, / #DELAY -2.5 / 2,", "kat 500, don 1000"),
        ("#BPMCHANGE -120 / 12,", "kat 0, don 1000"),
        ("34AB,", "DON 1000, KAT 1500, DON 2000, KAT 2500"),
        (
            "1CF2,",
            "don 1000, bomb 1500-1500, adlib 2000-2000, kat 2500",
        ),
        ("1 x\u{3000}2,", "don 1000, kat 2000"),
        ("1,12 // #END", "don 1000, don 3000, kat 4000"),
    ] {
        assert_eq!(describe(&course("", body).objects), expected, "{body}");
    }
}

#[test]
fn rolls_and_balloons_end_at_an_8_or_else_just_before_the_next_note() {
    for (body, expected) in [
        ("5008,", "roll 1000-2500"),
        ("5558,", "roll 1000-2500"),
        ("5058,", "roll 1000-2500"),
        ("6,08,", "ROLL 1000-4000"),
        ("9098,8,", "balloon 1000-2500"),
        ("5010,", "roll 1000-1950, don 2000"),
        ("57,", "roll 1000-1950, balloon 2000-3000"),
    ] {
        assert_eq!(describe(&course("", body).objects), expected, "{body}");
    }
}

#[test]
fn a_space_in_the_balloon_list_is_a_warning() {
    let chart = &input("space-in-balloon-list.tja")[0];
    assert_eq!(
        (
            chart.objects[0].hits,
            describe(&chart.objects[2..]).as_str()
        ),
        (5, "don 5000, kat 6000")
    );
    assert_eq!(
        chart
            .warnings
            .iter()
            .map(|warning| warning.line)
            .collect::<Vec<_>>(),
        [Some(6)]
    );
}

#[test]
fn a_course_exists_only_if_it_has_a_body() {
    let formats: Vec<_> = input("level-before-course.tja")
        .iter()
        .map(|chart| chart.info.format)
        .collect();
    assert_eq!(
        formats,
        [Format::Tja {
            course: Course::Easy,
            level: 3.0
        }]
    );
}

#[test]
fn courses_are_named_and_sorted_and_headers_hold_into_later_ones() {
    let text = ["Edit", " 2 ", "easy", "3", "Normal"]
        .map(|name| format!("COURSE:{name} / #START / 01, / #END"))
        .join("\n");
    let charts = parse(&format!("BPM:240 / {text}")).unwrap();
    assert_eq!(names(&charts), ["Easy", "Normal", "Hard", "Oni", "Ura"]);
    assert!(
        charts
            .iter()
            .all(|chart| describe(&chart.objects) == "don 500")
    );
    assert_eq!(
        charts
            .iter()
            .map(|chart| &chart.info.md5)
            .collect::<std::collections::HashSet<_>>()
            .len(),
        5
    );
}

#[test]
fn an_unsupported_course_is_declined_by_name_and_the_others_still_play() {
    let charts =
        parse("COURSE:Duet / #START / 1, / #END / COURSE:Hard / #START / 1, / #END").unwrap();
    assert_eq!(
        (names(&charts), warnings(&charts[0])),
        (
            vec!["Hard"],
            vec!["line 2: the course Duet is not supported".into()]
        )
    );
    assert_eq!(
        parse("COURSE:7 / #START / 1,").unwrap_err(),
        ChartError::Declined("the course 7 is not supported".into())
    );
    assert!(
        parse("GAME:Jube / #START / 1,")
            .unwrap_err()
            .to_string()
            .contains("Jube")
    );
    assert_eq!(parse("TITLE:x #START").unwrap_err(), ChartError::NoCourse);
}

#[test]
fn each_part_of_a_two_player_version_is_a_difficulty() {
    let for_two = "STYLE:Double / #START P2 / 2, / #END / #START P1 / 1, / #END";
    let parts = |text: &str| {
        let charts = parse(text).unwrap();
        assert!(charts.iter().all(|chart| chart.warnings.is_empty()));
        let named = charts
            .iter()
            .map(|chart| (&chart.info.difficulty, &chart.objects));
        Vec::from_iter(named.map(|(name, objects)| format!("{name}: {}", describe(objects))))
    };
    assert_eq!(parts(for_two), ["Oni: don 0", "Oni P2: kat 0"]);
    assert_eq!(
        parts(&format!("{for_two} / STYLE:Single / #START / 3, / #END")),
        ["Oni: DON 0", "Oni P1: don 0", "Oni P2: kat 0"]
    );
}

#[test]
fn unknown_or_impossible_commands_are_warnings_with_their_lines() {
    let chart = course(
        "COLOUR:red",
        "#WOBBLE 3 / #BPMCHANGE 0 / #MEASURE 4/0 / 01,",
    );
    assert_eq!(describe(&chart.objects), "don 2000");
    assert_eq!(
        chart
            .warnings
            .iter()
            .map(|warning| warning.line.unwrap())
            .collect::<Vec<_>>(),
        [3, 5, 6, 7]
    );
    assert_eq!(warnings(&chart)[1], "line 5: unknown command #WOBBLE 3");
}

#[test]
fn a_chart_reads_the_same_however_it_was_saved() {
    let text = course_text(
        "TITLE:表ソング: .hack//G // note / SUBTITLE:--夏祭りの歌",
        "#BPMCHANGE 60.0 / 12,",
    );
    let variants: [Vec<u8>; 7] = [
        encoding_rs::SHIFT_JIS.encode(&text).0.into(),
        format!("\u{feff}{}", text.replace('\n', " \r\n\r\n\t")).into(),
        [0xfeff]
            .into_iter()
            .chain(text.encode_utf16())
            .flat_map(u16::to_le_bytes)
            .collect(),
        text.replace('\n', "\r").into(),
        text.replace("#BPMCHANGE ", "#bpmchange")
            .replace("OFFSET:", "Offset : ")
            .into(),
        text.replace("60.0", "  60,0").into(),
        text.replace("\n#END\n", "").into(),
    ];
    for bytes in variants {
        let chart = &tja::parse(&bytes).unwrap()[0];
        assert_eq!(
            [&chart.info.title, &chart.info.artist],
            ["表ソング: .hack//G", "夏祭りの歌"]
        );
        assert_eq!(
            (describe(&chart.objects).as_str(), warnings(chart)),
            ("don 1000, kat 3000", vec![])
        );
    }
}

#[test]
fn scroll_may_be_negative_or_complex_and_changes_in_mid_measure() {
    for (command, x, y) in [
        ("#SCROLL2", 2.0, 0.0),
        ("#SCROLL -1", -1.0, 0.0),
        ("#SCROLL i", 0.0, -1.0),
        ("#SCROLL -2i", 0.0, 2.0),
        ("#SCROLL .5+.5i", 0.5, -0.5),
        ("#SCROLL 1e-1-i", 0.1, 1.0),
        ("#SCROLL 2,8,4", -2.0, 0.0),
        ("#DIRECTION 2", 0.0, 1.0),
        ("#BPMCHANGE 240", 2.0, 0.0),
    ] {
        let chart = course("", &format!("1 / {command} / 1,"));
        assert_eq!(chart.objects[0].speed, Vec2::X * 280.0 / 500.0);
        assert!(
            (chart.objects[1].speed / chart.objects[0].speed.x).abs_diff_eq(Vec2::new(x, y), 1e-6),
            "{command}"
        );
    }
}

#[test]
fn beat_scrolling_changes_speed_for_all_at_once_and_freezes_in_a_delay() {
    for (model, factor) in [("#HBSCROLL", 2.0), ("#BMSCROLL", 1.0)] {
        let chart = course(
            model,
            "#SCROLL 2 / 0, / #BPMCHANGE 240 / 0, / #DELAY 1 / 0,1,",
        );
        let note = chart.objects[0];
        assert_eq!(note.time, ms(6000));
        for (now, beats_left) in [
            (0, 14.0),
            (1000, 12.0),
            (3000, 8.0),
            (4000, 4.0),
            (4900, 4.0),
            (5500, 2.0),
            (6000, 0.0),
        ] {
            assert_near(
                f64::from(note.speed.x) * (note.place - chart.place_at(ms(now))),
                beats_left * factor * 280.0,
                1e-6,
            );
        }
    }
}

#[test]
fn go_go_time_and_bar_lines_switch_in_mid_measure() {
    let chart = course(
        "",
        "1 / #GOGOSTART / #BARLINEOFF / 1, / 0 / #GOGOEND / #BARLINE / #BARLINEON / 1, / ,",
    );
    assert_eq!(
        chart.kiai,
        [Span {
            start: ms(2000),
            end: ms(4000)
        }]
    );
    assert_eq!(
        chart
            .objects
            .iter()
            .map(|object| object.kiai)
            .collect::<Vec<_>>(),
        [false, true, false]
    );
    assert_eq!(
        chart
            .bar_lines
            .iter()
            .map(|line| line.time.ms())
            .collect::<Vec<_>>(),
        [1000.0, 4000.0, 5000.0]
    );
}

#[test]
fn an_enormous_tempo_loads_and_a_vanishing_one_is_declined() {
    let chart = course("", "#BPMCHANGE 1e300 / 1111,");
    assert!(
        chart.objects.iter().all(|object| object.speed.is_finite())
            && chart.beat_at(ms(1e6)).length_ms == 6.0
    );
    assert_eq!(
        parse("BPM:1e-300 / #START / 11,").unwrap_err(),
        ChartError::Declined("Oni lasts longer than 24 days".into())
    );
}
