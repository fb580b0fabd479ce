//! Bitboards, alone or several side by side.
//!
//! The rules in [`lines`](super::lines) and [`follow_up`](super::follow_up) are written once,
//! against [`Word`]. The portable path runs them on one bitboard at a time and the vector paths on
//! four or eight. Everything here is `inline(always)` so that it is compiled with the processor
//! features of the path that uses it.

use std::fmt::Debug;
use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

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
    const LANES: usize;

    fn splat(lane: Self::Lane) -> Self;
    /// Reads the first [`Self::LANES`] elements.
    fn load(lanes: &[Self::Lane]) -> Self;
    /// Writes the first [`Self::LANES`] elements.
    fn store(self, lanes: &mut [Self::Lane]);
    /// Wrapping addition.
    fn plus(self, other: Self) -> Self;
    /// Wrapping subtraction.
    fn minus(self, other: Self) -> Self;
    /// The lesser of the two.
    fn least(self, other: Self) -> Self;
    /// The number of set bits.
    fn ones(self) -> Self;
    /// Wrapping multiplication of lanes that are below 2^31.
    fn times(self, factor: i32) -> Self;
    /// Bit `i` of the result says that lane `i` is zero.
    fn zeros(self) -> u32;
    /// `self` in the lanes where `test` is zero, and zero in the others.
    fn unless(self, test: Self) -> Self;

    /// Bit `i` of the result says that lane `i`, a small number, is at most `most`.
    #[inline(always)]
    fn at_most(self, most: i32) -> u32 {
        // A difference below zero wraps round, which sets its high bits.
        (Self::splat(Self::Lane::truncate(most as u128)).minus(self) >> 63).zeros()
    }
}

/// A single bitboard.
pub(crate) trait Bits: Word<Lane = Self> + Ord + Debug + Send + Sync + 'static {
    const ZERO: Self;
    const ONE: Self;

    /// Keeps the low bits.
    fn truncate(bits: u128) -> Self;
    fn widen(self) -> u128;
}

macro_rules! bits {
    ($int:ty) => {
        impl Word for $int {
            type Lane = Self;
            const LANES: usize = 1;

            #[inline(always)]
            fn splat(lane: Self) -> Self {
                lane
            }
            #[inline(always)]
            fn load(lanes: &[Self]) -> Self {
                lanes[0]
            }
            #[inline(always)]
            fn store(self, lanes: &mut [Self]) {
                lanes[0] = self;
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
            fn ones(self) -> Self {
                self.count_ones().into()
            }
            #[inline(always)]
            fn times(self, factor: i32) -> Self {
                self.wrapping_mul(factor as Self)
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
            const ZERO: Self = 0;
            const ONE: Self = 1;

            #[inline(always)]
            fn truncate(bits: u128) -> Self {
                bits as Self
            }
            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }
        }
    };
}

bits!(u64);
bits!(u128);
