//! `velodon play` and `velodon bench`, run as a user runs them.

mod bench;
#[path = "../support/mod.rs"]
mod support;
mod window;
