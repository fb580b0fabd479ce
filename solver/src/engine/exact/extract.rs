//! Writing down a strategy, once the search has shown that there is one.
//!
//! Far from the end of the game the table still knows the good moves. Nearer, they are searched for
//! again, which is quick. Where there is a choice, the move that adds least to the proof is taken.

use foldhash::HashSet;

use super::bound::{Bound, Stopped};
use super::children::{Children, Node};
use super::cover::{Aim, outlook};
use super::facts::table_key;
use super::layout::{KeyOf, Layout};
use super::search::{Searcher, THREE_MOVES};
use super::table::prefetch;
use super::weights::SLOTS;
use super::word::{Bits, Key, Position};
use crate::engine::{Goal, Step};

/// With no more empty cells than this, a side that has a safe move cannot lose.
const TOO_FEW_TO_LOSE: i32 = 3;

const REACHED_PLACES: usize = 1 << 18;

/// The positions that a proof has dealt with, by their keys.
#[derive(Default)]
pub(crate) struct Written<K> {
    /// Those that the strategy has gone on from. Most steps end their branch, and are written again if
    /// they are met again, which saves most of the memory.
    gone_on_from: HashSet<K>,
    /// Some of those that such a move has led to, each in the place that its hash gives. Steering into
    /// one adds nothing to the proof. Forgetting one costs only that chance, so this stays small and quick.
    reached: Vec<K>,
}

fn place(key: impl Key) -> usize {
    (key.mixed() >> (u64::BITS - REACHED_PLACES.ilog2())) as usize
}

/// A safe move, and the position that it leads to.
#[derive(Clone, Copy)]
struct Candidate<L: Layout> {
    column: u8,
    child: Node<L::Bits>,
    key: KeyOf<L>,
    /// Whether a cover may exist.
    is_hopeful: bool,
}

pub(crate) struct Extractor<'a, 'b, L: Layout> {
    searcher: &'a mut Searcher<'b, L>,
    written: &'a mut Written<KeyOf<L>>,
    goal: Goal,
    /// Kept only to spare an allocation for each position.
    candidates: Vec<Candidate<L>>,
}

impl<'a, 'b, L: Layout> Extractor<'a, 'b, L> {
    pub(crate) fn new(
        searcher: &'a mut Searcher<'b, L>,
        written: &'a mut Written<KeyOf<L>>,
        goal: Goal,
    ) -> Self {
        // Key 0 is the empty board, to which no move leads.
        written.reached.resize(REACHED_PLACES, KeyOf::<L>::ZERO);
        Self { searcher, written, goal, candidates: Vec::with_capacity(SLOTS) }
    }

    /// The step for a position in which the side to move reaches the goal, unless it has had one.
    pub(crate) fn step(&mut self, position: Position<L::Bits>) -> Result<Option<Step>, Stopped> {
        let masks = self.searcher.layout.masks();
        let own_key = table_key(masks, position);
        if self.written.gone_on_from.contains(&own_key) {
            return Ok(None);
        }
        let node = Node::new(masks, position, self.goal.target());
        let node = node.expect("the side to move has no win at once, and does not lose");
        let aim = Aim::new(self.goal == Goal::Win, node.free, node.free);
        self.candidates.clear();
        for column in 0..masks.cols as u8 {
            if node.moves & masks.column(column.into()) == L::Bits::ZERO {
                continue;
            }
            let after = Children::<L::Bits>::of(masks, &node, column.into());
            if after.any_unanswerable() {
                // Every reply is met by a win at once, which takes no step.
                return Ok(Some(Step { column, cover: None }));
            }
            let outlook = outlook(masks, &after, node.free - 1, aim);
            if outlook.proved != 0 {
                return Ok(Some(Step { column, cover: Some(Vec::new()) }));
            }
            let child = after.node(&node);
            let key = table_key(masks, Position { mine: child.mine, filled: child.filled });
            prefetch(&self.written.reached[place(key)]);
            self.candidates.push(Candidate {
                column,
                child,
                key,
                is_hopeful: outlook.hopeful != 0,
            });
        }
        for &Candidate { column, child, .. } in self.candidates.iter().filter(|own| own.is_hopeful)
        {
            if let Some(cover) = self.searcher.entry.cover(&self.searcher.layout, &child, aim) {
                return Ok(Some(Step { column, cover: Some(cover.bytes(masks)) }));
            }
        }
        self.written.gone_on_from.insert(own_key);
        let is_reached =
            |&&Candidate { key, .. }: &&Candidate<L>| self.written.reached[place(key)] == key;
        let (column, key) = match self.candidates.iter().find(is_reached) {
            Some(candidate) => (candidate.column, candidate.key),
            None => self.good_move(node)?,
        };
        self.written.reached[place(key)] = key;
        Ok(Some(Step { column, cover: None }))
    }

    /// A candidate that keeps the goal.
    fn good_move(&mut self, node: Node<L::Bits>) -> Result<(u8, KeyOf<L>), Stopped> {
        let has_no_choice = self.candidates.len() == 1;
        if has_no_choice || self.goal == Goal::NotLose && node.free <= TOO_FEW_TO_LOSE {
            return Ok((self.candidates[0].column, self.candidates[0].key));
        }
        // The last few moves are never in the table.
        if node.free > THREE_MOVES + 1 {
            if let Some(known) = self.best_in_table(&node) {
                return Ok(known);
            }
            self.searcher.search_either(node)?;
            if let Some(found) = self.best_in_table(&node) {
                return Ok(found);
            }
        }
        for candidate in &self.candidates {
            if let Bound::AtMost(_) = self.searcher.search_either(candidate.child)? {
                return Ok((candidate.column, candidate.key));
            }
        }
        unreachable!("a position that reaches its goal has a move that does")
    }

    /// Of the candidates that the table shows to keep the goal, the one that wins soonest.
    fn best_in_table(&self, node: &Node<L::Bits>) -> Option<(u8, KeyOf<L>)> {
        let child_table = self.searcher.child_table(node, node.plies_left());
        let sure_of = |candidate: &Candidate<L>| -child_table.get(candidate.key).upper;
        let best = self.candidates.iter().max_by_key(|candidate| sure_of(candidate))?;
        (sure_of(best) >= node.target).then_some((best.column, best.key))
    }
}
