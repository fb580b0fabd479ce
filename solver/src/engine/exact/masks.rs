//! Where a board's cells sit in a bitboard.
//!
//! Column `c` takes the bits from `c * stride` up, bottom row first. Unless the bitboard is
//! [`Tight`], it has at least one spare bit on top, so that lines and carries stop there. Where there
//! is room, a column gets one or two whole bytes, which makes the mirror image a byte swap.

use connect4_core::Size;

use super::tight::Tight;
use super::weights::{SLOTS, Weights};
use super::word::Bits;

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

impl<B: Bits> Masks<B> {
    /// The cells of column `c`.
    #[inline(always)]
    pub(crate) fn column(&self, c: usize) -> B {
        B::load(&self.columns, c)
    }

    /// How many bits a position's key can have.
    #[inline(always)]
    pub(crate) fn key_bits(&self) -> u32 {
        let last_column = (self.cols - 1) * self.stride;
        if B::IS_TIGHT { u64::BITS + last_column + 1 } else { last_column + self.rows + 1 }
    }

    /// The same columns, spare bits included, from right to left.
    #[inline(always)]
    pub(crate) fn mirror(&self, bits: B) -> B {
        const LOW_BYTES: u128 = u128::MAX / 0xffff * 0xff;

        let &Self { cols, stride, .. } = self;
        let wide = bits.widen();
        match stride {
            8 if cols <= 8 => B::low_bits(((wide as u64).swap_bytes() >> (64 - 8 * cols)).into()),
            8 if size_of::<B>() == 16 => B::low_bits(wide.swap_bytes() >> (128 - 8 * cols)),
            16 if size_of::<B>() == 16 => {
                let traded = (wide & LOW_BYTES) << 8 | wide >> 8 & LOW_BYTES;
                B::low_bits(traded.swap_bytes() >> (128 - 16 * cols))
            }
            _ => {
                let one_column = (B::ONE << stride).minus(B::ONE);
                let mut mirrored = B::ZERO;
                for c in 0..cols {
                    mirrored = mirrored << stride | bits >> (c * stride) & one_column;
                }
                mirrored
            }
        }
    }
}

/// Defines the constructors for one width. A trait method could not be `const`.
macro_rules! masks {
    ($bits:ty, $int:ty, $wrap:path) => {
        impl Masks<$bits> {
            pub(crate) fn of(size: Size) -> Self {
                Self::new(size.rows() as u32, size.cols() as u32, size.connect() as u32)
            }

            pub(super) const fn new(rows: u32, cols: u32, connect: u32) -> Self {
                let stride = match rows {
                    _ if <$bits>::IS_TIGHT => rows,
                    ..8 if cols * 8 <= <$int>::BITS => 8,
                    ..16 if <$int>::BITS == 128 && cols <= 8 => 16,
                    _ => rows + 1,
                };
                let cells: $int = (1 << rows) - 1;
                let mut columns = [0; 2 * SLOTS];
                let mut mirrored_columns = [0; 2 * SLOTS];
                let mut bottom: $int = 0;
                let mut c = 0;
                while c < cols as usize {
                    let column = (cells as u128) << (c as u32 * stride);
                    let opposite = cols as usize - 1 - c;
                    columns[c] = column as u64;
                    columns[SLOTS + c] = (column >> 64) as u64;
                    mirrored_columns[opposite] = columns[c];
                    mirrored_columns[SLOTS + opposite] = columns[SLOTS + c];
                    bottom |= 1 << (c as u32 * stride);
                    c += 1;
                }
                let mut with_below = [<$bits>::ZERO; LONGEST_LINE];
                let mut with_above = with_below;
                let mut n = 0;
                while n < LONGEST_LINE {
                    with_below[n] = $wrap(bottom * (cells << n & cells));
                    with_above[n] = $wrap(bottom * (cells >> n));
                    n += 1;
                }
                let weights = Weights::fitted(rows, cols);
                Self {
                    columns,
                    mirrored_columns,
                    base_ranks: weights.base_ranks(cols),
                    board: $wrap(bottom * cells),
                    bottom: $wrap(bottom),
                    top: $wrap(bottom << (rows - 1)),
                    with_below,
                    with_above,
                    even: $wrap(bottom * (0x5555_5555 >> (1 - rows % 2) & cells)),
                    rows,
                    cols,
                    connect,
                    stride,
                    weights,
                }
            }
        }
    };
}

masks!(u64, u64, std::convert::identity);
masks!(u128, u128, std::convert::identity);
masks!(Tight, u64, Tight);
