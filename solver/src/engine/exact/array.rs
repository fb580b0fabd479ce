//! Lanes that are an array of plain integers, for any processor.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::word::{Narrow, Word};

#[derive(Clone, Copy)]
pub(crate) struct Array<const LANES: usize>([u64; LANES]);

macro_rules! lanewise {
    ($(fn $method:ident;)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(std::array::from_fn(|lane| self.0[lane].$method(other.0[lane])))
        }
    )+};
    ($($operator:ident $method:ident),+) => {$(
        impl<const LANES: usize> $operator for Array<LANES> {
            type Output = Self;
            lanewise! { fn $method; }
        }
    )+};
}

lanewise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const LANES: usize> Not for Array<LANES> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

impl<const LANES: usize> Shl<u32> for Array<LANES> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        self.shl_each(Self::splat(by.into()))
    }
}

impl<const LANES: usize> Shr<u32> for Array<LANES> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        self.shr_each(Self::splat(by.into()))
    }
}

impl<const LANES: usize> Word for Array<LANES> {
    type Lane = u64;
    type Count = Self;
    const LANES: usize = LANES;

    lanewise! { fn plus; fn minus; fn least; fn unless; fn shl_each; fn shr_each; }

    #[inline(always)]
    fn splat(lane: u64) -> Self {
        Self([lane; LANES])
    }
    #[inline(always)]
    fn load(row: &[u64], first: usize) -> Self {
        Self(std::array::from_fn(|lane| row[first + lane]))
    }
    #[inline(always)]
    fn store(self, row: &mut [u64], first: usize) {
        row[first..][..LANES].copy_from_slice(&self.0);
    }
    #[inline(always)]
    fn ones(self) -> Self {
        Self(self.0.map(Word::ones))
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        (0..LANES).map(|lane| self.0[lane].zeros() << lane).sum()
    }
}

impl<const LANES: usize> Narrow for Array<LANES> {
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(self.0.map(|lane| lane.times(factor)))
    }
}
