//! The row of tiles that lead to the rest of the game.

use crate::app::maze::start::Start;
use crate::app::shell::menu_art;
use crate::app::ui::prelude::*;
use crate::app::{Context, Route};
use crate::engine::skin::Element;
use crate::engine::sprite::{Image, TextStyle};
use crate::store::maze::Origin;

const WIDEST_TILES: f32 = 1140.0;
const TILE_HEIGHT: f32 = 176.0;

pub struct Tile {
    name: &'static str,
    about: &'static str,
    icon: &'static Element,
    /// Whether the music plays on under it, as where its volume is chosen.
    pub keeps_music: bool,
    pub route: fn() -> Route,
}

pub const TILES: [Tile; 6] = [
    Tile {
        name: "Taiko",
        about: "Drum along to osu! maps and TJA charts",
        icon: menu_art::ICON_TAIKO,
        keeps_music: false,
        route: || Route::SongSelect(None),
    },
    Tile {
        name: "Maze",
        about: "Tilt the board and roll the ball home, past holes and raptors",
        icon: menu_art::ICON_MAZE,
        keeps_music: false,
        route: || Route::MazeMenu(Origin::Campaign, Start::Menu),
    },
    Tile {
        name: "Party",
        about: "The whole room plays the maze on its phones",
        icon: menu_art::ICON_PARTY,
        keeps_music: false,
        route: || Route::NewParty,
    },
    Tile {
        name: "Skins",
        about: "Use any osu! skin, or make your own",
        icon: menu_art::ICON_SKINS,
        keeps_music: true,
        route: || Route::SkinPicker,
    },
    Tile {
        name: "Benchmark",
        about: "Find out how fast this computer draws",
        icon: menu_art::ICON_BENCHMARK,
        keeps_music: false,
        route: || Route::BenchmarkMenu,
    },
    Tile {
        name: "Settings",
        about: "Keys, sound, timing and looks",
        icon: menu_art::ICON_SETTINGS,
        keeps_music: true,
        route: || Route::Settings,
    },
];

pub fn row(screen: Rect) -> Rect {
    let width = (screen.width() - 2.0 * MARGIN).min(WIDEST_TILES);
    Rect::around(
        vec2(screen.centre().x, screen.max.y - 124.0 - TILE_HEIGHT / 2.0),
        vec2(width, TILE_HEIGHT),
    )
}

#[derive(Default)]
pub struct Tiles {
    /// How far each is raised, from 0 to 1.
    lifts: [f32; TILES.len()],
    pub last_focused: usize,
}

impl Tiles {
    /// Returns the one that was pressed.
    pub fn show(&mut self, cx: &mut Context) -> Option<&'static Tile> {
        let (ui, mut chosen) = (&mut cx.ui, None);
        let room = row(ui.screen);
        let places = room.columns_apart(PADDING, [FILL; TILES.len()]);
        for (index, tile) in TILES.iter().enumerate() {
            let response = ui.interact(places[index], tile.name, Role::Button);
            ui.ease(&mut self.lifts[index], f32::from(response.focused));
            draw(
                ui,
                places[index],
                tile.name,
                cx.art.skin.image(tile.icon),
                self.lifts[index],
            );
            if response.focused {
                self.last_focused = index;
                ui.label(
                    room.moved(vec2(0.0, 43.0)),
                    BOTTOM,
                    tile.about,
                    BODY.shadow(),
                );
            }
            chosen = chosen.or(response.activated.then_some(tile));
        }
        chosen
    }
}

fn draw(ui: &mut Ui, place: Rect, name: &str, icon: Image, lift: f32) {
    let rect = place.moved(vec2(0.0, -10.0 * lift));
    let ring = rect.inset(-1.0 - 2.0 * lift);
    ui.rounded_rect(ring, RADIUS + 9.0, LIT.mix(AMBER, lift));
    ui.rounded_rect(rect, RADIUS + 7.0, PANEL.mix(LIT, lift));
    let size = Vec2::splat(108.0 + 14.0 * lift);
    ui.fitted(icon, Rect::around(rect.point(vec2(0.5, 0.39)), size));
    let style = TextStyle::new(22.0).bold().color(PAPER.mix(AMBER, lift));
    ui.text(name, rect.point(vec2(0.5, 0.85)), style.origin(CENTRE));
}
