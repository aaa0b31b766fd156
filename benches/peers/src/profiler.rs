//! Samples how much CPU time goes to this executable's own code. Linux on x86-64 only.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

/// No finer than any kernel's tick, so that each signal stands for this much CPU time.
const PERIOD: Duration = Duration::from_millis(10);

static SAMPLES: AtomicU32 = AtomicU32::new(0);

unsafe extern "C" {
    /// The linker puts these at the executable's start and at the end of its code.
    static __executable_start: u8;
    static etext: u8;
}

extern "C" fn sample(_: i32, _: *mut libc::siginfo_t, context: *mut libc::ucontext_t) {
    // SAFETY: with SA_SIGINFO the kernel passes the interrupted thread's context.
    let address = unsafe { (*context).uc_mcontext.gregs[libc::REG_RIP as usize] } as *const u8;
    if (&raw const __executable_start..&raw const etext).contains(&address) {
        SAMPLES.fetch_add(1, Relaxed);
    }
}

pub fn start() {
    let period = libc::timeval {
        tv_sec: 0,
        tv_usec: PERIOD.as_micros() as _,
    };
    // SAFETY: a zeroed `sigaction` is valid, and the handler only touches an atomic.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        action.sa_sigaction = sample as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_RESTART;
        libc::sigaction(libc::SIGPROF, &action, std::ptr::null_mut());
        libc::setitimer(
            libc::ITIMER_PROF,
            &libc::itimerval {
                it_interval: period,
                it_value: period,
            },
            std::ptr::null_mut(),
        );
    }
}

/// The time since the last call.
pub fn take() -> Duration {
    PERIOD * SAMPLES.swap(0, Relaxed)
}
