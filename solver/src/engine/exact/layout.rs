//! Board sizes as types. The popular ones have masks that are constants.

use super::masks::Masks;
use super::table::Key;
use super::weights::SLOTS;

/// A board size, known at compile time (such as [`Standard`]) or at run time ([`Masks`]).
pub(crate) trait Layout: Clone + Send + Sync + 'static {
    type Bits: Key;
    /// An array with a place for each column, rounded up to whole vectors.
    type Row<T: Copy>: Copy + AsRef<[T]> + AsMut<[T]>;
    /// A row of bitboards, as [words](super::word) load them.
    type BitRow: Copy + AsRef<[u64]> + AsMut<[u64]>;
    const NO_BITS: Self::BitRow;

    fn masks(&self) -> &Masks<Self::Bits>;
    fn row<T: Copy>(fill: T) -> Self::Row<T>;
}

macro_rules! layout {
    ($layout:ty, $int:ty, $slots:expr, |$this:ident| $masks:expr) => {
        impl Layout for $layout {
            type Bits = $int;
            type Row<T: Copy> = [T; $slots];
            type BitRow = [u64; $slots * size_of::<$int>() / 8];
            const NO_BITS: Self::BitRow = [0; _];

            #[inline(always)]
            fn row<T: Copy>(fill: T) -> [T; $slots] {
                [fill; $slots]
            }

            #[inline(always)]
            fn masks(&$this) -> &Masks<$int> {
                $masks
            }
        }
    };
}

layout!(Masks<u64>, u64, SLOTS, |self| self);
layout!(Masks<u128>, u128, SLOTS, |self| self);

/// Defines a connect-4 size whose every mask and shift is a constant.
macro_rules! fixed {
    ($name:ident, $int:ty, $rows:literal by $cols:literal) => {
        #[derive(Clone, Copy, Debug)]
        pub(crate) struct $name;

        layout!($name, $int, usize::next_multiple_of($cols, 8), |self| const {
            &Masks::<$int>::new($rows, $cols, 4)
        });
    };
}

fixed!(Standard, u64, 6 by 7);
fixed!(EightByEight, u128, 8 by 8);
fixed!(SevenByNine, u128, 7 by 9);
fixed!(SixByTen, u128, 6 by 10);
