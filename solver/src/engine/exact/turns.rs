//! A hard question: when to turn from searching to [practice](super::practice), and back.

use std::sync::atomic::Ordering::Relaxed;

use super::bound::{Bound, Searched, Stopped};
use super::children::Node;
use super::guide::{Adviser, Guide};
use super::layout::{KeyOf, Layout};
use super::practice::{Practice, Referee};
use super::root::{Effort, NEVER, Root};
use super::search::Searcher;
use super::table::{group_len, new_table};
use super::team::Team;
use super::word::{Bits, Key};
use crate::evaluator::Forecaster;
use crate::pages::Pages;
use crate::{Bounds, Evaluator, Limits};

/// Turns grow with the search, by one node for this many that it has taken.
const NODES_A_LONGER_TURN: u64 = 1_000;

type Bucket<L> = <KeyOf<L> as Key>::Local;

/// What an engine keeps for its guides, from one search to the next.
pub(super) struct Guidance<B> {
    /// Fetched when a question first needs a guide.
    evaluator: Option<Evaluator>,
    pub practice: Option<Practice>,
    forecaster: Option<Forecaster>,
    /// What the first thread's guide had overspent, and its trail, when the last search stopped.
    pub debt: u64,
    pub trail: Vec<Node<B>>,
}

impl<B: Bits> Guidance<B> {
    pub(super) fn new() -> Self {
        Self { evaluator: None, practice: None, forecaster: None, debt: 0, trail: Vec::new() }
    }

    pub(super) fn fetch_evaluator(&mut self) -> Option<&Evaluator> {
        self.evaluator = self.evaluator.take().or_else(Evaluator::at_hand);
        self.evaluator.as_ref()
    }

    pub(super) fn guide(&self, far_plies: i32) -> Guide<'_, B> {
        let practised = self.forecaster.as_ref().map(Adviser::Forecaster);
        match practised.or(self.evaluator.as_ref().map(Adviser::Evaluator)) {
            Some(adviser) => Guide::new(adviser, far_plies, self.debt),
            None => Guide::none(),
        }
    }
}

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
        let evaluator = self.guidance.fetch_evaluator().cloned();
        let Some(evaluator) = evaluator.filter(|_| node.plies_left() >= thresholds.practice_plies)
        else {
            return self.ask(node, Effort::Full { budget: u64::MAX }, bounds, limits);
        };
        let unpractised = thresholds.unpractised_nodes.saturating_sub(spent);
        let mut answer = self.ask(node, Effort::Full { budget: unpractised }, bounds, limits);
        let is_open = |answer: &Searched| answer.is_err() && !limits.reached();
        if !is_open(&answer) {
            return answer;
        }

        let masks = self.layout.masks();
        let mut practice =
            self.guidance.practice.take().unwrap_or_else(|| Practice::new(&evaluator, masks));
        let mut table = new_table::<KeyOf<L>, _>(0).expect("there is room for the smallest table");
        let mut searched = unpractised;
        while is_open(&answer) {
            let budget = thresholds.turn_nodes + searched / NODES_A_LONGER_TURN;
            let effort = Effort::Full { budget };
            let mut practice_nodes = 0;
            let mut practise = |root: &Self, team: &Team| {
                let is_wanted = |_: &u64| !team.finished.load(Relaxed) && !limits.reached();
                for _ in (0..practice.games_due(budget)).take_while(is_wanted) {
                    let nodes = root.play_game(&mut practice, node, &mut table);
                    practice_nodes += nodes;
                    limits.spend(nodes);
                }
            };
            if self.threads(effort) > 1 {
                // The other threads search meanwhile, by what the last turn learnt.
                answer = self.ask_after(&mut practise, node, effort, bounds, limits);
                self.guidance.forecaster = Some(practice.student.forecaster());
            } else {
                // With no forecaster kept, the weights need not be copied.
                self.guidance.forecaster = None;
                practise(self, &Team::new(1));
                self.guidance.forecaster = Some(practice.student.forecaster());
                answer = self.ask(node, effort, bounds, limits);
            }
            self.nodes += practice_nodes;
            searched += budget;
        }
        self.guidance.practice = Some(practice);
        answer
    }

    /// Plays one game, and gives the nodes of its searches.
    fn play_game(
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
        practice.play(masks, root, &self.guidance.trail, &mut searcher);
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
