//! What an engine must do.

use connect4_core::{Board, Column};
use serde::{Deserialize, Serialize};

use super::step::{Goal, Turn};
use crate::{Bounds, Limits};

/// Something proved about a position, that can be kept and handed to another engine.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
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

/// What an engine must do to take part in a proof.
pub(crate) trait Prover: Engine {
    /// The steps of a strategy that is known to exist from an unfinished board, unless a limit comes first.
    /// A position that has been gone on from since [`forget_strategies`](Self::forget_strategies) gets `Step::ELSEWHERE`.
    fn write_strategy(
        &mut self,
        board: &Board,
        turn: Turn,
        goal: Goal,
        limits: &Limits,
    ) -> Option<Vec<u8>>;
    fn forget_strategies(&mut self);
    /// The moves that do not lose at once, as the search would take them, each with a guess at the chance
    /// that it reaches the goal.
    fn order(&mut self, board: &Board, goal: Goal) -> Vec<(Column, f32)>;
    /// From now on, keeps aside each fact that takes at least this many nodes.
    fn note_facts(&mut self, least_nodes: u64);
    fn take_noted(&mut self) -> Vec<Fact>;
}

/// The processor instructions that the exact search runs on. All give the same results.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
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
