//! Rooms and clubs. Everything stays on loopback, or in a network namespace of its own.

mod boards;
mod commands;
mod damage;
mod exercise;
mod guards;
mod kills;
mod kit;
#[cfg(target_os = "linux")]
mod lan;
#[path = "../support/namespace.rs"]
mod namespace;
#[path = "../support/players.rs"]
#[expect(dead_code, reason = "no player here has a flaw")]
mod players;
#[path = "../support/poor_network.rs"]
mod poor_network;
mod referee;
mod rooms;
mod rules;
mod stored;
#[path = "../support/mod.rs"]
mod support;
