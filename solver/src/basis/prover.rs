//! What an engine must do to take part in a proof.

use connect4_core::{Board, Column};

use super::{Engine, Fact, Goal, Limits, Turn};

pub(crate) trait Prover: Engine {
    /// Gives `write` the bytes of a strategy that is known to exist from an unfinished board. A position
    /// that has been written since [`forget_strategies`](Self::forget_strategies) gets `Step::ELSEWHERE`.
    /// Says whether it finished within the limits.
    fn write_strategy(
        &mut self,
        board: &Board,
        turn: Turn,
        goal: Goal,
        limits: &Limits,
        write: &mut dyn FnMut(u8),
    ) -> bool;
    fn forget_strategies(&mut self);
    /// The moves that do not lose at once, as the search would take them, each with a guess at the chance
    /// that it reaches the goal.
    fn order(&mut self, board: &Board, goal: Goal) -> Vec<(Column, f32)>;
    /// From now on, keeps aside each fact that takes at least this many nodes.
    fn note_facts(&mut self, least_nodes: u64);
    fn take_noted(&mut self) -> Vec<Fact>;
}
