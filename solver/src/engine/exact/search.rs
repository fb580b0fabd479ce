//! The null-window search: is a position's score at least some target?
//!
//! Each such question is a race. One side, the *attacker*, must win by a *deadline* ply that follows
//! from the target, and the other only has to last past it. The two keep their roles, and the
//! deadline its place, all the way down.

use super::array::Array;
use super::bound::{Bound, Bucket, Known, Searched, Stopped};
use super::children::{Children, Node};
use super::cover::{self, Aim, Cover, outlook};
use super::facts::NotedFacts;
use super::guide::Guide;
use super::layout::{KeyOf, Layout};
use super::moves::Moves;
use super::order::rank;
use super::table::{Group, prefetch};
use super::tactics::{survives_two, wins_in_three, wins_in_two};
use super::team::Teammate;
use super::word::{Bits, Key, Position, Word};

/// The attacker's third move falls within this many plies of its first, that one included.
pub(super) const THREE_MOVES: i32 = 5;

/// A code path: the search, compiled for one kind of lanes.
pub(crate) trait Kernel<L: Layout>: Copy + Send + Sync + 'static {
    /// `ATTACK` says that the side to move is the attacker, which is so when the target is above 0.
    fn search<const ATTACK: bool>(
        self,
        searcher: &mut Searcher<'_, L>,
        node: Node<L::Bits>,
    ) -> Searched;

    /// A cover for the side whose move led to `child`, if a short search finds one.
    #[inline(never)]
    fn cover(self, layout: &L, child: &Node<L::Bits>, aim: Aim) -> Option<Cover<L::Bits>> {
        cover::find::<_, <L::Bits as Bits>::In<Array<3>>>(layout.masks(), child, aim)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Portable;

impl<L: Layout> Kernel<L> for Portable {
    #[inline(never)]
    fn search<const ATTACK: bool>(
        self,
        searcher: &mut Searcher<'_, L>,
        node: Node<L::Bits>,
    ) -> Searched {
        searcher.search::<Self, L::Bits, ATTACK>(self, node)
    }
}

/// A [`Kernel`] of any code path. Only that is compiled for each path: everything around it calls through this.
pub(crate) trait Entry<L: Layout>: Send + Sync {
    /// Searches for whichever side is to move.
    fn search(&self, searcher: &mut Searcher<'_, L>, node: Node<L::Bits>) -> Searched;
    fn cover(&self, layout: &L, child: &Node<L::Bits>, aim: Aim) -> Option<Cover<L::Bits>>;
}

impl<L: Layout, K: Kernel<L>> Entry<L> for K {
    fn search(&self, searcher: &mut Searcher<'_, L>, node: Node<L::Bits>) -> Searched {
        match node.target > 0 {
            true => Kernel::search::<true>(*self, searcher, node),
            false => Kernel::search::<false>(*self, searcher, node),
        }
    }

    fn cover(&self, layout: &L, child: &Node<L::Bits>, aim: Aim) -> Option<Cover<L::Bits>> {
        Kernel::cover(*self, layout, child, aim)
    }
}

/// One thread's search.
pub(crate) struct Searcher<'a, L: Layout> {
    pub layout: L,
    pub entry: &'a dyn Entry<L>,
    pub shared: &'a [<KeyOf<L> as Key>::Shared],
    pub local: &'a [<KeyOf<L> as Key>::Local],
    /// Nodes at most this far from the deadline keep their children in the local table.
    pub local_plies: i32,
    pub nodes: u64,
    pub guide: Guide<'a, L::Bits>,
    pub notes: &'a NotedFacts,
    pub teammate: Teammate<'a, KeyOf<L>>,
}

/// Where a node's children are kept.
pub(super) enum ChildTable<'a, B: Key> {
    Shared(Group<'a, B::Shared>),
    Local(Group<'a, B::Local>),
}

impl<K: Key> ChildTable<'_, K> {
    pub(super) fn get(&self, key: K) -> Known {
        match self {
            Self::Shared(group) => group.bucket(key).get(key),
            Self::Local(group) => group.bucket(key).get(key),
        }
    }
}

/// The score that a cover makes sure of. A defender's holds a draw, which may be more than it needs.
#[inline(always)]
fn covered_score(target: i32) -> i32 {
    target.max(0)
}

impl<'a, L: Layout> Searcher<'a, L> {
    pub(super) fn search_either(&mut self, node: Node<L::Bits>) -> Searched {
        self.entry.search(self, node)
    }

    /// Where the children are kept of a node that is `left` plies from the deadline.
    #[inline(always)]
    pub(super) fn child_table(&self, node: &Node<L::Bits>, left: i32) -> ChildTable<'a, KeyOf<L>> {
        let theirs = node.mine ^ node.filled;
        if left > self.local_plies {
            ChildTable::Shared(Group::of(self.layout.masks(), self.shared, theirs))
        } else {
            ChildTable::Local(Group::of(self.layout.masks(), self.local, theirs))
        }
    }

    #[inline(always)]
    pub(crate) fn search<K: Kernel<L>, W: Word<Lane = L::Bits>, const ATTACK: bool>(
        &mut self,
        kernel: K,
        node: Node<L::Bits>,
    ) -> Searched {
        self.nodes += 1;
        let masks = self.layout.masks();
        let target = node.target;
        // The plies to the deadline.
        let left = if ATTACK { node.free - 2 * (target - 1) } else { node.free + 2 * target };
        // `left` may count one ply past the attacker's last move, which changes nothing.
        if left <= THREE_MOVES + i32::from(ATTACK) {
            let reached = match ATTACK {
                true if left < THREE_MOVES => wins_in_two::<W>(masks, &node),
                true => wins_in_three::<W>(masks, &node),
                false => survives_two::<W>(masks, &node),
            };
            return Ok(if reached { Bound::AtLeast(target) } else { Bound::AtMost(target - 1) });
        }

        let aim = Aim::new(ATTACK, node.free - 1, left - 1);
        let child_table = self.child_table(&node, left);
        let mut moves = Moves::<L> {
            open: 0,
            hopeful: 0,
            best: i32::MIN,
            keys: L::NO_KEYS,
            known: L::row(Known { lower: 0, upper: 0 }),
            threats: L::NO_BITS,
            replies: L::NO_BITS,
            ranks: L::row(0),
        };
        if let Some(score) = self.expand::<W>(&node, aim, &child_table, &mut moves) {
            return Ok(Bound::AtLeast(score));
        }
        // Looking at every column, with or without a move, saves the vector paths a branch.
        let sure = match &child_table {
            ChildTable::Shared(group) => moves.look_up(&self.layout, group, target, W::LANES > 1),
            ChildTable::Local(group) => moves.look_up(&self.layout, group, target, W::LANES > 1),
        };
        if sure >= target {
            return Ok(Bound::AtLeast(sure));
        } else if self.nodes >= self.teammate.next_check && self.must_stop() {
            return Err(Stopped);
        }
        if self.has_cover(kernel, &node, aim, &moves) {
            return Ok(Bound::AtLeast(covered_score(target)));
        }
        if left >= self.guide.far_plies {
            let ranks = moves.ranks.as_mut();
            self.guide.reorder(self.layout.masks(), &node, moves.open, ranks, self.nodes);
        }
        if left > self.teammate.team_plies {
            return self.search_as_team(&node, &mut moves);
        }

        while moves.open != 0 {
            let column = moves.take_best(&self.layout);
            let child = moves.child(&self.layout, &node, column);
            let before = self.nodes;
            let bound = if ATTACK {
                kernel.search::<false>(self, child)?
            } else {
                kernel.search::<true>(self, child)?
            };
            let key = moves.key(column);
            let known = moves.known.as_ref()[column].with(bound);
            match &child_table {
                ChildTable::Shared(group) => {
                    group.bucket(key).put(key, known, self.nodes - before);
                    self.notes.offer(self.layout.masks(), key, known, self.nodes - before);
                }
                ChildTable::Local(group) => group.bucket(key).put(key, known, self.nodes - before),
            }
            match -bound {
                Bound::AtLeast(score) => return Ok(Bound::AtLeast(score)),
                Bound::AtMost(score) => moves.best = moves.best.max(score),
            }
        }
        Ok(Bound::AtMost(moves.best))
    }

    /// Whether an open move has a cover. Trying only the best-ranked would lose most of the gain.
    #[inline(always)]
    fn has_cover(
        &self,
        kernel: impl Kernel<L>,
        node: &Node<L::Bits>,
        aim: Aim,
        moves: &Moves<L>,
    ) -> bool {
        let mut hopeful = moves.hopeful & moves.open;
        while hopeful != 0 {
            let column = moves.best_of(&self.layout, hopeful);
            hopeful &= !(1 << column);
            let child = moves.child(&self.layout, node, column);
            let cover = kernel.cover(&self.layout, &child, aim);
            if cover.is_some() {
                #[cfg(test)]
                cover::audit::note(self.layout.masks(), &child, aim, cover);
                return true;
            }
        }
        false
    }

    /// Fills in `moves`, unless one of them reaches the target with no search: then it gives a
    /// score that the node is sure of.
    #[inline(always)]
    fn expand<W: Word<Lane = L::Bits>>(
        &self,
        node: &Node<L::Bits>,
        aim: Aim,
        child_table: &ChildTable<'_, KeyOf<L>>,
        moves: &mut Moves<L>,
    ) -> Option<i32> {
        let masks = self.layout.masks();
        let mirrored_theirs = masks.mirror(node.mine ^ node.filled);
        let mirrored_filled = masks.mirror(node.filled);
        let mirrored_moves = masks.mirror(node.moves);
        for first in (0..masks.cols as usize).step_by(W::LANES) {
            if !node.has_move::<W>(masks, first) {
                continue;
            }
            let children = Children::<W>::of(masks, node, first);
            let mirrored_cell = W::splat(mirrored_moves) & W::load(&masks.mirrored_columns, first);
            let position =
                Position { mine: children.theirs, filled: children.theirs | children.mine };
            let mirrored = Position {
                mine: W::splat(mirrored_theirs),
                filled: W::splat(mirrored_filled) | mirrored_cell,
            };
            W::store_keys(masks, [position, mirrored], children.cell, moves.keys.as_mut(), first);
            for c in first..(first + W::LANES).min(masks.cols as usize) {
                // The buckets arrive while the outlook and the ranks are worked out.
                let key = moves.key(c);
                match child_table {
                    ChildTable::Shared(group) => prefetch(group.bucket(key)),
                    ChildTable::Local(group) => prefetch(group.bucket(key)),
                }
            }
            if children.any_unanswerable() {
                return Some((node.free - 1) / 2);
            }
            let outlook = outlook(masks, &children, node.free - 1, aim);
            if outlook.proved != 0 {
                #[cfg(test)]
                {
                    let column = first + outlook.proved.trailing_zeros() as usize;
                    cover::audit::note(
                        masks,
                        &Children::of(masks, node, column).node(node),
                        aim,
                        None,
                    );
                }
                return Some(covered_score(node.target));
            }
            let their_threats = W::splat(node.their_threats) & children.empty;
            let ranks = match W::LANES < 8 && node.is_forced() {
                true => W::Count::load(&masks.base_ranks, first),
                false => {
                    rank(masks, &children, their_threats, outlook.their_lines, node.free - 1, first)
                }
            };
            ranks.store(moves.ranks.as_mut(), first);
            children.threats.store(moves.threats.as_mut(), first);
            children.replies.store(moves.replies.as_mut(), first);
            moves.open |= children.live << first;
            moves.hopeful |= outlook.hopeful << first;
        }
        None
    }
}
