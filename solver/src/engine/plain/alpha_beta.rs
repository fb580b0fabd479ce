//! Iterative-deepening alpha-beta with a weighted evaluation, for any board.

use connect4_core::{Board, Column};

use super::Grid;
use crate::Limits;

/// A win is worth this plus the cells that it leaves empty. No evaluation comes near.
pub(super) const WIN: i64 = 1 << 50;
pub(super) const INFINITY: i64 = 2 * WIN;

/// The nodes between looks at the limits.
const CHECK_EVERY: u64 = 1024;

/// What the evaluation gives for each of its terms: attack, block, centre, threat and parity.
pub(crate) type Weights = [i32; 5];

/// What `connect4 tune` arrives at on 6 by 7.
pub(crate) const USUAL_WEIGHTS: Weights = [36, 24, 19, 6, 784];

pub(crate) struct AlphaBeta<'a> {
    grid: Grid,
    /// The side that is searching.
    side: usize,
    weights: Weights,
    limits: &'a Limits,
    /// The columns, nearest the action first.
    order: Vec<usize>,
    /// For each number of empty cells, the column that last refuted a move there.
    killers: Vec<usize>,
    pub(super) nodes: u64,
    most_nodes: u64,
}

impl<'a> AlphaBeta<'a> {
    pub(crate) fn new(
        board: &Board,
        weights: Weights,
        most_nodes: u64,
        limits: &'a Limits,
    ) -> Self {
        let size = board.size();
        // Twice the mean column of the discs, with the centre counted in as one more.
        let sum: usize =
            size.columns().map(|column| 2 * column.index() * board.height(column)).sum();
        let centre = size.cols() - 1;
        let focus = if size.cols() > 9 { (sum + centre) / (board.ply() + 1) } else { centre };
        let mut order: Vec<_> = (0..size.cols()).collect();
        order.sort_by_key(|column| (2 * column).abs_diff(focus));
        let killers = vec![order[0]; size.cells() + 1];
        let grid = Grid::new(board);
        Self { side: grid.mover(), grid, weights, limits, order, killers, nodes: 0, most_nodes }
    }

    /// The best of `moves`, none of which wins at once. Each has a bonus to its value, which only
    /// counts while no result is in sight. Among equals, the earliest is chosen.
    pub(crate) fn choose(&mut self, moves: &mut [(Column, i64)], deepest: usize) -> Column {
        for depth in 1..=deepest.min(self.grid.empty()) {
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
    pub(super) fn value(&mut self, depth: usize, mut alpha: i64, beta: i64) -> Option<i64> {
        self.nodes += 1;
        if self.nodes > self.most_nodes
            || self.nodes.is_multiple_of(CHECK_EVERY) && self.limits.reached_after(CHECK_EVERY)
        {
            return None;
        }
        let mover = self.grid.mover();
        let empty = self.grid.empty();
        let cols = self.grid.cols();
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
        let mine = self.grid.features[mover];
        let theirs = self.grid.features[1 - mover];
        let [attack, block, centre, threat, parity] = self.weights.map(i64::from);
        // Attack and block are the searching side's weights, whichever side is to move here.
        let (own, other) = if mover == self.side { (attack, block) } else { (block, attack) };
        own * mine.lines - other * theirs.lines
            + centre * (mine.centre - theirs.centre)
            + threat * (mine.threats - theirs.threats)
            + parity * (mine.well_placed - theirs.well_placed)
    }
}
