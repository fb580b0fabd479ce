//! The workspace's own chores. Run `cargo xtask --help`.

mod cargo;
mod ci;
mod compare;
mod dist;
mod notices;
mod python;
mod verify;
mod web;

use anyhow::Result;
use clap::Parser;

/// The workspace's own chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check formatting, lints and docs, and run every test
    Ci,
    /// Build the Python module in a virtual environment, and run ruff, mypy and its tests
    Python,
    /// Build the site into target/web
    Web(web::Args),
    /// Run the criterion benchmarks
    Bench(Passed),
    /// Fit the weights of the search's move order
    #[command(disable_help_flag = true)]
    Fit(Passed),
    /// Train the network that orders moves far from the deadline
    #[command(disable_help_flag = true)]
    Train(Passed),
    /// Solve empty boards, and write docs/results.md
    #[command(disable_help_flag = true)]
    Boards(Passed),
    /// Simulate a proof on a cluster
    #[command(disable_help_flag = true)]
    Cluster(Passed),
    /// Play each level against the one below
    #[command(disable_help_flag = true)]
    Ladder(Passed),
    /// Choose the repertoire's cards, and write app/data/repertoire.txt
    #[command(disable_help_flag = true)]
    Repertoire(Passed),
    /// Find puzzles for each idea, and write app/data/puzzles.txt
    #[command(disable_help_flag = true)]
    Puzzles(Passed),
    /// Solve files of scored or labelled positions, and check every answer
    Verify(verify::Args),
    /// Time this solver and others on one file, and check that they agree
    Compare(compare::Args),
    /// Make a release archive for this platform in target/dist
    Dist(dist::Args),
    /// Write the licence notices that the next wheel will hold
    WheelNotices,
}

#[derive(clap::Args)]
struct Passed {
    /// Passed on. For criterion: a filter, --quick, --save-baseline NAME
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<String>,
}

impl Passed {
    /// Runs a command of `xtask/lab`, which is a package apart so that this one builds quickly.
    fn to_lab(&self, task: &str) -> Result<()> {
        cargo::run(
            cargo::command("run --release --locked --package xtask-lab")
                .args((task == "train").then_some("--features=train"))
                .args(["--", task])
                .args(&self.arguments),
        )
    }
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci => ci::run(),
        Task::Web(args) => args.run(),
        Task::Python => python::run(),
        Task::Bench(Passed { arguments }) => cargo::run(
            cargo::command("bench --locked --package connect4-solver --bench solver --")
                .args(arguments),
        ),
        Task::Ladder(passed) => passed.to_lab("ladder"),
        Task::Repertoire(passed) => passed.to_lab("repertoire"),
        Task::Puzzles(passed) => passed.to_lab("puzzles"),
        Task::Cluster(passed) => passed.to_lab("cluster"),
        Task::Fit(passed) => passed.to_lab("fit"),
        Task::Train(passed) => passed.to_lab("train"),
        Task::Boards(passed) => passed.to_lab("boards"),
        Task::Verify(args) => args.run(),
        Task::Compare(args) => args.run(),
        Task::Dist(args) => dist::run(&args),
        Task::WheelNotices => python::write_notices(),
    }
}
