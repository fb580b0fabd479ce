//! `connect4 solve`: its flags.

mod answer;
mod npz;
mod question;
mod report;
mod run;

use std::path::PathBuf;
use std::time::Duration;

use connect4_core::text::joined;
use connect4_solver::CodePath;

use crate::options::{Reading, Solving, seconds};
use question::Question;

pub(crate) use answer::FULL;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Positions, such as 4453. With none and no --file, each line of stdin gets an answer
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// A file of positions or a data set; `-` is stdin, read as a file
    #[arg(short, long, value_name = "F")]
    file: Vec<PathBuf>,
    #[command(flatten)]
    question: Question,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    /// Give up on a position after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Keep a long solve's progress in this file, and carry on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Report nodes, time and the code path on stderr
    #[arg(long)]
    stats: bool,
    /// Search with these instructions: portable, avx2, avx512 or neon [default: the fastest]
    #[arg(long, value_name = "NAME", value_parser = code_path)]
    code_path: Option<CodePath>,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

fn code_path(name: &str) -> Result<CodePath, String> {
    let available = CodePath::available();
    let found = available.iter().find(|path| path.to_string() == name);
    found.copied().ok_or_else(|| format!("this processor can run {}", joined(&available, ", ")))
}
