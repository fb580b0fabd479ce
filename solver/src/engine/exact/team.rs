//! Threads working on one question, and knowing when to stop.
//!
//! Every thread searches the same tree, through the shared table. Far from the deadline, a thread
//! marks the move that it is searching. Another that comes to a marked move (unless it is the
//! node's first, which usually settles it) leaves it for last and takes the next. This is
//! Jean-Christophe Weill's ABDADA. Threads also look now and then at the nodes above them, and
//! leave at once any that another thread has settled.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::bound::{Bound, Searched, Stopped};
use super::children::Node;
use super::layout::{KeyOf, Layout};
use super::moves::Moves;
use super::search::{Kernel, Searcher};
use super::table::{Bucket, Group, Key};

/// The nodes between looks at the clock and at the other threads' results.
const CHECK_EVERY: u64 = 256;
/// Enough that two positions being searched seldom share a mark.
const MARKS_PER_THREAD: usize = 1024;

/// What the threads on one question share, besides the table.
pub(crate) struct Team {
    /// The hashes of the positions being searched. Only advice: a clash costs time, nothing more.
    busy: Vec<AtomicU64>,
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
pub(crate) struct Member<'a, B: Key> {
    /// Nodes more than this far from the deadline are shared out.
    pub team_plies: i32,
    pub next_check: u64,
    team: &'a Team,
    /// Is told of more nodes, and says whether to stop.
    watch: &'a mut dyn FnMut(u64) -> bool,
    /// The bucket, key and target of each shared-out node above the present one.
    ancestors: Vec<(&'a B::Shared, B, i32)>,
    /// The place in `ancestors` of a node that another thread has settled, and its bound.
    settled: Option<(usize, Bound)>,
}

impl<'a, B: Key> Member<'a, B> {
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

impl<L: Layout> Searcher<'_, L> {
    #[cold]
    pub(crate) fn must_stop(&mut self) -> bool {
        let member = &mut self.member;
        member.next_check = self.nodes + CHECK_EVERY;
        if member.team.finished.load(Relaxed) || (member.watch)(self.nodes) {
            return true;
        }
        let answer = |&(entry, key, target): &(&<KeyOf<L> as Key>::Shared, _, _)| {
            entry.get(key).answer(target)
        };
        member.settled = member
            .ancestors
            .iter()
            .map(answer)
            .enumerate()
            .find_map(|(at, bound)| Some((at, bound?)));
        member.settled.is_some()
    }

    /// Searches the open moves of a node whose children are in the shared table.
    #[inline(never)]
    pub(crate) fn search_as_team(
        &mut self,
        kernel: impl Kernel<L>,
        node: &Node<L::Bits>,
        moves: &mut Moves<L>,
    ) -> Searched {
        let mut put_off = 0;
        let mut may_put_off = true;
        let mut is_first = true;
        while moves.open | put_off != 0 {
            if moves.open == 0 {
                moves.open = std::mem::take(&mut put_off);
                may_put_off = false;
            }
            let column = moves.take_best(&self.layout);
            let key = moves.key(column);
            let busy = &self.member.team.busy;
            let mark = &busy[(key.mixed() >> 32) as usize % busy.len()];
            if may_put_off && !is_first && mark.load(Relaxed) == key.mixed() {
                put_off |= 1 << column;
                continue;
            }
            is_first = false;
            mark.store(key.mixed(), Relaxed);
            let searched =
                self.search_watched(kernel, key, moves.child(&self.layout, node, column));
            let _ = mark.compare_exchange(key.mixed(), 0, Relaxed, Relaxed);
            match -searched? {
                Bound::AtLeast(score) => return Ok(Bound::AtLeast(score)),
                Bound::AtMost(score) => moves.best = moves.best.max(score),
            }
        }
        Ok(Bound::AtMost(moves.best))
    }

    /// Searches a node until this thread or another has settled it.
    fn search_watched(
        &mut self,
        kernel: impl Kernel<L>,
        key: KeyOf<L>,
        node: Node<L::Bits>,
    ) -> Searched {
        let entry = Group::of(self.layout.masks(), self.shared, node.mine).bucket(key);
        if let Some(bound) = entry.get(key).answer(node.target) {
            return Ok(bound);
        }
        let before = self.nodes;
        self.member.ancestors.push((entry, key, node.target));
        let searched = kernel.search_either(self, node);
        self.member.ancestors.pop();
        if let Ok(bound) = searched {
            let known = entry.get(key).with(bound);
            entry.put(key, known, self.nodes - before);
            self.notes.offer(self.layout.masks(), key, known, self.nodes - before);
            return Ok(bound);
        }
        let here = self.member.ancestors.len();
        self.member.settled.take_if(|(at, _)| *at == here).map(|(_, bound)| bound).ok_or(Stopped)
    }
}
