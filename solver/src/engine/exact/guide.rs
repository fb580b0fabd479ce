//! Thinking before the choice of a move, in the few nodes that are far from the deadline.
//!
//! A wrong first move there wastes thousands of nodes, so the evaluator is asked about each, and its
//! opinion is added to the move's rank. In place of the rank it does worse. Looking ahead with it costs
//! more than it saves, and leaving a move that takes longer than was forecast loses table hits.

use super::children::Node;
use super::follower::{Follower, movers_task};
use super::masks::Masks;
use super::weights::WEIGHT_SHIFT;
use super::word::Bits;
use crate::Evaluator;
use crate::evaluator::{CountedBoard, Forecaster};

/// What a unit of the evaluator's log odds adds to a rank, and what one of a forecast cost takes away.
const ODDS_WEIGHT: f32 = 100.0;
const COST_WEIGHT: f32 = 150.0;
/// A win that is in sight counts as these log odds.
const SUREST: f32 = 12.0;
/// Where a cost is above this share of a failure's, every move is likely to be searched, so their order is left alone.
const HOPELESS: f32 = 0.9;
/// On average there is at most one opinion for this many nodes. One takes as long as four nodes do.
const NODES_AN_OPINION: u64 = 40;
/// For each this many nodes that opinions have overspent, a node must be a ply farther to get any.
const DEBT_A_PLY: u64 = 10_000;

/// Whose opinion is asked.
#[derive(Clone, Copy)]
pub(super) enum Adviser<'a> {
    Evaluator(&'a Evaluator),
    /// A long solve has one, from its [practice](super::practice).
    Forecaster(&'a Forecaster),
}

/// One thread's share of opinions.
pub(crate) struct Guide<'a, B> {
    /// Nodes nearer than this to the deadline get none.
    pub far_plies: i32,
    adviser: Option<Adviser<'a>>,
    /// What the opinions would be worth in nodes.
    spent: u64,
    /// Made when it is first needed, which in most searches is never.
    follower: Option<Follower>,
    /// The far nodes from the root down to the one that was last met.
    pub trail: Vec<Node<B>>,
}

impl<'a, B: Bits> Guide<'a, B> {
    /// A guide that has no opinions.
    pub(super) fn none() -> Self {
        Self { far_plies: i32::MAX, adviser: None, spent: 0, follower: None, trail: Vec::new() }
    }

    /// `debt` is what an earlier part of the same search has overspent.
    pub(super) fn new(adviser: Adviser<'a>, far_plies: i32, debt: u64) -> Self {
        Self { far_plies, adviser: Some(adviser), spent: debt, ..Self::none() }
    }

    /// By how much the opinions have overspent, in a search of `nodes`.
    pub(super) fn debt(&self, nodes: u64) -> u64 {
        self.spent.saturating_sub(nodes)
    }

    /// Adds an opinion to the `ranks` of the `open` columns, if a search of `nodes` can afford
    /// it. On a large board most nodes may be far from the deadline, and only the farthest get it.
    #[inline(never)]
    pub(super) fn reorder(
        &mut self,
        masks: &Masks<B>,
        node: &Node<B>,
        open: u32,
        ranks: &mut [u64],
        nodes: u64,
    ) {
        let plies_to_spare = (node.plies_left() - self.far_plies) as u64;
        let Some(adviser) =
            self.adviser.filter(|_| self.debt(nodes) / DEBT_A_PLY <= plies_to_spare)
        else {
            return;
        };
        self.trail.truncate(self.trail.partition_point(|above| above.free > node.free));
        self.trail.push(*node);
        if open.count_ones() < 2 {
            return;
        }
        let board = self.follower.get_or_insert_with(|| Follower::new(masks)).board_of(masks, node);
        let task = movers_task(node);
        if let Adviser::Forecaster(forecaster) = adviser {
            self.spent += NODES_AN_OPINION;
            if forecaster.cost(board, task) > HOPELESS * forecaster.failure_cost {
                return;
            }
        }
        for (column, rank) in
            ranks.iter_mut().enumerate().filter(|(column, _)| open >> column & 1 == 1)
        {
            board.play(column);
            *rank = match adviser {
                Adviser::Evaluator(evaluator) => with_odds(*rank, odds_of_move(evaluator, board)),
                Adviser::Forecaster(forecaster) => {
                    raised(*rank, -COST_WEIGHT * forecaster.cost(board, task))
                }
            };
            board.undo(column);
            self.spent += NODES_AN_OPINION;
        }
    }
}

/// The log odds for the side whose move led to `child`.
pub(super) fn odds_of_move(evaluator: &Evaluator, child: &mut CountedBoard) -> f32 {
    -evaluator.glance(child).clamp(-SUREST, SUREST)
}

pub(super) fn with_odds(rank: u64, log_odds: f32) -> u64 {
    raised(rank, ODDS_WEIGHT * log_odds)
}

fn raised(rank: u64, worth: f32) -> u64 {
    rank.saturating_add_signed((worth as i64) << WEIGHT_SHIFT)
}
