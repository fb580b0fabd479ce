//! Covers: proving a result with no search, by pairing cells so that the opponent can make no line.
//!
//! The rules are Victor Allis's (1988), and `docs/proof-format.md` has the whole argument. The *prover*
//! has just moved. It splits some empty cells into twos, and answers a move in one cell of a two with the other.
//!
//! An *even* cell has an even number of cells over it, and a *buried* one cannot be played yet. A *claim* is
//! a buried even cell that the prover is sure of, because it never plays the cell beneath, and answers there at once.
//!
//! ```text
//! | c  c  c |    Each `c` is a claim. `e` is even too, but either side can play it now.
//! | .  .  . |    This is Allis's *claimeven*.
//! | c  e  c |
//! | .  X  . |
//! ```
//!
//! Where a move calls for no answer, the prover needs a *waiting move* that gives up no claim.
//!
//! - If the empty cells are even in number, the prover *has the parity*. After the opponent's move some
//!   column has an odd number of them, and its playable cell is even, and so beneath no claim.
//! - If they are odd, a buried threat on a cell that is not even gives it the parity. It claims that cell, so
//!   the game ends there at the latest. The column is then *short*: its top cell is not counted, which swaps its even cells.
//! - Failing that, it can claim in a short column and no other. Whenever the cell beneath a claim is playable,
//!   that column has an odd number of cells out of an even total, so there is a move elsewhere. This holds a draw.
//!
//! [`outlook()`] tries claims alone, for all of a node's children at once. Where that leaves the opponent
//! some lines, [`find()`] gives up claims for the pairs of [`draft`], until a set of them spoils every line.

#[cfg(test)]
pub(super) mod audit;
mod compass;
mod draft;
mod find;
mod outlook;

use super::lines::{above, under};
use super::masks::Masks;
use super::word::{Narrow, Word};

pub(crate) use draft::Cover;
pub(crate) use find::find;
pub(crate) use outlook::outlook;

/// What a cover must do for its prover.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Aim {
    NotLose,
    Win,
    /// Win within this many more plies.
    WinWithin(i32),
}

impl Aim {
    /// The aim in a position with `free` empty cells that is `left` plies from the deadline.
    #[inline(always)]
    pub(crate) fn new(is_attacker: bool, free: i32, left: i32) -> Self {
        match is_attacker {
            false => Self::NotLose,
            true if left >= free => Self::Win,
            true => Self::WinWithin(left),
        }
    }
}

/// The whole columns of some cells, of which no two share a column and none is a top cell.
#[inline(always)]
fn columns_of<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    let top = W::splat(masks.top);
    // Taking a cell from the top row borrows from its own column's top cell.
    let tops = top & !top.minus(cells);
    tops | tops.minus(tops >> (masks.rows - 1))
}

/// The lanes in which a prover that never loses also wins within `plies`. `stops` are its claimed threats.
///
/// It wins as soon as the opponent plays under a stop. The opponent puts that off by playing elsewhere,
/// but the two sides between them have only `delay` other cells to fill. One ply under the stop and one
/// on it follow.
#[inline(always)]
fn wins_within<W: Word>(masks: &Masks<W::Lane>, empty: W, stops: W, plies: i32) -> u32 {
    let delay = (empty & !above(masks, stops) & !stops & !under(masks, stops)).ones();
    !stops.zeros() & delay.at_most(plies - 2)
}
