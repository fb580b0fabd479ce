//! Where a board's cells sit in a bitboard.
//!
//! Column `c` takes the bits from `c * stride` up, bottom row first, and has at least one spare
//! bit on top so that lines and carries stop there. Boards of up to 7 rows and 8 columns get a
//! byte per column, which makes the mirror image a byte swap.

use super::table::Key;
use super::word::{Bits, Word};

/// Room for the widest board's columns, rounded up to whole vectors.
pub(crate) const SLOTS: usize = 32;

/// The measures and masks of one board size.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Masks<B> {
    /// Each column's cells; empty past the last column.
    pub column: [B; SLOTS],
    /// The cells of each column's mirror image.
    pub mirrored_column: [B; SLOTS],
    /// What each column's rank starts from: a bias that keeps ranks positive, five bits for
    /// nearness to the centre, and five for the column itself.
    pub tie_break: [B; SLOTS],
    pub board: B,
    pub bottom: B,
    /// The spare bit straight above each column.
    pub guard: B,
    /// The cells with an even number of cells above them: the even rows, on an even-rowed board.
    pub even: B,
    pub rows: u32,
    pub cols: u32,
    pub stride: u32,
    /// The buckets that a table needs in each group to tell this board's keys apart.
    pub group: usize,
}

/// Defines `Masks::new` for one width. A trait method could not be `const`.
macro_rules! masks {
    ($int:ty) => {
        impl Masks<$int> {
            pub(crate) const fn new(rows: u32, cols: u32) -> Self {
                let stride = if rows < 8 && cols <= 8 { 8 } else { rows + 1 };
                let cells: $int = (1 << rows) - 1;
                let (mut column, mut mirrored_column) = ([0; SLOTS], [0; SLOTS]);
                let (mut tie_break, mut bottom): (_, $int) = ([0; SLOTS], 0);
                let mut c = 0;
                while c < cols {
                    column[c as usize] = cells << (c * stride);
                    mirrored_column[(cols - 1 - c) as usize] = cells << (c * stride);
                    let nearness = cols - (2 * c + 1).abs_diff(cols) + (2 * c < cols) as u32;
                    tie_break[c as usize] = 1 << 40 | (nearness << 5 | c) as $int;
                    bottom |= 1 << (c * stride);
                    c += 1;
                }
                let key_bits = (cols - 1) * stride + rows + 1;
                Self {
                    group: if <$int>::BITS == 64 { 1 << key_bits.saturating_sub(48) } else { 1 },
                    column,
                    mirrored_column,
                    tie_break,
                    board: bottom * cells,
                    bottom,
                    guard: bottom << rows,
                    even: bottom * (0x5555_5555 >> (1 - rows % 2) & cells),
                    rows,
                    cols,
                    stride,
                }
            }
        }
    };
}

masks!(u64);
masks!(u128);

/// A board size, known at compile time ([`Standard`]) or at run time ([`Masks`]).
pub(crate) trait Layout: Clone + Send + Sync + 'static {
    type Bits: Key;
    /// An array with a place for each column, rounded up to whole vectors.
    type Row<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;

    fn masks(&self) -> &Masks<Self::Bits>;
    fn row<T: Copy>(fill: T) -> Self::Row<T>;

    /// The same columns, spare bits included, from right to left.
    #[inline(always)]
    fn mirror(&self, bits: Self::Bits) -> Self::Bits {
        let &Masks { cols, stride, .. } = self.masks();
        if stride == 8 && cols <= 8 {
            let swapped = (bits.widen() as u64).swap_bytes() >> (64 - 8 * cols);
            return Self::Bits::truncate(swapped.into());
        }
        let one_column = (Self::Bits::ONE << stride).minus(Self::Bits::ONE);
        let mut mirrored = Self::Bits::ZERO;
        for c in 0..cols {
            mirrored = mirrored << stride | bits >> (c * stride) & one_column;
        }
        mirrored
    }
}

/// Six rows by seven columns, with every mask and shift a constant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Standard;

impl Layout for Standard {
    type Bits = u64;
    type Row<T: Copy> = [T; 8];

    #[inline(always)]
    fn row<T: Copy>(fill: T) -> [T; 8] {
        [fill; 8]
    }

    #[inline(always)]
    fn masks(&self) -> &Masks<u64> {
        const { &Masks::<u64>::new(6, 7) }
    }
}

impl<B: Key> Layout for Masks<B> {
    type Bits = B;
    type Row<T: Copy> = [T; SLOTS];

    #[inline(always)]
    fn row<T: Copy>(fill: T) -> [T; SLOTS] {
        [fill; SLOTS]
    }

    #[inline(always)]
    fn masks(&self) -> &Masks<B> {
        self
    }
}
