//! The search for any board, on line counts.

mod alpha_beta;
mod grid;

use connect4_core::Board;

use crate::engine::Engine;
use crate::{Bounds, CodePath, Limits, Score};
use alpha_beta::{INFINITY, WIN};

pub(crate) use alpha_beta::{AlphaBeta, USUAL_WEIGHTS, Weights};
pub(super) use grid::Grid;

/// Exact scores from [`AlphaBeta`], for the boards that bitboards cannot hold.
#[derive(Default)]
pub(crate) struct PlainEngine {
    nodes: u64,
}

impl Engine for PlainEngine {
    fn prove(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Bounds {
        let mut search = AlphaBeta::new(board, Weights::default(), u64::MAX, limits);
        let mut bounds = Bounds::widest(board);
        let empty = board.size().cells() - board.ply();
        for depth in 0..=empty {
            // Only forced results matter, so ask just whether either side has one.
            let Some(high) = search.value(depth, WIN - 1, WIN) else { break };
            let Some(low) = search.value(depth, -WIN, 1 - WIN) else { break };
            // This depth sees every win within `depth + 1` plies, and the ones before saw none.
            if high >= WIN || low <= -WIN {
                let Some(value) = search.value(depth, -INFINITY, INFINITY) else { break };
                let win = Score::win((value.abs() - WIN) as usize);
                bounds = Bounds::exactly(if value > 0 { win } else { -win });
            } else {
                let soonest = |plies: usize| empty.checked_sub(plies).map_or(Score(0), Score::win);
                let mine = depth + 3 - depth % 2;
                let theirs = depth + 2 + depth % 2;
                bounds = Bounds { lower: -soonest(theirs), upper: soonest(mine) };
            }
            if bounds.settle(window) {
                break;
            }
        }
        self.nodes += search.nodes;
        bounds
    }

    fn fork(&self, _: usize) -> std::io::Result<Box<dyn Engine>> {
        Ok(Box::<Self>::default())
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn path(&self) -> CodePath {
        CodePath::Portable
    }
}
