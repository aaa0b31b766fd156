//! A server's database. It is one file, which holds its certificate and invitation too.

pub(super) mod matches;
pub(super) mod members;
mod owner;
pub(super) mod schema;
pub(super) mod scores;
pub(super) mod settings;

pub use members::Member;
pub use owner::Owner;
pub use schema::database_file;
