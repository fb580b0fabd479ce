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

use connect4_core::{Base, Game, Side, Voice};

pub use super::graded::{Grade, Judgement, Move};
use super::judging::TACTIC_NODES;
pub use super::marks::Marks;
use crate::basis::{Limits, SolveError};
use crate::solve::Solver;

/// Grades come first. The rest of the time is for reasons, proofs and short tactics.
const GRADING_SHARE: f64 = 0.7;
/// The share of the grading that goes to scores before the other moves' outcomes are found.
const SCORING_SHARE: f64 = 0.6;
const EASY_OUTCOME_NODES: u64 = 20_000;
/// With some of a side's moves unknown, it takes this many graded ones to give it a figure.
const FEWEST_FOR_A_FIGURE: usize = 10;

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
        Self::judge_backward(&mut moves, solver, &limits.share(SCORING_SHARE))?;
        // Outcomes reach further back than scores do. The easy ones need not wait for the hard ones.
        for played in moves.iter_mut().rev() {
            played.find_outcomes(solver, &limits.clone().nodes(EASY_OUTCOME_NODES));
        }
        moves.iter_mut().rev().for_each(|played| played.find_outcomes(solver, limits));
        Self::judge_backward(&mut moves, solver, limits)?;
        // A column that loses quickly settles this for most moves, so no hard one is waited for at first.
        moves
            .iter_mut()
            .for_each(|played| played.weigh(solver, || limits.clone().nodes(TACTIC_NODES)));
        moves.iter_mut().rev().for_each(|played| played.weigh(solver, || limits.clone()));
        Ok(Self(moves))
    }

    fn judge_backward(
        moves: &mut [Move],
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<(), SolveError> {
        let mut unjudged = moves.iter_mut().rev().filter(|played| played.judgement.is_none());
        unjudged.try_for_each(|played| played.judge(solver, limits))
    }

    /// The moves, in the order played.
    pub fn moves(&self) -> &[Move] {
        &self.0
    }

    /// The last move that changed the outcome, if every later one is known not to have.
    pub fn deciding_move(&self) -> Option<&Move> {
        let last = self.0.iter().rfind(|played| !played.keeps_outcome())?;
        last.grade().map(|_| last)
    }

    /// A sentence on where the game was decided.
    pub fn summary(&self) -> String {
        self.summary_in(Base::One)
    }

    /// The [`summary`](Self::summary), with columns counted from `base`.
    pub fn summary_in(&self, base: Base) -> String {
        self.summary_as(base.into())
    }

    /// The [`summary`](Self::summary) in another voice.
    pub fn summary_as(&self, voice: Voice) -> String {
        match self.deciding_move() {
            Some(played) => {
                let ply = played.ply();
                let side = voice.side(played.board.to_move());
                let column = voice.column(played.column);
                let reason = played.reason_as(voice).unwrap_or_default();
                format!("Move {ply} decided the game ({side} in column {column}): {reason}.")
            }
            None if self.0.iter().all(Move::keeps_outcome) => {
                format!("No move changed the outcome.{}", self.on_the_lost_side(voice))
            }
            None => {
                "The moves that could not be solved in time may have decided the game.".to_owned()
            }
        }
    }

    /// What a side that was lost throughout can still learn, as sentences to add to the summary.
    fn on_the_lost_side(&self, voice: Voice) -> String {
        let Some(played) = self.0.iter().rfind(|played| played.is_slip()) else {
            return String::new();
        };
        format!(
            " {} was lost from the start, but move {} (column {}) walked into a short tactic: it {}.",
            voice.side(played.board.to_move()),
            played.ply(),
            voice.column(played.column),
            played.reason_as(voice).unwrap_or_default()
        )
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
        // Among moves with no judgement only the errors have a grade, so those would skew the figure.
        let judged = self.0.iter().filter(|played| played.judgement.is_some());
        let grades = judged.filter(|played| played.board.to_move() == side).filter_map(Move::grade);
        let marks: Vec<_> = grades.map(|grade| [100.0, 75.0, 25.0, 0.0][grade as usize]).collect();
        (!marks.is_empty()).then(|| marks.iter().sum::<f64>() / marks.len() as f64)
    }
}
