//! What taiko draws, and the exports and screens that are built on it.

#[path = "../support/allocations.rs"]
mod allocations;
#[path = "../support/mod.rs"]
mod support;

mod analysis;
mod animation;
mod as_in_osu;
mod cost;
mod hud;
mod layouts;
mod markers;
mod mods;
mod parts;
mod practice;
mod render;
mod rig;
mod scrolling;
mod tja;
mod video;
