//! Reasons: why a move wins, loses or draws, in terms of threats.
//!
//! ```
//! use connect4_core::{Column, Game, Size};
//! use connect4_solver::why::{Theme, Why};
//! use connect4_solver::{Limits, Solver};
//!
//! let game = Game::from_moves(Size::STANDARD, "445")?;
//! let edge = Column::from_number(1).unwrap();
//! let why = Why::column(game.board(), edge, &mut Solver::default(), &Limits::none())?.unwrap();
//! assert_eq!(why.theme, Theme::DoubleThreat);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod claim;
mod draw;
mod point;
mod reason;
mod telling;
mod win;
mod words;

use connect4_core::{Board, Column, Voice};
use reason::Question;
pub use reason::{Shares, Theme, Why};

use crate::basis::{Limits, Score, SolveError, Verdict};
use crate::solve::Solver;

impl Why {
    /// Why the position is won, drawn or lost; `None` once the game is over.
    pub fn position(
        board: &Board,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        if board.is_over() {
            return Ok(None);
        }
        let score = solver.solve(board, limits)?;
        Self::explain(board, None, score, Question::Position, solver, limits).map(Some)
    }

    /// Why `column` wins, draws or loses; `None` if it cannot be played.
    pub fn column(
        board: &Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        let Ok(after) = board.after(column) else { return Ok(None) };
        let score = -solver.solve(&after, limits)?;
        Self::explain(board, Some(column), score, Question::Column, solver, limits).map(Some)
    }

    /// What is wrong with `column`, which is not a best move: how it loses, or else the win that it
    /// misses.
    pub(crate) fn slip(
        board: &Board,
        column: Column,
        loses: bool,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Self>, SolveError> {
        if loses && board.winning_moves(board.to_move()).next().is_none() {
            return Self::column(board, column, solver, limits);
        }
        let score = solver.solve(board, limits)?;
        Self::explain(board, None, score, Question::Instead(column), solver, limits).map(Some)
    }

    /// `score` is that of `first`, or with none, of the board.
    fn explain(
        board: &Board,
        first: Option<Column>,
        score: Score,
        question: Question,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Self, SolveError> {
        let mut why = match score.verdict() {
            Verdict::Draw => draw::explain(board, first, solver, limits)?,
            _ => win::explain(board, first, score, solver, limits)?,
        };
        let played = if let Question::Instead(column) = question { Some(column) } else { first };
        why.spoiled = played
            .filter(|_| first.is_none() || score.verdict() != Verdict::Win)
            .and_then(|column| point::spoiled(board, column));
        why.claims = telling::of(&why, score, question);
        why.text = why.told(Voice::default());
        Ok(why)
    }
}
