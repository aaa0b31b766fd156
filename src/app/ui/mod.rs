//! The look of the game's menus, and widgets that work by keyboard, mouse, pad and drum.
//!
//! Widgets are immediate: a screen calls them each frame, and each draws itself and says what was
//! done to it. The order of the calls is the order in which the focus moves. To show a dialog,
//! leave the widgets behind it uncalled.
//!
//! | | Keyboard | Drum | Pad |
//! |---|---|---|---|
//! | Move the focus | arrows, Tab | rim | cross |
//! | Accept | Enter, Space | centre | south |
//! | Change a value | Left, Right | centre, then rim, then centre | cross |
//! | Go back | Escape | the Back button | east, start |

mod caret;
mod clipboard;
mod clock;
mod controls;
mod events;
mod focus;
mod icons;
mod layout;
mod page;
mod scroll;
mod text_field;
pub mod theme;
mod toasts;
mod words;

pub use caret::{Caret, MAX_TEXT, Motion};
pub use clock::{clock, clock_to};
pub use controls::{button, choice, primary_button, row, slider, toggle};
pub use events::{Action, Ui};
pub(super) use focus::finish_frame;
pub use focus::{Focus, Response, interact, interact_silently};
pub use icons::{Icon, icon};
pub use layout::{Column, cell, dialog, inert};
pub use page::{back_pressed, background, fitted, heading, page, panel, progress_bar, shade};
pub use scroll::Scroll;
pub use text_field::{text_field, typed_text};
pub(super) use toasts::draw_toasts;
pub use toasts::{Toasts, change_volume, steer_volume};
pub use words::{grouped, path_text};
