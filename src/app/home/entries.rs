//! The buttons in the top right corner.

use crate::app::Route;
use crate::app::ui::prelude::*;

const SIZE: Vec2 = vec2(132.0, 42.0);

struct Entry {
    name: &'static str,
    route: fn() -> Route,
}

/// From the top.
const ENTRIES: [Entry; 4] = [
    Entry {
        name: "Versus",
        route: || Route::VersusSongs,
    },
    Entry {
        name: "Rooms",
        route: || Route::Rooms(None),
    },
    Entry {
        name: "Profile",
        route: || Route::Profile {
            is_over_songs: false,
        },
    },
    Entry {
        name: "Coach",
        route: || Route::Coach,
    },
];

/// Returns where the one that was pressed leads.
pub fn show(ui: &mut Ui) -> Option<Route> {
    let mut column = Column::new(ui.screen.padded(MARGIN, 22.0).align(TOP_RIGHT, SIZE));
    let mut chosen = None;
    for entry in &ENTRIES {
        chosen = chosen.or(ui.button(column.take(SIZE.y), entry.name).then(entry.route));
    }
    chosen
}
