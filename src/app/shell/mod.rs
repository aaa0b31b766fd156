//! The stack of screens, the routes between them, and the services that they share.

pub mod apply;
mod audio_news;
mod clubs;
pub mod context;
mod flash_square;
mod fonts;
mod imports;
pub mod launch;
mod library;
pub mod menu_art;
pub mod opening;
pub mod route;
mod save_notice;
pub mod screen;
mod screens;
mod screenshots;
pub mod skin_manager;
pub mod skin_tables;
pub mod stack;
mod start;
mod timing_overlay;
mod told_faults;
mod waiting;
