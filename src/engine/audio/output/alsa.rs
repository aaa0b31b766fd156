//! Linux's sound library.

/// Keeps ALSA from printing a screenful about every device that it cannot open.
#[cfg(target_os = "linux")]
pub(in crate::engine) fn quieten_alsa() {
    use std::ffi::c_int;

    unsafe extern "C" {
        fn snd_lib_error_set_handler(handler: extern "C" fn()) -> c_int;
    }
    extern "C" fn ignore() {}

    // SAFETY: cpal links libasound. It calls the handler with variable arguments, which in C the
    // caller cleans up, so a handler may leave them unread.
    unsafe { snd_lib_error_set_handler(ignore) };
}

#[cfg(not(target_os = "linux"))]
pub(in crate::engine) fn quieten_alsa() {}
