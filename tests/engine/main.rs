//! The engine: files, sprites and the batcher.

#[path = "../support/allocations.rs"]
mod allocations;
mod batcher;
mod devices;
mod drawing;
mod files;
mod frames;
mod headless;
mod images;
mod shaders;
#[path = "../support/mod.rs"]
mod support;
mod text;
mod textures;
