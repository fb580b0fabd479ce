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

    /// The first of `children` whose moves get at least `score`, up to `most` of them.
    pub(crate) fn achieving(
        &mut self,
        children: impl IntoIterator<Item = (Column, Board)>,
        score: Score,
        most: usize,
    ) -> Result<Vec<(Column, Board)>> {
        let mut found = Vec::new();
        for (column, child) in children {
            if found.len() < most && self.achieves(&child, score)? {
                found.push((column, child));
            }
        }
        Ok(found)
    }

    pub(crate) fn move_achieving(&mut self, board: &Board, score: Score) -> Result<Option<Column>> {
        Ok(self.solver.move_achieving(board, score, self.limits)?.map(|(column, _)| column))
    }

    pub(crate) fn right_answers(&mut self, board: &Board, column: Column) -> Result<Option<usize>> {
        self.solver.right_answers(board, column, self.limits)
    }
}
