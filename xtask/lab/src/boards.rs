//! Solving and proving empty boards, for the results page.
//!
//! Each board's row is kept as it grows, and a long search keeps a checkpoint, so the command can be
//! stopped and run again.

use std::fs;
use std::io::{Write, stderr};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Config, Limits, SolveError, Solver};
use cpu_time::ProcessTime;

use crate::results::{self, LARGE_MEGABYTES, Results, Row, SMALL_CELLS, SMALL_MEGABYTES, Winner};

/// The time between checkpoints.
const STINT: Duration = Duration::from_secs(300);

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The boards to work on, in order, as ROWSxCOLS or ROWSxCOLSxCONNECT [default: all on the page, small ones first]
    #[arg(value_parser = crate::size)]
    sizes: Vec<Size>,
    /// Where proofs and checkpoints are kept
    #[arg(long, default_value = "target/boards")]
    folder: PathBuf,
    /// Give up on a board's outcome, its proof or its last ply after this many seconds of processor time
    #[arg(long, default_value = "600")]
    patience: f64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        fs::create_dir_all(&self.folder)?;
        let sizes = if self.sizes.is_empty() { results::sizes() } else { self.sizes.clone() };
        let mut given_up: Vec<Size> = Vec::new();
        for size in sizes {
            let is_larger = |other: &Size| {
                size.connect() == other.connect()
                    && size.rows() >= other.rows()
                    && size.cols() >= other.cols()
            };
            if !given_up.iter().any(is_larger) && self.work_on(size)?.winner.is_none() {
                given_up.push(size);
            }
        }
        Ok(())
    }

    fn work_on(&self, size: Size) -> Result<Row> {
        let is_small = size.cells() <= SMALL_CELLS || size.connect() < 4;
        let megabytes = if is_small { SMALL_MEGABYTES } else { LARGE_MEGABYTES };
        let mut work = Work {
            args: self,
            board: Board::new(size, Side::X),
            solver: Solver::new(Config::default().book(None).memory(megabytes)),
            row: Results::read()?.row(size),
        };
        if work.file("checkpoint").exists() {
            work.solver.load_checkpoint(size, &work.file("checkpoint"))?;
        }
        work.find_winner()?;
        if work.row.winner.is_some() && work.row.proof_bytes.is_none() {
            work.prove()?;
        }
        work.find_last_ply()?;
        Ok(work.row)
    }
}

/// The work on one board.
struct Work<'a> {
    args: &'a Args,
    board: Board,
    solver: Solver,
    row: Row,
}

impl Work<'_> {
    fn file(&self, ending: &str) -> PathBuf {
        self.args.folder.join(format!("{}.{ending}", results::name(self.board.size())))
    }

    fn keep(&self) -> Result<()> {
        writeln!(stderr(), "{}: {:?}", self.board.size(), self.row)?;
        Results::update(self.board.size(), self.row)
    }

    /// Searches for one stint, given the seconds that have been `spent`. Gives any answer, and the seconds that it took.
    fn stint<T>(
        &mut self,
        spent: f64,
        search: fn(&mut Solver, &Board, &Limits) -> Result<T, SolveError>,
    ) -> Result<(Option<T>, f64)> {
        let time = STINT.min(Duration::from_secs_f64(self.args.patience - spent + 1.0));
        let started = ProcessTime::now();
        let found = search(&mut self.solver, &self.board, &Limits::none().within(time));
        let seconds = started.elapsed().as_secs_f64();
        match found {
            Ok(answer) => return Ok((Some(answer), seconds)),
            Err(error) if error.bounds().is_none() => return Err(error.into()),
            Err(_) => self.solver.save_checkpoint(self.board.size(), &self.file("checkpoint"))?,
        }
        Ok((None, seconds))
    }

    fn find_winner(&mut self) -> Result<()> {
        while self.row.winner.is_none() && self.row.seconds < self.args.patience {
            let nodes_before = self.solver.nodes();
            let (verdict, seconds) = self.stint(self.row.seconds, Solver::solve_weak)?;
            self.row.winner = verdict.map(|verdict| Winner::of(verdict as i32));
            self.row.seconds += seconds;
            self.row.nodes += self.solver.nodes() - nodes_before;
            self.keep()?;
        }
        Ok(())
    }

    fn prove(&mut self) -> Result<()> {
        let limits = Limits::none().within(Duration::from_secs_f64(self.args.patience));
        let Ok(proof) = self.solver.prove(&Game::new(self.board), &limits) else { return Ok(()) };
        let claim = connect4_check::check(proof.as_bytes(), u64::MAX)?;
        let winner = Winner::of(claim.outcome as i32 - connect4_check::Outcome::Draw as i32);
        ensure!(Some(winner) == self.row.winner, "the proof shows {:?}", claim.outcome);
        proof.save(&self.file("proof"))?;
        self.row.proof_bytes = Some(proof.as_bytes().len() as u64);
        self.keep()
    }

    fn find_last_ply(&mut self) -> Result<()> {
        let has_winner = matches!(self.row.winner, Some(Winner::First | Winner::Second));
        let mut spent = 0.0;
        while has_winner && self.row.last_ply.is_none() && spent < self.args.patience {
            let (score, seconds) = self.stint(spent, Solver::solve)?;
            self.row.last_ply = score.map(|score| score.plies(&self.board));
            spent += seconds;
            self.keep()?;
        }
        Ok(())
    }
}
