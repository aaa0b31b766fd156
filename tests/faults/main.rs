//! The real program meets a failing driver, a misbehaving window and its own panics.

#![cfg(all(target_os = "linux", target_env = "gnu", target_pointer_width = "64"))]

mod driver;
mod gpu;
mod panics;
mod scene;
#[path = "../support/mod.rs"]
mod support;
mod window;
