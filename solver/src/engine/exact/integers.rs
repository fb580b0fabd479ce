//! Plain integers as bitboards: the one lane of the portable path.

use super::halves::Halves;
use super::word::{Bits, Narrow, Word};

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
            fn shl_each(self, by: u64) -> Self {
                self << by
            }
            #[inline(always)]
            fn shr_each(self, by: u64) -> Self {
                self >> by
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
