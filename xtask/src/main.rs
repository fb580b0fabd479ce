//! The workspace's own chores. Run `cargo xtask --help`.

mod cargo;
mod ci;
mod compare;
mod dist;
mod verify;

use anyhow::Result;
use clap::Parser;

/// The workspace's own chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, lints and docs, and run every test
    Ci,
    /// Run the criterion benchmarks
    Bench {
        /// Passed to criterion: a filter, --quick, --save-baseline NAME
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Solve files of scored or labelled positions, and check every answer
    Verify(verify::Args),
    /// Time this solver and others on one file, and check that they agree
    Compare(compare::Args),
    /// Make a release archive for this platform in target/dist
    Dist,
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci => ci::run(),
        Task::Bench { arguments } => cargo::run(
            cargo::command("bench --locked --package connect4-solver --bench solver --")
                .args(arguments),
        ),
        Task::Verify(args) => args.run(),
        Task::Compare(args) => args.run(),
        Task::Dist => dist::run(),
    }
}
