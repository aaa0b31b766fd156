//! The `velodon` command.

fn main() -> std::process::ExitCode {
    // Mesa's layer for choosing a GPU has no work here, as the engine chooses its own, and it
    // prints errors where there is no Wayland session.
    #[cfg(target_os = "linux")]
    // SAFETY: no other thread exists yet.
    unsafe {
        std::env::set_var("NODEVICE_SELECT", "1");
    }
    velodon::cli::main()
}
