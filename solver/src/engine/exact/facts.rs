//! The shared table's costliest entries, in a form that outlasts the table.

use super::bound::Known;
use super::buckets::EFFORTS;
use super::masks::Masks;
use super::table::{Bucket, Group, Key, Listed, group_len};
use crate::basis::{Bounds, Fact};

/// The entries that took the most work to prove: at most `most` of them.
pub(super) fn export<K: Key>(masks: &Masks<K>, table: &[K::Shared], most: usize) -> Vec<Fact> {
    let mut counts = [0; EFFORTS];
    let len = group_len::<K, K::Shared>(masks.key_bits());
    for (at, bucket) in table.iter().enumerate() {
        bucket.for_each(at % len, len, |_, _, effort| counts[usize::from(effort)] += 1);
    }
    let fits = |&least: &usize| counts[least..].iter().sum::<usize>() <= most;
    let least = (0..EFFORTS).find(fits).unwrap_or(EFFORTS - 1) as u8;
    let mut facts = Vec::new();
    for (at, bucket) in table.iter().enumerate() {
        bucket.for_each(at % len, len, |key, known, effort| {
            if effort >= least && facts.len() < most {
                let key = restride(masks, key.widen(), masks.stride, masks.rows + 1);
                facts.push(Fact { key, bounds: Bounds::new(known.lower, known.upper), effort });
            }
        });
    }
    facts
}

pub(super) fn import<K: Key>(masks: &Masks<K>, table: &[K::Shared], fact: Fact) {
    let key = restride(masks, fact.key, masks.rows + 1, masks.stride);
    // A column's key plus one is its mover's discs, under one more bit that marks the height.
    let mut mine = 0;
    for c in 0..masks.cols {
        let marked = (key >> (c * masks.stride) & ((2 << masks.rows) - 1)) + 1;
        mine |= (marked ^ 1 << marked.ilog2()) << (c * masks.stride);
    }
    let key = K::low_bits(key);
    let known = Known { lower: fact.bounds.lower.0, upper: fact.bounds.upper.0 };
    // The fewest nodes that round to this effort.
    let nodes = 1 << (3 * u32::from(fact.effort).min(EFFORTS as u32 - 1)).div_ceil(2);
    Group::of(masks, table, K::low_bits(mine)).bucket(key).put(key, known, nodes);
}

/// Moves the columns of `key` from one spacing to another.
fn restride<K>(masks: &Masks<K>, key: u128, from: u32, to: u32) -> u128 {
    let column = (2 << masks.rows) - 1;
    (0..masks.cols).fold(0, |moved, c| moved | (key >> (c * from) & column) << (c * to))
}
