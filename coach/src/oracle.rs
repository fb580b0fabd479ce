//! A solver together with the limits that it answers within.

use connect4_core::{Board, Column};
use connect4_solver::{Limits, Score, SolveError, Solver};

/// Most work here fails only if the solver gives no answer.
pub(crate) type Result<T, E = SolveError> = std::result::Result<T, E>;

/// Puts [`Solver`]'s questions to `solver`, all within the same `limits`.
pub(crate) struct Oracle<'a> {
    pub solver: &'a mut Solver,
    pub limits: &'a Limits,
}

impl Oracle<'_> {
    pub(crate) fn solve(&mut self, board: &Board) -> Result<Score> {
        self.solver.solve(board, self.limits)
    }

    pub(crate) fn achieves(&mut self, child: &Board, score: Score) -> Result<bool> {
        self.solver.achieves(child, score, self.limits)
    }

    pub(crate) fn move_achieving(&mut self, board: &Board, score: Score) -> Result<Option<Column>> {
        Ok(self.solver.move_achieving(board, score, self.limits)?.map(|(column, _)| column))
    }

    pub(crate) fn right_answers(&mut self, board: &Board, column: Column) -> Result<Option<usize>> {
        self.solver.right_answers(board, column, self.limits)
    }
}
