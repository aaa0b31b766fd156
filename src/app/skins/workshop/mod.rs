//! The skin workshop: a skin in motion, which follows its files as they are saved.

mod actions;
mod atlas_tab;
mod display;
mod elements_tab;
mod inspector;
mod pick;
mod player;
mod pointing;
mod problem_list;
mod scenes;
mod scenes_tab;
mod screen;
mod sheet_pane;
mod subject;
mod transport;
mod viewport;
mod widgets;

pub use screen::WorkshopScreen;
