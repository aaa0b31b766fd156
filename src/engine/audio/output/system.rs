//! What differs between operating systems.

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

/// Runs `open` so that the threads which it starts have real-time priority, where the user may
/// have that. Other systems give their audio threads such a priority themselves.
#[cfg(target_os = "linux")]
pub(super) fn with_audio_priority<T>(open: impl FnOnce() -> T) -> T {
    /// Below the sound servers' own threads.
    const PRIORITY: i32 = 4;
    let set_policy = |policy, sched_priority| {
        let parameters = libc::sched_param { sched_priority };
        // SAFETY: the thread is the caller's own and the parameters outlive the call.
        unsafe { libc::pthread_setschedparam(libc::pthread_self(), policy, &parameters) == 0 }
    };
    let raised = set_policy(libc::SCHED_RR, PRIORITY);
    let opened = open();
    if raised {
        set_policy(libc::SCHED_OTHER, 0);
    }
    opened
}

#[cfg(not(target_os = "linux"))]
pub(super) fn with_audio_priority<T>(open: impl FnOnce() -> T) -> T {
    open()
}
