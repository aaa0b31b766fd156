//! Connects to the desktop, and starts Main and Frame.

use std::sync::{Arc, mpsc};
use std::thread;

use winit::event_loop::{DeviceEvents, EventLoop};
use winit::window::{Icon, WindowAttributes};

use super::app::App;
use super::display::Display;
use super::error::{HostError, no_display};
use super::frame_thread;
use super::main_thread::{FrameLink, Main, drivers_for};
use super::messages::Progress;
use super::start_log::{Risk, StartLog};
use super::wayland;
use super::window::Window;
use crate::engine::gpu::GpuError;
use crate::engine::priority;

/// Opens a window and runs in it the app that `make_app` builds on the Frame thread, while the GPU
/// is being opened. Returns when the app quits or the user closes the window. If the user closes it
/// while the graphics driver is stuck, the process ends instead.
///
/// Call it once, on the process's main thread.
pub fn run<A: App>(
    title: &str,
    icon: Option<image::RgbaImage>,
    display: Display,
    make_app: impl FnOnce(Window) -> A + Send,
) -> Result<(), HostError> {
    #[cfg(target_os = "linux")]
    load_x11_libraries();
    let mut log = StartLog::open(display.start_log.clone());
    let mut drivers = drivers_for(&display, &log, false);
    drivers.preload(|backend| log.begin(Risk::Driver(backend)));
    let event_loop = EventLoop::with_user_event().build().map_err(|error| {
        log.abandon();
        no_display(error)
    })?;
    event_loop.listen_device_events(DeviceEvents::Never);

    let ((sender, messages), (app_alive, app_ended)) = (mpsc::channel(), mpsc::channel());
    let (progress, proxy) = (Arc::new(Progress::default()), event_loop.create_proxy());
    let link = FrameLink {
        messages: sender,
        progress: progress.clone(),
        app_ended,
    };
    let (notice, is_wayland) = (log.notice(), wayland::display_of(&event_loop).is_some());
    let attributes = attributes(title, icon);
    let mut main = Main::new(
        attributes,
        display.clone(),
        (drivers, log),
        link,
        proxy.clone(),
    );
    #[cfg(feature = "clipboard")]
    let clipboard = main.clipboard.clone();
    let body = move || {
        // Main outlives Frame, unless the desktop itself has gone.
        let window = Window::new(move |command| _ = proxy.send_event(command), display);
        window.known.borrow_mut().start_notice = notice;
        window.known.borrow_mut().ignores_drops = is_wayland;
        #[cfg(feature = "clipboard")]
        window.known.borrow_mut().clipboard.clone_from(&clipboard);
        frame_thread::run(window, (&messages, &progress, app_alive), make_app)
    };
    thread::scope(|scope| {
        let frame = thread::Builder::new()
            .name("frame".into())
            .spawn_scoped(scope, body);
        let frame = frame.expect("the system can start a thread");
        priority::hurry_this_thread();
        let pumped = event_loop.run_app(&mut main);
        main.close_frame();
        let drawn = frame
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        // A driver that failed before it showed anything is as bad as one that crashed.
        if !matches!(drawn, Err(HostError::Gpu(GpuError::Lost(_)))) {
            main.log.abandon();
        }
        drawn.and(pumped.map_err(no_display))
    })
}

fn attributes(title: &str, icon: Option<image::RgbaImage>) -> WindowAttributes {
    let icon =
        icon.and_then(|icon| Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok());
    let attributes = WindowAttributes::default()
        .with_title(title)
        .with_window_icon(icon);
    // By this name a desktop finds the program's entry, which on Wayland is its only icon. winit
    // keeps one name for both X11 and Wayland.
    #[cfg(target_os = "linux")]
    let attributes = {
        use winit::platform::x11::WindowAttributesExtX11;
        attributes.with_name(title.to_lowercase(), title)
    };
    attributes
}

/// The system loads one library at a time, and a graphics driver takes far longer than these. With
/// them loaded first, connecting to the X server need not wait for it. winit reports a missing one.
#[cfg(target_os = "linux")]
fn load_x11_libraries() {
    if std::env::var_os("WAYLAND_DISPLAY").is_none() {
        _ = (x11_dl::xlib::Xlib::open(), x11_dl::xcursor::Xcursor::open());
        _ = (
            x11_dl::xlib_xcb::Xlib_xcb::open(),
            x11_dl::xinput2::XInput2::open(),
        );
    }
}
