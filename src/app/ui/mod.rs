//! The look of the game's menus, and widgets that work by keyboard, mouse, pad and drum. It knows
//! neither game and no store: the shell gives it its backdrop and drum hits, and plays its sounds.
//!
//! Widgets are immediate. A screen calls them in each frame, and each draws itself and says what
//! was done to it:
//!
//! ```
//! use velodon::app::ui::{self, prelude::*};
//!
//! /// Returns whether the player leaves.
//! fn frame(ui: &mut Ui, names: &mut Vec<String>, doomed: &mut Option<usize>) -> bool {
//!     let page = ui.page("Players", "Choose a player to remove.");
//!     let [list, side] = page.columns([fixed(340.0), FILL]);
//!     let list = ui.panel(list);
//!     ui::list(ui, "players", list, names.len(), ROW, |ui, index, row| {
//!         if ui.button(row, &names[index]) {
//!             *doomed = Some(index);
//!         }
//!     });
//!     ui.label(side, CENTRE, "Up to four can play.", BODY);
//!     let leaves = ui.back_pressed();
//!     if let Some(index) = *doomed
//!         && let Some(removes) = ui.ask("Remove this player?", "", &[("Remove", true)], false)
//!     {
//!         if removes {
//!             names.remove(index);
//!         }
//!         *doomed = None;
//!     }
//!     leaves
//! }
//! ```
//!
//! - **Labels.** A widget is known by its label, and in a list also by its row. Tests click it by
//!   that label, and [`Ui::focus_on`] finds it. [`Ui::interact`] makes a widget of any rectangle.
//! - **Focus.** The arrows and the D-pad go to the nearest rectangle on that side. Tab and the rims
//!   go through all widgets in the order in which they are drawn. At first the focus is on the
//!   first one. If the focused widget goes away, the nearest one takes over.
//! - **Dialogs.** Draw the page as always, and then call [`Ui::dialog`] for as long as it is open.
//!   Whatever was drawn before gets no input. Dialogs stack, and each keeps its own focus.
//! - **Layout.** [`Layout`] cuts a rectangle into rows and columns. [`Column`] hands out rows one
//!   by one, and [`scroll`], [`list`] and [`grid`] show more than fits.
//!
//! | | Keyboard | Drum | Pad |
//! |---|---|---|---|
//! | Move the focus | arrows, Tab | rim | D-pad |
//! | Accept | Enter, Space | centre | south |
//! | Change a value | Left, Right | centre, then rim, then centre | D-pad |
//! | Go back | Escape | the Back button | east, start |

mod caret;
mod clipboard;
mod clock;
mod controls;
mod dialog;
mod editor;
mod focus;
mod headline;
mod icons;
mod input;
mod interact;
mod layout;
mod page;
pub mod prelude;
mod qr_code;
mod scroll;
mod seek_bar;
mod state;
mod text_field;
pub mod theme;
mod toasts;
mod widget;
mod words;

pub use caret::{Caret, MAX_TEXT, Motion};
pub use clock::{clock, clock_to};
pub use icons::Icon;
pub use input::{Action, MenuInput};
pub use interact::{Response, Role};
pub use layout::{Column, FILL, Layout, Length, fill, fixed, rows_height, share};
pub use scroll::{grid, list, scroll};
pub use seek_bar::Seek;
pub(crate) use state::Memory;
pub use state::{MenuSound, ScrollPosition, Ui};
pub use toasts::{ToastPlace, Toasts};
pub use words::{counted, dotted, grouped};
