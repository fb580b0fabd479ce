//! The `cargo xtask` commands that run the solver for a long time.

mod boards;
mod fit;
mod ladder;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Fit the weights of the search's move order
    Fit(fit::Args),
    /// Solve empty boards, and write docs/results.md
    Boards(boards::Args),
    /// Play each level against the one below
    Ladder(ladder::Args),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ladder(args) => args.run(),
        Task::Fit(args) => args.run(),
        Task::Boards(args) => args.run(),
    }
}
