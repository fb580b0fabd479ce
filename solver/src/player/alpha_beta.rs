//! Iterative-deepening alpha-beta with a weighted evaluation, for any board.

use connect4_core::{Board, Column};

use super::{SearchSettings, Weight};
use crate::grid::Grid;
use crate::solver::Engine;
use crate::{Bounds, CodePath, Limits, Score};

/// A win is worth this plus the cells that it leaves empty. No evaluation comes near.
const WIN: i64 = 1 << 50;
const INFINITY: i64 = 2 * WIN;

pub(super) struct AlphaBeta<'a> {
    grid: Grid,
    /// The side that is searching.
    side: usize,
    settings: SearchSettings,
    limits: &'a Limits,
    /// The columns, nearest the action first.
    order: Vec<usize>,
    /// For each number of empty cells, the column that last refuted a move there.
    killers: Vec<usize>,
    nodes: u64,
    node_limit: u64,
}

impl<'a> AlphaBeta<'a> {
    pub(super) fn new(
        board: &Board,
        settings: SearchSettings,
        node_limit: u64,
        limits: &'a Limits,
    ) -> Self {
        let size = board.size();
        // Twice the mean column of the discs, with the centre counted in as one more.
        let sum: usize =
            size.columns().map(|column| 2 * column.index() * board.height(column)).sum();
        let focus = if size.cols() > 9 {
            (sum + size.cols() - 1) / (board.ply() + 1)
        } else {
            size.cols() - 1
        };
        let mut order: Vec<_> = (0..size.cols()).collect();
        order.sort_by_key(|column| (2 * column).abs_diff(focus));
        let killers = vec![order[0]; size.cells() + 1];
        let grid = Grid::new(board);
        Self { side: grid.mover(), grid, settings, limits, order, killers, nodes: 0, node_limit }
    }

    /// The best of `moves`, none of which wins at once. Each has a bonus to its value, which only
    /// counts while no result is in sight. Among equals, the earliest is chosen.
    pub(super) fn choose(&mut self, moves: &mut [(Column, i64)]) -> Column {
        for depth in 1..=self.settings.depth().min(self.grid.empty()) {
            let mut best = -INFINITY;
            for at in 0..moves.len() {
                let (column, bonus) = moves[at];
                let bonus_at = |value: i64| if value.abs() < WIN / 2 { bonus } else { 0 };
                self.grid.play(column.index());
                let value = self.value(depth - 1, -INFINITY, bonus_at(best) - best);
                self.grid.undo(column.index());
                let Some(value) = value else { return moves[0].0 };
                if bonus_at(value) - value > best {
                    best = bonus_at(value) - value;
                    moves[..=at].rotate_right(1);
                }
            }
            if best.abs() >= WIN {
                break;
            }
        }
        moves[0].0
    }

    /// The value for the side to move, or `None` if a limit was reached.
    fn value(&mut self, depth: usize, mut alpha: i64, beta: i64) -> Option<i64> {
        self.nodes += 1;
        if self.nodes > self.node_limit || self.nodes.is_multiple_of(1024) && self.limits.reached()
        {
            return None;
        }
        let (mover, empty, cols) = (self.grid.mover(), self.grid.empty(), self.grid.cols());
        if empty == 0 {
            return Some(0);
        } else if (0..cols).any(|column| self.grid.wins(mover, column)) {
            return Some(WIN + empty as i64 - 1);
        }
        let mut blocks = (0..cols).filter(|&column| self.grid.wins(1 - mover, column));
        let block = blocks.next();
        if blocks.next().is_some() {
            return Some(-(WIN + empty as i64 - 2));
        } else if depth == 0 {
            return Some(self.evaluate());
        }
        let first = block.unwrap_or(self.killers[empty]);
        let mut best = -INFINITY;
        for turn in 0..=if block.is_some() { 0 } else { cols } {
            let column = if turn == 0 { first } else { self.order[turn - 1] };
            if turn > 0 && column == first || !self.grid.is_open(column) {
                continue;
            }
            self.grid.play(column);
            let value = self.value(depth - 1, -beta, -alpha);
            self.grid.undo(column);
            best = best.max(-value?);
            alpha = alpha.max(best);
            if alpha >= beta {
                self.killers[empty] = column;
                break;
            }
        }
        Some(best)
    }

    fn evaluate(&self) -> i64 {
        let mover = self.grid.mover();
        let (mine, theirs) = (self.grid.features(mover), self.grid.features(1 - mover));
        let weight = |weight| i64::from(self.settings.weight(weight));
        // Attack and block are the searching side's weights, whichever side is to move here.
        let (own, other) = if mover == self.side {
            (Weight::Attack, Weight::Block)
        } else {
            (Weight::Block, Weight::Attack)
        };
        weight(own) * mine.lines - weight(other) * theirs.lines
            + weight(Weight::Centre) * (mine.centre - theirs.centre)
            + weight(Weight::Threat) * (mine.threats - theirs.threats)
            + weight(Weight::Parity) * (mine.well_placed - theirs.well_placed)
    }
}

/// Exact scores from the same search, for the boards that bitboards cannot hold.
#[derive(Default)]
pub(crate) struct PlainEngine {
    nodes: u64,
}

impl Engine for PlainEngine {
    fn narrow(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Bounds {
        let mut search = AlphaBeta::new(board, SearchSettings::default(), u64::MAX, limits);
        let (mut bounds, empty) = (Bounds::widest(board), search.grid.empty());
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
                let (mine, theirs) = (depth + 3 - depth % 2, depth + 2 + depth % 2);
                bounds = Bounds { lower: -soonest(theirs), upper: soonest(mine) };
            }
            if bounds.settle(window) {
                break;
            }
        }
        self.nodes += search.nodes;
        bounds
    }

    fn fork(&self) -> std::io::Result<Box<dyn Engine>> {
        Ok(Box::<Self>::default())
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn path(&self) -> CodePath {
        CodePath::Portable
    }
}
