//! Lost surfaces and devices, as the driver reports them.

use std::ffi::CStr;
use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use velodon::engine::files::write_file;

use crate::driver::{DEVICE_LOST, LASTING, ORDERS, REAL_LOADER, entry_of};
use crate::scene::{assert_draws, assert_ends, configure, log, open_workshop};
use crate::support::desktop::Desktop;
use crate::support::{project, wait_for};

const LOADER: &str = "libvulkan.so.1";
const OUT_OF_MEMORY: i32 = -2;
const NOT_STARTED: i32 = -3;
const SURFACE_LOST: i32 = -1_000_000_000;
const OUT_OF_DATE: i32 = -1_000_001_004;
const TIMED_OUT: i32 = 2;

fn real_loader() -> String {
    // SAFETY: zero is a valid `Dl_info`, and its name is set for an address in a library.
    unsafe {
        let mut info = std::mem::zeroed();
        assert_ne!(libc::dladdr(entry_of(LOADER) as _, &raw mut info), 0);
        CStr::from_ptr(info.dli_fname).to_string_lossy().into()
    }
}

/// The program, on the stand-in for the driver. Without vsync, a software adapter has no swapchain.
fn program(desktop: &Desktop, present_mode: &str) -> Command {
    static FOLDER: LazyLock<String> = LazyLock::new(|| {
        let folder = concat!(env!("CARGO_TARGET_TMPDIR"), "/faulty-driver");
        fs::create_dir_all(folder).unwrap();
        let mut rustc = Command::new("rustc");
        // Once unloaded, it would lose its name to the real one.
        rustc.arg("-Clink-arg=-Wl,-z,nodelete");
        rustc.args(["--edition=2024", "--crate-type=cdylib", "-o"]);
        rustc.arg(format!("{folder}/{LOADER}"));
        let built = rustc.arg(project("tests/faults/driver.rs")).status();
        assert!(built.unwrap().success());
        folder.into()
    });
    configure(desktop, &format!("present_mode = {present_mode:?}"));
    let mut program = desktop.command(env!("CARGO_BIN_EXE_velodon"));
    program.env("LD_LIBRARY_PATH", &*FOLDER);
    program.env("WGPU_BACKEND", "vulkan");
    program.env(REAL_LOADER, real_loader());
    program.env(ORDERS, desktop.path("orders"));
    program
}

fn order(desktop: &Desktop, name: &str, result: i32) {
    let path = desktop.path("orders").join(name);
    write_file(&path, result.to_string().as_bytes()).unwrap();
}

#[track_caller]
fn wait_until_obeyed(desktop: &Desktop, call: &str) {
    let order = desktop.path("orders").join(call);
    wait_for(call, || (!order.exists()).then_some(()));
}

#[test]
fn drawing_goes_on_after_the_surface_or_the_device_is_lost_at_any_step_of_a_frame() {
    let desktop = Desktop::new();
    let mut game = open_workshop(&desktop, program(&desktop, "vsync"));
    for (call, result) in [
        ("vkAcquireNextImageKHR", TIMED_OUT),
        ("vkAcquireNextImageKHR", OUT_OF_DATE),
        ("vkAcquireNextImageKHR", SURFACE_LOST),
        ("vkAcquireNextImageKHR", DEVICE_LOST),
        ("vkQueueSubmit", DEVICE_LOST),
        ("vkGetSemaphoreCounterValue", DEVICE_LOST),
        ("vkQueuePresentKHR", OUT_OF_DATE),
        ("vkQueuePresentKHR", SURFACE_LOST),
        ("vkQueuePresentKHR", DEVICE_LOST),
    ] {
        println!("{call} gives {result}");
        order(&desktop, call, result);
        wait_until_obeyed(&desktop, call);
        assert_draws(&mut game);
    }
    game.keys("Escape");
    game.finish();
}

#[test]
fn drawing_goes_on_after_a_second_fault_during_the_recovery() {
    let desktop = Desktop::new();
    let mut game = open_workshop(&desktop, program(&desktop, "vsync"));
    for (call, result) in [
        ("vkCreateDevice", NOT_STARTED),
        ("vkCreateSwapchainKHR", SURFACE_LOST),
        ("vkCreateSwapchainKHR", DEVICE_LOST),
        ("vkDeviceWaitIdle", DEVICE_LOST),
        ("vkAllocateMemory", OUT_OF_MEMORY),
    ] {
        println!("{call} gives {result}");
        order(&desktop, call, result);
        order(&desktop, "vkAcquireNextImageKHR", SURFACE_LOST);
        wait_until_obeyed(&desktop, "vkAcquireNextImageKHR");
        wait_until_obeyed(&desktop, call);
        assert_draws(&mut game);
    }
}

#[test]
fn drawing_without_vsync_goes_on_after_the_device_is_lost() {
    let desktop = Desktop::new();
    let mut game = open_workshop(&desktop, program(&desktop, "immediate"));
    for call in ["vkQueueSubmit", "vkGetSemaphoreCounterValue"] {
        order(&desktop, call, DEVICE_LOST);
        wait_until_obeyed(&desktop, call);
        assert_draws(&mut game);
    }
}

#[test]
fn a_live_play_pauses_when_the_device_is_lost() {
    let desktop = Desktop::new();
    let arguments = ["play", "--mods=NF", "--size=320x180"];
    let song = project("maps/lantern-run");
    let game = desktop.open(program(&desktop, "vsync").args(arguments).arg(song));
    game.wait_for_title("Playing");
    order(&desktop, "vkQueueSubmit", DEVICE_LOST);
    game.wait_for_title("Paused");
    wait_for("a second device", || {
        (log(&desktop).matches("drawing with").count() == 2).then_some(())
    });
    game.walk(&[("Return", "Playing")]);
}

#[test]
fn a_gpu_that_never_comes_back_ends_the_game_with_the_logs_path() {
    for (call, result) in [
        ("vkCreateDevice", NOT_STARTED),
        ("vkQueueSubmit", DEVICE_LOST),
    ] {
        let desktop = Desktop::new();
        let game = open_workshop(&desktop, program(&desktop, "vsync"));
        order(&desktop, &format!("{call}{LASTING}"), result);
        order(&desktop, "vkQueueSubmit", DEVICE_LOST);
        assert_ends(&desktop, game, 1, "the GPU stopped working");
    }
}

#[test]
fn a_command_without_a_window_reports_a_lost_device_and_leaves_no_file() {
    for call in ["vkQueueSubmit", "vkWaitSemaphores"] {
        let desktop = Desktop::new();
        let (mut render, picture) = (program(&desktop, "vsync"), desktop.path("out.png"));
        render.args(["render", "--size=320x180", "--at=9000", "-o"]);
        render.arg(&picture).arg(project("maps/lantern-run"));
        order(&desktop, call, DEVICE_LOST);
        let output = render.output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert_eq!(output.status.code(), Some(1), "{call}: {said}");
        assert!(said.contains("the GPU") && !picture.exists(), "{said}");
    }
}
