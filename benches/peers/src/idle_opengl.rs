//! What `idle_vulkan.rs` does, for OpenGL.

use std::ffi::{CStr, c_void};
use std::mem::transmute;

const SAMPLES_PASSED: u32 = 0x8914;
const QUERY_WAIT: u32 = 0x8e13;
const COLOR_BUFFER: u32 = 0x4000;

/// While this is in use, the thread's context takes uploads and draw calls as usual, but draws
/// nothing: all drawing depends on a query that no pixel has passed.
pub struct IdleOpenGl {
    query: u32,
    begin_condition: extern "C" fn(u32, u32),
    end_condition: extern "C" fn(),
    clear: extern "C" fn(u32),
    flush: extern "C" fn(),
}

impl IdleOpenGl {
    pub fn start() -> Self {
        // SAFETY: each function gets the type that OpenGL 3.0 gives it.
        unsafe {
            let library = libc::dlopen(c"libGL.so.1".as_ptr(), libc::RTLD_LAZY);
            let find = |name: &CStr| -> *mut c_void {
                let found = libc::dlsym(library, name.as_ptr());
                assert!(!found.is_null(), "OpenGL lacks {name:?}");
                found
            };
            let generate: extern "C" fn(i32, &mut u32) = transmute(find(c"glGenQueries"));
            let begin: extern "C" fn(u32, u32) = transmute(find(c"glBeginQuery"));
            let end: extern "C" fn(u32) = transmute(find(c"glEndQuery"));
            let mut idle = Self {
                query: 0,
                begin_condition: transmute(find(c"glBeginConditionalRender")),
                end_condition: transmute(find(c"glEndConditionalRender")),
                clear: transmute(find(c"glClear")),
                flush: transmute(find(c"glFlush")),
            };
            generate(1, &mut idle.query);
            begin(SAMPLES_PASSED, idle.query);
            end(SAMPLES_PASSED);
            (idle.begin_condition)(idle.query, QUERY_WAIT);
            idle
        }
    }

    /// Submits a frame that only clears the screen, which is also what is left of a Vulkan frame.
    pub fn submit(&self) {
        (self.end_condition)();
        (self.clear)(COLOR_BUFFER);
        (self.flush)();
        (self.begin_condition)(self.query, QUERY_WAIT);
    }
}
