//! A search to a fixed depth, for positions that are too early to prove.
//!
//! It shares the exact search's bitboards, safe moves, simplest covers and move order, and judges
//! what is left by the threats on the board. Its values are guesses, and never reach the exact table.

use connect4_core::{Board, Column};

use super::children::{Children, Node};
use super::cover::{Aim, outlook};
use super::evaluation::evaluate;
use super::lines::{playable, safe_moves, threats};
use super::masks::Masks;
use super::order::rank;
use super::word::{Key, Position};
use crate::Limits;

/// A win is worth this plus the cells that it leaves empty. No judgement comes near.
const WIN: i32 = 1 << 20;
const INFINITY: i32 = 2 * WIN;
const ENTRIES: usize = 1 << 16;
const CHECK_EVERY: u64 = 64;
/// This many moves of a node get the full depth at once. Later ones must earn it.
const FULL_DEPTH_MOVES: usize = 2;

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u128,
    depth: i32,
    lower: i32,
    upper: i32,
    best: u128,
}

pub(crate) struct DepthSearch<'a> {
    masks: Masks<u128>,
    table: Vec<Entry>,
    limits: &'a Limits,
    nodes: u64,
}

impl<'a> DepthSearch<'a> {
    /// A search for a board that [fits](super::fits_bitboards).
    pub(crate) fn new(board: &Board, limits: &'a Limits) -> Self {
        let masks = Masks::<u128>::of(board.size());
        Self { masks, table: vec![Entry::default(); ENTRIES], limits, nodes: 0 }
    }

    /// The best of `moves` at the greatest depth that the limits allow.
    pub(crate) fn choose(&mut self, board: &Board, moves: &[Column]) -> Column {
        let mut children: Vec<_> =
            board.children().filter(|(column, _)| moves.contains(column)).collect();
        children.sort_by_key(|(column, _)| (2 * column.index() + 1).abs_diff(board.size().cols()));
        for depth in 0..board.size().cells() - board.ply() {
            let mut best = -INFINITY;
            for at in 0..children.len() {
                let Some(value) = self.value_below(&children[at].1, depth, -best) else {
                    return children[0].0;
                };
                if -value > best {
                    best = -value;
                    children[..=at].rotate_right(1);
                }
            }
            if best.abs() >= WIN {
                break;
            }
        }
        children[0].0
    }

    /// The value for the side to move, or `None` if a limit was reached.
    pub(crate) fn value(&mut self, board: &Board, depth: usize) -> Option<i32> {
        self.value_below(board, depth, INFINITY)
    }

    fn value_below(&mut self, board: &Board, depth: usize, beta: i32) -> Option<i32> {
        let masks = &self.masks;
        let position @ Position { mine, filled } = Position::of(board, masks);
        if let Some(score) = position.obvious(masks) {
            return Some(score.0.signum() * WIN + 2 * score.0);
        }
        let their_threats = threats(masks, position.theirs(), masks.board ^ filled);
        let moves = safe_moves(masks, playable(masks, filled), their_threats);
        let free = (board.size().cells() - board.ply()) as i32;
        let node = Node { mine, filled, moves, their_threats, free, target: 0 };
        self.search(node, depth as i32, -INFINITY, beta)
    }

    fn search(&mut self, node: Node<u128>, depth: i32, mut alpha: i32, beta: i32) -> Option<i32> {
        if node.free <= 2 {
            return Some(0);
        } else if depth <= 0 && !node.is_forced() {
            return Some(evaluate(&self.masks, &node));
        }
        self.nodes += 1;
        if self.nodes.is_multiple_of(CHECK_EVERY) {
            self.limits.spend(CHECK_EVERY);
            if self.limits.reached() {
                return None;
            }
        }
        let key = node.mine + node.filled;
        let slot = (key.mixed() >> 32) as usize % ENTRIES;
        let known = Some(self.table[slot]).filter(|entry| entry.key == key && entry.best != 0);
        match known.filter(|entry| entry.depth >= depth) {
            Some(entry) if entry.lower >= beta || entry.lower == entry.upper => {
                return Some(entry.lower);
            }
            Some(entry) if entry.upper <= alpha => return Some(entry.upper),
            _ => {}
        }
        let mut children = match self.children(&node, known.map_or(0, |entry| entry.best)) {
            Ok(children) => children,
            Err(win) => return Some(win),
        };
        children.sort_unstable_by_key(|child| std::cmp::Reverse(child.rank));

        let floor = alpha;
        let mut best = -INFINITY;
        let mut best_cell = 0;
        // A forced move costs no depth.
        let below = depth - i32::from(!node.is_forced());
        for (at, child) in children.iter().enumerate() {
            let reduction = i32::from(at >= FULL_DEPTH_MOVES && below >= 2);
            let is_scouted = at > 0 && !(child.cannot_lose && alpha < 0);
            let mut value = match is_scouted {
                true => -self.search(child.node, below - reduction, -alpha - 1, -alpha)?,
                false => INFINITY,
            };
            if value > alpha {
                value = -self.search(child.node, below, -beta, -alpha)?;
            }
            if child.cannot_lose {
                value = value.max(0);
            }
            if value > best {
                best = value;
                best_cell = child.node.filled ^ node.filled;
            }
            alpha = alpha.max(best);
            if alpha >= beta {
                break;
            }
        }
        let lower = if best > floor { best } else { -INFINITY };
        let upper = if best < beta { best } else { INFINITY };
        self.table[slot] = Entry { key, depth, lower, upper, best: best_cell };
        Some(best)
    }

    /// The node's children, with `favourite` ranked first, or the value of a win that one proves.
    fn children(&self, node: &Node<u128>, favourite: u128) -> Result<Vec<Child>, i32> {
        let masks = &self.masks;
        let free = node.free - 1;
        let mut all = Vec::with_capacity(masks.cols as usize);
        for c in (0..masks.cols as usize).filter(|&c| node.moves & masks.column(c) != 0) {
            let child = Children::<u128>::of(masks, node, c);
            if child.any_unanswerable() {
                return Err(WIN + node.free - 3);
            }
            let holding = outlook(masks, &child, free, Aim::NotLose);
            let cannot_lose = holding.proved != 0;
            if cannot_lose && outlook(masks, &child, free, Aim::Win).proved != 0 {
                return Err(WIN);
            }
            let their_threats = node.their_threats & child.empty;
            let rank = match child.cell == favourite {
                true => u64::MAX,
                false => rank(masks, &child, their_threats, holding.their_lines, free, c),
            };
            all.push(Child { node: child.node(node), rank, cannot_lose });
        }
        Ok(all)
    }
}

struct Child {
    node: Node<u128>,
    rank: u64,
    /// Whether following up is proved to hold at least a draw for the side that moved.
    cannot_lose: bool,
}
