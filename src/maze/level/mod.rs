//! Levels: their shapes, their file formats and the generator.
//!
//! Every length is in ball radii, from the board's top left corner with y down.

mod daily;
mod draft;
mod drawing;
pub mod edit;
mod encoding;
mod entries;
mod fault;
mod generate;
mod layout;
pub mod limits;
mod micromouse;
mod mokomaze;
mod moving;
mod native;
mod options;
mod pack;
mod piece_lines;
mod pieces;
mod shape;
mod single;
mod sizes;
mod symbols;
mod world;

pub use daily::daily_level;
pub use entries::Entry;
pub use fault::{Fault, LevelError};
pub use generate::{Recipe, generate};
pub use layout::{Level, Rules};
pub use moving::{Motion, MovingWall};
pub use pack::Pack;
pub use pieces::{Action, Colour, Door, Fan, Floor, Gust, Magnet, Patch, Portal, Switch};
pub use shape::{Disc, Raptor, Wall};
pub use single::single_level;
pub use sizes::{RIM, WALL_THICKNESS};
pub use world::World;
