//! Play, solve and study Connect Four.

fn main() -> std::process::ExitCode {
    connect4_cli::connect4()
}
