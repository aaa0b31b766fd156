//! What the player can choose about the picture.

use serde::{Deserialize, Serialize};

use crate::taiko::rules::{Mod, Mods};

/// Where the hit-error bar stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ErrorBarPlace {
    /// At the bottom of the screen.
    Bottom,
    /// Under the middle of the lane.
    Lane,
    /// In the lane, under the target.
    Target,
}

/// What decides where the score, the health bar and the other figures stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// The play's rules. A skin's layout is not used, as in osu!stable.
    ByRules,
    /// The skin's layout if it has one, and else the rules.
    BySkin,
    /// The skin's layout if it has one, and else osu!lazer's usual one.
    AsLazer,
}

/// Which of the counters under the drum are shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Counters {
    /// The performance points so far.
    pub pp: bool,
    /// The unstable rate so far.
    pub unstable_rate: bool,
    /// The Greats, Oks and Misses so far.
    pub counts: bool,
    /// The gap to the player's best play.
    pub gap_to_best: bool,
}

impl Counters {
    /// Every one.
    pub const ALL: Self = Self {
        pp: true,
        unstable_rate: true,
        counts: true,
        gap_to_best: true,
    };
}

/// The looks of a play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The width over the height of the screen whose lane is shown; `None` for the whole width.
    pub lane_aspect: Option<f32>,
    /// How far the playfield is moved down, as a share of the screen's height.
    pub lane_position: f32,
    /// The share of the lane that is covered, from its far end towards the target.
    pub lane_cover: f32,
    /// How much the background picture is darkened, from 0 to 1.
    pub background_dim: f32,
    /// Whether it is less dark in a break.
    pub lightens_breaks: bool,
    /// Whether the skin's banner shows above the lane.
    pub banner: bool,
    /// Whether nothing above or below the lane is seen, as when lanes stand side by side. There is
    /// then no mascot, and a swell is drawn small.
    pub is_lane_only: bool,
    /// Whether hit notes fly off.
    pub flying_notes: bool,
    /// Whether kiai pulses and arrows blink.
    pub flashes: bool,
    /// Whether to show how early or late the last hits were.
    pub hit_error_bar: bool,
    /// What that bar's size is multiplied by.
    pub error_bar_size: f32,
    /// Where that bar stands.
    pub error_bar_place: ErrorBarPlace,
    /// The counters under the drum.
    pub counters: Counters,
    /// Whether to count the presses of each key.
    pub key_counters: bool,
    /// Whether to show the score, accuracy, health and mods.
    pub figures: bool,
    /// Where those stand.
    pub arrangement: Arrangement,
    /// Whether to name the song before its first object.
    pub title: bool,
    /// Whether that name is in its own script, and not in Latin letters.
    pub original_titles: bool,
}

impl Options {
    /// Whether a play with `mods` shows anything behind its lane.
    pub fn shows_background(&self, mods: &Mods) -> bool {
        self.background_dim < 1.0 || mods.has(Mod::Cinema)
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lane_aspect: None,
            lane_position: 0.0,
            lane_cover: 0.0,
            background_dim: 0.4,
            lightens_breaks: true,
            banner: true,
            is_lane_only: false,
            flying_notes: true,
            flashes: true,
            hit_error_bar: true,
            error_bar_size: 1.0,
            error_bar_place: ErrorBarPlace::Bottom,
            counters: Counters::default(),
            key_counters: true,
            figures: true,
            arrangement: Arrangement::BySkin,
            title: true,
            original_titles: false,
        }
    }
}
