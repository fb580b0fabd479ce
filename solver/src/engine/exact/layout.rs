//! Board sizes as types. The popular ones have masks that are constants.

use super::masks::Masks;
use super::tight::Tight;
use super::weights::SLOTS;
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
