//! One perfect move per process, for referees that pass no arguments.

fn main() -> std::process::ExitCode {
    connect4_cli::connect4_bot()
}
