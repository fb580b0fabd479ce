//! The workspace's own chores. Run `cargo xtask --help`.

mod cargo;
mod compare;
mod dist;
mod notices;
mod python;
mod verify;
mod web;

use anyhow::{Result, ensure};
use clap::Parser;

/// The packages that have Rust tests. Whatever else needs one of their programs must choose the same.
const TESTED: &str =
    "--workspace --exclude connect4-python --exclude xtask-lab --exclude xtask-web";
const LAB_TASKS: [&str; 8] =
    ["fit", "evaluator", "chances", "boards", "cluster", "ladder", "repertoire", "puzzles"];

/// The workspace's own chores
#[derive(Parser)]
#[command(bin_name = "cargo xtask", after_help = format!("Long measurements, each with its own --help:\n  {}", LAB_TASKS.join(", ")))]
enum Task {
    /// Check formatting, lints and docs, and run every test
    Ci,
    /// Build the Python module in a virtual environment, and run ruff, mypy and its tests
    Python,
    /// Build the site into target/web
    Web(web::Args),
    /// Build the npm package into target/js
    Js,
    /// Run the criterion benchmarks
    Bench {
        /// For criterion: a filter, --quick, --save-baseline NAME
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Solve files of scored or labelled positions, and check every answer
    Verify(verify::Args),
    /// Solve again, by minimax, the results that real searches take from covers
    Claims {
        /// How many
        #[arg(default_value = "10000000")]
        count: u64,
    },
    /// Time this solver and others on one file, and check that they agree
    Compare(compare::Args),
    /// Make a release archive for this platform in target/dist
    Dist(dist::Args),
    /// Write the licence notices that the next wheel will hold
    WheelNotices,
    #[command(external_subcommand)]
    Lab(Vec<String>),
}

/// Everything that a change must pass.
fn ci() -> Result<()> {
    cargo::run(&mut cargo::command("fmt --all --check"))?;
    cargo::run(&mut cargo::command("clippy --locked --workspace --all-targets -- -D warnings"))?;
    let mut doc = cargo::command("doc --locked --workspace --no-deps --document-private-items");
    cargo::run(doc.env("RUSTDOCFLAGS", "-D warnings"))?;
    cargo::run(&mut cargo::command(&format!("test --locked {TESTED}")))
}

/// Runs a command of `xtask/lab`, which is a package apart so that this one builds quickly.
fn lab(arguments: &[String]) -> Result<()> {
    let task = arguments[0].as_str();
    ensure!(
        LAB_TASKS.contains(&task),
        "there is no task `{task}`; `cargo xtask --help` lists them"
    );
    cargo::run(cargo::command("run --release --locked --package xtask-lab --").args(arguments))
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci => ci(),
        Task::Web(args) => args.run(),
        Task::Js => web::npm_package(),
        Task::Python => python::run(),
        Task::Bench { arguments } => cargo::run(
            cargo::command("bench --locked --package connect4-solver --bench solver --")
                .args(arguments),
        ),
        Task::Lab(arguments) => lab(&arguments),
        Task::Verify(args) => args.run(),
        Task::Claims { count } => {
            let mut test = cargo::command(&format!("test --locked {TESTED} --lib cover::audit"));
            cargo::run(test.env("CONNECT4_CLAIMS", count.to_string()))
        }
        Task::Compare(args) => args.run(),
        Task::Dist(args) => dist::run(&args),
        Task::WheelNotices => python::write_notices(),
    }
}
