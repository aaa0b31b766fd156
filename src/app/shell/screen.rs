//! What the shell asks of a screen.

use std::path::Path;

use super::context::Context;
use super::route::Route;
use super::skin_manager::LoadLevel;
use crate::app::ui::ToastPlace;
use crate::engine::host::Pace;
use crate::engine::input::{Button, InputEvent};
use crate::engine::sprite::Canvas;
use crate::store::opening::Opened;

/// One screen of the game. The shell keeps a stack of them, and runs the one on top.
pub trait Screen {
    /// Names the screen in the window's title.
    fn title(&self) -> &str;

    /// Advances and draws, on a screen of at least 960 by 768 units.
    fn frame(&mut self, cx: &mut Context) -> Next;

    /// Sees every event with its stamp, before the next frame. Menus need only [`Context::ui`].
    fn input(&mut self, _cx: &mut Context, _event: &InputEvent) {}

    /// Called when it comes to the top, at first and each time that it is returned to.
    fn enter(&mut self, _cx: &mut Context) {}

    /// Called when it stops being on top, whether it is covered or closed.
    fn leave(&mut self, _cx: &mut Context) {}

    /// A canvas of its own, to show instead of that of [`Context::ui`].
    fn canvas(&self) -> Option<&Canvas> {
        None
    }

    /// How much of the skin it needs before it can be shown.
    fn needs(&self) -> LoadLevel {
        LoadLevel::Whole
    }

    /// How soon it wants its next frame.
    fn pace(&self) -> Pace {
        Pace::Smooth
    }

    /// Whether the computer must stay awake although nobody touches it, as a host must. At
    /// [`Pace::Full`] it does anyway.
    fn keeps_awake(&self) -> bool {
        false
    }

    /// Whether the library may scan, and dropped files may be opened, while it is on top.
    fn uses_library(&self) -> bool {
        false
    }

    /// Whether it is a page with a heading, over which messages can hang.
    fn is_page(&self) -> bool {
        self.uses_library()
    }

    /// Where it has room for messages.
    fn toast_place(&self, _cx: &Context) -> ToastPlace {
        match self.is_page() {
            true => ToastPlace::Top,
            false => ToastPlace::Corner,
        }
    }

    /// Offers it a file that was dropped on the window. Returns whether it takes it.
    fn take_drop(&mut self, _path: &Path) -> bool {
        false
    }

    /// Asks it to show a dropped file itself, in place of a new screen. Returns whether it will.
    fn reveal(&mut self, _opened: &Opened) -> bool {
        false
    }

    /// Whether the drum moves the focus and accepts. Not while it is being played or bound.
    fn drum_navigates(&self) -> bool {
        true
    }

    /// The quarter of a drum, from the left, that `button` on `device` strikes here although the
    /// settings do not bind it, as a guest's keys do.
    fn guest_quarter(&self, _device: u32, _button: Button) -> Option<usize> {
        None
    }
}

/// What comes after a frame.
#[must_use]
pub enum Next {
    /// The same screen.
    Stay,
    /// Another screen over this one.
    Push(Box<Route>),
    /// Another screen in place of this one.
    Replace(Box<Route>),
    /// Like `Replace`, but it is drawn in this very frame, and does not fade in.
    Cut(Box<Route>),
    /// The screen beneath. With none, the program ends.
    Back,
    /// Like `Back`, and the error is shown, or becomes the program's own if it ends.
    Fail(anyhow::Error),
    /// The program ends.
    Quit,
}

impl Next {
    /// [`Next::Push`].
    pub fn push(route: Route) -> Self {
        Self::Push(Box::new(route))
    }

    /// [`Next::Replace`].
    pub fn replace(route: Route) -> Self {
        Self::Replace(Box::new(route))
    }

    /// This, unless the player `goes_back`.
    pub fn or_back(self, goes_back: bool) -> Self {
        if goes_back { Self::Back } else { self }
    }
}
