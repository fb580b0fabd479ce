//! What is drawn on the board with a reason.

use connect4_coach::why::{Idea, Shares, Why};
use connect4_core::{Cell, Column, Side};

#[derive(Debug)]
pub struct Marks<'a> {
    pub moves: &'a [Column],
    /// These two stand after the moves.
    pub threats: Vec<(Cell, Side)>,
    pub shares: Option<&'a Shares>,
}

impl<'a> Marks<'a> {
    pub fn short(why: &'a Why) -> Self {
        let is_about_shares = why.idea == Idea::FollowUp && why.sketch.moves == why.moves;
        let shares = why.shares.as_ref().filter(|_| is_about_shares);
        Self { moves: &why.sketch.moves, threats: why.sketch.threats.clone(), shares }
    }

    pub fn full(why: &'a Why) -> Self {
        let threats = why.cells.iter().filter_map(|&cell| Some((cell, why.side?))).collect();
        Self { moves: &why.moves, threats, shares: why.shares.as_ref() }
    }

    /// Leaves out the last `moves`, and what stands only after them.
    pub(super) fn without_last(self, moves: usize) -> Self {
        if moves == 0 {
            return self;
        }
        let moves = &self.moves[..self.moves.len().saturating_sub(moves)];
        Self { moves, threats: Vec::new(), shares: None }
    }
}
