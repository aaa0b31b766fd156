//! One level's text, what it describes, and the text after each kind of change.

use std::sync::Arc;

use glam::DVec2;

use super::change::Change;
use super::grid::{Figure, Grid, spot_at};
use super::kind::{Kind, Units};
use super::lines::{Line, Lines, join, numbered};
use super::piece::{Piece, tidy};
use crate::maze::level::draft::check_range;
use crate::maze::level::fault::excerpt;
use crate::maze::level::limits::{BOARD_SIDE, HINT_LENGTH, MAX_SHAPES, NAME_LENGTH};
use crate::maze::level::native::{self, RAPTOR_SPEED};
use crate::maze::level::options::numbers;
use crate::maze::level::sizes::CELL;
use crate::maze::level::{Fault, Level, Wall, World};

/// The words of the lines that head a level, in the order in which new ones are put.
const HEADINGS: [&str; 4] = ["level", "world", "hint", "medals"];

/// One level at one moment. A change gives a new sheet, or the fault that the level would have.
#[derive(Clone, Debug)]
pub struct Sheet {
    pub(super) text: Arc<[u8]>,
    /// What the text describes.
    pub level: Arc<Level>,
    /// Why the level cannot be played, although all its lines are sound.
    pub flaw: Option<Fault>,
    /// What its pieces are measured in.
    pub units: Units,
    pieces: Vec<Piece>,
    sources: Vec<Source>,
}

/// Where the text has a piece.
#[derive(Clone, Copy, Debug)]
enum Source {
    Line(usize),
    Drawn(Figure),
}

fn stated_speed(line: &Line) -> Option<f64> {
    let text = Some(line.rest()).filter(|_| line.word() == "speed")?;
    numbers(text).ok()?.pop()
}

fn with_speed(mut piece: Piece, speed: f64) -> Piece {
    if piece.kind == Kind::Raptor && speed != RAPTOR_SPEED {
        piece.set("speed", &[speed]);
    }
    piece
}

impl Sheet {
    pub(super) fn read(text: Arc<[u8]>) -> Result<Self, Fault> {
        let lines = Lines::split(&text);
        let draft = native::draft(numbered(&lines.0, 1)).map_err(|error| error.fault)?;
        let flaw = draft.check_whole().err().map(|error| error.fault);
        let level = draft.unchecked().level;

        let (mut speed, mut drawn_speed, mut found) = (RAPTOR_SPEED, RAPTOR_SPEED, Vec::new());
        for (index, line) in lines.0.iter().enumerate() {
            speed = stated_speed(line).unwrap_or(speed);
            if line.row().is_some() {
                drawn_speed = speed;
            } else if let Some(kind) = Kind::from_word(&line.word()) {
                let piece = Piece::read(kind, line.rest());
                found.extend(piece.map(|piece| (with_speed(piece, speed), Source::Line(index))));
            }
        }
        let grid = Grid::read(&lines);
        let drawn = |figure: Figure| {
            (
                with_speed(figure.piece(), drawn_speed),
                Source::Drawn(figure),
            )
        };
        found.extend(grid.figures().into_iter().map(drawn));
        let (pieces, sources) = found.into_iter().unzip();

        // The first wall is the top border, which is centred on the floor's edge.
        let border = level.walls[0];
        let units = Units {
            scale: level.scale,
            thickness: tidy(2.0 * (border.centre.y + border.half.y) / level.scale),
            cell: match grid.is_empty() {
                true => 10_f64.powf((CELL / level.scale).log10().round()),
                false => 1.0,
            },
        };
        Ok(Self {
            text,
            level: level.into(),
            flaw,
            units,
            pieces,
            sources,
        })
    }

    /// All that is on the board but its border.
    pub fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// The board's width and height.
    pub fn size(&self) -> DVec2 {
        (self.level.size / self.units.scale).map(tidy)
    }

    /// The index of the smallest piece that is within `reach` of `point`.
    pub fn piece_at(&self, point: DVec2, reach: f64) -> Option<usize> {
        let area = |shape: Wall| (shape.half + shape.round).element_product();
        let near = self.pieces.iter().enumerate().flat_map(|(index, piece)| {
            let shapes = piece.shapes(self.units).into_iter();
            (shapes.filter(|shape| shape.distance(point) <= reach))
                .map(move |shape| (index, area(shape)))
        });
        let smallest = near.min_by(|a, b| a.1.total_cmp(&b.1));
        smallest.map(|(index, _)| index)
    }

    /// The index of `piece`, or of the wall or trench that it has become a part of.
    pub fn find(&self, piece: &Piece) -> Option<usize> {
        let holds = |other: &Piece| {
            let shapes = other.shapes(self.units);
            let is_covered =
                |&point: &DVec2| shapes.iter().any(|shape| shape.distance(point) < 1e-6);
            other.kind == piece.kind && piece.points.iter().all(is_covered)
        };
        let same = self.pieces.iter().position(|other| other == piece);
        same.or_else(|| self.pieces.iter().position(holds))
    }

    /// A level that can be played stays so.
    fn edited(&self, edit: impl FnOnce(&mut Lines) -> Result<(), Fault>) -> Result<Self, Fault> {
        let mut lines = Lines::split(&self.text);
        edit(&mut lines)?;
        let sheet = Self::read(join(&lines.0).into())?;
        match (&self.flaw, &sheet.flaw) {
            (None, Some(flaw)) => Err(flaw.clone()),
            _ => Ok(sheet),
        }
    }

    /// After `change`. A piece that has a line keeps it. A new one goes into the drawing if it
    /// can, and else on a line after the others.
    pub fn changed(&self, change: &Change) -> Result<Self, Fault> {
        let (mut listed, mut drawn) = (Vec::new(), Vec::new());
        for &index in &change.removed {
            match self.sources[index] {
                Source::Line(line) => listed.push(line),
                Source::Drawn(figure) => drawn.push(figure),
            }
        }
        listed.sort_unstable();
        self.edited(|lines| {
            if let (&[index], [piece]) = (&change.removed[..], &change.added[..]) {
                let texts: Vec<_> = piece.lines(self.units).take(2).collect();
                match (&listed[..], &texts[..]) {
                    _ if self.pieces[index] == *piece => return Ok(()),
                    (&[line], [text]) => {
                        lines.0[line].rewrite(text);
                        set_speed(lines, line, piece);
                        return Ok(());
                    }
                    _ => {}
                }
            }
            lines.remove(&listed);
            let mut grid = Grid::read(lines);
            let evicted = grid.erase(drawn).into_iter().map(Figure::piece);
            let undrawn = change.added.iter().filter(|piece| !grid.draw(piece));
            for piece in evicted.chain(undrawn.cloned()) {
                for (count, text) in piece.lines(self.units).enumerate() {
                    if count > MAX_SHAPES {
                        return Err(Fault::TooMany("shapes in one level", MAX_SHAPES));
                    }
                    let line = lines.append(&text);
                    set_speed(lines, line, &piece);
                }
            }
            grid.write(lines);
            Ok(())
        })
    }

    /// With its right and bottom borders moved.
    pub fn resized(&self, size: DVec2) -> Result<Self, Fault> {
        for side in (size * self.units.scale).to_array() {
            check_range("board's width and height", side, BOARD_SIDE)?;
        }
        self.edited(|lines| {
            if let Some(line) = lines.last("size") {
                lines.0[line].rewrite(&format!("size {} {}", tidy(size.x), tidy(size.y)));
                return Ok(());
            }
            let mut grid = Grid::read(lines);
            grid.resize(spot_at(size).ok_or(Fault::PartialCell)?)?;
            grid.write(lines);
            Ok(())
        })
    }

    /// With another name.
    pub fn named(&self, name: &str) -> Result<Self, Fault> {
        self.headed("level", &excerpt(name, NAME_LENGTH))
    }

    /// With another hint, or none if it is empty.
    pub fn hinted(&self, hint: &str) -> Result<Self, Fault> {
        self.headed("hint", &excerpt(hint, HINT_LENGTH))
    }

    /// In another world.
    pub fn in_world(&self, world: World) -> Result<Self, Fault> {
        self.headed("world", &world.name().to_lowercase())
    }

    /// With these seconds for gold, silver and bronze.
    pub fn with_medals(&self, [gold, silver, bronze]: [f64; 3]) -> Result<Self, Fault> {
        self.headed("medals", &format!("{gold} {silver} {bronze}"))
    }

    fn headed(&self, word: &str, value: &str) -> Result<Self, Fault> {
        let text = format!("{word} {value}");
        self.edited(|lines| {
            match lines.last(word) {
                _ if value.is_empty() && word != "level" => {
                    while let Some(line) = lines.last(word) {
                        lines.remove(&[line]);
                    }
                }
                Some(line) => lines.0[line].rewrite(text.trim_end()),
                None => {
                    let earlier = HEADINGS.into_iter().take_while(|&earlier| earlier != word);
                    let last = earlier.filter_map(|earlier| lines.last(earlier)).max();
                    lines.insert(last.map_or(0, |last| last + 1), text.trim_end());
                }
            }
            Ok(())
        })
    }
}

/// Has the raptor on the line at `index` walk as fast as `piece`, and leaves the others as they are.
fn set_speed(lines: &mut Lines, index: usize, piece: &Piece) {
    if piece.kind != Kind::Raptor {
        return;
    }
    let wanted = piece.option("speed").map_or(RAPTOR_SPEED, |speed| speed[0]);
    let present = lines.0[..index].iter().rev().find_map(stated_speed);
    let present = present.unwrap_or(RAPTOR_SPEED);
    if wanted == present {
        return;
    }
    let mut below = (lines.0[index + 1..].iter()).take_while(|line| line.word() != "speed");
    if below.any(|line| line.word() == "raptor" || line.row().is_some()) {
        lines.insert(index + 1, &format!("speed {present}"));
    }
    let text = format!("speed {wanted}");
    match lines.0[..index].last_mut() {
        Some(above) if above.word() == "speed" => above.rewrite(&text),
        _ => lines.insert(index, &text),
    }
}
