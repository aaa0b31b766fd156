//! The engine: files, sprites and the batcher.

mod batcher;
mod files;
mod layers;
#[path = "../support/mod.rs"]
mod support;
mod text;
