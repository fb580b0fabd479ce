//! The kinds of table entry. Each identifies its position in full.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::Zeroable;

use super::bound::{Bucket, Known, Listed};
use super::word::Key;

/// How many grades of effort an entry tells apart. Each is about 2.8 times the nodes of the last.
pub(super) const EFFORTS: usize = 16;

/// The grade of effort of something that took `nodes` to find.
#[inline(always)]
pub(super) fn effort(nodes: u64) -> u32 {
    ((nodes | 1).ilog2() * 2 / 3).min(EFFORTS as u32 - 1)
}

/// Packs bounds and effort into `4 + 2 * WIDTH` bits. All zeros means that nothing is known.
struct Payload<const WIDTH: u32>;

impl<const WIDTH: u32> Payload<WIDTH> {
    /// Beyond any score on a board that uses this width.
    const FAR: i32 = (1 << (WIDTH - 1)) - 1;

    #[inline(always)]
    fn pack(known: Known, nodes: u64) -> u32 {
        let effort = effort(nodes);
        let lower = (known.lower.max(-Self::FAR) + Self::FAR) as u32;
        let upper = (Self::FAR - known.upper.min(Self::FAR)) as u32;
        (effort << WIDTH | lower) << WIDTH | upper
    }

    #[inline(always)]
    fn known(bits: u32) -> Known {
        let field = (1 << WIDTH) - 1;
        Known {
            lower: (bits >> WIDTH & field) as i32 - Self::FAR,
            upper: Self::FAR - (bits & field) as i32,
        }
    }
}

/// `WAYS` one-word entries for 64-bit keys: the key's low 48 bits, then a 16-bit payload.
#[derive(Zeroable)]
#[repr(transparent)]
pub(crate) struct Packed<const WAYS: usize>([AtomicU64; WAYS]);

impl<const WAYS: usize> Bucket<u64> for Packed<WAYS> {
    const KEPT_BITS: u32 = 48;

    #[inline(always)]
    fn get(&self, key: u64) -> Known {
        let mut least = 1 << 16;
        for entry in &self.0 {
            least = (entry.load(Relaxed) ^ key << 16).min(least);
        }
        Payload::<6>::known(least as u16 as u32)
    }

    #[inline(always)]
    fn put(&self, key: u64, known: Known, nodes: u64) {
        // The way to overwrite is in the low bits of the least price.
        let mut least = u64::MAX;
        for (way, entry) in self.0.iter().enumerate() {
            let entry = entry.load(Relaxed);
            let price = if (entry ^ key << 16) >> 16 == 0 { 0 } else { (entry & 0xf000) + 0x1000 };
            least = least.min(price | way as u64);
        }
        let nodes = if WAYS == 1 { 0 } else { nodes };
        let entry = key << 16 | u64::from(Payload::<6>::pack(known, nodes));
        self.0[least as usize % WAYS].store(entry, Relaxed);
    }
}

impl<const WAYS: usize> Listed<u64> for Packed<WAYS> {
    fn for_each(&self, at: usize, len: usize, mut visit: impl FnMut(u64, Known, u8)) {
        /// Undoes a multiplication by [`MIX`], in the low 16 bits.
        const UNMIX: u64 = 0x733d;
        const _: () = assert!(MIX.wrapping_mul(UNMIX) as u16 == 1);

        for entry in self.0.iter().map(|entry| entry.load(Relaxed)).filter(|&entry| entry != 0) {
            // The key's top bits, times `MIX`, moved it from its low bits' bucket to this one.
            let low = entry >> 16;
            let moved = (at as u64).wrapping_sub(low.mixed() >> 48);
            let top = moved.wrapping_mul(UNMIX) % len as u64;
            let payload = u32::from(entry as u16);
            visit(top << 48 | low, Payload::<6>::known(payload), (payload >> 12) as u8);
        }
    }
}

/// Three whole 128-bit keys with their payloads, in one cache line.
///
/// They span several words, so a sequence lock guards them: `version` is odd during a write, and a
/// read counts only if it saw the same even version before and after. Nobody waits: a reader that
/// meets a write learns nothing, and a writer that meets one drops its entry.
#[derive(Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Guarded {
    keys: [[AtomicU64; 2]; 3],
    payloads: [AtomicU32; 3],
    version: AtomicU32,
}

const _: () = assert!(size_of::<Guarded>() == 64 && size_of::<Packed<4>>() == 32);

impl Guarded {
    #[inline(always)]
    fn holds(&self, way: usize, key: u128) -> bool {
        let [low, high] = &self.keys[way];
        (low.load(Relaxed) ^ key as u64) | (high.load(Relaxed) ^ (key >> 64) as u64) == 0
    }
}

impl Bucket<u128> for Guarded {
    const KEPT_BITS: u32 = 128;

    #[inline(always)]
    fn get(&self, key: u128) -> Known {
        let before = self.version.load(Acquire);
        let mut payload = 0;
        for way in 0..3 {
            let found = self.payloads[way].load(Relaxed);
            payload = std::hint::select_unpredictable(self.holds(way, key), found, payload);
        }
        fence(Acquire);
        let whole = before.is_multiple_of(2) && self.version.load(Relaxed) == before;
        Payload::<8>::known(if whole { payload } else { 0 })
    }

    #[inline(always)]
    fn put(&self, key: u128, known: Known, nodes: u64) {
        let before = self.version.fetch_or(1, Acquire);
        if before % 2 == 1 {
            return;
        }
        fence(Release);
        let cheapest = || (0..3).min_by_key(|&way| self.payloads[way].load(Relaxed));
        let way = (0..3).find(|&way| self.holds(way, key)).or_else(cheapest).unwrap_or(0);
        self.keys[way][0].store(key as u64, Relaxed);
        self.keys[way][1].store((key >> 64) as u64, Relaxed);
        self.payloads[way].store(Payload::<8>::pack(known, nodes), Relaxed);
        self.version.store(before.wrapping_add(2), Release);
    }
}

impl Listed<u128> for Guarded {
    fn for_each(&self, _: usize, _: usize, mut visit: impl FnMut(u128, Known, u8)) {
        let before = self.version.load(Acquire);
        let keys = self.keys.each_ref().map(|[low, high]| {
            u128::from(high.load(Relaxed)) << 64 | u128::from(low.load(Relaxed))
        });
        let payloads = self.payloads.each_ref().map(|payload| payload.load(Relaxed));
        fence(Acquire);
        if before.is_multiple_of(2) && self.version.load(Relaxed) == before {
            for (key, payload) in keys.into_iter().zip(payloads).filter(|&(key, _)| key != 0) {
                visit(key, Payload::<8>::known(payload), (payload >> 16) as u8);
            }
        }
    }
}

/// One entry for a 128-bit key, in a table that a single thread uses: the key's low 112 bits, and a
/// payload with no effort.
#[derive(Zeroable)]
#[repr(C, align(16))]
pub(crate) struct Unguarded {
    low: AtomicU64,
    high: AtomicU64,
}

impl Bucket<u128> for Unguarded {
    const KEPT_BITS: u32 = 112;

    #[inline(always)]
    fn get(&self, key: u128) -> Known {
        let high = self.high.load(Relaxed) ^ ((key >> 64) as u64) << 16;
        let differences = (self.low.load(Relaxed) ^ key as u64) | high >> 16;
        Payload::<8>::known(std::hint::select_unpredictable(differences == 0, high as u32, 0))
    }

    #[inline(always)]
    fn put(&self, key: u128, known: Known, _: u64) {
        self.low.store(key as u64, Relaxed);
        let payload = u64::from(Payload::<8>::pack(known, 0));
        self.high.store(((key >> 64) as u64) << 16 | payload, Relaxed);
    }
}

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

impl Key for u64 {
    type Shared = Packed<4>;
    type Local = Packed<1>;

    #[inline(always)]
    fn mixed(self) -> u64 {
        self.wrapping_mul(MIX)
    }
}

impl Key for u128 {
    type Shared = Guarded;
    type Local = Unguarded;

    #[inline(always)]
    fn mixed(self) -> u64 {
        // The high half goes in unmixed, as `group_len` needs.
        ((self >> 64) as u64 ^ (self as u64).mixed().rotate_left(29)).mixed()
    }
}
