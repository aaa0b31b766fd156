//! The one list of everything that a skin can supply.

use super::menu_art;
use crate::engine::skin::Table;
use crate::{maze, taiko};

/// Every element of both games and the menus. Loading, checking and the docs all read this.
pub fn skin_tables() -> Vec<&'static Table> {
    [
        taiko::view::elements::TABLES,
        maze::view::elements::TABLES,
        &[menu_art::HOME, menu_art::MASCOT],
    ]
    .concat()
}
