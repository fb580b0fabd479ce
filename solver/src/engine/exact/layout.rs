//! Board sizes as types, and making their masks. The popular ones have masks that are constants.

use connect4_core::Size;

use super::masks::{LONGEST_LINE, Masks};
use super::tight::Tight;
use super::weights::{SLOTS, Weights};
use super::word::Bits;

/// What the table knows a position of this size by.
pub(crate) type KeyOf<L> = <<L as Layout>::Bits as Bits>::Key;

/// A board size, known at compile time (such as [`Standard`]) or at run time ([`Masks`]).
pub(crate) trait Layout: Clone + Send + Sync + 'static {
    type Bits: Bits;
    /// An array with a place for each column, rounded up to whole vectors.
    type Row<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;
    /// A row of bitboards, as [words](super::word) load them.
    type BitRow: Copy + AsRef<[u64]> + AsMut<[u64]>;
    /// The same, of keys.
    type KeyRow: Copy + AsRef<[u64]> + AsMut<[u64]>;
    const NO_BITS: Self::BitRow;
    const NO_KEYS: Self::KeyRow;

    fn masks(&self) -> &Masks<Self::Bits>;
    fn row<T: Copy>(fill: T) -> Self::Row<T>;
}

macro_rules! layout {
    ($layout:ty, $bits:ty, $slots:expr, |$this:ident| $masks:expr) => {
        impl Layout for $layout {
            type Bits = $bits;
            type Row<T: Copy> = [T; $slots];
            type BitRow = [u64; $slots * size_of::<$bits>() / 8];
            type KeyRow = [u64; $slots * size_of::<<$bits as Bits>::Key>() / 8];
            const NO_BITS: Self::BitRow = [0; _];
            const NO_KEYS: Self::KeyRow = [0; _];

            #[inline(always)]
            fn row<T: Copy>(fill: T) -> [T; $slots] {
                [fill; $slots]
            }

            #[inline(always)]
            fn masks(&$this) -> &Masks<$bits> {
                $masks
            }
        }
    };
}

layout!(Masks<u64>, u64, SLOTS, |self| self);
layout!(Masks<Tight>, Tight, SLOTS, |self| self);
layout!(Masks<u128>, u128, SLOTS, |self| self);

/// Defines a connect-4 size whose every mask and shift is a constant.
macro_rules! fixed {
    ($name:ident, $bits:ty, $rows:literal by $cols:literal) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name;

        layout!($name, $bits, usize::next_multiple_of($cols, 8), |self| const {
            &Masks::<$bits>::new($rows, $cols, 4)
        });
    };
}

fixed!(Standard, u64, 6 by 7);
fixed!(FiveByEight, u64, 5 by 8);
fixed!(SevenBySeven, u64, 7 by 7);
fixed!(EightBySix, u64, 8 by 6);
fixed!(EightByEight, Tight, 8 by 8);
fixed!(SevenByNine, Tight, 7 by 9);
fixed!(SixByTen, Tight, 6 by 10);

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
                let weights = Weights::fitted(rows, cols, connect);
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
