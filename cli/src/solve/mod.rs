//! `connect4 solve`: its flags, and one run from start to end.

mod answer;
mod npz;
mod question;
mod report;
mod run;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use connect4_core::Size;
use connect4_core::format::Options;
use connect4_core::text::{count, joined};
use connect4_solver::{Cancel, CodePath, Solver};

use crate::checkpoint;
use crate::options::{Common, Reading, Solving, seconds};
use crate::output::{Reported, note};
use question::Question;
use report::Report;
use run::Run;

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

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let size = common.size()?;
        let config = self.solving.config(size)?;
        let solver = Solver::new(
            self.code_path.into_iter().fold(config, |config, path| config.code_path(path)),
        );
        let links_choose_size = !common.has_size() && self.checkpoint.is_none();
        let options = self.reading.options(size).links_choose_size(links_choose_size);
        match &self.checkpoint {
            Some(path) => checkpoint::keeping(path, size, solver, |solver, cancel| {
                self.solve(size, options, solver, cancel)
            }),
            None => self.solve(size, options, solver, Cancel::default()),
        }
    }

    fn solve(
        &self,
        size: Size,
        options: Options,
        mut solver: Solver,
        cancel: Cancel,
    ) -> Result<()> {
        let started = Instant::now();
        let path = solver.prepare(size)?;
        let mut run = Run {
            args: self,
            size,
            options,
            solver,
            cancel,
            report: Report { json: self.json, ..Report::default() },
            other_nodes: 0,
        };
        run.arguments()?;
        for file in &self.file {
            run.file(file)?;
        }
        if self.positions.is_empty() && self.file.is_empty() {
            run.stdin()?;
        }
        if self.stats {
            let nodes = run.solver.nodes() + run.other_nodes;
            let seconds = started.elapsed().as_secs_f64();
            let solved = count(run.report.solved, "position");
            let threads = count(self.solving.resources.threads(), "thread");
            note(format_args!("{solved}, {nodes} nodes, {seconds:.3} s, {path} path, {threads}"));
        }
        ensure!(run.report.failures == 0, Reported);
        Ok(())
    }
}
