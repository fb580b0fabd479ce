//! The shared table's costliest entries, in a form that outlasts the table.

use std::sync::{Mutex, PoisonError};

use super::bound::{Bucket, Known, Listed};
use super::buckets::{EFFORTS, effort};
use super::masks::Masks;
use super::table::{Group, group_len};
use super::word::{Bits, Key, Position, Word};
use crate::Bounds;
use crate::engine::Fact;

type Shared<B> = <<B as Bits>::Key as Key>::Shared;

/// The costly facts that searches have kept aside, for other engines.
pub(crate) struct NotedFacts {
    pub least_nodes: u64,
    facts: Mutex<Vec<Fact>>,
}

impl NotedFacts {
    /// These keep nothing until `least_nodes` is lowered.
    pub(crate) fn none() -> Self {
        Self { least_nodes: u64::MAX, facts: Mutex::default() }
    }

    #[inline(always)]
    pub(crate) fn offer<B: Bits>(&self, masks: &Masks<B>, key: B::Key, known: Known, nodes: u64) {
        if nodes >= self.least_nodes {
            self.add(masks, key, known, nodes);
        }
    }

    #[cold]
    fn add<B: Bits>(&self, masks: &Masks<B>, key: B::Key, known: Known, nodes: u64) {
        let bounds = Bounds::new(known.lower, known.upper);
        let fact = Fact { key: lasting_key(masks, key), bounds, effort: effort(nodes) as u8 };
        self.facts.lock().unwrap_or_else(PoisonError::into_inner).push(fact);
    }

    pub(crate) fn take(&mut self) -> Vec<Fact> {
        std::mem::take(self.facts.get_mut().unwrap_or_else(PoisonError::into_inner))
    }
}

/// The entries that took the most work to prove: at most `most` of them.
pub(super) fn export<B: Bits>(masks: &Masks<B>, table: &[Shared<B>], most: usize) -> Vec<Fact> {
    let mut counts = [0; EFFORTS];
    let len = group_len::<B::Key, Shared<B>>(masks.key_bits());
    for (at, bucket) in table.iter().enumerate() {
        bucket.for_each(at % len, len, |_, _, effort| counts[usize::from(effort)] += 1);
    }
    let fits = |&least: &usize| counts[least..].iter().sum::<usize>() <= most;
    let least = (0..EFFORTS).find(fits).unwrap_or(EFFORTS - 1) as u8;
    let mut facts = Vec::new();
    for (at, bucket) in table.iter().enumerate() {
        bucket.for_each(at % len, len, |key, known, effort| {
            if effort >= least && facts.len() < most {
                let key = lasting_key(masks, key);
                facts.push(Fact { key, bounds: Bounds::new(known.lower, known.upper), effort });
            }
        });
    }
    facts
}

pub(super) fn import<B: Bits>(masks: &Masks<B>, table: &[Shared<B>], fact: Fact) {
    let position = Position::of_fact(&fact, masks);
    let key = table_key(masks, position);
    let bucket = Group::of(masks, table, position.mine).bucket(key);
    let Known { lower, upper } = bucket.get(key);
    let known =
        Known { lower: lower.max(fact.bounds.lower.0), upper: upper.min(fact.bounds.upper.0) };
    // The fewest nodes that round to this effort.
    let nodes = 1 << (3 * u32::from(fact.effort).min(EFFORTS as u32 - 1)).div_ceil(2);
    bucket.put(key, known, nodes);
}

/// The key under which the table keeps one position.
pub(super) fn table_key<B: Bits>(masks: &Masks<B>, position: Position<B>) -> B::Key {
    let mut row = [0; 2];
    B::store_keys(masks, [position, position.mirrored(masks)], B::ONE, &mut row, 0);
    B::Key::load(&row, 0)
}

/// The key of a [`Fact`], which is the same whatever the table's layout.
fn lasting_key<B: Bits>(masks: &Masks<B>, key: B::Key) -> u128 {
    let append =
        |columns: u128, c| columns << (masks.rows + 1) | (B::column_of_key(masks, key, c) - 1);
    (0..masks.cols).fold(0, append).min((0..masks.cols).rev().fold(0, append))
}
