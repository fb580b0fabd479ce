//! A hard question: when to turn from searching to [practice](super::practice), and back.

use super::bound::{Bound, Searched, Stopped};
use super::children::Node;
use super::layout::{KeyOf, Layout};
use super::practice::{Practice, Referee};
use super::root::{Effort, NEVER, Root};
use super::search::Searcher;
use super::table::{group_len, new_table};
use super::team::Team;
use super::word::Key;
use crate::pages::Pages;
use crate::{Bounds, Limits};

/// Turns grow with the search, by one node for this many that it has taken.
const NODES_A_LONGER_TURN: u64 = 1_000;

type Bucket<L> = <KeyOf<L> as Key>::Local;

impl<L: Layout> Root<L> {
    /// A bound that answers the node's question, unless a limit comes first. Each thread has `spent` nodes on the position.
    ///
    /// Each turn starts again from the root, and finds in the table what the last one settled.
    pub(super) fn ask_with_practice(
        &mut self,
        node: Node<L::Bits>,
        spent: u64,
        bounds: Bounds,
        limits: &Limits,
    ) -> Searched {
        let thresholds = self.thresholds;
        let evaluator = self.fetch_evaluator().cloned();
        let Some(evaluator) = evaluator.filter(|_| node.plies_left() >= thresholds.practice_plies)
        else {
            return self.ask(node, Effort::Full { budget: u64::MAX }, bounds, limits);
        };
        let mut budget = thresholds.unpractised_nodes.saturating_sub(spent);
        let mut searched = 0;
        let mut table = None;
        loop {
            let answer = self.ask(node, Effort::Full { budget }, bounds, limits);
            if answer.is_ok() || limits.reached() {
                return answer;
            }
            searched += budget;
            budget = thresholds.turn_nodes + searched / NODES_A_LONGER_TURN;
            let table =
                table.get_or_insert_with(|| new_table::<KeyOf<L>, _>(0).expect("it is small"));
            let mut practice = self
                .practice
                .take()
                .unwrap_or_else(|| Practice::new(&evaluator, self.layout.masks()));
            for _ in (0..practice.games_due(budget)).take_while(|_| !limits.reached()) {
                let nodes = self.practise(&mut practice, node, table);
                self.nodes += nodes;
                limits.spend(nodes);
            }
            self.practice = Some(practice);
        }
    }

    /// Plays one game, and gives the nodes of its searches.
    fn practise(
        &self,
        practice: &mut Practice,
        root: Node<L::Bits>,
        table: &mut Pages<Bucket<L>>,
    ) -> u64 {
        let masks = self.layout.masks();
        // What an earlier game had left in the table would make this one's lines look cheap.
        let table = &mut table[..group_len::<KeyOf<L>, Bucket<L>>(masks.key_bits())];
        bytemuck::fill_zeroes(table);
        let team = Team::new(1);
        let mut stop_at_once = |_| true;
        let searcher = self.searcher(0, Effort::Glance { budget: 0 }, &team, &mut stop_at_once);
        let mut searcher = Searcher { local: table, local_plies: NEVER, ..searcher };
        practice.play(masks, root, &self.trail, &mut searcher);
        searcher.nodes
    }
}

/// Its watch must say to stop whenever it is asked.
impl<L: Layout> Referee<L::Bits> for Searcher<'_, L> {
    fn settle(&mut self, node: Node<L::Bits>, most: u64) -> Option<(bool, u64)> {
        let before = self.nodes;
        // The node that reaches the check is left before its covers are tried.
        self.teammate.next_check = before + most + 1;
        match self.search_either(node) {
            Ok(bound) => Some((matches!(bound, Bound::AtLeast(_)), self.nodes - before)),
            Err(Stopped) => None,
        }
    }
}
