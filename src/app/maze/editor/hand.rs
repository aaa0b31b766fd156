//! Strokes on the board, whether the mouse or the keys make them.

use glam::DVec2;

use super::desk::Desk;
use super::tool::Tool;
use crate::app::ui::Toasts;
use crate::maze::level::Fault;
use crate::maze::level::edit::{Change, Kind, Piece, Sheet};

/// What a stroke does.
#[derive(Clone, Copy, PartialEq)]
pub enum Grip {
    Draw(Kind),
    Erase,
    /// Moves the piece with this index.
    Move(usize),
    /// Moves a piece's handle.
    Reshape(usize, usize),
    /// Moves the view.
    Pan,
}

/// From a press until its release. Its points are in the file's units.
pub struct Stroke {
    pub grip: Grip,
    pub from: DVec2,
    pub is_by_keys: bool,
    /// What letting go now would do, and the level that would come of it.
    pub change: Change,
    pub preview: Result<Sheet, Fault>,
    /// How near to a thing a press had to be.
    reach: f64,
    /// Whether it has been that far from where it began.
    has_left: bool,
    revision: u64,
}

impl Stroke {
    pub fn begin(desk: &mut Desk, from: DVec2, reach: f64, is_by_keys: bool) -> Self {
        let grip = match desk.tool {
            Tool::Draw(kind) => Grip::Draw(kind),
            Tool::Erase => Grip::Erase,
            Tool::Select => handle_at(desk, from, reach).unwrap_or_else(|| {
                let piece = desk.sheet().piece_at(from, reach / 2.0);
                desk.select(piece);
                piece.map_or(Grip::Pan, Grip::Move)
            }),
        };
        Self {
            grip,
            from,
            is_by_keys,
            change: Change::default(),
            preview: Ok(desk.sheet().clone()),
            reach,
            has_left: false,
            revision: desk.document.revision(),
        }
    }

    /// Whether the level is still the one on which it began.
    pub fn is_current(&self, desk: &Desk) -> bool {
        self.revision == desk.document.revision()
    }

    /// Takes its other end to `to`.
    pub fn extend(&mut self, desk: &Desk, to: DVec2) {
        let (sheet, pieces) = (desk.sheet(), desk.sheet().pieces());
        self.has_left |= to.distance(self.from) > self.reach / 2.0;
        let on_board = |point: DVec2| point.clamp(DVec2::ZERO, sheet.size());
        let end = if self.has_left { to } else { self.from };
        let ends = [self.from, end].map(|point| on_board(desk.snap(point)));
        let change = match self.grip {
            Grip::Draw(kind) => {
                Change::add(pieces, Piece::stroke(kind, ends, desk.colour, sheet.units))
            }
            Grip::Erase if ends[0] == ends[1] => {
                Change::remove(sheet.piece_at(self.from, self.reach / 2.0))
            }
            Grip::Erase => Change::erase(pieces, ends),
            Grip::Move(index) if self.has_left => Change::replace(
                index,
                pieces[index].moved(desk.snap(on_board(to) - self.from)),
            ),
            Grip::Reshape(index, handle) if self.has_left => {
                let piece = pieces[index].reshaped(handle, on_board(to), desk.grid(), sheet.units);
                Change::replace(index, piece)
            }
            _ => return,
        };
        if change != self.change {
            (self.preview, self.change) = (sheet.changed(&change), change);
        }
    }

    pub fn finish(self, desk: &mut Desk, toasts: &mut Toasts) {
        if self.change != Change::default() {
            desk.change(toasts, &self.change);
        }
    }
}

/// The nearest handle of the chosen piece, if one is within `reach`.
fn handle_at(desk: &Desk, point: DVec2, reach: f64) -> Option<Grip> {
    let (index, piece) = desk.selected()?;
    let gaps = piece
        .handles(desk.sheet().units)
        .into_iter()
        .map(|at| at.distance(point));
    let (handle, gap) = gaps.enumerate().min_by(|a, b| a.1.total_cmp(&b.1))?;
    (gap <= reach).then_some(Grip::Reshape(index, handle))
}
