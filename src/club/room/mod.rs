//! The rules of one room. Pure: time is an argument, in milliseconds on the server's clock.

mod people;
mod rounds;
mod rules;
mod standings;

pub use rules::{Room, Tenure};
