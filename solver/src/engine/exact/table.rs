//! Transposition tables: what is known about the scores of positions already searched.
//!
//! An entry always identifies its position in full, and no reader can see half of a write, so a
//! table never answers with another position's score.

use super::bound::Bucket;
use super::masks::Masks;
use super::word::{Bits, Key};
use crate::pages::{self, Pages};

const PAGE: usize = 4096;

/// An empty table of about this many bytes, or of one [`Group`] if that is more.
pub(crate) fn new_table<K: Key, T: Bucket<K>>(bytes: usize) -> std::io::Result<Pages<T>> {
    let longest_group = group_len::<K, T>(8 * size_of::<K>() as u32);
    pages::zeroed((bytes / size_of::<T>()).max(longest_group))
}

/// The buckets in a [`Group`]: a page of them, or as many as it takes to tell keys apart.
///
/// The hash multiplies by an odd number, so two keys that differ only in their top `n` bits, above
/// those that are kept, have hashes that differ in the `n` bits that pick the bucket.
#[inline(always)]
pub(super) fn group_len<K, T: Bucket<K>>(key_bits: u32) -> usize {
    (1 << key_bits.saturating_sub(T::KEPT_BITS)).max(PAGE / size_of::<T>())
}

/// The run of buckets that holds every position in which the side to move has certain discs.
///
/// A node's children all have the same ones, so looking them up touches one page of memory, not seven.
pub(crate) struct Group<'a, T>(&'a [T]);

impl<'a, T> Group<'a, T> {
    #[inline(always)]
    pub(crate) fn of<B: Bits>(masks: &Masks<B>, table: &'a [T], discs: B) -> Self
    where
        T: Bucket<B::Key>,
    {
        let len = group_len::<B::Key, T>(masks.key_bits());
        let hash = B::Key::low_bits(discs.min(masks.mirror(discs)).widen()).mixed();
        let number = (u128::from(hash) * (table.len() >> len.ilog2()) as u128) >> 64;
        Self(&table[number as usize * len..][..len])
    }

    #[inline(always)]
    pub(crate) fn bucket<K: Key>(&self, key: K) -> &'a T {
        &self.0[(key.mixed() >> 48) as usize & (self.0.len() - 1)]
    }
}

#[cfg(not(any(target_arch = "x86_64", all(target_arch = "aarch64", target_feature = "neon"))))]
pub(crate) fn prefetch<T>(_: &T) {}
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
pub(crate) use super::arm::prefetch;
#[cfg(target_arch = "x86_64")]
pub(crate) use super::x86::prefetch;

#[cfg(test)]
mod tests {
    use connect4_core::Size;

    use super::super::bound::Known;
    use super::super::buckets::{Guarded, Packed, Unguarded};
    use super::*;

    fn size(rows: usize, cols: usize) -> Size {
        Size::new(rows, cols, 4).unwrap()
    }

    fn known_for(n: u64) -> Known {
        Known { lower: (n % 23) as i32 - 25, upper: (n % 19) as i32 }
    }

    /// Two threads write keys that share their low bits into one group, and read them back.
    fn never_confuses<K: Key<Key = K>, T: Bucket<K>>(masks: &Masks<K>, key_for: fn(u64) -> K) {
        let table = new_table::<K, T>(0).unwrap();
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
    fn an_entry_that_leaves_out_top_bits_never_answers_for_another_key() {
        let table = new_table::<u128, Unguarded>(0).unwrap();
        let group = Group::of(&Masks::<u128>::of(size(15, 8)), &table, 1);
        let key_for = |n: u64| u128::from(n) << 112 | 77;
        (0..1 << 16).for_each(|n| group.bucket(key_for(n)).put(key_for(n), known_for(n), 0));
        assert!((0..1 << 16).all(|n| group.bucket(key_for(n)).get(key_for(n)) == known_for(n)));
    }

    #[test]
    fn an_entry_never_answers_for_another_key() {
        never_confuses::<u64, Packed<1>>(&Masks::<u64>::of(size(7, 8)), |n| n << 48 | 77);
        never_confuses::<u64, Packed<4>>(&Masks::<u64>::of(size(7, 8)), |n| n << 48 | 77);
        never_confuses::<u64, Packed<4>>(&Masks::<u64>::of(size(6, 7)), |n| {
            (n % 128) << 48 | (n / 128 + 1)
        });
        never_confuses::<u128, Guarded>(&Masks::<u128>::of(size(6, 10)), |n| {
            u128::from(n >> 8) << 100 | u128::from(n & 0xff)
        });
    }
}
