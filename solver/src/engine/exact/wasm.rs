//! WebAssembly's vector lanes, and the search compiled for them.

#![allow(
    unused_unsafe,
    unsafe_code,
    reason = "these intrinsics are safe, but the macros also serve those that are not"
)]

use std::arch::wasm32::*;

use super::bound::Searched;
use super::children::Node;
use super::layout::Layout;
use super::search::{Kernel, Searcher};
use super::vector::{intrinsics, lanes};
use super::word::{Bits, Narrow, Word};

#[derive(Clone, Copy)]
pub(crate) struct Simd128;

impl<L: Layout> Kernel<L> for Simd128 {
    #[inline(never)]
    fn search<const ATTACK: bool>(
        self,
        searcher: &mut Searcher<'_, L>,
        node: Node<L::Bits>,
    ) -> Searched {
        searcher.search::<Self, <L::Bits as Bits>::In<Two>, ATTACK>(self, node)
    }
}

lanes!(Two(v128), v128_and, v128_or, v128_xor, |bits, by| (
    u64x2_shl(bits, by),
    u64x2_shr(bits, by)
));

impl Word for Two {
    type Lane = u64;
    type Count = Self;
    const LANES: usize = 2;

    intrinsics! {
        fn splat(lane: u64) -> Self { Self(u64x2_splat(lane)) }
        fn load(row: &[u64], first: usize) -> Self { Self(u64x2(row[first], row[first + 1])) }
        fn store(self, row: &mut [u64], first: usize) -> () {
            row[first..][..2].copy_from_slice(&[u64x2_extract_lane::<0>(self.0), u64x2_extract_lane::<1>(self.0)])
        }
        fn plus(self, other: Self) -> Self { Self(u64x2_add(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(u64x2_sub(self.0, other.0)) }
        fn least(self, other: Self) -> Self {
            // The comparison is of signed numbers, and flipping the top bits makes up for that.
            let top = Self::splat(1 << 63);
            Self(v128_bitselect(other.0, self.0, i64x2_gt((self ^ top).0, (other ^ top).0)))
        }
        fn ones(self) -> Self {
            let halves = Self(u32x4_extadd_pairwise_u16x8(u16x8_extadd_pairwise_u8x16(u8x16_popcnt(self.0))));
            halves.plus(halves << 32) >> 32
        }
        fn zeros(self) -> u32 { i64x2_bitmask(i64x2_eq(self.0, u64x2_splat(0))).into() }
        fn unless(self, test: Self) -> Self { self & Self(i64x2_eq(test.0, u64x2_splat(0))) }
    }
}

impl Narrow for Two {
    intrinsics! {
        fn times(self, factor: i32) -> Self {
            Self(i64x2_extmul_low_i32x4(i32x4_shuffle::<0, 2, 0, 2>(self.0, self.0), i32x4_splat(factor)))
        }
    }
}
