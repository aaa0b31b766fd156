//! Whether anybody can see the window.

use std::time::Duration;

use winit::event::WindowEvent;
use winit::event_loop::ControlFlow;
use winit::window::Window;

/// X11 has no event for being minimised, so a window without the focus is asked this often.
const ASKING_PERIOD: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Visibility {
    occluded: bool,
    unfocused: bool,
}

impl Visibility {
    /// Returns whether `event` may have hidden or shown the window.
    pub fn note(&mut self, event: &WindowEvent) -> bool {
        match *event {
            WindowEvent::Occluded(occluded) => self.occluded = occluded,
            WindowEvent::Focused(focused) => self.unfocused = !focused,
            _ => return false,
        }
        true
    }

    pub fn is_hidden(&self, window: &Window) -> bool {
        self.occluded || self.unfocused && window.is_minimized() == Some(true)
    }

    /// When to ask again.
    pub fn next_look(&self) -> ControlFlow {
        if self.unfocused {
            ControlFlow::wait_duration(ASKING_PERIOD)
        } else {
            ControlFlow::Wait
        }
    }
}
