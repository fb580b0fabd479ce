//! The `cargo xtask` commands that run the solver for a long time.

mod boards;
mod chances;
mod cluster;
mod evaluator;
mod fit;
mod ladder;
mod puzzles;
mod repertoire;
mod results;

use anyhow::{Result, bail};
use clap::Parser;
use connect4_core::Size;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Fit the weights of the search's move order
    Fit(fit::Args),
    /// Make the built-in evaluator, by self-play
    Evaluator(evaluator::Args),
    /// Test the evaluator's moves and chances on positions that are hard to solve
    Chances(chances::Args),
    /// Solve empty boards, and write docs/results.md
    Boards(boards::Args),
    /// Simulate a proof on a cluster
    Cluster(cluster::Args),
    /// Play each level against the one below
    Ladder(ladder::Args),
    /// Choose the repertoire's cards, and write app/data/repertoire.txt
    Repertoire,
    /// Find puzzles for each idea, and write app/data/puzzles.txt
    Puzzles,
}

fn size(text: &str) -> Result<Size> {
    let measures: Vec<usize> = text.split('x').map(str::parse).collect::<Result<_, _>>()?;
    match measures[..] {
        [rows, cols] => Ok(Size::new(rows, cols, 4)?),
        [rows, cols, connect] => Ok(Size::new(rows, cols, connect)?),
        _ => bail!("a size is ROWSxCOLS or ROWSxCOLSxCONNECT, such as 7x9"),
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ladder(args) => args.run(),
        Task::Repertoire => repertoire::run(),
        Task::Puzzles => puzzles::run(),
        Task::Cluster(args) => args.run(),
        Task::Fit(args) => args.run(),
        Task::Chances(args) => args.run(),
        Task::Evaluator(args) => args.run(),
        Task::Boards(args) => args.run(),
    }
}
