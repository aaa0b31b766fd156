//! The maze party: its rules, and its server as phones meet it. Everything stays on loopback.

mod addresses;
#[path = "../support/allocations.rs"]
mod allocations;
mod certificates;
mod client;
mod command;
mod connections;
mod guards;
mod names;
mod packs;
mod returning;
mod rules;
mod seats;
mod setting;
#[path = "../support/mod.rs"]
mod support;
mod together;
