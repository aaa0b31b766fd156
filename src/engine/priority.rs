//! Has the audio, input and relay threads woken ahead of busy ones.

#[cfg(feature = "audio")]
pub(super) use system::for_audio;
pub(crate) use system::for_busy_threads;
#[cfg(all(feature = "audio", not(windows)))]
pub(super) use system::for_new_threads;

/// Has the calling thread woken ahead of busy ones, where that needs no privilege. It suits a
/// thread that does a little work for each event. Its share of the processor stays the same.
pub fn hurry_this_thread() {
    system::for_events();
}

/// Keeps the threads and programs that `start` starts off one core, if there are several.
///
/// Linux often leaves a woken thread waiting for milliseconds behind a busy one, whatever their
/// priorities. With a core to go to, the display server passes a key on at once.
#[cfg(target_os = "linux")]
pub(crate) fn sparing_one_core<T>(start: impl FnOnce() -> T) -> T {
    const SET_BYTES: usize = size_of::<libc::cpu_set_t>();
    // SAFETY: a set is all integers, and each call stays within it.
    let allowed_and_fewer = unsafe {
        let mut allowed: libc::cpu_set_t = std::mem::zeroed();
        libc::sched_getaffinity(0, SET_BYTES, &raw mut allowed);
        let mut cores = (0..SET_BYTES * 8).filter(|&core| libc::CPU_ISSET(core, &allowed));
        cores.next().zip(cores.next()).map(|(first, _)| {
            let mut fewer = allowed;
            libc::CPU_CLR(first, &mut fewer);
            (allowed, fewer)
        })
    };
    let Some((allowed, fewer)) = allowed_and_fewer else {
        return start();
    };
    // SAFETY: the call only reads the set.
    let keep_to = |cores| unsafe { libc::sched_setaffinity(0, SET_BYTES, &raw const cores) };
    keep_to(fewer);
    let started = start();
    keep_to(allowed);
    started
}

/// Other systems let a woken thread go first.
#[cfg(not(target_os = "linux"))]
pub(crate) fn sparing_one_core<T>(start: impl FnOnce() -> T) -> T {
    start()
}

#[cfg(target_os = "linux")]
mod system {
    use libc::sched_attr;

    /// The shortest time slice. Linux 6.12 and later let a thread with a short one go first.
    const SHORT_SLICE_NS: u64 = 100_000;
    /// Longer than that of any ordinary thread, such as the display server's.
    const LONG_SLICE_NS: u64 = 20_000_000;
    const ATTRIBUTE_BYTES: u32 = size_of::<sched_attr>() as u32;

    /// Gives the calling thread real-time scheduling, or else what needs no privilege. A thread
    /// that is real-time already keeps its priority.
    #[cfg(feature = "audio")]
    pub fn for_audio() {
        /// Below the sound servers' own threads.
        const AUDIO_PRIORITY: u32 = 4;

        let ordinary = current().filter(|attributes| attributes.sched_priority == 0);
        if let Some(short_slice) = ordinary.map(with_short_slice) {
            let mut real_time = short_slice;
            (real_time.sched_policy, real_time.sched_priority) =
                (libc::SCHED_RR as u32, AUDIO_PRIORITY);
            _ = set(real_time) || set(short_slice);
        }
    }

    /// Hurries the threads that `start` starts in the same way, and leaves the caller as it was.
    #[cfg(feature = "audio")]
    pub fn for_new_threads<T>(start: impl FnOnce() -> T) -> T {
        let before = current();
        for_audio();
        let started = start();
        before.map(set);
        started
    }

    /// Hurries the calling thread, and none that it starts.
    ///
    /// It must not be real-time. On X11 the input thread spins while a GPU driver has a reply to
    /// read on their shared connection, and would keep that from ever being read.
    pub fn for_events() {
        if let Some(mut attributes) = current().map(with_short_slice) {
            attributes.sched_flags |= libc::SCHED_FLAG_RESET_ON_FORK as u64;
            set(attributes);
        }
    }

    /// Lets other threads interrupt those that `start` starts, and any programs, as soon as they
    /// wake. Their share of the processor stays the same.
    pub fn for_busy_threads<T>(start: impl FnOnce() -> T) -> T {
        let before = current();
        if let Some(mut attributes) = before {
            attributes.sched_runtime = LONG_SLICE_NS;
            attributes.sched_flags &= !(libc::SCHED_FLAG_RESET_ON_FORK as u64);
            set(attributes);
        }
        let started = start();
        before.map(set);
        started
    }

    fn with_short_slice(mut attributes: sched_attr) -> sched_attr {
        attributes.sched_runtime = SHORT_SLICE_NS;
        attributes
    }

    fn current() -> Option<sched_attr> {
        // SAFETY: the structure is all integers, and the kernel writes no more than its size.
        unsafe {
            let mut attributes: sched_attr = std::mem::zeroed();
            let status = libc::syscall(
                libc::SYS_sched_getattr,
                0,
                &raw mut attributes,
                ATTRIBUTE_BYTES,
                0,
            );
            (status == 0).then_some(attributes)
        }
    }

    fn set(attributes: sched_attr) -> bool {
        // SAFETY: the structure came from `current`, so it holds its own size.
        unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0) == 0 }
    }
}

#[cfg(windows)]
mod system {
    pub fn for_events() {}

    pub fn for_busy_threads<T>(start: impl FnOnce() -> T) -> T {
        start()
    }

    /// Puts the calling thread in the scheduler's class for low-latency sound, until it ends.
    #[cfg(feature = "audio")]
    pub fn for_audio() {
        use windows_sys::Win32::System::Threading::AvSetMmThreadCharacteristicsW;

        // SAFETY: the name ends with a zero, and 0 asks for a new task.
        unsafe { AvSetMmThreadCharacteristicsW(windows_sys::w!("Pro Audio"), &mut 0) };
    }
}

/// macOS hurries these threads by itself.
#[cfg(not(any(target_os = "linux", windows)))]
mod system {
    pub fn for_events() {}

    pub fn for_busy_threads<T>(start: impl FnOnce() -> T) -> T {
        start()
    }

    #[cfg(feature = "audio")]
    pub fn for_audio() {}

    #[cfg(feature = "audio")]
    pub fn for_new_threads<T>(start: impl FnOnce() -> T) -> T {
        start()
    }
}
