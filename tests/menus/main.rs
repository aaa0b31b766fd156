//! The home screen, song select and settings, in a real window.

#[path = "../support/mod.rs"]
mod support;

#[path = "../store/maps.rs"]
#[allow(dead_code, reason = "the store's tests use the rest")]
mod maps;

mod evening;
mod files;
#[cfg(unix)]
mod kills;
mod playing;
mod retry_rig;
mod rig;
mod steering;
mod typing;
