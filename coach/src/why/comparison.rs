//! Setting an error beside what should have been played.

use connect4_core::{Board, Cell, Column};
use connect4_solver::{Score, Verdict};

use super::reason::Why;
use super::{draw, win};
use crate::oracle::{Oracle, Result};

/// A short tactic wins within this many moves.
pub(crate) const TACTIC_MOVES: usize = 4;
/// It is worth avoiding if another move holds out this many moves longer.
const MOVES_GAINED: usize = 3;

/// Whether a move of this `score` loses to a short tactic, which the `best` one would have avoided.
pub(crate) fn walks_into_tactic(board: &Board, score: Score, best: Score) -> bool {
    let lasts = score.moves(board);
    score.verdict() == Verdict::Loss
        && lasts <= TACTIC_MOVES
        && (best.verdict() != Verdict::Loss || best.moves(board) >= lasts + MOVES_GAINED)
}

/// Whether a move of this `score` changes the outcome, or walks into a short tactic.
pub fn is_slip(board: &Board, score: Score, best: Score) -> bool {
    score.verdict() != best.verdict() || walks_into_tactic(board, score, best)
}

/// Whether a move of this `score` is a slip, or needlessly misses or allows a win at once. Any other
/// move only changes how long the game takes.
pub(crate) fn is_flaw(board: &Board, score: Score, best: Score) -> bool {
    let ends_at_once = |score: Score| score.verdict() != Verdict::Draw && score.moves(board) == 1;
    is_slip(board, score, best) || score != best && (ends_at_once(best) || ends_at_once(score))
}

/// What the solver knows about a slip.
pub(super) struct Comparison {
    pub played: Cell,
    pub score: Score,
    pub best: Score,
    /// The opponent's replies that keep what the slip gave it.
    pub answers: Vec<Cell>,
    /// The moves that may be named as better. They are best ones, since a review lists those beside
    /// the reason.
    pub best_moves: Vec<Cell>,
    /// The reason for a best move, if one has been found.
    pub better: Option<Why>,
}

impl Comparison {
    /// `None` if `column` is no slip.
    pub(super) fn of(board: &Board, column: Column, oracle: &mut Oracle) -> Result<Option<Self>> {
        let (Ok(played), Ok(after)) = (board.landing(column), board.after(column)) else {
            return Ok(None);
        };
        let score = -oracle.solve(&after)?;
        let best = oracle.solve(board)?;
        if !is_slip(board, score, best) {
            return Ok(None);
        }
        Ok(Some(Self {
            played,
            score,
            best,
            answers: moves_worth(&after, -Score::from(score.verdict()), oracle)?,
            best_moves: moves_worth(board, best, oracle)?,
            better: None,
        }))
    }

    /// `None` if the position is lost, if it draws for no plain reason, or if a limit is reached.
    pub(super) fn reason_for_best(&self, board: &Board, oracle: &mut Oracle) -> Option<Why> {
        match self.best.verdict() {
            Verdict::Win => win::explain(board, None, self.best, oracle).ok(),
            Verdict::Draw => draw::at_once(board, &self.best_moves),
            Verdict::Loss => None,
        }
    }
}

fn moves_worth(board: &Board, least: Score, oracle: &mut Oracle) -> Result<Vec<Cell>> {
    let moves = oracle.achieving(board.children(), least, usize::MAX)?;
    Ok(moves.into_iter().flat_map(|(column, _)| board.landing(column)).collect())
}
