//! The game search: alpha-beta over the network's odds, ever deeper until a limit is reached.
//!
//! A forced move costs no depth, so a line of threats is followed to its end. The search also prunes by
//! the network's opinion. So its values are estimates, and none ever reaches the exact solver's table.

use std::cmp::Reverse;

use arrayvec::ArrayVec;
use connect4_core::{Board, Column, Size};

use super::counted_board::{Columns, CountedBoard, Ending};
use super::inputs::MoversShare;
use super::network::{self, Network};
use crate::Limits;

/// For the side to move: the logarithm of its odds in units of 1 / [`UNIT`], or a win or a loss that is in sight.
pub(super) type Value = i32;

pub(super) const UNIT: f32 = 256.0;
/// A win is worth this plus the cells that it leaves empty. No opinion comes near.
const WIN: Value = 1 << 20;
const INFINITY: Value = 2 * WIN;
/// How far each ply of search may be expected to move a value. A node further than that from the
/// window is not searched.
const DRIFT: Value = 128;
const DEEPEST: usize = 60;
const CHECK_EVERY: u64 = 256;
const MOST_ENTRIES: u64 = 1 << 17;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    lower: Value,
    upper: Value,
    depth: u8,
    best: u8,
}

pub(super) fn share(value: Value) -> f32 {
    network::share(value as f32 / UNIT)
}

/// The value with no search, but for forced moves. The network is never asked where there is one.
pub(super) fn glance(network: &Network, board: &mut CountedBoard) -> Value {
    match board.safe_moves().map(Columns::only) {
        Err(ending) => ending_value(ending, board),
        Ok(Some(column)) => {
            board.play(column);
            let value = -glance(network, board);
            board.undo(column);
            value
        }
        Ok(None) => {
            ((network.log_odds(board, MoversShare) * UNIT) as Value).clamp(-WIN / 2, WIN / 2)
        }
    }
}

fn ending_value(ending: Ending, board: &CountedBoard) -> Value {
    match ending {
        Ending::Win => WIN + board.empty as Value - 1,
        Ending::Draw => 0,
        Ending::Loss => -(WIN + board.empty as Value - 2),
    }
}

pub(super) struct GameSearch<'a> {
    network: &'a Network,
    board: CountedBoard,
    limits: Limits,
    nodes: u64,
    table: Vec<Entry>,
    /// Each position's key and its [`glance`].
    glances: Vec<(u64, Value)>,
    /// For each number of empty cells, the column that last refuted a move there.
    killers: Vec<usize>,
    /// The first moves and their values. The best is first.
    moves: Vec<(Column, Value)>,
    /// The greatest depth to which they have all been compared.
    depth: usize,
}

impl<'a> GameSearch<'a> {
    /// A search of some legal `moves`, which has had a glance at each. Of equals, it prefers the earlier.
    pub(super) fn new(
        network: &'a Network,
        board: &Board,
        moves: &[Column],
        limits: &Limits,
    ) -> Self {
        // A short search would spend longer on clearing a large table than on filling it.
        let entries = limits.nodes_left().unwrap_or(MOST_ENTRIES).min(MOST_ENTRIES);
        let entries = entries.next_power_of_two() as usize;
        let mut search = Self {
            network,
            board: CountedBoard::new(board),
            limits: limits.clone(),
            nodes: 0,
            table: vec![Entry::default(); entries],
            glances: vec![(0, 0); entries],
            killers: vec![0; board.size().cells() + 1],
            moves: Vec::new(),
            depth: 0,
        };
        for &column in moves {
            let value = search.first_move(column, 0, -INFINITY, INFINITY);
            search.moves.push((column, value.expect("no limit stops a glance")));
        }
        search.moves.sort_by_key(|&(_, value)| Reverse(value));
        search
    }

    /// The best move, at the greatest depth that the limits allow.
    pub(super) fn find_best(&mut self) -> Column {
        let deepest = if self.moves.len() > 1 { DEEPEST.min(self.board.empty) } else { 0 };
        while self.depth < deepest && self.moves[0].1.abs() < WIN && self.deepen().is_some() {
            self.depth += 1;
        }
        self.moves[0].0
    }

    fn deepen(&mut self) -> Option<()> {
        let depth = self.depth + 1;
        self.moves[0].1 = self.first_move(self.moves[0].0, depth, -INFINITY, INFINITY)?;
        for at in 1..self.moves.len() {
            let best = self.moves[0].1;
            let column = self.moves[at].0;
            if self.first_move(column, depth, best, best + 1)? > best {
                let value = self.first_move(column, depth, best, INFINITY)?;
                if value > best {
                    self.moves[at].1 = value;
                    self.moves[..=at].rotate_right(1);
                }
            }
        }
        Some(())
    }

    /// Every move's value, the best first. The others are searched within `limits`, and no deeper than it was.
    pub(super) fn value_all(mut self, limits: &Limits) -> Vec<(Column, Value)> {
        self.limits = limits.clone();
        let best = self.moves[0].1;
        // A win at a glance ends the search for the best move, and says nothing of the rest.
        let deepest = if best.abs() < WIN { self.depth } else { DEEPEST.min(self.board.empty) };
        'deeper: for depth in 1..=deepest {
            for at in 1..self.moves.len() {
                let Some(value) = self.first_move(self.moves[at].0, depth, -INFINITY, best) else {
                    break 'deeper;
                };
                self.moves[at].1 = value;
            }
        }
        self.moves.iter_mut().for_each(|(_, value)| *value = best.min(*value));
        self.moves.sort_by_key(|&(_, value)| Reverse(value));
        self.moves
    }

    fn first_move(
        &mut self,
        column: Column,
        depth: usize,
        alpha: Value,
        beta: Value,
    ) -> Option<Value> {
        if self.board.wins(self.board.mover(), column.index()) {
            return Some(ending_value(Ending::Win, &self.board));
        }
        self.after(column.index(), depth, alpha, beta)
    }

    /// The value of a move for the side that makes it, or `None` if a limit was reached.
    fn after(&mut self, column: usize, depth: usize, alpha: Value, beta: Value) -> Option<Value> {
        self.board.play(column);
        let value =
            if depth == 0 { Some(self.glance()) } else { self.search(depth, -beta, -alpha) };
        self.board.undo(column);
        value.map(|value| -value)
    }

    fn slot(&self) -> usize {
        self.board.key as usize & (self.table.len() - 1)
    }

    fn glance(&mut self) -> Value {
        let slot = self.slot();
        if self.glances[slot].0 != self.board.key {
            self.nodes += 1;
            self.glances[slot] = (self.board.key, glance(self.network, &mut self.board));
        }
        self.glances[slot].1
    }

    fn must_stop(&mut self) -> bool {
        self.nodes += 1;
        self.nodes >= CHECK_EVERY && self.limits.reached_after(std::mem::take(&mut self.nodes))
    }

    fn search(&mut self, depth: usize, alpha: Value, beta: Value) -> Option<Value> {
        if self.must_stop() {
            return None;
        }
        let moves = match self.board.safe_moves() {
            Ok(moves) => moves,
            Err(ending) => return Some(ending_value(ending, &self.board)),
        };
        if let Some(forced) = moves.only() {
            return self.after(forced, depth, alpha, beta);
        }
        let slot = self.slot();
        let known = Some(self.table[slot]).filter(|entry| entry.key == self.board.key);
        match known.filter(|entry| usize::from(entry.depth) >= depth) {
            Some(entry) if entry.lower >= beta || entry.lower == entry.upper => {
                return Some(entry.lower);
            }
            Some(entry) if entry.upper <= alpha => return Some(entry.upper),
            _ => {}
        }
        // Only a search can tell whether a win is in sight, so a window that asks that is not pruned.
        if beta == alpha + 1 && beta.abs() < WIN {
            let opinion = self.glance();
            if (opinion - beta).abs() > DRIFT * depth as Value {
                return Some(opinion);
            }
        }
        let favourite = known.map_or(self.killers[self.board.empty], |entry| entry.best.into());
        let (best, column) = match depth {
            1 => self.best_at_a_glance(moves, favourite, beta)?,
            _ => self.best_by_search(moves, known.map(|_| favourite), depth, alpha, beta)?,
        };
        if best >= beta {
            self.killers[self.board.empty] = column;
        }
        self.table[slot] = Entry {
            key: self.board.key,
            lower: if best > alpha { best } else { -INFINITY },
            upper: if best < beta { best } else { INFINITY },
            depth: depth as u8,
            best: column as u8,
        };
        Some(best)
    }

    fn best_at_a_glance(
        &mut self,
        moves: Columns,
        favourite: usize,
        beta: Value,
    ) -> Option<(Value, usize)> {
        let first = moves.contains(favourite).then_some(favourite);
        let mut best = (-INFINITY, 0);
        for column in first.into_iter().chain(moves.filter(|&column| column != favourite)) {
            best = best.max((self.after(column, 0, -INFINITY, INFINITY)?, column));
            if best.0 >= beta {
                break;
            }
        }
        Some(best)
    }

    /// Moves are tried in the order of a glance at each. The later ones must earn their full depth.
    fn best_by_search(
        &mut self,
        moves: Columns,
        favourite: Option<usize>,
        depth: usize,
        mut alpha: Value,
        beta: Value,
    ) -> Option<(Value, usize)> {
        let mut best = (-INFINITY, 0);
        // The table's move often refutes, and then the others need no glance.
        let favourite = favourite.filter(|&column| moves.contains(column));
        if let Some(column) = favourite {
            best = (self.after(column, depth - 1, alpha, beta)?, column);
            if best.0 >= beta {
                return Some(best);
            }
        }
        let mut others = ArrayVec::<_, { Size::MAX }>::new();
        for column in moves.filter(|&column| Some(column) != favourite) {
            others.push((self.after(column, 0, -INFINITY, INFINITY)?, column));
        }
        others.sort_unstable_by_key(|&other| Reverse(other));
        for (tried, (_, column)) in (usize::from(favourite.is_some())..).zip(others) {
            alpha = alpha.max(best.0);
            let cut = [0, 0, 1, 1, 2][tried.min(4)];
            let scouted_depth = (depth - 1).saturating_sub(cut).max(1);
            let mut value = INFINITY;
            if tried > 0 {
                value = self.after(column, scouted_depth, alpha, alpha + 1)?;
            }
            if value > alpha {
                value = self.after(column, depth - 1, alpha, beta)?;
            }
            if value > best.0 {
                best = (value, column);
            }
            if value >= beta {
                break;
            }
        }
        Some(best)
    }
}
