//! A node's moves: what is known about each, and which to search next.

use super::bound::{Bucket, Known};
use super::children::Node;
use super::layout::{KeyOf, Layout};
use super::table::Group;
use super::weights::SLOTS;
use super::word::Word;

/// What a node has worked out about its children, by column.
pub(crate) struct Moves<L: Layout> {
    /// Bit `c` says that column `c` has still to be searched.
    pub open: u32,
    /// The same, for the columns after which a cover may exist.
    pub hopeful: u32,
    /// The best that the moves which are no longer open can be worth.
    pub best: i32,
    pub keys: L::KeyRow,
    pub known: L::Row<Known>,
    pub threats: L::BitRow,
    pub replies: L::BitRow,
    pub ranks: L::Row<u64>,
}

impl<L: Layout> Moves<L> {
    #[inline(always)]
    pub(crate) fn key(&self, column: usize) -> KeyOf<L> {
        KeyOf::<L>::load(self.keys.as_ref(), column)
    }

    /// The best-ranked of some columns.
    #[inline(always)]
    pub(crate) fn best_of(&self, layout: &L, columns: u32) -> usize {
        let mut top = 0;
        for c in 0..layout.masks().cols as usize {
            let if_among = u64::from(columns >> c & 1).wrapping_neg();
            top = top.max(self.ranks.as_ref()[c] & if_among);
        }
        // A rank ends in its column. The second remainder changes nothing, and spares bounds checks.
        top as usize % SLOTS % self.ranks.as_ref().len()
    }

    /// Takes the best-ranked column out of those that are open.
    #[inline(always)]
    pub(crate) fn take_best(&mut self, layout: &L) -> usize {
        let column = self.best_of(layout, self.open);
        self.open &= !(1 << column);
        column
    }

    #[inline(always)]
    pub(crate) fn child(&self, layout: &L, node: &Node<L::Bits>, column: usize) -> Node<L::Bits> {
        Node {
            mine: node.mine ^ node.filled,
            filled: node.filled | node.moves & layout.masks().column(column),
            moves: L::Bits::load(self.replies.as_ref(), column),
            their_threats: L::Bits::load(self.threats.as_ref(), column),
            free: node.free - 1,
            target: 1 - node.target,
        }
    }

    /// Closes the moves that the table shows to fall short, and gives the most that one is sure of.
    #[inline(always)]
    pub(crate) fn look_up<T: Bucket<KeyOf<L>>>(
        &mut self,
        layout: &L,
        group: &Group<'_, T>,
        target: i32,
        every_column: bool,
    ) -> i32 {
        let mut sure = i32::MIN;
        for c in 0..layout.masks().cols as usize {
            if every_column || self.open >> c & 1 == 1 {
                // A column with no move has key 0, about which nothing is ever known.
                let key = self.key(c);
                let known = group.bucket(key).get(key);
                self.known.as_mut()[c] = known;
                let short = -known.lower < target;
                self.open &= !(u32::from(short) << c);
                self.best =
                    self.best.max(std::hint::select_unpredictable(short, -known.lower, i32::MIN));
                sure = sure.max(-known.upper);
            }
        }
        sure
    }
}
