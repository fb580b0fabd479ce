//! What an engine must do, and how it can fail.

use std::fmt;

use connect4_core::{Board, Size};

use super::{Bounds, Limits, Prover};

/// Why a position has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// The board is beyond the bitboard search.
    #[error(
        "the solver takes lines of 2 to 8, on boards with columns x (rows + 1) at most 128, not {0}"
    )]
    Unsupported(Size),
    /// The system would not give this many megabytes.
    #[error("cannot get {0} MB of memory for the solver")]
    Memory(usize),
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
            Self::Unsupported(_) | Self::Memory(_) => None,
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

/// Something proved about a position, that can be kept and handed to another engine.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Fact {
    /// The mover's discs plus all the discs, with `rows + 1` bits to a column. Of a position and its
    /// mirror image, the lesser.
    pub key: u128,
    pub bounds: Bounds,
    /// Two thirds of the binary logarithm of the nodes that it took.
    pub effort: u8,
}

/// A search for boards of one size.
pub(crate) trait Engine: Send {
    /// Proves bounds on an unfinished board until they settle `window` or a limit is reached.
    fn prove(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Bounds;
    /// An engine that shares this one's large table.
    fn fork(&self, threads: usize) -> std::io::Result<Box<dyn Engine>>;
    /// The `most` facts that were hardest to prove, if the engine keeps any.
    fn export(&self, _most: usize) -> Vec<Fact> {
        Vec::new()
    }
    fn import(&mut self, _fact: Fact) {}
    /// What the large table holds about an unfinished board.
    fn known(&self, board: &Board) -> Bounds {
        Bounds::widest(board)
    }
    /// This engine, if it can make proofs.
    fn prover(&mut self) -> Option<&mut dyn Prover> {
        None
    }
    fn nodes(&self) -> u64;
    fn path(&self) -> CodePath;
}

/// The processor instructions that the exact search runs on. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CodePath {
    /// Plain integers, on any processor.
    Portable,
    /// Four children at a time.
    Avx2,
    /// Eight children at a time.
    Avx512,
    /// Two children at a time, on ARM.
    Neon,
}

/// Shows `portable`, `avx2`, `avx512` or `neon`.
impl fmt::Display for CodePath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["portable", "avx2", "avx512", "neon"][*self as usize])
    }
}
