//! The `pirc` binary.

fn main() -> std::process::ExitCode {
    pirc::cli::main()
}
