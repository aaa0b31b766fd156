//! A sprite engine and two games built on it.
//!
//! Each module imports only from those listed before it, and the two games never import each
//! other: [`engine`], [`taiko`], [`maze`], [`store`], [`export`], [`mod@bench`], [`app`], [`cli`].

pub mod app;
pub mod bench;
pub mod bundled;
pub mod cli;
pub mod engine;
pub mod export;
pub mod maze;
pub mod store;
pub mod taiko;
