//! AVX2 and AVX-512 lanes, and the search entry points compiled for them.
//!
//! The lane types are private to this file, and only the entry points use them. Those are
//! reached through [`Avx2`] and [`Avx512`], which can only be made on a processor that has the
//! features. That is what makes each intrinsic call below sound.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::bound::Searched;
use super::children::Node;
use super::cover::{self, Aim, Cover};
use super::layout::Layout;
use super::search::{Kernel, Searcher};
use super::vector::{intrinsics, lanes};
use super::word::{Bits, Narrow, Word};

macro_rules! kernel {
    ($name:ident, $lanes:ident, $($feature:tt),+) => {
        /// Proof that the processor has this path's features.
        #[derive(Clone, Copy)]
        pub(crate) struct $name(());

        impl $name {
            pub(crate) fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&+).then_some(Self(()))
            }
        }

        impl<L: Layout> Kernel<L> for $name {
            #[inline(always)]
            fn search<const ATTACK: bool>(self, searcher: &mut Searcher<'_, L>, node: Node<L::Bits>) -> Searched {
                $(#[target_feature(enable = $feature)])+
                fn entry<L: Layout, const ATTACK: bool>(
                    kernel: $name,
                    searcher: &mut Searcher<'_, L>,
                    node: Node<L::Bits>,
                ) -> Searched {
                    searcher.search::<$name, <L::Bits as Bits>::In<$lanes>, ATTACK>(kernel, node)
                }
                // SAFETY: `self` exists, so `detect` found every feature that `entry` enables.
                unsafe { entry::<L, ATTACK>(self, searcher, node) }
            }

            #[inline(always)]
            fn cover(self, layout: &L, child: &Node<L::Bits>, aim: Aim) -> Option<Cover<L::Bits>> {
                $(#[target_feature(enable = $feature)])+
                #[inline(never)]
                fn entry<L: Layout>(layout: &L, child: &Node<L::Bits>, aim: Aim) -> Option<Cover<L::Bits>> {
                    cover::find::<_, <L::Bits as Bits>::In<Four>>(layout.masks(), child, aim)
                }
                // SAFETY: as above.
                unsafe { entry(layout, child, aim) }
            }
        }
    };
}

kernel!(Avx2, Four, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
kernel!(
    Avx512,
    Eight,
    "avx512f",
    "avx512vl",
    "avx512dq",
    "avx512bw",
    "avx512vpopcntdq",
    "avx512vbmi2",
    "bmi1",
    "bmi2",
    "lzcnt",
    "popcnt"
);

lanes!(Four(__m256i), _mm256_and_si256, _mm256_or_si256, _mm256_xor_si256);
lanes!(Eight(__m512i), _mm512_and_si512, _mm512_or_si512, _mm512_xor_si512);

impl Word for Four {
    type Lane = u64;
    type Count = Self;
    const LANES: usize = 4;

    intrinsics! {
        fn splat(lane: u64) -> Self { Self(_mm256_set1_epi64x(lane as i64)) }
        fn load(row: &[u64], first: usize) -> Self { Self(_mm256_loadu_si256(row[first..][..4].as_ptr().cast())) }
        fn store(self, row: &mut [u64], first: usize) -> () { _mm256_storeu_si256(row[first..][..4].as_mut_ptr().cast(), self.0) }
        fn plus(self, other: Self) -> Self { Self(_mm256_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm256_sub_epi64(self.0, other.0)) }
        fn shl_each(self, by: Self) -> Self { Self(_mm256_sllv_epi64(self.0, by.0)) }
        fn shr_each(self, by: Self) -> Self { Self(_mm256_srlv_epi64(self.0, by.0)) }
        fn least(self, other: Self) -> Self {
            // AVX2 compares signed numbers, and flipping the top bits makes up for that.
            let top = Self::splat(1 << 63);
            Self(_mm256_blendv_epi8(self.0, other.0, _mm256_cmpgt_epi64((self ^ top).0, (other ^ top).0)))
        }
        fn ones(self) -> Self {
            // Look up the count of each half byte, then add up each lane's bytes.
            let counts = _mm256_broadcastsi128_si256(_mm_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4));
            let half = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
            let low = _mm256_shuffle_epi8(counts, (self & half).0);
            let high = _mm256_shuffle_epi8(counts, (self >> 4 & half).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
        fn zeros(self) -> u32 {
            _mm256_movemask_pd(_mm256_castsi256_pd(_mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()))) as u32
        }
        fn unless(self, test: Self) -> Self { self & Self(_mm256_cmpeq_epi64(test.0, _mm256_setzero_si256())) }
    }
}

impl Word for Eight {
    type Lane = u64;
    type Count = Self;
    const LANES: usize = 8;

    intrinsics! {
        fn splat(lane: u64) -> Self { Self(_mm512_set1_epi64(lane as i64)) }
        fn load(row: &[u64], first: usize) -> Self { Self(_mm512_loadu_si512(row[first..][..8].as_ptr().cast())) }
        fn store(self, row: &mut [u64], first: usize) -> () { _mm512_storeu_si512(row[first..][..8].as_mut_ptr().cast(), self.0) }
        fn plus(self, other: Self) -> Self { Self(_mm512_add_epi64(self.0, other.0)) }
        fn minus(self, other: Self) -> Self { Self(_mm512_sub_epi64(self.0, other.0)) }
        fn shl_each(self, by: Self) -> Self { Self(_mm512_sllv_epi64(self.0, by.0)) }
        fn shr_each(self, by: Self) -> Self { Self(_mm512_srlv_epi64(self.0, by.0)) }
        fn least(self, other: Self) -> Self { Self(_mm512_min_epu64(self.0, other.0)) }
        fn ones(self) -> Self { Self(_mm512_popcnt_epi64(self.0)) }
        fn zeros(self) -> u32 { _mm512_testn_epi64_mask(self.0, self.0).into() }
        fn unless(self, test: Self) -> Self {
            Self(_mm512_maskz_mov_epi64(_mm512_testn_epi64_mask(test.0, test.0), self.0))
        }
    }
}

impl Narrow for Four {
    intrinsics! {
        fn times(self, factor: i32) -> Self { Self(_mm256_mul_epi32(self.0, _mm256_set1_epi64x(factor.into()))) }
    }
}

impl Narrow for Eight {
    intrinsics! {
        fn times(self, factor: i32) -> Self { Self(_mm512_mul_epi32(self.0, _mm512_set1_epi64(factor.into()))) }
    }
}

/// Asks for the cache line that holds `value`, without waiting for it.
#[inline(always)]
pub(crate) fn prefetch<T>(value: &T) {
    // SAFETY: SSE is part of x86-64, and a prefetch reads nothing.
    unsafe { _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast()) }
}
