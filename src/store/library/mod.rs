//! The song library: folders read in place, remembered in SQLite and searched in memory.
//!
//! An [`Index`] scans and makes [`Catalogue`]s, which answer a [`Query`]. [`LiveLibrary`] runs the
//! index on a worker for a running game.

mod cache;
mod catalogue;
mod entry;
mod index;
mod live;
mod query;
mod read;
mod scanner;
mod walk;
mod watch;
mod words;

pub use catalogue::{Catalogue, Found, Search, SongSet};
pub use entry::{Container, Details, Entry, Place, Problem, SongInfo};
pub use index::{Index, imports_folder};
pub use live::{Activity, LibraryNews, LiveLibrary};
pub use query::{MAX_TERMS, Query};
pub use walk::{FileKind, MAX_DEPTH, SongFile, song_folder};
