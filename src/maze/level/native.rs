//! Velodon's own level format.

use glam::DVec2;

use super::draft::{Draft, Part, check_range};
use super::drawing::Drawing;
use super::entries::Entries;
use super::fault::{Fault, LevelError, excerpt};
use super::layout::Rules;
use super::limits::{HINT_LENGTH, MAX_SHAPES, NAME_LENGTH, RADIUS, THICKNESS};
use super::options::{numbers, without_comment};
use super::shape::{Disc, Raptor, Wall};
use super::sizes::{
    BUMPER_RADIUS, CELL, CHECKPOINT_RADIUS, GEM_RADIUS, GOAL_RADIUS, HOLE_RADIUS, KEY_RADIUS,
    POST_RADIUS, WALL_THICKNESS,
};
use super::world::World;
use super::{piece_lines, symbols};

const VERSION: u32 = 1;
/// Cells a second.
pub(super) const RAPTOR_SPEED: f64 = 1.2;

/// Each word that takes only numbers, as its usage.
const USAGES: [&str; 16] = [
    "size WIDTH HEIGHT",
    "ball RADIUS",
    "thickness WIDTH",
    "speed CELLS_A_SECOND",
    "medals GOLD SILVER BRONZE, in rising seconds",
    "start X Y",
    "goal X Y [RADIUS]",
    "hole X Y [RADIUS]",
    "key X Y [RADIUS]",
    "checkpoint X Y [RADIUS]",
    "gem X Y [RADIUS]",
    "post X Y [RADIUS]",
    "bumper X Y [X Y]",
    "block X Y X Y",
    "wall X Y X Y [X Y ...]",
    "raptor X Y [X Y ...]",
];

/// The version that `line` states, if it is this format's first line.
pub(super) fn version(line: &str) -> Option<Result<(), Fault>> {
    let words: Vec<String> = without_comment(line)
        .split_whitespace()
        .take(4)
        .map(str::to_lowercase)
        .collect();
    if !words.starts_with(&["velodon".into(), "maze".into()]) {
        return None;
    }
    Some(
        match (
            words.get(2).and_then(|number| number.parse().ok()),
            words.len(),
        ) {
            (Some(VERSION), 3) => Ok(()),
            (Some(newer @ 2..), _) => Err(Fault::NewerVersion(newer)),
            _ => Err(Fault::Usage("velodon maze 1")),
        },
    )
}

/// Reads the lines after the first.
pub(super) fn parse<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
    entries: &mut Entries,
) -> Result<(), LevelError> {
    let mut open: Option<Section> = None;
    for (line, text) in lines {
        // Files that were joined end to end repeat their first line.
        let restarts = version(text)
            .transpose()
            .map_err(|fault| fault.at(line))?
            .is_some();
        if restarts || word_and_rest(text).0 == "level" {
            open.take()
                .map_or(Ok(()), |section| entries.push(section.build()?.finish()?))?;
        }
        if restarts {
            continue;
        }
        let section = open.get_or_insert_with(|| Section {
            line,
            ..Section::default()
        });
        section.push(line, text)?;
    }
    open.map_or(Ok(()), |section| entries.push(section.build()?.finish()?))
}

/// Reads the lines of one level, and leaves out the checks on it as a whole.
pub(super) fn draft<'a>(
    lines: impl Iterator<Item = (usize, &'a str)>,
) -> Result<Draft, LevelError> {
    let mut lines = lines.peekable();
    let mut section = Section {
        line: lines.peek().map_or(1, |first| first.0),
        ..Section::default()
    };
    lines.try_for_each(|(line, text)| section.push(line, text))?;
    section.build()
}

/// A line's first word in lower case, and the text after it.
pub(super) fn word_and_rest(text: &str) -> (String, &str) {
    let (word, rest) = text.split_once(ends_word).unwrap_or((text, ""));
    (
        word.to_ascii_lowercase(),
        rest.trim_start_matches(ends_word),
    )
}

/// Whether `#` begins a comment in this line. In a name or a hint it is a part of the text.
pub(super) fn takes_comment(text: &str) -> bool {
    !matches!(&*word_and_rest(text).0, "level" | "hint")
}

/// The row of a drawing that `text` is, without its comment.
pub(super) fn row(text: &str) -> Option<&str> {
    let row = text.split(" #").next()?.trim_end();
    row.starts_with(['+', '|', '-']).then_some(row)
}

fn ends_word(c: char) -> bool {
    c.is_whitespace() || c == ':' || c == '='
}

/// `word` and its usage, if that is among `usages`.
fn find(usages: &[&'static str], word: &str) -> Option<(&'static str, &'static str)> {
    let mut known = usages
        .iter()
        .filter_map(|usage| Some((usage.split_once(' ')?.0, *usage)));
    known.find(|known| known.0 == word)
}

/// One level's lines. Shapes wait until the ball's size is known, since it is their unit.
#[derive(Default)]
struct Section<'a> {
    line: usize,
    name: String,
    hint: String,
    world: World,
    rules: Rules,
    medals: Option<[f64; 3]>,
    size: Option<DVec2>,
    ball: Option<f64>,
    thickness: Option<(f64, usize)>,
    speed: Option<f64>,
    drawing: Drawing<'a>,
    drawn_speed: Option<f64>,
    shapes: Vec<Shape>,
    /// Each piece's line, its word and usage, and the text after the word.
    pieces: Vec<(usize, (&'static str, &'static str), &'a str)>,
}

struct Shape {
    line: usize,
    word: &'static str,
    usage: &'static str,
    numbers: Vec<f64>,
    speed: f64,
}

impl<'a> Section<'a> {
    fn push(&mut self, line: usize, text: &'a str) -> Result<(), LevelError> {
        if let Some(row) = row(text) {
            self.drawn_speed = self.speed;
            return self.drawing.push(line, row);
        }
        let (word, rest) = word_and_rest(text);
        self.read(line, &word, rest).map_err(|fault| fault.at(line))
    }

    fn read(&mut self, line: usize, word: &str, rest: &'a str) -> Result<(), Fault> {
        match word {
            "level" => self.name = excerpt(rest, NAME_LENGTH),
            "hint" => self.hint = excerpt(rest, HINT_LENGTH),
            "capture" => {
                self.rules = match &*without_comment(rest).trim().to_ascii_lowercase() {
                    "skim" => Rules::Skim,
                    "instant" => Rules::Instant,
                    _ => return Err(Fault::Usage("capture skim` or `capture instant")),
                }
            }
            "world" => {
                let name = without_comment(rest).trim();
                self.world = (World::ALL.into_iter())
                    .find(|world| world.name().eq_ignore_ascii_case(name))
                    .ok_or(Fault::Usage("world workshop|temple|glacier|foundry"))?;
            }
            _ => match find(&piece_lines::USAGES, word) {
                Some(_) if self.pieces.len() >= MAX_SHAPES => {
                    return Err(Fault::TooMany("shapes in one level", MAX_SHAPES));
                }
                Some(known) => self.pieces.push((line, known, rest)),
                None => return self.read_numbers(line, word, rest),
            },
        }
        Ok(())
    }

    fn read_numbers(&mut self, line: usize, word: &str, rest: &str) -> Result<(), Fault> {
        let unknown = || Fault::UnknownWord(excerpt(word, NAME_LENGTH));
        let (word, usage) = find(&USAGES, word).ok_or_else(unknown)?;
        let numbers = numbers(rest)?;
        let repeated = match (word, &numbers[..]) {
            ("size", &[width, height]) => self.size.replace(DVec2::new(width, height)).is_some(),
            ("ball", &[radius]) if radius > 0.0 => self.ball.replace(radius).is_some(),
            ("thickness", &[width]) => self.thickness.replace((width, line)).is_some(),
            ("medals", &[gold, silver, bronze]) if 0.0 < gold && numbers.is_sorted() => {
                self.medals.replace([gold, silver, bronze]).is_some()
            }
            ("speed", &[speed]) => {
                self.speed = Some(speed);
                false
            }
            ("size" | "ball" | "thickness" | "medals" | "speed", _) => {
                return Err(Fault::Usage(usage));
            }
            _ if self.shapes.len() >= MAX_SHAPES => {
                return Err(Fault::TooMany("shapes in one level", MAX_SHAPES));
            }
            _ => {
                let speed = self.speed.unwrap_or(RAPTOR_SPEED);
                self.shapes.push(Shape {
                    line,
                    word,
                    usage,
                    numbers,
                    speed,
                });
                false
            }
        };
        if repeated {
            Err(Fault::Repeated(word))
        } else {
            Ok(())
        }
    }

    fn build(self) -> Result<Draft, LevelError> {
        let size = match (self.size, self.drawing.size()) {
            (Some(_), Some(_)) => {
                return Err(Fault::Repeated("size, after the drawing's own").at(self.line));
            }
            (stated, drawn) => stated.or(drawn).ok_or(Fault::NoBoard.at(self.line))?,
        };
        let scale = self.ball.map_or(CELL, f64::recip);
        let thickness = self.thickness.map_or(Ok(WALL_THICKNESS), |(width, line)| {
            check_range("thickness", width * scale, THICKNESS).map_err(|fault| fault.at(line))
        })?;
        let mut draft = Draft::new(size * scale, thickness, scale, self.line)?;
        let level = draft.level();
        (level.name, level.hint, level.rules, level.medals) =
            (self.name, self.hint, self.rules, self.medals);
        level.world = self.world;
        self.drawing.add_walls(&mut draft, b"+", scale, thickness)?;
        symbols::add(
            &self.drawing,
            &mut draft,
            scale,
            self.drawn_speed.unwrap_or(RAPTOR_SPEED) * scale,
        )?;
        for shape in self.shapes {
            let parts = shape
                .parts(scale, thickness)
                .map_err(|fault| fault.at(shape.line))?;
            parts
                .into_iter()
                .try_for_each(|part| draft.add(part, shape.line))?;
        }
        for (line, known, text) in self.pieces {
            let part = piece_lines::part(known, text, scale, thickness);
            draft.add(part.map_err(|fault| fault.at(line))?, line)?;
        }
        Ok(draft)
    }
}

impl Shape {
    fn parts(&self, scale: f64, thickness: f64) -> Result<Vec<Part>, Fault> {
        let (pairs, odd) = self.numbers.as_chunks::<2>();
        let points: Vec<DVec2> = pairs
            .iter()
            .map(|&pair| DVec2::from(pair) * scale)
            .collect();
        let disc = |usual: f64| {
            Disc::new(
                points[0],
                odd.first().map_or(usual, |radius| radius * scale),
            )
        };
        Ok(vec![match (self.word, &points[..], odd) {
            ("start", &[start], []) => Part::Start(start),
            ("goal", [_], _) => Part::Goal(disc(GOAL_RADIUS)),
            ("hole", [_], _) => Part::Hole(disc(HOLE_RADIUS)),
            ("key", [_], _) => Part::Key(disc(KEY_RADIUS)),
            ("checkpoint", [_], _) => Part::Checkpoint(disc(CHECKPOINT_RADIUS)),
            ("gem", [_], _) => Part::Gem(disc(GEM_RADIUS)),
            ("post", [_], _) => {
                check_range("radius", disc(POST_RADIUS).radius, RADIUS)?;
                Part::Wall(Wall::post(disc(POST_RADIUS)))
            }
            ("bumper", &[from @ to] | &[from, to], []) => {
                Part::Bumper(Wall::capsule(from, to, BUMPER_RADIUS))
            }
            ("block", &[a, b], []) => Part::Wall(Wall::block(a, b)),
            ("raptor", [_, ..], []) => Part::Raptor(Raptor {
                speed: self.speed * scale,
                path: points.clone(),
            }),
            ("wall", [_, _, ..], []) => {
                let piece = |ends: &[DVec2]| Part::Wall(Wall::line(ends[0], ends[1], thickness));
                return Ok(points.windows(2).map(piece).collect());
            }
            _ => return Err(Fault::Usage(self.usage)),
        }])
    }
}
