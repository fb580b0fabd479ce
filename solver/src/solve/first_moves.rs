//! How far a long search has come with each first move.

use std::fmt;

use connect4_core::{Board, Column};

use super::Solver;
use crate::engine::Engine;
use crate::{Bounds, Score, SolveError};

/// How far ahead the settled lines are counted. A long search settles nothing nearer for a long time.
const PLIES_AHEAD: usize = 5;

/// What has been proved about one first move.
#[derive(Clone, Copy, Debug)]
pub struct FirstMove {
    /// The move.
    pub column: Column,
    /// What it is worth to the side that makes it.
    pub bounds: Bounds,
    /// How many of the lines that follow it for a few plies end in a position that has been settled.
    pub settled_lines: usize,
}

impl FirstMove {
    /// `wins`, `draws`, `loses`, `at least draws`, `at best draws` or `open`.
    pub fn status(&self) -> &'static str {
        self.bounds.outcome_in_words().unwrap_or("open")
    }
}

/// Shows, for example, `4 at least draws` or `3 open (12 lines settled)`.
impl fmt::Display for FirstMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.column.number(), self.status())?;
        if self.bounds.verdict().is_none() && self.settled_lines > 0 {
            write!(f, " ({} settled)", connect4_core::text::count(self.settled_lines, "line"))?;
        }
        Ok(())
    }
}

impl Solver {
    /// What the table holds about each move, with no search. A [fork](Self::fork) can ask this while
    /// its parent searches.
    pub fn first_moves(&mut self, board: &Board) -> Result<Vec<FirstMove>, SolveError> {
        let engine = &**self.engine(board.size())?;
        let first_move = |(column, child): (Column, Board)| FirstMove {
            column,
            bounds: -known(engine, &child),
            settled_lines: settled_lines(engine, &child, PLIES_AHEAD - 1),
        };
        Ok(board.children().map(first_move).collect())
    }
}

fn known(engine: &dyn Engine, board: &Board) -> Bounds {
    Score::of_finished(board).map_or_else(|| engine.known(board), Bounds::exactly)
}

fn settled_lines(engine: &dyn Engine, board: &Board, plies: usize) -> usize {
    let from_child = |(_, child): (Column, Board)| {
        let bounds = known(engine, &child);
        if bounds.lower.0 >= 0 || bounds.upper.0 <= 0 {
            1
        } else if plies > 1 {
            settled_lines(engine, &child, plies - 1)
        } else {
            0
        }
    };
    board.children().map(from_child).sum()
}
