//! `connect4 solve`: its flags.

mod answer;
pub(crate) mod estimate;
mod npz;
mod question;
mod report;
mod run;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use connect4_core::text::joined;
use connect4_solver::CodePath;

use crate::options::{Common, Reading, Solving, seconds};
use question::Question;
use run::{Batch, Task};

pub(crate) use answer::FULL;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    question: Question,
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
    inputs: Inputs,
}

/// The flags that `solve` and `estimate` share.
#[derive(clap::Args)]
struct Inputs {
    /// Positions, such as 4453. With none and no --file, each line of stdin gets an answer
    #[arg(value_name = "POSITION")]
    positions: Vec<String>,
    /// A file of positions or a data set; `-` is stdin, read as a file
    #[arg(short, long, value_name = "F")]
    file: Vec<PathBuf>,
    /// Print a JSON object for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let config = self.inputs.solving.config(common.size()?)?;
        let config = self.code_path.into_iter().fold(config, |config, path| config.code_path(path));
        let batch = Batch {
            inputs: &self.inputs,
            task: Task::Solve(&self.question),
            time_limit: self.time_limit,
            checkpoint: self.checkpoint.as_deref(),
            has_stats: self.stats,
        };
        batch.run(common, config)
    }
}

fn code_path(name: &str) -> Result<CodePath, String> {
    let available = CodePath::available();
    let found = available.iter().find(|path| path.to_string() == name);
    found.copied().ok_or_else(|| format!("this processor can run {}", joined(&available, ", ")))
}
