use connect4_core::Size;

use crate::{Bounds, EvaluatorError, Limits};

pub(crate) type Result<T> = std::result::Result<T, SolveError>;

/// Why a position has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    /// The board is beyond the bitboard search.
    #[error(
        "the solver takes lines of 2 to 8, on boards with columns x (rows + 1) at most 128, not {0}"
    )]
    Unsupported(Size),
    /// The system would not give this many megabytes.
    #[error("cannot get {0} MB of memory for the solver")]
    Memory(usize),
    /// What has been learnt of the board cannot be read.
    #[error(transparent)]
    Evaluator(#[from] EvaluatorError),
    /// In a browser, the built-in evaluator has not been supplied.
    #[error("the evaluator has not been fetched")]
    NoEvaluator,
    /// The time limit passed, with this much proved about the position.
    #[error("out of time; the score is {0}")]
    OutOfTime(Bounds),
    /// The work was cancelled, with this much proved about the position.
    #[error("stopped; the score is {0}")]
    Cancelled(Bounds),
    /// The node budget was spent, with this much proved about the position.
    #[error("out of nodes; the score is {0}")]
    OutOfNodes(Bounds),
}

impl SolveError {
    /// What was proved, if it was a limit that stopped the work.
    pub fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::OutOfTime(bounds) | Self::Cancelled(bounds) | Self::OutOfNodes(bounds) => {
                Some(bounds)
            }
            Self::Unsupported(_) | Self::Memory(_) | Self::Evaluator(_) | Self::NoEvaluator => None,
        }
    }

    pub(crate) fn stopped(bounds: Bounds, limits: &Limits) -> Self {
        if limits.is_cancelled() {
            Self::Cancelled(bounds)
        } else if limits.nodes_left() == Some(0) {
            Self::OutOfNodes(bounds)
        } else {
            Self::OutOfTime(bounds)
        }
    }
}
