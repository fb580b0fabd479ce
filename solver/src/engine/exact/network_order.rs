//! Thinking before the choice of a move, in the few nodes that are far from the deadline.
//!
//! A wrong first move there wastes thousands of nodes, so the [network](super::network) is asked about
//! each, and its opinion is added to the move's rank. In place of the rank it does worse, and
//! looking ahead with it costs as much as it saves.

use super::children::Node;
use super::features::features;
use super::layout::Layout;
use super::masks::Masks;
use super::moves::Moves;
use super::network::{Forecast, forecast};
use super::weights::{SLOTS, WEIGHT_SHIFT};
use super::word::Bits;

/// What a unit of [`Forecast::log_odds`] adds to a rank, and one of [`Forecast::log_nodes`] takes away.
const ODDS_WEIGHT: f32 = 100.0;
const COST_WEIGHT: f32 = 80.0;
/// On average there is at most one forecast for this many nodes. One takes as long as five nodes do.
const NODES_A_FORECAST: u64 = 100;
/// For each this many nodes that forecasts have overspent, a node must be a ply farther to get any.
const DEBT_A_PLY: u64 = 10_000;

/// What the network makes of the move that led to `child`.
#[inline(always)]
pub(crate) fn advice<B: Bits>(masks: &Masks<B>, child: &Node<B>) -> Forecast {
    forecast(&features(masks, child), child.free)
}

impl Forecast {
    pub(crate) fn added_to(self, rank: u64) -> u64 {
        let worth = (ODDS_WEIGHT * self.log_odds - COST_WEIGHT * self.log_nodes) as i32;
        rank.saturating_add_signed(i64::from(worth) << WEIGHT_SHIFT)
    }

    pub(crate) fn chance(self) -> f32 {
        1.0 / (1.0 + (-self.log_odds).exp())
    }
}

/// One thread's share of forecasts.
pub(crate) struct NetworkOrder {
    /// Nodes nearer than this to the deadline get none.
    pub far_plies: i32,
    forecasts: u64,
}

impl NetworkOrder {
    pub(crate) fn new(far_plies: i32) -> Self {
        Self { far_plies, forecasts: 0 }
    }

    /// Adds the network's opinion to the ranks of the open moves, if a search of `nodes` can afford
    /// it. On a large board most nodes may be far from the deadline, and only the farthest get it.
    #[inline(never)]
    pub(crate) fn reorder<L: Layout>(
        &mut self,
        layout: &L,
        node: &Node<L::Bits>,
        moves: &mut Moves<L>,
        nodes: u64,
    ) {
        let debt = (self.forecasts * NODES_A_FORECAST).saturating_sub(nodes);
        let plies_to_spare = (node.plies_left() - self.far_plies) as u64;
        if moves.open.count_ones() < 2 || debt / DEBT_A_PLY > plies_to_spare {
            return;
        }
        let masks = layout.masks();
        for column in 0..SLOTS {
            if moves.open >> column & 1 == 0 {
                continue;
            }
            let child = moves.child(layout, node, column);
            let rank = &mut moves.ranks.as_mut()[column];
            *rank = advice(masks, &child).added_to(*rank);
            self.forecasts += 1;
        }
    }
}
