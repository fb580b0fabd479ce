//! Timing this solver beside others, in one run.
//!
//! Every solver gets the same move strings on stdin and answers each with `moves score`. The time
//! is the whole process's. The solvers take turns, so that a slow spell of the machine hits all alike.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use connect4_core::Base;
use connect4_core::format::Label;

use crate::cargo;
use crate::verify::BoardFlags;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A file of move strings, with or without scores [default: just the empty board]
    file: Option<PathBuf>,
    /// A command that reads move strings and prints `moves score`. May be repeated
    #[arg(long, value_name = "COMMAND")]
    peer: Vec<String>,
    /// Ask only for outcomes. A peer must then print 1, 0 or -1
    #[arg(long)]
    weak: bool,
    /// Use only the first N positions
    #[arg(long, value_name = "N")]
    first: Option<usize>,
    /// Run each solver this many times, and report its best time
    #[arg(long, value_name = "N", default_value = "1")]
    runs: std::num::NonZeroUsize,
    /// Our threads
    #[arg(long, value_name = "N", default_value = "1")]
    threads: String,
    /// Our table's size
    #[arg(long, value_name = "MB", default_value = "64")]
    memory: String,
    #[command(flatten)]
    board: BoardFlags,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (moves, mut expected): (Vec<_>, Vec<_>) = self.positions()?.into_iter().unzip();
        let total = moves.len();
        let mut input = tempfile::NamedTempFile::new()?;
        moves.iter().try_for_each(|moves| writeln!(input, "{moves}"))?;

        let mut ours = self.board.solve(&cargo::program("connect4-cli", "connect4")?);
        ours.args(["--no-book", "--threads", &self.threads, "--memory", &self.memory]);
        ours.args(self.weak.then_some("--weak"));
        let mut solvers = vec![("connect4 solve", ours, f64::INFINITY)];
        for peer in &self.peer {
            let words = shell_words::split(peer)?;
            let mut command = Command::new(words.first().context("a peer's command is empty")?);
            command.args(&words[1..]);
            solvers.push((peer, command, f64::INFINITY));
        }
        for _ in 0..self.runs.get() {
            for (name, command, best) in &mut solvers {
                let (seconds, scores) = time(command, input.path()).context(name.to_string())?;
                let answered = scores.len();
                ensure!(answered == total, "{name} answered {answered} of {total} positions");
                for ((moves, score), expected) in moves.iter().zip(scores).zip(&mut expected) {
                    let known = *expected.get_or_insert(score);
                    ensure!(score == known, "{name} scores `{moves}` as {score}, not {known}");
                }
                *best = seconds.min(*best);
            }
        }
        let mut out = std::io::stdout();
        writeln!(out, "{total} positions, and every answer agrees\n   seconds  times ours")?;
        for (name, _, seconds) in &solvers {
            writeln!(out, "{seconds:10.3}  {:10.2}  {name}", seconds / solvers[0].2)?;
        }
        Ok(())
    }

    /// Each position's moves, and its score if the file gives one.
    fn positions(&self) -> Result<Vec<(String, Option<i32>)>> {
        let Some(path) = &self.file else { return Ok(vec![(String::new(), None)]) };
        let read = self.board.read(path, Base::One).with_context(|| path.display().to_string())?;
        let mut positions = Vec::new();
        for position in read.take(self.first.unwrap_or(usize::MAX)) {
            let position = position?;
            let line = position.line();
            ensure!(position.moves_text().is_some(), "line {line} is not a move string");
            let score = match position.label() {
                Some(Label::Score(score)) if self.weak => Some(score.signum()),
                Some(Label::Score(score)) => Some(score),
                _ => None,
            };
            positions.push((position.game().notation(), score));
        }
        Ok(positions)
    }
}

fn time(command: &mut Command, input: &Path) -> Result<(f64, Vec<i32>)> {
    let started = Instant::now();
    let output = command.stdin(File::open(input)?).stderr(Stdio::inherit()).output()?;
    let seconds = started.elapsed().as_secs_f64();
    ensure!(output.status.success(), "it failed: {}", output.status);
    // What follows the score, such as a node count, is ignored.
    let score = |line: &str| {
        let score = line.split(' ').nth(1).and_then(|score| score.trim().parse().ok());
        score.with_context(|| format!("`{line}` is not `moves score`"))
    };
    let answers = String::from_utf8_lossy(&output.stdout);
    Ok((seconds, answers.lines().map(score).collect::<Result<_>>()?))
}
