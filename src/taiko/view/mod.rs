//! What taiko draws.
//!
//! A picture depends on a [`Moment`], and on nothing that earlier frames left
//! behind. So a seek, an exported frame and a live play all show the same thing.

mod backdrop;
mod dim;
mod drum;
mod ease;
pub mod elements;
mod emblems;
mod exams;
mod flashlight;
mod grades;
mod hud;
mod lane;
pub mod layout;
mod lyrics;
mod mascot;
mod moment;
mod numbers;
mod options;
mod palette;
pub mod pause;
mod play_frame;
mod play_view;
pub mod prompts;
pub mod results;
mod route;
mod shapes;
pub mod storyboard;
mod target;
mod trial;
pub mod versus;

pub use emblems::draw_crown;
pub use grades::{GradeImage, grade_image, judgement_color};
pub use hud::laid_out::{
    ADDABLE, SECTIONS, TAIKO, is_drawn, name_of, new_component, up_to_date, usual_section,
};
pub use hud::{mod_icon, mod_icons, wanted_counters};
pub use moment::{CounterData, Moment};
pub use numbers::{percent, scroll_speed};
pub use options::{Arrangement, Counters, ErrorBarPlace, Options};
pub use play_view::View;
