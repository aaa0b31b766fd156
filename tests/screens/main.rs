//! Every screen, opened, steered and drawn without a window. `harness/mod.rs` says how.

#[path = "../support/allocations.rs"]
mod allocations;
#[path = "../support/mod.rs"]
mod support;

#[path = "../store/maps.rs"]
#[allow(dead_code, reason = "the store's tests use the rest")]
mod maps;

#[path = "../store/plays.rs"]
#[allow(dead_code, reason = "the store's tests use the rest")]
mod plays;

#[path = "../party/client.rs"]
#[allow(dead_code, reason = "the party's tests use the rest")]
mod client;

#[path = "../support/made_up_lazer.rs"]
mod made_up_lazer;
#[path = "../support/made_up_stable.rs"]
mod made_up_stable;
#[path = "../storyboard/videos.rs"]
mod videos;

#[path = "../support/players.rs"]
#[allow(dead_code, reason = "the coach's tests use the rest")]
mod players;

#[path = "../support/namespace.rs"]
mod namespace;
#[path = "../support/poor_network.rs"]
mod poor_network;

mod harness;
mod years_of_play;

mod around_play;
mod audio_output;
mod benchmark;
mod browsing;
mod calibrate;
mod clubs;
mod coach;
mod doctor;
mod evening;
mod every_screen;
#[path = "../support/faulty_sheet.rs"]
mod faulty_sheet;
mod files;
mod first_run;
mod home;
mod hud;
mod hud_editor;
mod import;
mod input_test;
mod maze;
mod maze_editor;
mod maze_runs;
mod mods;
#[allow(dead_code, reason = "these tests use one format")]
#[path = "../support/packers.rs"]
mod packers;
mod party;
mod play;
mod practice;
mod profile;
mod results;
mod rooms;
mod select;
mod settings;
mod skins;
mod skins_in_play;
mod storyboards;
mod tasks;
mod tja;
mod typing;
mod versus;
mod widgets;
mod workshop;
mod workshop_atlas;
