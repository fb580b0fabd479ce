//! How threads share the search of one question out.
//!
//! Every thread searches the same tree, through the shared table. Far from the deadline, a thread
//! marks the move that it is searching. Another that comes to a marked move (unless it is the
//! node's first, which usually settles it) leaves it for last and takes the next. This is
//! Jean-Christophe Weill's ABDADA. Threads also look now and then at the nodes above them, and
//! leave at once any that another thread has settled.

use std::sync::atomic::Ordering::Relaxed;

use super::bound::{Bound, Bucket, Searched, Stopped};
use super::children::Node;
use super::layout::{KeyOf, Layout};
use super::moves::Moves;
use super::search::Searcher;
use super::table::Group;
use super::team::CHECK_EVERY;
use super::word::Key;

impl<L: Layout> Searcher<'_, L> {
    #[cold]
    pub(crate) fn must_stop(&mut self) -> bool {
        let teammate = &mut self.teammate;
        teammate.next_check = self.nodes + CHECK_EVERY;
        if teammate.team.finished.load(Relaxed) || (teammate.watch)(self.nodes) {
            return true;
        }
        let answer = |&(entry, key, target): &(&<KeyOf<L> as Key>::Shared, _, _)| {
            entry.get(key).answer(target)
        };
        let mut answers = teammate.ancestors.iter().map(answer).enumerate();
        teammate.settled = answers.find_map(|(at, bound)| Some((at, bound?)));
        teammate.settled.is_some()
    }

    /// Searches the open moves of a node whose children are in the shared table.
    #[inline(never)]
    pub(crate) fn search_as_team(
        &mut self,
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
            let busy = &self.teammate.team.busy;
            let mark = &busy[(key.mixed() >> 32) as usize % busy.len()];
            if may_put_off && !is_first && mark.load(Relaxed) == key.mixed() {
                put_off |= 1 << column;
                continue;
            }
            is_first = false;
            mark.store(key.mixed(), Relaxed);
            let searched = self.search_watched(key, moves.child(&self.layout, node, column));
            let _ = mark.compare_exchange(key.mixed(), 0, Relaxed, Relaxed);
            match -searched? {
                Bound::AtLeast(score) => return Ok(Bound::AtLeast(score)),
                Bound::AtMost(score) => moves.best = moves.best.max(score),
            }
        }
        Ok(Bound::AtMost(moves.best))
    }

    /// Searches a node until this thread or another has settled it.
    fn search_watched(&mut self, key: KeyOf<L>, node: Node<L::Bits>) -> Searched {
        let entry = Group::of(self.layout.masks(), self.shared, node.mine).bucket(key);
        if let Some(bound) = entry.get(key).answer(node.target) {
            return Ok(bound);
        }
        let before = self.nodes;
        self.teammate.ancestors.push((entry, key, node.target));
        let searched = self.search_either(node);
        self.teammate.ancestors.pop();
        if let Ok(bound) = searched {
            let known = entry.get(key).with(bound);
            entry.put(key, known, self.nodes - before);
            self.notes.offer(self.layout.masks(), key, known, self.nodes - before);
            return Ok(bound);
        }
        let here = self.teammate.ancestors.len();
        self.teammate.settled.take_if(|(at, _)| *at == here).map(|(_, bound)| bound).ok_or(Stopped)
    }
}
