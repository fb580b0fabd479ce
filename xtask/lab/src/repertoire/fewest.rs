//! Choosing among the first player's winning moves so that the fewest positions meet every defence.

use std::collections::HashMap;

use anyhow::Result;
use connect4_core::{Board, Column};
use connect4_solver::{Limits, Solver, Verdict};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

/// Every defence is met up to the first player's fifth move.
pub(super) const COVERED_DISCS: usize = 8;
/// The annealing's changes of one choice, and at the start, the growth in cards that it often accepts.
const STEPS: usize = 400_000;
const FIRST_TEMPERATURE: f64 = 3.0;

/// What a position and its mirror image are both called.
pub(super) fn name(board: &Board) -> String {
    board.to_string().min(board.mirrored().to_string())
}

/// Nobody has to learn to complete a line.
pub(super) fn needs_card(board: &Board) -> bool {
    !board.is_over() && board.winning_moves(board.to_move()).next().is_none()
}

/// A winning move: the name of the position that it makes, and those that the replies then make.
struct Win {
    after: String,
    replies: Vec<usize>,
}

/// Every position that winning moves can reach, and the move that is chosen in each.
#[derive(Default)]
pub(super) struct FewestCards {
    numbers: HashMap<String, usize>,
    /// By number. There are none for the last covered move, on which no count depends.
    wins: Vec<Vec<Win>>,
    chosen: Vec<usize>,
}

impl FewestCards {
    pub(super) fn find(solver: &mut Solver) -> Result<Self> {
        let mut fewest = Self::default();
        let root = fewest.add(&Board::default(), solver)?;
        fewest.anneal(root);
        Ok(fewest)
    }

    pub(super) fn answer(&self, board: &Board) -> Option<Column> {
        let number = *self.numbers.get(&name(board))?;
        let win = self.wins[number].get(self.chosen[number])?;
        board.children().find(|(_, child)| name(child) == win.after).map(|(column, _)| column)
    }

    /// Adds a position after all that follow from it, with the move that is best for it alone.
    fn add(&mut self, board: &Board, solver: &mut Solver) -> Result<usize> {
        if let Some(&number) = self.numbers.get(&name(board)) {
            return Ok(number);
        }
        let mut wins = Vec::new();
        for (_, after) in board.children().filter(|_| board.ply() < COVERED_DISCS) {
            if solver.solve_weak(&after, &Limits::none())? == Verdict::Loss {
                let replies = after.children().filter(|(_, next)| needs_card(next));
                let replies = replies.map(|(_, next)| self.add(&next, solver));
                wins.push(Win { after: name(&after), replies: replies.collect::<Result<_>>()? });
            }
        }
        let sizes = wins.iter().map(|win| self.reached(&win.replies).len());
        let best = sizes.enumerate().min_by_key(|&(_, size)| size).map_or(0, |(at, _)| at);
        self.numbers.insert(name(board), self.wins.len());
        self.wins.push(wins);
        self.chosen.push(best);
        Ok(self.wins.len() - 1)
    }

    /// The positions that the chosen moves reach from `starts`, those included.
    fn reached(&self, starts: &[usize]) -> Vec<usize> {
        let mut is_seen = vec![false; self.wins.len()];
        let mut reached = Vec::new();
        let mut open = starts.to_vec();
        while let Some(number) = open.pop() {
            if !std::mem::replace(&mut is_seen[number], true) {
                reached.push(number);
                let win = self.wins[number].get(self.chosen[number]);
                open.extend(win.iter().flat_map(|win| &win.replies));
            }
        }
        reached
    }

    /// A move that is worse alone can be better where it leads into another line's positions.
    fn anneal(&mut self, root: usize) {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut reached = self.reached(&[root]);
        let mut best = (reached.len(), self.chosen.clone());
        for step in 0..STEPS {
            let Some(&number) = reached.choose(&mut random) else { break };
            if self.wins[number].len() < 2 {
                continue;
            }
            let other = random.random_range(0..self.wins[number].len());
            let before = std::mem::replace(&mut self.chosen[number], other);
            let trial = self.reached(&[root]);
            let growth = trial.len() as f64 - reached.len() as f64;
            let temperature = FIRST_TEMPERATURE * (1.0 - step as f64 / STEPS as f64);
            if random.random::<f64>() < (-growth / temperature).exp() {
                reached = trial;
            } else {
                self.chosen[number] = before;
            }
            if reached.len() < best.0 {
                best = (reached.len(), self.chosen.clone());
            }
        }
        self.chosen = best.1;
    }
}
