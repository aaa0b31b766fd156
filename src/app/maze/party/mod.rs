//! The host's screen at a party.

mod arena;
mod buttons;
mod layout;
mod locals;
mod overlay;
mod screen;
mod setup;
mod sidebar;
mod standings;
mod team;

pub use screen::PartyScreen;
