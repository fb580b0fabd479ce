//! Grading every move of a game against perfect play.
//!
//! ```
//! use connect4_core::{Game, Size};
//! use connect4_solver::review::{Grade, Review};
//! use connect4_solver::{Limits, Solver};
//!
//! let game = Game::from_moves(Size::STANDARD, "1")?;
//! let review = Review::of(&game, &mut Solver::default(), &Limits::none())?;
//! assert_eq!(review.moves()[0].grade(), Some(Grade::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;

use connect4_core::text::count;
use connect4_core::{Base, Board, Column, Game, Side};

use crate::basis::{Limits, Score, SolveError, Verdict};
use crate::solve::Solver;

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
pub enum Grade {
    /// No move scores higher.
    Best,
    /// The same outcome, but a slower win or a quicker loss.
    Inaccuracy,
    /// A win becomes a draw, or a draw a loss.
    Mistake,
    /// A win becomes a loss.
    Blunder,
}

impl Grade {
    /// Whether the move changed the outcome.
    pub fn is_error(self) -> bool {
        self >= Self::Mistake
    }

    /// The chess annotation: nothing, `?!`, `?` or `??`.
    pub fn mark(self) -> &'static str {
        ["", "?!", "?", "??"][self as usize]
    }
}

/// Shows `best`, `inaccuracy`, `mistake` or `blunder`.
impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// What perfect play says about a move. Scores are for the side that made it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Judgement {
    /// The score of the column played.
    pub score: Score,
    /// The score of the best columns.
    pub best_score: Score,
    /// The best columns.
    pub best: Vec<Column>,
    /// For a move that was not best, best play from the same board to the end of the game. It
    /// starts with the move played if that loses, and otherwise with the win that was missed.
    /// Empty if time ran out.
    pub line: Vec<Column>,
}

/// One move of a reviewed game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    /// The board on which it was made.
    pub board: Board,
    /// The column played.
    pub column: Column,
    /// `None` if the position could not be solved in time.
    pub judgement: Option<Judgement>,
}

impl Move {
    /// Its place in the game, counted from 1.
    pub fn ply(&self) -> usize {
        self.board.ply() + 1
    }

    /// Its grade, if that is known.
    pub fn grade(&self) -> Option<Grade> {
        let Judgement { score, best_score, .. } = self.judgement.as_ref()?;
        Some(match best_score.verdict() as i32 - score.verdict() as i32 {
            0 if score == best_score => Grade::Best,
            0 => Grade::Inaccuracy,
            1 => Grade::Mistake,
            _ => Grade::Blunder,
        })
    }

    /// What was wrong with it, in plain words: `lets O win in column 5`.
    pub fn reason(&self) -> Option<String> {
        self.reason_in(Base::One)
    }

    /// The [`reason`](Self::reason), with columns counted from `base`.
    pub fn reason_in(&self, base: Base) -> Option<String> {
        let judgement = self.judgement.as_ref().filter(|_| self.grade() != Some(Grade::Best))?;
        let (board, mover) = (&self.board, self.board.to_move());
        let (score, best, other) = (judgement.score, judgement.best_score, mover.opponent());
        let after = board.after(self.column).ok()?;
        let moves = |score: Score| count(score.moves(board), "move");
        // The reply wins by force at once, and leaves two columns to block.
        let forks = |(_, next): (Column, Board)| {
            next.winning_moves(mover).next().is_none() && next.winning_moves(other).count() >= 2
        };
        Some(if let Some(column) = board.winning_moves(mover).next() {
            format!("missed a win in column {}", base.number(column))
        } else if let Some(column) = after.winning_moves(other).next() {
            format!("lets {other} win in column {}", base.number(column))
        } else if after.children().any(forks) {
            "allows two threats at once".to_owned()
        } else {
            match (best.verdict(), score.verdict()) {
                (Verdict::Win, Verdict::Win) => {
                    format!("wins in {}, not {}", moves(score), best.moves(board))
                }
                (Verdict::Loss, _) => {
                    format!("loses in {}, not {}", moves(score), best.moves(board))
                }
                (Verdict::Win, Verdict::Draw) => format!("gives up a win in {}", moves(best)),
                (Verdict::Win, Verdict::Loss) => {
                    format!(
                        "gives up a win in {}; now {other} wins in {}",
                        moves(best),
                        score.moves(board)
                    )
                }
                (Verdict::Draw, _) => {
                    format!("gives up the draw; now {other} wins in {}", moves(score))
                }
            }
        })
    }
}

/// A game with each move graded.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Review(Vec<Move>);

impl Review {
    /// Reviews from the last move backward. Moves not reached within `limits` are left unknown.
    pub fn of(game: &Game, solver: &mut Solver, limits: &Limits) -> Result<Self, SolveError> {
        let played = game.boards().into_iter().zip(game.moves());
        let mut moves: Vec<_> =
            played.map(|(board, column)| Move { board, column, judgement: None }).collect();
        // Grades come first; a tenth of the time is kept for the lines.
        let grading = limits.share(0.9);
        let mut after = *game.board();
        for played in moves.iter_mut().rev() {
            match judge(solver, &played.board, &after, &grading) {
                Ok(judgement) => played.judgement = Some(judgement),
                // An opening that the book covers is still graded when the middle game is not.
                Err(error) if error.bounds().is_some() => {}
                Err(error) => return Err(error),
            }
            after = played.board;
        }
        for played in moves.iter_mut().rev() {
            if let Some(judgement) = played.judgement.as_mut().filter(|j| j.score != j.best_score) {
                judgement.line = match judgement.score.verdict() {
                    Verdict::Loss => line_after(solver, &played.board, played.column, limits),
                    _ => solver.principal_line(&played.board, limits).unwrap_or_default(),
                };
            }
        }
        Ok(Self(moves))
    }

    /// The moves, in the order played.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The last move that changed the outcome, if every later one is known not to have.
    pub fn deciding_move(&self) -> Option<&Move> {
        let last = self.0.iter().rfind(|played| played.grade().is_none_or(Grade::is_error))?;
        last.grade().map(|_| last)
    }

    /// A sentence on where the game was decided.
    pub fn summary(&self) -> String {
        self.summary_in(Base::One)
    }

    /// The [`summary`](Self::summary), with columns counted from `base`.
    pub fn summary_in(&self, base: Base) -> String {
        match self.deciding_move() {
            Some(played) => {
                let ply = played.ply();
                let side = played.board.to_move();
                let column = base.number(played.column);
                let reason = played.reason_in(base).unwrap_or_default();
                format!("Move {ply} decided the game ({side} in column {column}): {reason}.")
            }
            None if self.0.iter().all(|played| played.grade().is_some()) => {
                "No move changed the outcome.".to_owned()
            }
            None => {
                "The moves that could not be solved in time may have decided the game.".to_owned()
            }
        }
    }

    /// From 0 to 100, over the side's graded moves: a best move counts in full, an inaccuracy for
    /// three quarters, a mistake for a quarter, and a blunder for nothing.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        let grades =
            self.0.iter().filter(|played| played.board.to_move() == side).filter_map(Move::grade);
        let marks: Vec<_> = grades.map(|grade| [100.0, 75.0, 25.0, 0.0][grade as usize]).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f64>() / marks.len() as f64)
    }
}

fn judge(
    solver: &mut Solver,
    board: &Board,
    after: &Board,
    limits: &Limits,
) -> Result<Judgement, SolveError> {
    let score = -solver.solve(after, limits)?;
    let best_score = solver.solve(board, limits)?;
    Ok(Judgement { score, best_score, best: solver.best_moves(board, limits)?, line: Vec::new() })
}

/// `column`, then best play to the end; nothing if that takes too long.
pub(crate) fn line_after(
    solver: &mut Solver,
    board: &Board,
    column: Column,
    limits: &Limits,
) -> Vec<Column> {
    let rest =
        board.after(column).ok().and_then(|after| solver.principal_line(&after, limits).ok());
    rest.map_or_else(Vec::new, |rest| [vec![column], rest].concat())
}
