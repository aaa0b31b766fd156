//! A stand-in for Vulkan's loader that passes everything on but the draw calls. `run` compiles it.
//!
//! A software adapter draws with the very cores and caches that the CPU rows measure.

use std::ffi::{CStr, CString, c_char, c_int};
use std::sync::{LazyLock, OnceLock};

type LookUp = unsafe extern "C" fn(usize, *const c_char) -> usize;

static DEVICE_LOOK_UP: OnceLock<LookUp> = OnceLock::new();
static INSTANCE_LOOK_UP: LazyLock<LookUp> = LazyLock::new(|| {
    const LAZILY: c_int = 1;
    let path = std::env::var("REAL_VULKAN").expect("the real loader's path");
    let path = CString::new(path).expect("a path");
    // SAFETY: both texts end in a zero.
    let real = unsafe {
        dlsym(
            dlopen(path.as_ptr(), LAZILY),
            c"vkGetInstanceProcAddr".as_ptr(),
        )
    };
    real.expect("a Vulkan loader")
});

unsafe extern "C" {
    fn dlopen(path: *const c_char, flags: c_int) -> usize;
    fn dlsym(library: usize, name: *const c_char) -> Option<LookUp>;
}

extern "C" fn draw_nothing() {}

unsafe fn look_up(real: LookUp, handle: usize, name: *const c_char) -> usize {
    // SAFETY: the arguments were meant for the real look-up, which gives functions of their names.
    unsafe {
        match (real(handle, name), CStr::from_ptr(name).to_bytes()) {
            (0, _) => 0,
            (_, b"vkCmdDraw" | b"vkCmdDrawIndexed") => draw_nothing as extern "C" fn() as usize,
            (found, b"vkGetDeviceProcAddr") => {
                DEVICE_LOOK_UP.get_or_init(|| std::mem::transmute(found));
                device_look_up as LookUp as usize
            }
            (found, _) => found,
        }
    }
}

unsafe extern "C" fn device_look_up(device: usize, name: *const c_char) -> usize {
    // SAFETY: the arguments are passed on as they came.
    unsafe { look_up(*DEVICE_LOOK_UP.wait(), device, name) }
}

#[unsafe(export_name = "vkGetInstanceProcAddr")]
unsafe extern "C" fn instance_look_up(instance: usize, name: *const c_char) -> usize {
    // SAFETY: the arguments are passed on as they came.
    unsafe { look_up(*INSTANCE_LOOK_UP, instance, name) }
}
