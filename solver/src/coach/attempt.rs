//! Playing a puzzle out, and the run of those solved.

#![allow(deprecated, reason = "this is where the deprecated items are made")]

use connect4_core::{Column, Game, MoveError};

use super::judging::line_after;
use super::puzzle::{Puzzle, PuzzleError};
use crate::basis::{Limits, Score};
use crate::solve::Solver;

/// The answer to a move in a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[deprecated = "it goes with `Attempt`; use `training::Practice`"]
pub enum Reply {
    /// It made the line.
    Solved,
    /// It was right, and the best defence has been played in this column.
    Defended(Column),
    /// It was wrong, and has not been played.
    Refuted {
        /// What the move is worth. It may still win, but too slowly.
        score: Score,
        /// The move, then best play to the end. Empty if time ran out.
        line: Vec<Column>,
    },
}

/// A puzzle being played out against the best defence.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[deprecated = "use `training::Practice`, which also gives hints and reasons"]
pub struct Attempt {
    puzzle: Puzzle,
    game: Game,
    flawless: bool,
}

impl Attempt {
    /// Starts at the puzzle's position.
    pub fn new(puzzle: Puzzle) -> Self {
        Self { game: puzzle.game().clone(), puzzle, flawless: true }
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The moves that the player still has to win in.
    pub fn moves_left(&self) -> usize {
        self.puzzle.win_in()
            - (self.game.board().ply() - self.puzzle.game().board().ply()).div_ceil(2)
    }

    /// Gives a right move away, which counts as a slip.
    pub fn reveal(&mut self, solver: &mut Solver, limits: &Limits) -> Result<Column, PuzzleError> {
        let best = solver.best_moves(self.game.board(), limits)?;
        self.flawless = false;
        Ok(*best.first().ok_or(MoveError::GameOver)?)
    }

    /// Judges a move, and answers it if it is right. An error changes nothing.
    pub fn play(
        &mut self,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Reply, PuzzleError> {
        let board = *self.game.board();
        let after = board.after(column)?;
        let score = -solver.solve(&after, limits)?;
        if score < solver.solve(&board, limits)? {
            self.flawless = false;
            return Ok(Reply::Refuted { score, line: line_after(solver, &board, column, limits) });
        }
        let defence = solver.move_achieving(&after, -score, limits)?;
        self.game.play(column)?;
        let Some((defence, _)) = defence else { return Ok(Reply::Solved) };
        self.game.play(defence)?;
        Ok(Reply::Defended(defence))
    }
}

/// Puzzles solved in a row with no slip.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Streak {
    current: usize,
    best: usize,
}

impl Streak {
    /// The run that is going on.
    pub fn current(&self) -> usize {
        self.current
    }

    /// The longest run so far.
    pub fn best(&self) -> usize {
        self.best
    }

    /// Takes note of an attempt. Call it after each move and each reveal.
    pub fn record(&mut self, attempt: &Attempt) {
        self.note(attempt.flawless, attempt.game.board().is_over());
    }

    pub(crate) fn note(&mut self, is_flawless: bool, is_solved: bool) {
        if !is_flawless {
            self.current = 0;
        } else if is_solved {
            self.current += 1;
            self.best = self.best.max(self.current);
        }
    }
}

impl std::fmt::Display for Streak {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Streak: {} (best {})", self.current, self.best)
    }
}
