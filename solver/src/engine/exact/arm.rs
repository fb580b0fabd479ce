//! NEON lanes, and the search compiled for them.
//!
//! This file is built only for targets that always have NEON, which makes each intrinsic call sound.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use super::bound::Searched;
use super::children::Node;
use super::layout::Layout;
use super::search::{Kernel, Searcher};
use super::vector::{intrinsics, lanes};
use super::word::{Bits, Narrow, Word};

#[derive(Clone, Copy)]
pub(crate) struct Neon;

impl<L: Layout> Kernel<L> for Neon {
    #[inline(never)]
    fn search<const ATTACK: bool>(
        self,
        searcher: &mut Searcher<'_, L>,
        node: Node<L::Bits>,
    ) -> Searched {
        searcher.search::<Self, <L::Bits as Bits>::In<Two>, ATTACK>(self, node)
    }
}

lanes!(Two(uint64x2_t), vandq_u64, vorrq_u64, veorq_u64);

impl Word for Two {
    type Lane = u64;
    type Count = Self;
    const LANES: usize = 2;

    intrinsics! {
        fn splat(lane: u64) -> Self { Self(vdupq_n_u64(lane)) }
        fn load(row: &[u64], first: usize) -> Self { Self(vld1q_u64(row[first..][..2].as_ptr())) }
        fn store(self, row: &mut [u64], first: usize) -> () { vst1q_u64(row[first..][..2].as_mut_ptr(), self.0) }
        fn plus(self, other: Self) -> Self { Self(vaddq_u64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(vsubq_u64(self.0, other.0)) }
        fn shl_each(self, by: Self) -> Self { Self(vshlq_u64(self.0, vreinterpretq_s64_u64(by.0))) }
        fn shr_each(self, by: Self) -> Self {
            // NEON shifts right by shifting left a negative distance.
            Self(vshlq_u64(self.0, vnegq_s64(vreinterpretq_s64_u64(by.0))))
        }
        fn least(self, other: Self) -> Self { Self(vbslq_u64(vcgtq_u64(self.0, other.0), other.0, self.0)) }
        fn ones(self) -> Self {
            // Count each byte, then add neighbours until they are as wide as a lane.
            Self(vpaddlq_u32(vpaddlq_u16(vpaddlq_u8(vcntq_u8(vreinterpretq_u8_u64(self.0))))))
        }
        fn zeros(self) -> u32 { vaddvq_u64(Self::load(&[1, 2], 0).unless(self).0) as u32 }
        fn unless(self, test: Self) -> Self { self & Self(vceqzq_u64(test.0)) }
    }
}

impl Narrow for Two {
    intrinsics! {
        fn times(self, factor: i32) -> Self {
            Self(vreinterpretq_u64_s64(vmull_n_s32(vreinterpret_s32_u32(vmovn_u64(self.0)), factor)))
        }
    }
}

/// Asks for the cache line that holds `value`, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: a prefetch changes nothing that a program can see. Its intrinsic is not yet stable.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) value, options(nostack, readonly, preserves_flags));
    }
}
