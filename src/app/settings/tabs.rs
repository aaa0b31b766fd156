//! The tabs, and what is on those about playing.

use super::form::Form;
use super::{bindings, devices, folders};
use crate::app::Route;
use crate::store::settings::Group;

pub struct Tab {
    pub name: &'static str,
    /// The help while no row has the focus.
    pub about: &'static str,
    /// Whether a play runs beside it.
    pub shows_play: bool,
    pub fill: fn(&mut Form),
}

pub const TABS: [Tab; 6] = [
    Tab {
        name: "Drum",
        about: "What you strike the drum with.\n\nLeft and Right change the tab. On a drum: centre, then the rims, then centre again.",
        shows_play: false,
        fill: drum,
    },
    Tab {
        name: "Play",
        about: "The rules and looks of a play. The picture shows each change at once.",
        shows_play: true,
        fill: play,
    },
    Tab {
        name: "Sound",
        about: "Volumes, the output device and its timing.",
        shows_play: false,
        fill: devices::sound,
    },
    Tab {
        name: "Display",
        about: "The window, and how frames reach the screen.",
        shows_play: false,
        fill: devices::display,
    },
    Tab {
        name: "Songs",
        about: "Where your songs and skins are. Folders are read in place and never changed.",
        shows_play: false,
        fill: folders::songs,
    },
    Tab {
        name: "Maze",
        about: "How you tilt the board.",
        shows_play: false,
        fill: |form| form.group(Group::Maze),
    },
];

fn drum(form: &mut Form) {
    bindings::rows(form);
    bindings::layout(form);
    form.group(Group::Drum);
    let help = "Shows every press as the game hears it.";
    form.link("Test your keys and drum…", help, Route::InputTest);
    form.heading("Player");
    form.group(Group::Player);
}

fn play(form: &mut Form) {
    form.group(Group::Rules);
    form.link("Choose a skin…", "Any osu! skin works.", Route::SkinPicker);
    form.heading("Lane");
    form.group(Group::Lane);
    form.heading("Background");
    form.group(Group::Background);
    if let Some(advice) = form.video_advice {
        form.note(advice);
    }
    form.heading("Figures");
    form.group(Group::Figures);
    let help = "Move, scale and hide the score, the health bar and the other figures.";
    form.link("Edit the HUD…", help, Route::HudEditor(None));
}
