//! Telling the user why the program ends, also where no terminal is watching.
//!
//! On Windows, Velodon is a console program, so that a shell waits for it and gets its output and
//! status. The manifest asks that a double click make no console; older systems make one anyway.

use std::io::{self, Write};

pub use system::close_unneeded_console;

/// Shows the message that the program ends with.
pub fn complain(message: &str) {
    _ = writeln!(io::stderr(), "velodon: {message}");
    #[cfg(windows)]
    system::show_if_unread(message);
}

#[cfg(windows)]
mod system {
    use std::io::{IsTerminal, stderr};
    use std::os::windows::io::AsRawHandle;
    use std::ptr::null_mut;

    use windows_sys::Win32::System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    };
    use windows_sys::Win32::UI::WindowsAndMessaging::{
        MB_ICONERROR, MB_SETFOREGROUND, MB_TOPMOST, MessageBoxW,
    };
    use windows_sys::w;

    /// Closes the console that a double click made. A shell's is left alone.
    pub fn close_unneeded_console() {
        if writes_to_own_console() {
            // SAFETY: nothing holds the standard handles, which are cleared because their values
            // may be given to other files.
            unsafe {
                FreeConsole();
                for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
                    SetStdHandle(stream, null_mut());
                }
            }
        }
    }

    /// Whether standard error goes to a console that will vanish with this process.
    fn writes_to_own_console() -> bool {
        let mut process = 0;
        // SAFETY: there is room for the one id that is asked for.
        stderr().is_terminal() && unsafe { GetConsoleProcessList(&raw mut process, 1) } == 1
    }

    /// Waits in a message box, unless a terminal, file or pipe has the message.
    pub fn show_if_unread(message: &str) {
        if !stderr().as_raw_handle().is_null() && !writes_to_own_console() {
            return;
        }
        let text: Vec<u16> = message.encode_utf16().chain([0]).collect();
        let style = MB_ICONERROR | MB_SETFOREGROUND | MB_TOPMOST;
        // SAFETY: both texts end in a zero.
        let show = move || unsafe { MessageBoxW(null_mut(), text.as_ptr(), w!("Velodon"), style) };
        // A box runs its thread's message loop, which on Main would re-enter the window's.
        _ = std::thread::Builder::new()
            .spawn(show)
            .map(|box_| box_.join());
    }
}

#[cfg(not(windows))]
mod system {
    /// Only Windows makes one.
    pub fn close_unneeded_console() {}
}
