//! Bitboards with no spare bit above their columns.
//!
//! 8 by 8, 7 by 9 and 6 by 10 have at most 64 cells, so without the spare bits they fit one word. A
//! shift must then mask off what would cross into the next column, which costs far less than a
//! second word does.

use std::ops::{BitAnd, BitOr, BitXor, Not, Shl, Shr};

use super::halves::Halves;
use super::masks::Masks;
use super::word::{Bits, Narrow, Position, Word};

/// Lanes of 64 bits, each a bitboard whose columns touch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Tight<V = u64>(pub V);

macro_rules! forward {
    ($(fn $method:ident;)+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            Self(self.0.$method(other.0))
        }
    )+};
    ($($operator:ident $method:ident),+) => {$(
        impl<V: Narrow> $operator for Tight<V> {
            type Output = Self;
            forward! { fn $method; }
        }
    )+};
}

forward!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<V: Narrow> Not for Tight<V> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<V: Narrow> Shl<u32> for Tight<V> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, by: u32) -> Self {
        Self(self.0 << by)
    }
}

impl<V: Narrow> Shr<u32> for Tight<V> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, by: u32) -> Self {
        Self(self.0 >> by)
    }
}

impl<V: Narrow<Count = V>> Word for Tight<V> {
    type Lane = Tight;
    type Count = V;
    const LANES: usize = V::LANES;

    forward! { fn plus; fn minus; fn least; fn unless; }

    #[inline(always)]
    fn splat(lane: Tight) -> Self {
        Self(V::splat(lane.0))
    }
    #[inline(always)]
    fn load(row: &[u64], first: usize) -> Self {
        Self(V::load(row, first))
    }
    #[inline(always)]
    fn store(self, row: &mut [u64], first: usize) {
        self.0.store(row, first);
    }
    #[inline(always)]
    fn shl_each(self, by: V) -> Self {
        Self(self.0.shl_each(by))
    }
    #[inline(always)]
    fn shr_each(self, by: V) -> Self {
        Self(self.0.shr_each(by))
    }
    #[inline(always)]
    fn ones(self) -> V {
        self.0.ones()
    }
    #[inline(always)]
    fn zeros(self) -> u32 {
        self.0.zeros()
    }
    #[inline(always)]
    fn store_keys(
        masks: &Masks<Tight>,
        [discs, mirrored]: [Position<Self>; 2],
        live: Self,
        row: &mut [u64],
        first: usize,
    ) {
        let keys = key(masks, discs).least(key(masks, mirrored));
        (keys ^ keys.unless(Halves::new(live.0, live.0))).store(row, first);
    }
}

/// A key needs a bit more for each column than the column has cells, so it takes two words. The low one
/// has the mover's discs, and marks each column's height with its playable cell. The high one marks
/// the full columns, which have none.
#[inline(always)]
fn key<V: Narrow<Count = V>>(masks: &Masks<Tight>, discs: Position<Tight<V>>) -> Halves<V> {
    let Position { mine, filled } = discs;
    let full = (filled & Tight::splat(masks.top)) >> (masks.rows - 1);
    Halves::new((mine | super::lines::playable(masks, filled)).0, full.0)
}

impl Bits for Tight {
    type In<V: Narrow<Count = V>> = Tight<V>;
    type Key = u128;
    const IS_TIGHT: bool = true;
    const ZERO: Self = Self(0);
    const ONE: Self = Self(1);

    #[inline(always)]
    fn low_bits(bits: u128) -> Self {
        Self(bits as u64)
    }
    #[inline(always)]
    fn widen(self) -> u128 {
        self.0.into()
    }

    fn column_of_key(masks: &Masks<Self>, key: u128, column: u32) -> u128 {
        let bottom = column * masks.stride;
        let is_full = key >> (64 + bottom) & 1;
        is_full << masks.rows | key >> bottom & ((1 << masks.rows) - 1)
    }
}
