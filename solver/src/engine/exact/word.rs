//! Bitboards, alone or several side by side.
//!
//! The rules in [`lines`](super::lines) and [`follow_up`](super::follow_up) are written once,
//! against [`Word`]. The portable path runs them on one bitboard at a time and the vector paths on
//! two, four or eight. Everything here is `inline(always)` so that it is compiled with the processor
//! features of the path that uses it.
//!
//! Words load from and store to a *row* of `u64`s, with a place for each column. A row of 128-bit
//! bitboards has all their low halves first, and then all their high halves.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::halves::Halves;
use super::masks::Masks;
use super::table::Key;

/// What identifies a position.
#[derive(Clone, Copy)]
pub(crate) struct Discs<W> {
    /// Those of the side to move.
    pub mine: W,
    pub filled: W,
}

/// One bitboard per lane. Every operation works on each lane separately.
pub(crate) trait Word:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    /// What one lane holds.
    type Lane: Bits;
    /// As many lanes of small numbers.
    type Count: Narrow;
    const LANES: usize;

    fn splat(lane: Self::Lane) -> Self;
    /// Reads the places of a row from `first` on.
    fn load(row: &[u64], first: usize) -> Self;
    /// Writes the places of a row from `first` on.
    fn store(self, row: &mut [u64], first: usize);
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The lesser of the two.
    fn least(self, other: Self) -> Self;
    /// The number of set bits.
    fn ones(self) -> Self::Count;
    /// Bit `i` of the result says that lane `i` is zero.
    fn zeros(self) -> u32;
    /// `self` in the lanes where `test` is zero, and zero in the others.
    fn unless(self, test: Self) -> Self;

    /// Writes the table's key of each position to a row of keys, or 0 in the lanes where `live` is zero.
    ///
    /// A key is the discs of the side to move plus all the discs: in each column, a different number
    /// for every stack. The lesser of a position's and its mirror image's serves for both.
    #[inline(always)]
    fn store_keys(
        _: &Masks<Self::Lane>,
        [discs, mirrored]: [Discs<Self>; 2],
        live: Self,
        row: &mut [u64],
        first: usize,
    ) {
        let keys = discs.mine.plus(discs.filled).least(mirrored.mine.plus(mirrored.filled));
        (keys ^ keys.unless(live)).store(row, first);
    }
}

/// Lanes of 64 bits, which also serve for arithmetic on small numbers.
pub(crate) trait Narrow: Word<Lane = u64> {
    /// Wrapping multiplication of lanes that are below 2^31.
    fn times(self, factor: i32) -> Self;

    /// Bit `i` of the result says that lane `i`, a small number, is at most `most`.
    #[inline(always)]
    fn at_most(self, most: i32) -> u32 {
        // A difference below zero wraps round, which sets its top bit.
        (Self::splat(most as u64).minus(self) >> 63).zeros()
    }
}

/// A single bitboard.
pub(crate) trait Bits:
    Word<Lane = Self, Count = u64> + Ord + Debug + Send + Sync + 'static
{
    /// Bitboards of this width in the lanes of `V`.
    type In<V: Narrow<Count = V>>: Word<Lane = Self>;
    /// What the table knows a position by.
    type Key: Key;
    /// Whether the columns touch, with no spare bit between them.
    const IS_TIGHT: bool = false;
    const ZERO: Self;
    const ONE: Self;

    /// Keeps the low bits.
    fn low_bits(bits: u128) -> Self;
    fn widen(self) -> u128;

    /// The mover's discs in one column of a position, under one more bit that marks the column's height.
    fn column_of_key(masks: &Masks<Self>, key: Self::Key, column: u32) -> u128 {
        (key.widen() >> (column * masks.stride) & ((2 << masks.rows) - 1)) + 1
    }
}

macro_rules! bits {
    ($int:ty, $lanes:ty) => {
        impl Word for $int {
            type Lane = Self;
            type Count = u64;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(lane: Self) -> Self {
                lane
            }
            #[inline(always)]
            fn load(row: &[u64], first: usize) -> Self {
                let high = if Self::BITS > 64 { row[row.len() / 2 + first] } else { 0 };
                Self::low_bits(u128::from(high) << 64 | u128::from(row[first]))
            }
            #[inline(always)]
            fn store(self, row: &mut [u64], first: usize) {
                row[first] = self as u64;
                if Self::BITS > 64 {
                    row[row.len() / 2 + first] = (self.widen() >> 64) as u64;
                }
            }
            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }
            #[inline(always)]
            fn minus(self, other: Self) -> Self {
                self.wrapping_sub(other)
            }
            #[inline(always)]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[inline(always)]
            fn ones(self) -> u64 {
                self.count_ones().into()
            }
            #[inline(always)]
            fn zeros(self) -> u32 {
                (self == 0).into()
            }
            #[inline(always)]
            fn unless(self, test: Self) -> Self {
                if test == 0 { self } else { 0 }
            }
        }

        impl Bits for $int {
            type In<V: Narrow<Count = V>> = $lanes;
            type Key = Self;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn low_bits(bits: u128) -> Self {
                bits as Self
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }
        }
    };
}

bits!(u64, V);
bits!(u128, Halves<V>);

impl Narrow for u64 {
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.wrapping_mul(factor as Self)
    }
}
