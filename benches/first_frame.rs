//! From starting the game to its first frame, against a bare wgpu window. Needs Xvfb.
//!
//! ```text
//! cargo bench --bench first_frame -- [RUNS] [VELODON_HOME]
//! ```
//!
//! Both are watched from outside, in the X server's own frame buffer. Give the home of a large
//! library to see whether that slows the start.

#[path = "../tests/support/mod.rs"]
mod support;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use support::xvfb::Screen;
use velodon::store::home::Home;
use velodon::store::settings::SettingsFile;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

const WIDTH: u32 = 1280;
const HEIGHT: u32 = 720;
const BARE: &str = "--bare-window";

fn main() {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench")
        .collect();
    if arguments.first().is_some_and(|first| first == BARE) {
        return EventLoop::new().unwrap().run_app(&mut Bare(None)).unwrap();
    }
    let runs = arguments
        .first()
        .map_or(15, |runs| runs.parse().expect("RUNS is a number"));
    let scratch = tempfile::tempdir().unwrap();
    let home = arguments
        .get(1)
        .map_or(scratch.path().join("home"), PathBuf::from);
    SettingsFile::of(&Home::at(&home))
        .change(|settings| settings.first_run_done = true)
        .unwrap();

    let screen = Screen::start(WIDTH, HEIGHT);
    let command = |program: &Path| {
        let mut command = Command::new(program);
        command
            .env("DISPLAY", &screen.server.display)
            .env_remove("WAYLAND_DISPLAY");
        command.env("VELODON_HOME", &home).stderr(Stdio::null());
        command
    };
    let mut times = [const { Vec::new() }; 3];
    for _ in 0..runs {
        times[0].push(
            watch(
                command(&std::env::current_exe().unwrap()).arg(BARE),
                &screen,
            )
            .0,
        );
        let (first, home_screen) = watch(
            &mut command(env!("CARGO_BIN_EXE_velodon").as_ref()),
            &screen,
        );
        times[1].push(first);
        times[2].push(home_screen);
    }

    let medians = times.map(|mut times| {
        times.sort();
        times[times.len() / 2].as_secs_f64() * 1000.0
    });
    for (name, ms) in [
        "bare wgpu window",
        "Velodon, first frame",
        "Velodon, home screen showing",
    ]
    .into_iter()
    .zip(medians)
    {
        println!(
            "{name:<30} {ms:>7.1} ms  {:.2} times the bare window",
            ms / medians[0]
        );
    }
}

/// How long `command` takes to draw anything, and to draw more than black.
fn watch(command: &mut Command, screen: &Screen) -> (Duration, Duration) {
    let wait_until = |is_reached: fn([u8; 3]) -> bool| {
        let since = Instant::now();
        loop {
            let [pixel] = screen.pixels(WIDTH / 2, HEIGHT / 2);
            if is_reached(pixel) {
                return Instant::now();
            }
            assert!(since.elapsed().as_secs() < 60, "nothing was drawn");
            std::thread::sleep(Duration::from_micros(500));
        }
    };
    let start = wait_until(|pixel| pixel == Screen::UNDRAWN);
    let mut child = command.spawn().unwrap();
    let first = wait_until(|pixel| pixel != Screen::UNDRAWN);
    let lit = wait_until(|pixel| pixel != [0; 3]);
    child.kill().and_then(|()| child.wait()).unwrap();
    (first - start, lit - start)
}

/// The least that shows a frame: a window, a device and one clear.
struct Bare(Option<wgpu::Surface<'static>>);

impl ApplicationHandler for Bare {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let attributes = Window::default_attributes()
            .with_inner_size(winit::dpi::PhysicalSize::new(WIDTH, HEIGHT));
        let window = Arc::new(event_loop.create_window(attributes).unwrap());
        let mut descriptor = wgpu::InstanceDescriptor::new_with_display_handle(Box::new(
            event_loop.owned_display_handle(),
        ));
        descriptor.backends = wgpu::Backends::PRIMARY;
        let instance = wgpu::Instance::new(descriptor);
        let surface = instance.create_surface(window).unwrap();
        let options = wgpu::RequestAdapterOptions {
            compatible_surface: Some(&surface),
            ..Default::default()
        };
        let adapter = pollster::block_on(instance.request_adapter(&options)).unwrap();
        let (device, queue) =
            pollster::block_on(adapter.request_device(&Default::default())).unwrap();
        surface.configure(
            &device,
            &surface.get_default_config(&adapter, WIDTH, HEIGHT).unwrap(),
        );
        let wgpu::CurrentSurfaceTexture::Success(frame) = surface.get_current_texture() else {
            panic!("the window gave no texture");
        };
        let mut encoder = device.create_command_encoder(&Default::default());
        let attachment = wgpu::RenderPassColorAttachment {
            view: &frame.texture.create_view(&Default::default()),
            depth_slice: None,
            resolve_target: None,
            ops: wgpu::Operations {
                load: wgpu::LoadOp::Clear(wgpu::Color::BLUE),
                store: wgpu::StoreOp::Store,
            },
        };
        drop(encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(attachment)],
            ..Default::default()
        }));
        queue.submit([encoder.finish()]);
        queue.present(frame);
        self.0 = Some(surface);
    }

    fn window_event(&mut self, _: &ActiveEventLoop, _: WindowId, _: WindowEvent) {}
}
