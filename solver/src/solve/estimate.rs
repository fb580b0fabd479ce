//! Estimates that the solver has put right as far as it can.

use connect4_core::{Board, Size};

use super::{Analysis, Solver};
use crate::error::Result;
use crate::{Estimate, Evaluator, Limits, SolveError};

/// The nodes of a first try at proving every column, which saves an easy position the wait.
const FIRST_TRY: u64 = 20_000;
const FIRST_TRY_SHARE: f64 = 0.1;
/// The evaluator's share of the limits. The solver has the rest.
const ESTIMATING_SHARE: f64 = 0.6;
/// Among columns that are all proved, the evaluator only settles ties.
const TIE_NODES: u64 = 1_000;

impl Solver {
    /// The evaluator for boards of `size`: what has been [learnt](crate::Config::learnt_in) of
    /// them, or else the built-in one. Only a browser that has not fetched that has none.
    pub fn evaluator(&mut self, size: Size) -> Result<Option<Evaluator>> {
        Ok(self.learnt(size)?.or_else(Evaluator::at_hand))
    }

    /// Each column's chance, and what was proved on the way. A column whose outcome is proved has a chance of
    /// exactly 0, a half or 1. With no limit, this goes on until all are.
    pub fn estimate(&mut self, board: &Board, limits: &Limits) -> Result<(Estimate, Analysis)> {
        let evaluator = self.evaluator(board.size())?.ok_or(SolveError::NoEvaluator)?;
        let easy = self.analyze_weak(board, &limits.share(FIRST_TRY_SHARE).nodes(FIRST_TRY))?;
        if easy.has_every_verdict() {
            let estimate = evaluator.estimate(board, &limits.clone().nodes(TIE_NODES));
            return Ok((estimate.within(&easy), easy));
        }
        let estimate = evaluator.estimate(board, &limits.share(ESTIMATING_SHARE));
        let proved = self.analyze_weak(board, limits)?.with(&easy);
        Ok((estimate.within(&proved), proved))
    }
}
