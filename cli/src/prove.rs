//! `connect4 prove`.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use connect4_core::Game;
use connect4_core::text::count;
use connect4_solver::{Cancel, Limits, Proof, Solver};
use serde_json::json;

use crate::options::{Common, Reading, Resources, seconds};
use crate::output::{self, note, say};
use crate::progress::SearchWatcher;
use crate::{checkpoint, input, lock};

/// Proofs use no book, so they get the memory of a solve without one.
const USUAL_MEGABYTES: usize = 512;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A position, or a file that holds one [default: the empty board]
    position: Option<String>,
    /// The file to write the proof to
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    /// Give up after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Keep the search's progress in this file, and carry on from it
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Report nodes and time on stderr
    #[arg(long)]
    stats: bool,
    /// Taken as `solve` takes it. A proof never uses a book
    #[arg(long, hide = true)]
    no_book: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    resources: Resources,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let options = self.reading.options(common.size()?).links_choose_size(!common.has_size());
        let game = input::game(self.position.as_deref().unwrap_or_default(), options)?;
        self.check_output().with_context(|| self.cannot_write())?;
        let solver = Solver::new(self.resources.config(USUAL_MEGABYTES)?.book(None));
        let prove = |solver, cancel| self.prove(&game, solver, &cancel);
        checkpoint::keeping(self.checkpoint.as_deref(), game.board().size(), solver, prove)
    }

    fn cannot_write(&self) -> String {
        format!("cannot write {}", output::path(&self.output))
    }

    /// A file that cannot be written should be known about before hours of work, not after.
    fn check_output(&self) -> Result<()> {
        ensure!(self.output != *"-", "a proof goes to a file, not to stdout");
        let whole = |path: &Path| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
        let is_output = |path: &Path| whole(path) == whole(&self.output);
        if let Some(checkpoint) = &self.checkpoint {
            let is_taken = is_output(checkpoint) || is_output(&lock::LockFile::path(checkpoint));
            ensure!(!is_taken, "this is the checkpoint's file");
        }
        Ok(Proof::check_path(&self.output)?)
    }

    fn prove(&self, game: &Game, mut solver: Solver, cancel: &Cancel) -> Result<()> {
        let started = Instant::now();
        let board = game.board();
        let watcher = SearchWatcher::new(&mut solver, board, self.checkpoint.is_some())?;
        let limits = watcher.watch(Limits::none().cancelled_by(cancel));
        let proved = solver.prove(game, &self.time_limit.into_iter().fold(limits, Limits::within));
        let proof = proved.map_err(|error| {
            watcher.note_first_moves();
            if cancel.is_cancelled() {
                anyhow!(checkpoint::INTERRUPTED)
            } else {
                anyhow!(error).context("no proof was written")
            }
        })?;
        proof.save(&self.output).with_context(|| self.cannot_write())?;
        if self.stats {
            let seconds = started.elapsed().as_secs_f64();
            note(format_args!("{} nodes, {seconds:.3} s", solver.nodes()));
        }
        let bytes = proof.as_bytes().len();
        if self.json {
            let mut object = crate::check::claim(game, proof.verdict());
            object["steps"] = json!(proof.steps());
            object["bytes"] = json!(bytes);
            return say!("{object}");
        }
        let outcome = proof.verdict().describe(board);
        let name = output::path(&self.output);
        say!("{outcome}. The proof is in {name}, and takes {}.", count(bytes, "byte"))
    }
}
