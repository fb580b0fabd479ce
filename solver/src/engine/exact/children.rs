//! A node's children, worked out side by side with one column per lane.
//!
//! Packing the moves into fewer lanes would save a quarter of the passes, but gathering them costs as
//! much. Skipping single lanes, or the table for a forced move, gains nothing either.

use super::lines::{playable, safe_moves, threats};
use super::masks::Masks;
use super::word::{Bits, Position, Word};
use crate::Score;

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
    /// The node for a position in which nobody has a line, or its score if that needs no search.
    #[inline(always)]
    pub(crate) fn new(masks: &Masks<B>, position: Position<B>, target: i32) -> Result<Self, Score> {
        let Position { mine, filled } = position;
        let empty = masks.board ^ filled;
        let playable = playable(masks, filled);
        let free = empty.ones() as usize;
        let their_threats = threats(masks, mine ^ filled, empty);
        let moves = safe_moves(masks, playable, their_threats);
        if threats(masks, mine, empty) & playable != B::ZERO {
            Err(Score::win(free - 1))
        } else if free == 0 {
            Err(Score(0))
        } else if moves == B::ZERO {
            Err(-Score::win(free - 2))
        } else {
            Ok(Self { mine, filled, moves, their_threats, free: free as i32, target })
        }
    }

    /// Whether it is worth filling lanes with the columns from `first` on.
    #[inline(always)]
    pub(crate) fn has_move<W: Word>(&self, masks: &Masks<B>, first: usize) -> bool {
        let columns = (first..first + W::LANES).fold(B::ZERO, |cells, c| cells | masks.column(c));
        W::LANES >= masks.cols as usize || self.moves & columns != B::ZERO
    }

    /// The plies to the deadline. It may count one past the attacker's last move.
    #[inline(always)]
    pub(crate) fn plies_left(&self) -> i32 {
        if self.target > 0 {
            self.free - 2 * (self.target - 1)
        } else {
            self.free + 2 * self.target
        }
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
            replies: safe_moves(masks, playable, threats),
        }
    }

    /// Whether some move leaves the opponent no safe reply, and so wins on the move after.
    #[inline(always)]
    pub(crate) fn any_unanswerable(&self) -> bool {
        self.replies.zeros() & self.live != 0
    }
}

impl<B: Bits> Children<B> {
    /// A single child of `parent`, as a node to search.
    #[inline(always)]
    pub(crate) fn node(&self, parent: &Node<B>) -> Node<B> {
        Node {
            mine: self.theirs,
            filled: self.mine | self.theirs,
            moves: self.replies,
            their_threats: self.threats,
            free: parent.free - 1,
            target: 1 - parent.target,
        }
    }
}
