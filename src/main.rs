//! The `velodon` command.

fn main() -> std::process::ExitCode {
    velodon::cli::main()
}
