//! What the player can choose about the picture.

/// The looks of a play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    /// The width over the height of the screen whose lane is shown; `None` for the whole width.
    pub lane_aspect: Option<f32>,
    /// How far the playfield is moved down, as a share of the screen's height.
    pub lane_position: f32,
    /// How much the background picture is darkened, from 0 to 1.
    pub background_dim: f32,
    /// Whether hit notes fly off.
    pub flying_notes: bool,
    /// Whether kiai pulses and arrows blink.
    pub flashes: bool,
    /// Whether to show how early or late the last hits were.
    pub hit_error_bar: bool,
    /// Whether to count the presses of each key.
    pub key_counters: bool,
    /// Whether to show the score, accuracy, health and mods.
    pub figures: bool,
    /// Whether to name the song before its first object.
    pub title: bool,
    /// Whether that name is in its own script, and not in Latin letters.
    pub original_titles: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            lane_aspect: None,
            lane_position: 0.0,
            background_dim: 0.4,
            flying_notes: true,
            flashes: true,
            hit_error_bar: true,
            key_counters: true,
            figures: true,
            title: true,
            original_titles: false,
        }
    }
}
