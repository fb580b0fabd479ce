//! Bitboards, alone or several side by side.
//!
//! The rules in [`lines`](super::lines) and [`cover`](super::cover) are written once,
//! against [`Word`]. The portable path runs them on one bitboard at a time and the vector paths on
//! two, four or eight. Everything here is `inline(always)` so that it is compiled with the processor
//! features of the path that uses it.
//!
//! Words load from and store to a *row* of `u64`s, with a place for each column. A row of 128-bit
//! bitboards has all their low halves first, and then all their high halves.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use serde::{Deserialize, Serialize};

use super::bound::{Bucket, Listed};
use super::masks::Masks;

/// The discs, without colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Position<W = u128> {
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
    /// Shifts each lane by a distance of its own.
    fn shl_each(self, by: Self::Count) -> Self;
    fn shr_each(self, by: Self::Count) -> Self;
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
        [discs, mirrored]: [Position<Self>; 2],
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

/// A width of key, with the table layouts that suit it.
pub(crate) trait Key: Bits + Default + std::hash::Hash {
    /// A bucket of the large table, which threads share.
    type Shared: Listed<Self>;
    /// A bucket of the small table, which each thread keeps in its cache.
    type Local: Bucket<Self>;

    /// Its hash.
    fn mixed(self) -> u64;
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
