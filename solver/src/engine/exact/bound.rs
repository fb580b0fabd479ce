//! What a search finds out about a score.

use std::ops::Neg;

use bytemuck::Zeroable;

/// The answer to "is the score at least the target?", as strong as the search could make it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bound {
    /// Yes: the score is at least this, which reaches the target.
    AtLeast(i32),
    /// No: the score is at most this, which falls short of it.
    AtMost(i32),
}

/// The same fact, seen by the other side.
impl Neg for Bound {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        match self {
            Self::AtLeast(score) => Self::AtMost(-score),
            Self::AtMost(score) => Self::AtLeast(-score),
        }
    }
}

/// The search was told to stop before it had an answer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stopped;

pub(crate) type Searched = Result<Bound, Stopped>;

/// Inclusive bounds on a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    pub lower: i32,
    pub upper: i32,
}

impl Known {
    /// The bound that tells whether the score reaches `target`, if one does.
    pub(crate) fn answer(self, target: i32) -> Option<Bound> {
        if self.lower >= target {
            Some(Bound::AtLeast(self.lower))
        } else {
            (self.upper < target).then_some(Bound::AtMost(self.upper))
        }
    }

    #[inline(always)]
    pub(crate) fn with(self, bound: Bound) -> Self {
        match bound {
            Bound::AtLeast(lower) => Self { lower, ..self },
            Bound::AtMost(upper) => Self { upper, ..self },
        }
    }
}

/// The entries of a table that one key may be in.
pub(crate) trait Bucket<K>: Zeroable + Send + Sync {
    /// How many of a key's low bits an entry holds. The bucket's place implies the others.
    const KEPT_BITS: u32;

    fn get(&self, key: K) -> Known;
    /// Records `known`, which took `nodes` to find. The entry that took the least gives way.
    fn put(&self, key: K, known: Known, nodes: u64);
}

/// A bucket whose entries can be read back.
pub(crate) trait Listed<K>: Bucket<K> {
    /// Visits each key, what is known of it, and its effort. This is bucket `at` in a group of `len`.
    fn for_each(&self, at: usize, len: usize, visit: impl FnMut(K, Known, u8));
}
