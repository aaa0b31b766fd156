//! The editor's document: what a change does to a file's text, and what it leaves alone.

use std::fs;

use glam::{DVec2, dvec2};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use velodon::maze::level::edit::{Change, Document, Kind, Piece, Sheet, Value};
use velodon::maze::level::{Colour, Fault, Level, Pack, Rules, Wall, World, single_level};

const FILE: &str = "# My levels
velodon maze 1
level First  # not a comment
speed 2

  +-------+-----------+
  |   S   |   1       |  # the raptor
  |       +       K   |
  |   C       B       |
  | OO    +---+   O   |
  |       | G     1   |
  +-------+-----------+
  GEM: 4.50, 0.5   # high up
  raptor 0.5 2.5 1.5 2.5

# The second has no drawing.
level Second
size 4 3
start 1 1
goal 3 2
";

fn open(text: &str) -> Document {
    Document::read("file", text.as_bytes()).unwrap()
}

fn text(document: &Document) -> String {
    String::from_utf8(document.bytes()).unwrap()
}

fn levels(bytes: &[u8]) -> Vec<Level> {
    let mut pack = Pack::default();
    pack.read("file", bytes).unwrap();
    (pack.entries().iter().map(|entry| entry.level.clone())).collect()
}

fn apply(document: &mut Document, change: impl FnOnce(&Sheet) -> Change) -> Result<(), Fault> {
    let sheet = document.sheet();
    document.accept(sheet.changed(&change(sheet))?)
}

fn draw(document: &mut Document, kind: Kind, from: DVec2, to: DVec2) -> Result<(), Fault> {
    apply(document, |sheet| {
        Change::add(
            sheet.pieces(),
            Piece::stroke(kind, [from, to], Colour::Blue, sheet.units),
        )
    })
}

fn alter(document: &mut Document, at: DVec2, make: impl FnOnce(&Piece, &Sheet) -> Piece) {
    let changed = apply(document, |sheet| {
        let index = sheet.piece_at(at, 0.0).unwrap();
        Change::replace(index, make(&sheet.pieces()[index], sheet))
    });
    changed.unwrap();
}

#[test]
fn pieces_go_into_the_drawing_where_they_fit_and_else_on_lines() {
    let mut document = open(FILE);
    draw(&mut document, Kind::Wall, dvec2(3.5, 1.5), dvec2(5.0, 1.5)).unwrap();
    draw(&mut document, Kind::Gem, dvec2(1.5, 1.0), dvec2(1.5, 1.0)).unwrap();
    draw(&mut document, Kind::Door, dvec2(2.0, 1.0), dvec2(2.0, 2.0)).unwrap();
    alter(&mut document, dvec2(4.0, 1.0), |key, _| {
        key.moved(dvec2(0.1, 0.0))
    });
    alter(&mut document, dvec2(4.5, 0.5), |gem, _| {
        gem.moved(dvec2(0.0, 2.0))
    });
    let expected = FILE
        .replace("|       +       K   |", "|     $ +           |")
        .replace("|   C       B       |", "|   C       B +-----+")
        .replace("GEM: 4.50, 0.5   #", "gem 4.5 2.5   #")
        .replace("1.5 2.5\n", "1.5 2.5\n  door 2 1 2 2 blue\n  key 4.1 1\n");
    assert_eq!(text(&document), expected);
}

#[test]
fn a_raptor_changes_speed_alone() {
    let mut document = open(FILE);
    draw(
        &mut document,
        Kind::Raptor,
        dvec2(4.5, 1.5),
        dvec2(4.5, 2.5),
    )
    .unwrap();
    for _ in 0..3 {
        alter(&mut document, dvec2(0.7, 2.5), |raptor, sheet| {
            raptor.stepped(Value::Speed, 1, sheet.units)
        });
    }
    let speeds: Vec<_> = (document.sheet().level.raptors.iter())
        .map(|raptor| raptor.speed / 5.0)
        .collect();
    assert_eq!(speeds, [2.0, 2.6, 1.2]);
    assert_eq!(text(&document).matches("speed").count(), 3);
}

#[test]
fn the_eraser_cuts_gaps_and_a_deleted_line_leaves_its_comment() {
    let mut document = open(FILE);
    draw(&mut document, Kind::Hole, dvec2(2.5, 1.0), dvec2(3.5, 1.0)).unwrap();
    for ends in [
        [dvec2(2.0, 2.5), dvec2(2.0, 3.0)],
        [dvec2(3.0, 0.9), dvec2(3.0, 1.1)],
        [dvec2(4.5, 0.5); 2],
    ] {
        apply(&mut document, |sheet| Change::erase(sheet.pieces(), ends)).unwrap();
    }
    let expected = FILE
        .replace("+       K", "+ OO OO K")
        .replace("| G     1   |\n  +-------+", "+ G     1   |\n  +--------")
        .replace("GEM: 4.50, 0.5   #", "#");
    assert_eq!(text(&document), expected);
}

#[test]
fn a_playable_level_stays_so_and_a_flawed_one_can_be_mended() {
    let mut document = open(FILE);
    let across_the_start = draw(&mut document, Kind::Wall, dvec2(0.0, 0.5), dvec2(2.0, 0.5));
    assert_eq!(across_the_start, Err(Fault::InWall("start")));
    assert_eq!(text(&document), FILE);

    let mut document = open(&FILE.replace('G', " ").replace(" EM", "gem"));
    assert_eq!(document.sheet().flaw, Some(Fault::NoGoal));
    draw(&mut document, Kind::Goal, dvec2(2.5, 2.5), dvec2(2.5, 2.5)).unwrap();
    assert_eq!(levels(&document.bytes()), levels(FILE.as_bytes()));

    let ragged = Document::read("file", FILE.replace("K   |", "K |").as_bytes());
    assert!(
        ragged
            .unwrap_err()
            .to_string()
            .starts_with("line 8: ragged row")
    );
}

#[test]
fn headings_and_size_change_only_the_open_level() {
    let mut document = open(FILE);
    let larger = document.sheet().resized(dvec2(6.0, 4.0));
    document.accept(larger.unwrap()).unwrap();
    assert!(text(&document).contains("  |   S   |   1           |  # the raptor\n"));
    assert_eq!(
        document.sheet().resized(dvec2(4.0, 4.0)).unwrap_err(),
        Fault::OffBoard("last piece")
    );
    document.undo();

    document.open(1);
    let sheet = document.sheet().with_medals([1.0, 2.5, 3.0]).unwrap();
    let sheet = sheet
        .hinted("Mind\nthe #1 gap")
        .unwrap()
        .in_world(World::Glacier)
        .unwrap();
    let sheet = sheet
        .named("Third")
        .unwrap()
        .resized(dvec2(5.0, 3.0))
        .unwrap();
    document.accept(sheet).unwrap();
    let head = "Third\nworld glacier\nhint Mind the #1 gap\nmedals 1 2.5 3\nsize 5 3";
    assert_eq!(text(&document), FILE.replace("Second\nsize 4 3", head));
}

#[test]
fn other_games_levels_become_ours_with_the_same_board() {
    let mouse = b"o---o---o---o\n|       |   |\no   o   o   o\n|   |       |\no---o---o---o\n";
    let document = Document::read("file", mouse).unwrap();
    assert!(document.is_converted());
    assert_eq!(levels(&document.bytes()), levels(mouse));

    let pack = br#"{"requirements": {"ball": {"radius": 16}, "hole": {"radius": 28},
        "window": {"width": 480, "height": 640}},
      "levels": [{"comment": "One", "init": {"x": 50, "y": 50}, "checkpoints": [{"x": 400, "y": 600}],
        "holes": [{"x": 200, "y": 90}], "keys": [{"x": 300, "y": 90}],
        "boxes": [{"x1": 0, "y1": 200, "x2": 301, "y2": 220}]}]}"#;
    let expected = Level {
        rules: Rules::Instant,
        ..levels(pack).remove(0)
    };
    assert_eq!(
        levels(&Document::read("file", pack).unwrap().bytes()),
        [expected]
    );
}

fn campaign() -> Vec<String> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/maps/maze")).unwrap();
    let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|ending| ending == "maze"));
    files.sort();
    files
        .iter()
        .map(|file| fs::read_to_string(file).unwrap())
        .collect()
}

#[test]
fn a_name_in_an_older_encoding_is_read_and_any_new_name_is_kept() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1251, WINDOWS_1252};

    for (encoding, name) in [
        (WINDOWS_1252, "Caf\u{e9} de la for\u{ea}t"),
        (WINDOWS_1251, "Большой лабиринт"),
        (SHIFT_JIS, "はじめての迷路"),
    ] {
        let file = FILE.replace("First  # not a comment", name);
        let bytes = encoding.encode(&file).0;
        assert_eq!(levels(&bytes), levels(file.as_bytes()));
        assert!(single_level(&bytes, 0).unwrap().contains(name));

        let mut document = Document::read("file", &bytes).unwrap();
        assert_eq!(document.sheet().level.name, name);
        assert_eq!(document.bytes(), *bytes);
        for (more, stays_older) in [(" 2", true), (" \u{1f3b2}", false)] {
            let new = format!("{name}{more}");
            (document.accept(document.sheet().named(&new).unwrap())).unwrap();
            assert_eq!(levels(&document.bytes())[0].name, new);
            assert_eq!(String::from_utf8(document.bytes()).is_err(), stays_older);
        }
    }
}

#[test]
fn a_wrong_guess_or_a_stray_byte_spoils_no_line_that_was_not_edited() {
    use encoding_rs::{SHIFT_JIS, WINDOWS_1252};

    let old_name = "First  # not a comment";
    let short_texts = [
        (SHIFT_JIS, "迷路"),
        (SHIFT_JIS, "ソフトな能力"),
        (WINDOWS_1252, "\u{a3}5"),
        (WINDOWS_1252, "caf\u{e9}"),
    ];
    for (encoding, words) in short_texts {
        let comment = [b"\n# ", &*encoding.encode(words).0, b"\n"].concat();
        let file = |name: &str| [FILE.replace(old_name, name).as_bytes(), &comment].concat();
        let bytes = file("Caf\u{e9} 迷路");
        assert_eq!(levels(&bytes)[0].name, "Caf\u{e9} 迷路");

        let mut document = Document::read("file", &bytes).unwrap();
        assert_eq!(document.bytes(), bytes);
        for name in ["Plain", "\u{e9}t\u{e9}", "大迷路", "\u{1f3b2}"] {
            (document.accept(document.sheet().named(name).unwrap())).unwrap();
            assert_eq!(levels(&document.bytes())[0].name, name);
            assert!(document.bytes().ends_with(&comment), "{words}, {name}");
        }
    }
}

/// `text` as people save it, with a comment that is not ASCII.
fn saved_as(text: &str, ending: &str, encoding: usize, ends_last_line: bool) -> Vec<u8> {
    let text = format!("{}\n# caf\u{e9}", text.trim_end()) + if ends_last_line { "\n" } else { "" };
    let text = text.replace('\n', ending);
    let marked = format!("\u{feff}{text}");
    match encoding {
        0 => text.into_bytes(),
        1 => marked.into_bytes(),
        2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        3 => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.chars().map(|letter| letter as u8).collect(),
    }
}

/// Which points of a lattice are in a wall, a bumper or a hole, but for those near `spared`.
fn solid_points(sheet: &Sheet, spared: &[Wall]) -> Vec<bool> {
    let (level, size) = (&sheet.level, sheet.size());
    let rows = 0..(size.y * 4.0) as u32;
    let points =
        rows.flat_map(|y| (0..(size.x * 4.0) as u32).map(move |x| dvec2(x.into(), y.into()) / 4.0));
    let is_solid = |point: DVec2| {
        (level.walls.iter().chain(&level.bumpers)).any(|wall| wall.distance(point) < 0.01)
            || level.holes.iter().any(|hole| hole.contains(point))
    };
    let is_far = |point: &DVec2| spared.iter().all(|shape| shape.distance(*point) > 0.3);
    points
        .filter(is_far)
        .map(|point| is_solid(point * level.scale))
        .collect()
}

/// One of each kind of step that the editor takes.
fn any_change(sheet: &Sheet, (step, choice, numbers): (u8, usize, [u8; 4])) -> Change {
    let [a, b, c, d] = numbers.map(|number| f64::from(number) / 2.0);
    let (pieces, ends) = (
        sheet.pieces(),
        [dvec2(a, b), dvec2(c, if c < 3.0 { b } else { d })],
    );
    let (index, ends) = (
        choice % pieces.len(),
        ends.map(|point| point.min(sheet.size())),
    );
    let (piece, values) = (&pieces[index], pieces[index].values());
    match step {
        0 => Change::remove(Some(index)),
        1 => Change::replace(
            index,
            piece.moved(dvec2(a, b).map(|length| length % 1.5 - 0.5)),
        ),
        2 => Change::replace(index, piece.turned(if a < b { 90.0 } else { 15.0 }, 0.5)),
        3 => Change::replace(
            index,
            piece.reshaped(
                choice % piece.handles(sheet.units).len(),
                ends[0],
                0.5,
                sheet.units,
            ),
        ),
        4 if !values.is_empty() => Change::replace(
            index,
            piece.stepped(
                values[choice % values.len()],
                if a < b { 1 } else { -1 },
                sheet.units,
            ),
        ),
        5 => Change::erase(pieces, ends),
        _ => {
            let kind = Kind::ALL[choice % if step == 6 { 4 } else { Kind::ALL.len() }];
            Change::add(pieces, Piece::stroke(kind, ends, Colour::Red, sheet.units))
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 48,
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn opening_and_saving_changes_nothing_and_nor_does_a_step_undone(
        text in prop::sample::select([campaign(), vec![FILE.into(); 20]].concat()),
        ending in prop::sample::select(&["\n", "\r\n", "\r"][..]),
        encoding in 0..5_usize,
        ends_last_line: bool,
        steps in prop::collection::vec((0..9_u8, 0..1000_usize, prop::array::uniform4(0..14_u8)), 10),
    ) {
        let bytes = saved_as(&text, ending, encoding, ends_last_line);
        let mut document = Document::read("file", &bytes).unwrap();
        prop_assert_eq!(&document.bytes(), &bytes);

        for step in steps {
            let (before, change) = (document.sheet().clone(), any_change(document.sheet(), step));
            let removed = change.removed.iter().map(|&index| &before.pieces()[index]);
            let touched: Vec<_> = (removed.chain(&change.added)).flat_map(|piece| piece.shapes(before.units)).collect();
            if apply(&mut document, |_| change.clone()).is_ok() {
                let after = document.sheet();
                prop_assert_eq!(solid_points(after, &touched), solid_points(&before, &touched));
                let others = |sheet: &Sheet| sheet.level.keys.len() + sheet.level.piece_count();
                let is_kept = |piece: &Piece| matches!(piece.kind, Kind::Wall | Kind::Hole | Kind::Bumper) || after.find(piece).is_some();
                let kept = before.pieces().iter().enumerate().filter(|(index, _)| !change.removed.contains(index));
                prop_assert!(kept.map(|(_, piece)| piece).chain(&change.added).all(is_kept), "{change:?}");
                prop_assert!(others(after) <= others(&before) + change.added.len());
            }
        }
        let edited = document.bytes();
        prop_assert_eq!(&levels(&edited)[0], &*document.sheet().level);
        prop_assert_eq!(&levels(&edited)[1..], &levels(&bytes)[1..]);
        let count = |bytes: &[u8], sign| bytes.iter().filter(|&&byte| byte == sign).count();
        prop_assert_eq!(count(&edited, b'#'), count(&bytes, b'#'));
        prop_assert_eq!(count(&edited, 0xe9), count(&bytes, 0xe9));
        let endings = [b'\r', b'\n'].map(|sign| count(&edited, sign));
        let lines = endings[0].max(endings[1]);
        prop_assert_eq!(endings, ['\r', '\n'].map(|sign| lines * usize::from(ending.contains(sign))));

        while document.can_undo() {
            document.undo();
        }
        prop_assert_eq!(&document.bytes(), &bytes);
        while document.can_redo() {
            document.redo();
        }
        prop_assert_eq!(document.bytes(), edited);
    }
}
