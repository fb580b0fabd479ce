//! A node's children, worked out side by side with one column per lane.
//!
//! Packing the moves into fewer lanes would save a quarter of the passes, but gathering them costs as
//! much. Skipping single lanes, or the table for a forced move, gains nothing either.

use super::lines::{playable, safe_moves, threats};
use super::masks::Masks;
use super::word::{Bits, Word};

/// A position in the search. The side to move cannot win at once, and has a safe move.
#[derive(Clone, Copy)]
pub(crate) struct Node<B> {
    /// The discs of the side to move.
    pub mine: B,
    pub filled: B,
    /// The moves that do not lose at once. No other is ever tried.
    pub moves: B,
    pub their_threats: B,
    /// The number of empty cells.
    pub free: i32,
    /// The question: is the score at least this?
    pub target: i32,
}

impl<B: Bits> Node<B> {
    /// Whether it is worth filling lanes with the columns from `first` on.
    #[inline(always)]
    pub(crate) fn has_move<W: Word>(&self, masks: &Masks<B>, first: usize) -> bool {
        let columns = (first..first + W::LANES).fold(B::ZERO, |cells, c| cells | masks.column(c));
        W::LANES >= masks.cols as usize || self.moves & columns != B::ZERO
    }

    #[inline(always)]
    pub(crate) fn is_forced(&self) -> bool {
        self.moves & self.moves.minus(B::ONE) == B::ZERO
    }
}

/// The positions after a node's moves. "Mine" still means the side that made the move.
#[derive(Clone, Copy)]
pub(crate) struct Children<W> {
    /// Bit `i` says that lane `i` holds a move. The other lanes hold nothing of use.
    pub live: u32,
    /// The cell that was played.
    pub cell: W,
    pub mine: W,
    pub theirs: W,
    pub empty: W,
    pub playable: W,
    pub threats: W,
    /// The opponent's safe moves.
    pub replies: W,
}

impl<W: Word> Children<W> {
    /// The children in the columns from `first` on.
    #[inline(always)]
    pub(crate) fn of(masks: &Masks<W::Lane>, node: &Node<W::Lane>, first: usize) -> Self {
        let cell = W::splat(node.moves) & W::load(&masks.columns, first);
        let mine = W::splat(node.mine) | cell;
        let filled = W::splat(node.filled) | cell;
        let empty = W::splat(masks.board) ^ filled;
        let playable = playable(masks, filled);
        let threats = threats(masks, mine, empty);
        Self {
            live: !cell.zeros() & ((1 << W::LANES) - 1),
            cell,
            mine,
            theirs: W::splat(node.mine ^ node.filled),
            empty,
            playable,
            threats,
            replies: safe_moves(playable, threats),
        }
    }

    /// Whether some move leaves the opponent no safe reply, and so wins on the move after.
    #[inline(always)]
    pub(crate) fn any_unanswerable(&self) -> bool {
        self.replies.zeros() & self.live != 0
    }
}
