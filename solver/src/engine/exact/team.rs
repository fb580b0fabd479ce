//! What the threads on one question share, and what each keeps to itself.

use std::sync::atomic::{AtomicBool, AtomicU64};

use super::bound::Bound;
use super::word::Key;

/// The nodes between looks at the clock and at the other threads' results.
pub(super) const CHECK_EVERY: u64 = 256;
/// Enough that two positions being searched seldom share a mark.
const MARKS_PER_THREAD: usize = 1024;

/// What the threads on one question share, besides the table.
pub(crate) struct Team {
    /// The hashes of the positions being searched. Only advice: a clash costs time, nothing more.
    pub busy: Vec<AtomicU64>,
    pub finished: AtomicBool,
    pub nodes: AtomicU64,
}

impl Team {
    pub(crate) fn new(threads: usize) -> Self {
        let marks = if threads > 1 { MARKS_PER_THREAD * threads } else { 0 };
        Self {
            busy: (0..marks).map(|_| AtomicU64::new(0)).collect(),
            finished: false.into(),
            nodes: 0.into(),
        }
    }
}

/// One thread's place in its team.
pub(crate) struct Teammate<'a, B: Key> {
    /// Nodes more than this far from the deadline are shared out.
    pub team_plies: i32,
    pub next_check: u64,
    pub team: &'a Team,
    /// Is told of more nodes, and says whether to stop.
    pub watch: &'a mut dyn FnMut(u64) -> bool,
    /// The bucket, key and target of each shared-out node above the present one.
    pub ancestors: Vec<(&'a B::Shared, B, i32)>,
    /// The place in `ancestors` of a node that another thread has settled, and its bound.
    pub settled: Option<(usize, Bound)>,
}

impl<'a, B: Key> Teammate<'a, B> {
    pub(crate) fn new(
        team: &'a Team,
        team_plies: i32,
        watch: &'a mut dyn FnMut(u64) -> bool,
    ) -> Self {
        Self {
            team_plies,
            next_check: CHECK_EVERY,
            team,
            watch,
            ancestors: Vec::new(),
            settled: None,
        }
    }
}
