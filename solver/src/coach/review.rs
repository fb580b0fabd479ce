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

use super::judging::TACTIC_NODES;
pub use super::marks::Marks;
use super::why::Why;
use crate::basis::{Limits, Score, SolveError, Verdict};
use crate::solve::Solver;

/// Grades come first. The rest of the time is for reasons, proofs and short tactics.
const GRADING_SHARE: f64 = 0.7;
/// With some of a side's moves unknown, it takes this many graded ones to give it a figure.
const FEWEST_FOR_A_FIGURE: usize = 10;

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
    /// Whether some column would have changed the outcome; `None` if time ran out.
    pub is_critical: Option<bool>,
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
    /// The reason for a mistake or a blunder. A move with no judgement has one if a short line proves
    /// that it was not best.
    pub why: Option<Why>,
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
        if let (None, Some(why)) = (&self.judgement, &self.why) {
            let is_own = why.side == Some(self.board.to_move());
            return Some(
                if is_own {
                    "misses a forced win"
                } else {
                    "loses by force, sooner than it had to"
                }
                .to_owned(),
            );
        }
        let judgement = self.judgement.as_ref().filter(|_| self.grade() != Some(Grade::Best))?;
        let &Judgement { score, best_score: best, .. } = judgement;
        let board = &self.board;
        let mover = board.to_move();
        let other = mover.opponent();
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
        let mut review = Self::grades_of(game, solver, &limits.share(GRADING_SHARE))?;
        for played in review.0.iter_mut().rev() {
            played.explain(solver, limits);
        }
        Ok(review)
    }

    /// Only the grades, with no reasons or proofs.
    fn grades_of(game: &Game, solver: &mut Solver, limits: &Limits) -> Result<Self, SolveError> {
        let played = game.boards().into_iter().zip(game.moves());
        let mut moves: Vec<_> = played.map(|(board, column)| Move::new(board, column)).collect();
        for played in moves.iter_mut().rev() {
            played.judge(solver, limits)?;
        }
        // A column that loses quickly settles this for most moves, so no hard one is waited for at first.
        moves
            .iter_mut()
            .for_each(|played| played.weigh(solver, || limits.clone().nodes(TACTIC_NODES)));
        moves.iter_mut().rev().for_each(|played| played.weigh(solver, || limits.clone()));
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

    /// The side's best and outcome-keeping moves; `None` if too few are graded to say anything.
    pub fn marks(&self, side: Side) -> Option<Marks> {
        let own = || self.0.iter().filter(|played| played.board.to_move() == side);
        let marks: Marks = own().collect();
        let is_enough = marks.moves == own().count() || marks.moves >= FEWEST_FOR_A_FIGURE;
        (marks.moves > 0 && is_enough).then_some(marks)
    }

    /// From 0 to 100, over the side's graded moves: a best move counts in full, an inaccuracy for
    /// three quarters, a mistake for a quarter, and a blunder for nothing. `None` if too few are graded.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        self.marks(side)?;
        let grades =
            self.0.iter().filter(|played| played.board.to_move() == side).filter_map(Move::grade);
        let marks: Vec<_> = grades.map(|grade| [100.0, 75.0, 25.0, 0.0][grade as usize]).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f64>() / marks.len() as f64)
    }
}
