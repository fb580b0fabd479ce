//! Grading every move of a game against perfect play.
//!
//! ```
//! use connect4_core::{Game, Size};
//! use connect4_coach::review::{Grade, Review};
//! use connect4_solver::{Limits, Solver};
//!
//! let game = Game::from_moves(Size::STANDARD, "1")?;
//! let review = Review::of(&game, &mut Solver::default(), &Limits::none())?;
//! assert_eq!(review.moves()[0].grade(), Some(Grade::Blunder));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod estimated;
mod graded;
mod json;
mod judging;
mod marks;
mod scorecard;

use connect4_core::{Game, Side, Voice};
use connect4_solver::{Estimate, Limits, Solver};
use serde::{Deserialize, Serialize};

use crate::oracle::Result;
use judging::TACTIC_NODES;

pub use estimated::EstimatedGrade;
pub use graded::{Grade, Judgement, Move};
pub use marks::Marks;
pub use scorecard::Scorecard;

/// Each step may take its share of the time that is left. Grades come first, so that only the hard moves are
/// estimated. Estimates seldom need all of theirs, and then grading goes on. The rest is for reasons and proofs.
const EASY_GRADING_SHARE: f64 = 0.25;
const ESTIMATING_SHARE: f64 = 0.75;
const GRADING_SHARE: f64 = 0.65;
/// The share of the grading that goes to scores before the other moves' outcomes are found.
const SCORING_SHARE: f64 = 0.6;
const EASY_OUTCOME_NODES: u64 = 20_000;
/// With some of a side's moves unknown, it takes this many graded ones to give it a figure.
const FEWEST_FOR_A_FIGURE: usize = 10;

/// A game with each move graded.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Review(Vec<Move>);

impl Review {
    /// Reviews from the last move backward. A move that is not solved within `limits` gets an
    /// [estimated](Move::estimated) grade, or none if they leave no time even for that.
    pub fn of(game: &Game, solver: &mut Solver, limits: &Limits) -> Result<Self> {
        Self::with_nodes(game, solver, Estimate::USUAL_NODES, limits)
    }

    /// The same, with this many `nodes` for each estimate. With 0 it makes none.
    pub fn with_nodes(
        game: &Game,
        solver: &mut Solver,
        nodes: u64,
        limits: &Limits,
    ) -> Result<Self> {
        let played = game.boards().into_iter().zip(game.moves());
        let mut moves: Vec<_> = played.map(|(board, column)| Move::new(board, column)).collect();
        Self::grade(&mut moves, solver, &limits.share(EASY_GRADING_SHARE))?;
        let mut estimates = Vec::new();
        if nodes > 0
            && moves.iter().any(|played| played.grade().is_none())
            && let Some(evaluator) = solver.evaluator(game.board().size())?
        {
            estimates =
                estimated::estimate_all(&moves, &evaluator, nodes, &limits.share(ESTIMATING_SHARE));
        }
        Self::grade(&mut moves, solver, &limits.share(GRADING_SHARE))?;
        moves.iter_mut().rev().for_each(|played| played.explain(solver, limits));
        estimated::grade_all(&mut moves, &estimates);
        Ok(Self(moves))
    }

    /// Finds those grades that are still missing, with no reasons or proofs.
    fn grade(moves: &mut [Move], solver: &mut Solver, limits: &Limits) -> Result<()> {
        let for_scores = limits.share(SCORING_SHARE);
        moves.iter_mut().rev().try_for_each(|played| played.judge(solver, &for_scores))?;
        // Outcomes reach further back than scores do. The easy ones need not wait for the hard ones.
        for played in moves.iter_mut().rev() {
            played.find_outcomes(solver, &limits.clone().nodes(EASY_OUTCOME_NODES));
        }
        moves.iter_mut().rev().for_each(|played| played.find_outcomes(solver, limits));
        moves.iter_mut().rev().try_for_each(|played| played.judge(solver, limits))?;
        // A column that loses quickly settles this for most moves, so no hard one is waited for at first.
        let glance = || limits.clone().nodes(TACTIC_NODES);
        moves.iter_mut().for_each(|played| played.weigh(solver, glance));
        moves.iter_mut().rev().for_each(|played| played.weigh(solver, || limits.clone()));
        Ok(())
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
    pub fn summary(&self, voice: Voice) -> String {
        if let Some(played) = self.deciding_move() {
            let reason = played.reason(voice).unwrap_or_default();
            let later = self.last_slip(voice).filter(|&(slip, _)| slip.ply() > played.ply());
            let later = later.map(|(_, words)| format!(" Then {words}.")).unwrap_or_default();
            format!("{} decided the game: it {reason}.{later}", played.title(voice))
        } else if self.0.iter().all(Move::keeps_outcome) {
            let lesson = self.last_slip(voice).map(|(slip, words)| {
                let side = voice.side(slip.board.to_move());
                format!(" {side} was lost from the start, but {words}.")
            });
            format!("No move changed the result.{}", lesson.unwrap_or_default())
        } else {
            let doubt = "The moves that could not be solved in time may have decided the game.";
            let costliest = self.costliest_by_estimate().map(|(played, estimated)| {
                let (title, better) = (played.title(voice), played.best_in_words(voice));
                let cost = estimated.cost_in_words();
                format!(" The costliest looks like {title}: it {cost}; {better} looks better.")
            });
            format!("{doubt}{}", costliest.unwrap_or_default())
        }
    }

    /// Of the moves that look like errors, the one that gives most away.
    pub fn costliest_by_estimate(&self) -> Option<(&Move, &EstimatedGrade)> {
        let errors = self.0.iter().filter_map(|played| Some((played, played.likely_error()?)));
        errors.max_by(|(_, one), (_, other)| one.cost().total_cmp(&other.cost()))
    }

    /// The last slip, and a clause on it. That is for a side that was lost already, and can still learn.
    fn last_slip(&self, voice: Voice) -> Option<(&Move, String)> {
        let played = self.0.iter().rfind(|played| played.is_slip())?;
        let which = played.title(voice);
        Some((played, format!("{which} was an oversight: it {}", played.reason(voice)?)))
    }

    fn moves_of(&self, side: Side) -> impl Iterator<Item = &Move> {
        self.0.iter().filter(move |played| played.board.to_move() == side)
    }

    /// The side's best and outcome-keeping moves; `None` if too few are graded to say anything, or if
    /// they would leave out an error that is known.
    pub fn marks(&self, side: Side) -> Option<Marks> {
        let own = || self.moves_of(side);
        let mut marks = Marks::default();
        own().for_each(|played| marks.add(played));
        let is_enough = marks.moves == own().count() || marks.moves >= FEWEST_FOR_A_FIGURE;
        let hides_error =
            own().any(|played| played.judgement.is_none() && played.grade().is_some());
        (marks.moves > 0 && is_enough && !hides_error).then_some(marks)
    }

    /// What a player is told of a side's moves; `None` if it made none, or some have no grade of either kind.
    pub fn scorecard(&self, side: Side) -> Option<Scorecard> {
        Scorecard::of(&Vec::from_iter(self.moves_of(side)))
    }

    /// From 0 to 100, over the side's graded moves: a best move counts in full, an inaccuracy for
    /// three quarters, a mistake for a quarter, and a blunder for nothing. `None` if too few are graded.
    pub fn accuracy(&self, side: Side) -> Option<f64> {
        self.marks(side)?;
        let grades = self.moves_of(side).filter_map(Move::grade);
        let marks: Vec<_> = grades.map(Grade::credit).collect();
        Some(marks.iter().sum::<f64>() / marks.len() as f64)
    }
}
