//! Lanes of 128 bits, made of two vectors of 64-bit lanes.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::word::{Narrow, Word};

/// Shifts must be by 1 to 63 bits, so that bits only ever cross between neighbouring halves.
#[derive(Clone, Copy)]
pub(crate) struct Halves<V> {
    low: V,
    high: V,
}

impl<V> Halves<V> {
    #[inline(always)]
    pub(crate) fn new(low: V, high: V) -> Self {
        Self { low, high }
    }
}

macro_rules! halfwise {
    ($($operator:ident $method:ident),+) => {$(
        impl<V: Narrow> $operator for Halves<V> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )+};
}

halfwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<V: Narrow> Not for Halves<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl<V: Narrow> Shl<u32> for Halves<V> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        Self { low: self.low << by, high: self.high << by | self.low >> (64 - by) }
    }
}

impl<V: Narrow> Shr<u32> for Halves<V> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        Self { low: self.low >> by | self.high << (64 - by), high: self.high >> by }
    }
}

/// 1 where `a + b`, which came to `sum`, carried out of the top bit.
#[inline(always)]
fn carry<V: Narrow>(a: V, b: V, sum: V) -> V {
    (a & b | (a | b) & !sum) >> 63
}

/// 1 where `a - b`, which came to `difference`, borrowed from beyond the top bit.
#[inline(always)]
fn borrow<V: Narrow>(a: V, b: V, difference: V) -> V {
    // That is where `b + difference` carries on its way back to `a`.
    carry(b, difference, a)
}

impl<V: Narrow<Count = V>> Word for Halves<V> {
    type Lane = u128;
    type Count = V;
    const LANES: usize = V::LANES;

    #[inline(always)]
    fn splat(lane: u128) -> Self {
        Self { low: V::splat(lane as u64), high: V::splat((lane >> 64) as u64) }
    }
    #[inline(always)]
    fn load(row: &[u64], first: usize) -> Self {
        Self { low: V::load(row, first), high: V::load(row, row.len() / 2 + first) }
    }
    #[inline(always)]
    fn store(self, row: &mut [u64], first: usize) {
        self.low.store(row, first);
        self.high.store(row, row.len() / 2 + first);
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        let low = self.low.plus(other.low);
        Self { low, high: self.high.plus(other.high).plus(carry(self.low, other.low, low)) }
    }
    #[inline(always)]
    fn minus(self, other: Self) -> Self {
        let low = self.low.minus(other.low);
        Self { low, high: self.high.minus(other.high).minus(borrow(self.low, other.low, low)) }
    }
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        let is_less = borrow(self.high, other.high, self.minus(other).high);
        self ^ (self ^ other).unless(Self { low: is_less, high: is_less })
    }
    #[inline(always)]
    fn shl_each(self, by: V) -> Self {
        let crossing = self.low.shr_each(V::splat(64).minus(by));
        Self { low: self.low.shl_each(by), high: self.high.shl_each(by) | crossing }
    }
    #[inline(always)]
    fn shr_each(self, by: V) -> Self {
        let crossing = self.high.shl_each(V::splat(64).minus(by));
        Self { low: self.low.shr_each(by) | crossing, high: self.high.shr_each(by) }
    }
    #[inline(always)]
    fn ones(self) -> V {
        self.low.ones().plus(self.high.ones())
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        (self.low | self.high).zeros()
    }
    #[inline(always)]
    fn unless(self, test: Self) -> Self {
        let test = test.low | test.high;
        Self { low: self.low.unless(test), high: self.high.unless(test) }
    }
}
