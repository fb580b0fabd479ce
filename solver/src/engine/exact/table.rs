//! Transposition tables: what is known about the scores of positions already searched.
//!
//! An entry always identifies its position in full, and no reader can see half of a write, so a
//! table never answers with another position's score.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use bytemuck::Zeroable;

use super::bound::Known;
use super::layout::Layout;
use super::word::Bits;
use crate::platform::Pages;

const PAGE: usize = 4096;

/// A bitboard width, with the table layouts that suit it.
pub(crate) trait Key: Bits {
    /// A bucket of the large table, which threads share.
    type Shared: Bucket<Self>;
    /// A bucket of the small table, which each thread keeps in its cache.
    type Local: Bucket<Self>;

    fn hash(self) -> u64;
}

pub(crate) trait Bucket<K>: Zeroable + Send + Sync {
    /// Enough buckets for the longest [`Group`].
    const FEWEST: usize;

    fn get(&self, key: K) -> Known;
    /// Records `known`, which took `nodes` to find. The entry that took the least gives way.
    fn put(&self, key: K, known: Known, nodes: u64);
}

pub(crate) struct Table<T: Zeroable>(Pages<T>);

impl<T: Zeroable> Table<T> {
    pub(crate) fn new<K>(bytes: usize) -> std::io::Result<Self>
    where
        T: Bucket<K>,
    {
        Pages::zeroed((bytes / size_of::<T>()).max(T::FEWEST)).map(Self)
    }
}

impl<T: Zeroable> std::ops::Deref for Table<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

/// The run of buckets that holds every position in which the side to move has certain discs.
///
/// A node's children all have the same ones, so looking them up touches one page of memory, not seven.
pub(crate) struct Group<'a, T>(&'a [T]);

impl<'a, T> Group<'a, T> {
    #[inline(always)]
    pub(crate) fn of<L: Layout>(layout: &L, table: &'a [T], discs: L::Bits) -> Self {
        let len = layout.masks().group.max(PAGE / size_of::<T>());
        let hash = discs.min(layout.mirror(discs)).hash();
        let number = (u128::from(hash) * (table.len() >> len.ilog2()) as u128) >> 64;
        Self(&table[number as usize * len..][..len])
    }

    #[inline(always)]
    pub(crate) fn bucket<K: Key>(&self, key: K) -> &'a T {
        &self.0[(key.hash() >> 48) as usize & (self.0.len() - 1)]
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub(crate) fn prefetch<T>(_: &T) {}
#[cfg(target_arch = "x86_64")]
pub(crate) use super::x86::prefetch;

const MIX: u64 = 0x9e37_79b9_7f4a_7c15;

impl Key for u64 {
    type Shared = Packed<4>;
    type Local = Packed<1>;

    #[inline(always)]
    fn hash(self) -> u64 {
        self.wrapping_mul(MIX)
    }
}

impl Key for u128 {
    type Shared = Guarded;
    type Local = Guarded;

    #[inline(always)]
    fn hash(self) -> u64 {
        (self as u64 ^ ((self >> 64) as u64).hash().rotate_left(29)).hash()
    }
}

/// Packs bounds and effort into `4 + 2 * WIDTH` bits. All zeros means that nothing is known.
struct Payload<const WIDTH: u32>;

impl<const WIDTH: u32> Payload<WIDTH> {
    /// Beyond any score on a board that uses this width.
    const FAR: i32 = (1 << (WIDTH - 1)) - 1;

    #[inline(always)]
    fn pack(known: Known, nodes: u64) -> u32 {
        let effort = ((nodes | 1).ilog2() * 2 / 3).min(15);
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
///
/// The hash multiplies by an odd number, so two keys of `48 + n` bits that share their low 48 have
/// hashes that differ within the next `n`. Those pick the bucket, in a group of at least 2^n.
#[derive(Zeroable)]
#[repr(transparent)]
pub(crate) struct Packed<const WAYS: usize>([AtomicU64; WAYS]);

impl<const WAYS: usize> Bucket<u64> for Packed<WAYS> {
    const FEWEST: usize = 1 << 16;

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
    fn find(&self, key: u128) -> Option<usize> {
        let wanted = [key as u64, (key >> 64) as u64];
        self.keys.iter().position(|[low, high]| [low.load(Relaxed), high.load(Relaxed)] == wanted)
    }
}

impl Bucket<u128> for Guarded {
    const FEWEST: usize = PAGE / size_of::<Self>();

    #[inline(always)]
    fn get(&self, key: u128) -> Known {
        let before = self.version.load(Acquire);
        let payload = self.find(key).map_or(0, |way| self.payloads[way].load(Relaxed));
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
        let way = self.find(key).or_else(cheapest).unwrap_or(0);
        self.keys[way][0].store(key as u64, Relaxed);
        self.keys[way][1].store((key >> 64) as u64, Relaxed);
        self.payloads[way].store(Payload::<8>::pack(known, nodes), Relaxed);
        self.version.store(before.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::super::Masks;
    use super::*;

    fn known_for(n: u64) -> Known {
        Known { lower: (n % 23) as i32 - 25, upper: (n % 19) as i32 }
    }

    /// Two threads write keys that share their low bits into one group, and read them back.
    fn never_confuses<K: Key, T: Bucket<K>>(masks: &Masks<K>, key_for: fn(u64) -> K) {
        let table = Table::<T>::new(0).unwrap();
        let group = &Group::of(masks, &table, K::ONE);
        let nothing = group.bucket(K::ONE).get(K::ONE);
        std::thread::scope(|scope| {
            for start in [1, 2] {
                scope.spawn(move || {
                    let mut hits = 0;
                    for n in (start..1 << 16).step_by(2) {
                        group.bucket(key_for(n)).put(key_for(n), known_for(n), n);
                        for m in [n, n ^ 1, n / 2, 0xffff - n] {
                            let known = group.bucket(key_for(m)).get(key_for(m));
                            assert!(known == nothing || known == known_for(m));
                            hits += usize::from(known != nothing);
                        }
                    }
                    assert!(hits > 0);
                });
            }
        });
    }

    #[test]
    fn an_entry_never_answers_for_another_key() {
        never_confuses::<u64, Packed<1>>(&Masks::<u64>::new(7, 8), |n| n << 48 | 77);
        never_confuses::<u64, Packed<4>>(&Masks::<u64>::new(7, 8), |n| n << 48 | 77);
        never_confuses::<u64, Packed<4>>(&Masks::<u64>::new(6, 7), |n| {
            (n % 128) << 48 | (n / 128 + 1)
        });
        never_confuses::<u128, Guarded>(&Masks::<u128>::new(6, 10), |n| {
            u128::from(n >> 8) << 100 | u128::from(n & 0xff)
        });
    }
}
