//! The null-window search: is a position's score at least some target?
//!
//! Each such question is a race. One side, the *attacker*, must win by a *deadline* ply that follows
//! from the target, and the other only has to last past it. The two keep their roles, and the
//! deadline its place, all the way down.

use super::bound::{Bound, Known, Searched, Stopped};
use super::children::{Children, Node};
use super::facts::Notes;
use super::follow_up::follow_up;
use super::foresight::Foresight;
use super::layout::{KeyOf, Layout};
use super::moves::Moves;
use super::order::rank;
use super::table::{Bucket, Group, Key, prefetch};
use super::tactics::{survives_two, wins_in_three, wins_in_two};
use super::team::Member;
use super::word::{Discs, Word};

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

    fn search_either(self, searcher: &mut Searcher<'_, L>, node: Node<L::Bits>) -> Searched {
        if node.target > 0 {
            self.search::<true>(searcher, node)
        } else {
            self.search::<false>(searcher, node)
        }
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

/// One thread's search.
pub(crate) struct Searcher<'a, L: Layout> {
    pub layout: L,
    pub shared: &'a [<KeyOf<L> as Key>::Shared],
    pub local: &'a [<KeyOf<L> as Key>::Local],
    /// Nodes at most this far from the deadline keep their children in the local table.
    pub local_plies: i32,
    pub nodes: u64,
    pub foresight: Foresight,
    pub notes: &'a Notes,
    pub member: Member<'a, KeyOf<L>>,
}

/// Where a node's children are kept.
pub(super) enum Home<'a, B: Key> {
    Shared(Group<'a, B::Shared>),
    Local(Group<'a, B::Local>),
}

impl<K: Key> Home<'_, K> {
    pub(super) fn get(&self, key: K) -> Known {
        match self {
            Self::Shared(group) => group.bucket(key).get(key),
            Self::Local(group) => group.bucket(key).get(key),
        }
    }
}

impl<'a, L: Layout> Searcher<'a, L> {
    /// Where the children are kept of a node that is `left` plies from the deadline.
    #[inline(always)]
    pub(super) fn home(&self, node: &Node<L::Bits>, left: i32) -> Home<'a, KeyOf<L>> {
        let theirs = node.mine ^ node.filled;
        if left > self.local_plies {
            Home::Shared(Group::of(self.layout.masks(), self.shared, theirs))
        } else {
            Home::Local(Group::of(self.layout.masks(), self.local, theirs))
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

        let home = self.home(&node, left);
        let mut moves = Moves::<L> {
            open: 0,
            best: i32::MIN,
            keys: L::NO_KEYS,
            known: L::row(Known { lower: 0, upper: 0 }),
            threats: L::NO_BITS,
            replies: L::NO_BITS,
            ranks: L::row(0),
        };
        if let Some(score) = self.expand::<W, ATTACK>(&node, left, &home, &mut moves) {
            return Ok(Bound::AtLeast(score));
        }
        // Looking at every column, with or without a move, saves the vector paths a branch.
        let sure = match &home {
            Home::Shared(group) => moves.look_up(&self.layout, group, target, W::LANES > 1),
            Home::Local(group) => moves.look_up(&self.layout, group, target, W::LANES > 1),
        };
        if sure >= target {
            return Ok(Bound::AtLeast(sure));
        } else if self.nodes >= self.member.next_check && self.must_stop() {
            return Err(Stopped);
        }
        if left >= self.foresight.far_plies {
            self.foresight.reorder(&self.layout, &node, &mut moves, self.nodes);
        }
        if left > self.member.team_plies {
            return self.search_as_team(kernel, &node, &mut moves);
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
            match &home {
                Home::Shared(group) => {
                    group.bucket(key).put(key, known, self.nodes - before);
                    self.notes.offer(self.layout.masks(), key, known, self.nodes - before);
                }
                Home::Local(group) => group.bucket(key).put(key, known, self.nodes - before),
            }
            match -bound {
                Bound::AtLeast(score) => return Ok(Bound::AtLeast(score)),
                Bound::AtMost(score) => moves.best = moves.best.max(score),
            }
        }
        Ok(Bound::AtMost(moves.best))
    }

    /// Fills in `moves`, unless one of them reaches the target with no search: then it gives a
    /// score that the node is sure of.
    #[inline(always)]
    fn expand<W: Word<Lane = L::Bits>, const ATTACK: bool>(
        &self,
        node: &Node<L::Bits>,
        left: i32,
        home: &Home<'_, KeyOf<L>>,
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
            let discs = Discs { mine: children.theirs, filled: children.theirs | children.mine };
            let mirrored = Discs {
                mine: W::splat(mirrored_theirs),
                filled: W::splat(mirrored_filled) | mirrored_cell,
            };
            W::store_keys(masks, [discs, mirrored], children.cell, moves.keys.as_mut(), first);
            for c in first..(first + W::LANES).min(masks.cols as usize) {
                // The buckets arrive while the follow-up test and the ranks are worked out.
                let key = moves.key(c);
                match home {
                    Home::Shared(group) => prefetch(group.bucket(key)),
                    Home::Local(group) => prefetch(group.bucket(key)),
                }
            }
            if children.any_unanswerable() {
                return Some((node.free - 1) / 2);
            }
            let follow_up = follow_up::<W, ATTACK>(masks, &children, node.free - 1, left - 1);
            if follow_up.proved != 0 {
                return Some(node.target);
            }
            let their_threats = W::splat(node.their_threats) & children.empty;
            let ranks = match W::LANES < 8 && node.is_forced() {
                true => W::Count::load(&masks.base_ranks, first),
                false => rank(
                    masks,
                    &children,
                    their_threats,
                    follow_up.their_lines,
                    node.free - 1,
                    first,
                ),
            };
            ranks.store(moves.ranks.as_mut(), first);
            children.threats.store(moves.threats.as_mut(), first);
            children.replies.store(moves.replies.as_mut(), first);
            moves.open |= children.live << first;
        }
        None
    }
}
