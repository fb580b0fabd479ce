//! Where a board's cells sit in a bitboard.
//!
//! Column `c` takes the bits from `c * stride` up, bottom row first. Unless the bitboard is
//! [`Tight`](super::tight::Tight), it has at least one spare bit on top, so that lines and carries stop there. Where there
//! is room, a column gets one or two whole bytes, which makes the mirror image a byte swap.

use super::weights::{SLOTS, Weights};

/// The longest line that the bitboards take.
pub(super) const LONGEST_LINE: usize = 8;

/// The measures and masks of one board size.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Masks<B> {
    /// A row of each column's cells; empty past the last column.
    pub columns: [u64; 2 * SLOTS],
    /// A row of the cells of each column's mirror image.
    pub mirrored_columns: [u64; 2 * SLOTS],
    /// What each column's rank starts from.
    pub base_ranks: [u64; SLOTS],
    pub board: B,
    pub bottom: B,
    pub top: B,
    /// At `n`, the cells that have at least `n` cells below them, and those that have as many above.
    pub with_below: [B; LONGEST_LINE],
    pub with_above: [B; LONGEST_LINE],
    /// The cells with an even number of cells above them: the even rows, on an even-rowed board.
    pub even: B,
    pub rows: u32,
    pub cols: u32,
    pub connect: u32,
    pub stride: u32,
    pub weights: Weights,
}
