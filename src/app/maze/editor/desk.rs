//! The document and what is chosen in it, which all parts of the editor work on.

use glam::DVec2;

use super::tool::Tool;
use crate::app::ui::Toasts;
use crate::maze::level::edit::{Change, Document, Piece, Sheet};
use crate::maze::level::{Colour, Fault};

/// The grid's squares, in cells, and their names.
const GRIDS: [(f64, &str); 4] = [(0.5, "1/2"), (0.25, "1/4"), (0.05, "1/20"), (1.0, "1")];

pub struct Desk {
    pub document: Document,
    pub tool: Tool,
    /// That of the next switch or door: the last that was chosen.
    pub colour: Colour,
    pub shows_route: bool,
    /// Whether walls and raptors move.
    pub is_moving: bool,
    /// An index among the pieces, and the revision that it is of.
    selected: Option<(usize, u64)>,
    grid: usize,
}

/// A fault as a sentence of its own.
pub fn sentence(fault: &Fault) -> String {
    let text = match fault {
        Fault::NoStart | Fault::NoGoal => format!("the level has {fault}"),
        _ => fault.to_string(),
    };
    let (first, rest) = text.split_at(text.ceil_char_boundary(1));
    format!("{}{rest}.", first.to_uppercase())
}

/// Why a step is not taken, if the level would have had this fault.
fn refusal(fault: &Fault) -> String {
    match fault {
        Fault::NoStart => "Not done. A level needs its start, but Select can move it.".into(),
        Fault::NoGoal => "Not done. A level needs a goal, but Select can move it.".into(),
        Fault::InWall(thing) => format!("Not done. The {thing} would be in a wall."),
        Fault::OffBoard(thing) => format!("Not done. The {thing} would be off the board."),
        _ => format!("Not done. {}", sentence(fault)),
    }
}

impl Desk {
    pub fn new(document: Document) -> Self {
        Self {
            document,
            tool: Tool::Select,
            colour: Colour::Red,
            shows_route: true,
            is_moving: false,
            selected: None,
            grid: 0,
        }
    }

    pub fn sheet(&self) -> &Sheet {
        self.document.sheet()
    }

    /// The side of the grid's squares.
    pub fn grid(&self) -> f64 {
        GRIDS[self.grid].0 * self.sheet().units.cell
    }

    pub fn grid_name(&self) -> &'static str {
        GRIDS[self.grid].1
    }

    pub fn next_grid(&mut self) {
        self.grid = (self.grid + 1) % GRIDS.len();
    }

    pub fn snap(&self, point: DVec2) -> DVec2 {
        (point / self.grid()).round() * self.grid()
    }

    /// The chosen piece and its index.
    pub fn selected(&self) -> Option<(usize, &Piece)> {
        let (index, _) = self
            .selected
            .filter(|chosen| chosen.1 == self.document.revision())?;
        Some((index, &self.sheet().pieces()[index]))
    }

    pub fn select(&mut self, index: Option<usize>) {
        self.selected = index.map(|index| (index, self.document.revision()));
        let colour = self.selected().and_then(|(_, piece)| piece.colour());
        self.colour = colour.unwrap_or(self.colour);
    }

    /// Takes `sheet` as one step, or says why not. Returns whether it did.
    pub fn accept(&mut self, toasts: &mut Toasts, sheet: Result<Sheet, Fault>) -> bool {
        let result = sheet.and_then(|sheet| self.document.accept(sheet));
        (result.inspect_err(|fault| toasts.tell(refusal(fault)))).is_ok()
    }

    /// Makes `change`, and chooses the piece that it adds.
    pub fn change(&mut self, toasts: &mut Toasts, change: &Change) {
        if self.accept(toasts, self.sheet().changed(change)) {
            let piece = change.added.first().filter(|_| self.tool != Tool::Erase);
            self.select(piece.and_then(|piece| self.sheet().find(piece)));
        }
    }

    /// Puts what `make` makes of the chosen piece in its place.
    pub fn alter(&mut self, toasts: &mut Toasts, make: impl FnOnce(&Piece) -> Piece) {
        if let Some((index, piece)) = self.selected() {
            self.change(toasts, &Change::replace(index, make(piece)));
        }
    }

    pub fn turn(&mut self, toasts: &mut Toasts, degrees: f64) {
        let grid = self.grid();
        self.alter(toasts, |piece| piece.turned(degrees, grid));
    }

    pub fn duplicate(&mut self, toasts: &mut Toasts) {
        if let Some((_, piece)) = self.selected() {
            let (sheet, centre) = (self.sheet(), piece.centre());
            let inwards = (sheet.size() / 2.0 - centre).signum();
            let copy = piece.moved(inwards * sheet.units.cell);
            self.change(toasts, &Change::add(sheet.pieces(), copy));
        }
    }

    pub fn delete(&mut self, toasts: &mut Toasts) {
        let index = self.selected().map(|(index, _)| index);
        self.change(toasts, &Change::remove(index));
    }

    /// Opens the file's next (1) or previous (-1) level.
    pub fn turn_page(&mut self, step: i32) {
        let (index, count) = (self.document.index(), self.document.count());
        (self.document).open((index + count).wrapping_add_signed(step as isize) % count);
    }
}
