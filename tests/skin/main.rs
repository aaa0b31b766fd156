//! Skins: finding, decoding, checking, reloading and publishing them.

mod atlas;
mod budget;
mod commands;
mod corpus;
mod docs;
#[path = "../support/faulty_sheet.rs"]
mod faulty_sheet;
mod fixture;
mod ini;
mod limits;
mod lookup;
mod outputs;
#[path = "../support/packers.rs"]
mod packers;
mod problems;
mod publishing;
mod reload;
mod sheet_faults;
mod sheets;
mod sounds;
#[path = "../support/mod.rs"]
mod support;
mod svg;
