//! The maze's screens: choosing a level, playing it, and hosting a party.

mod attempt;
mod card;
mod controls;
mod dialog;
mod editor;
mod figures;
mod hud;
mod lesson;
mod menu;
pub(super) mod music;
pub(super) mod party;
mod play;
mod shared_run;
mod sharing;
mod sound;
pub mod start;
mod steering;
mod table;

pub use controls::Controls;
pub(super) use editor::MazeEditor;
pub(super) use menu::MazeMenu;
pub(super) use play::MazePlay;
pub(super) use shared_run::RunScreen;
