//! What the exact engine does for proofs.

use connect4_core::{Board, Column};

use super::children::{Children, Node};
use super::cover::{Aim, outlook};
use super::extract::{Extractor, Written};
use super::guide::{odds_of_move, with_odds};
use super::layout::Layout;
use super::masks::Masks;
use super::order::rank;
use super::root::{Effort, Root};
use super::team::Team;
use super::walk::walk;
use super::word::{Bits, Position};
use crate::engine::{Fact, Goal, Prover, Step, Turn};
use crate::evaluator::{CountedBoard, share};
use crate::{Evaluator, Limits};

/// The steps between looks at the limits, where no search looks at them.
const CHECK_EVERY: u32 = 4096;

impl<L: Layout> Prover for Root<L> {
    fn write_strategy(
        &mut self,
        board: &Board,
        turn: Turn,
        goal: Goal,
        limits: &Limits,
    ) -> Option<Vec<u8>> {
        let team = Team::new(1);
        let mut paid = 0;
        let mut watch = |searched: u64| {
            limits.spend(searched - std::mem::replace(&mut paid, searched));
            limits.reached()
        };
        let mut written = std::mem::take(&mut self.written);
        self.guidance.fetch_evaluator();
        let mut searcher = self.searcher(0, Effort::Alone, &team, &mut watch);
        let masks = self.layout.masks();
        let mut extractor = Extractor::new(&mut searcher, &mut written, goal);
        let mut bytes = Vec::new();
        let mut steps = 0_u32;
        let walked = walk(masks, Position::of(board, masks), turn, &mut |position| {
            steps = steps.wrapping_add(1);
            if steps.is_multiple_of(CHECK_EVERY) && limits.reached() {
                return Err(super::bound::Stopped);
            }
            let Some(step) = extractor.step(position)? else {
                bytes.push(Step::ELSEWHERE);
                return Ok(None);
            };
            step.write(&mut bytes);
            Ok(step.onward())
        });
        self.nodes += searcher.nodes;
        // What was cut short must not count as written.
        walked.ok()?;
        self.written = written;
        Some(bytes)
    }

    fn forget_strategies(&mut self) {
        self.written = Written::default();
    }

    fn order(&mut self, board: &Board, goal: Goal) -> Vec<(Column, f32)> {
        order(self.layout.masks(), self.thresholds.far_plies, board, goal)
    }

    fn note_facts(&mut self, least_nodes: u64) {
        self.notes.least_nodes = least_nodes;
        // Only what goes into the shared table is noted.
        self.thresholds.cold_nodes = 0;
    }

    fn take_noted(&mut self) -> Vec<Fact> {
        self.notes.take()
    }
}

/// It stands apart so as to be compiled for each kind of bitboard, and not for each size.
fn order<B: Bits>(
    masks: &Masks<B>,
    far_plies: i32,
    board: &Board,
    goal: Goal,
) -> Vec<(Column, f32)> {
    let Ok(node) = Node::new(masks, Position::of(board, masks), goal.target()) else {
        return Vec::new();
    };
    let is_far = node.plies_left() >= far_plies;
    let evaluator = Evaluator::at_hand();
    let mut counted = CountedBoard::new(board);
    let mut moves = Vec::new();
    for column in board.legal_moves() {
        let after = Children::<B>::of(masks, &node, column.index());
        if after.live == 0 {
            continue;
        }
        let free = node.free - 1;
        let their_lines = outlook(masks, &after, free, Aim::NotLose).their_lines;
        let their_threats = node.their_threats & after.empty;
        let own_rank = rank(masks, &after, their_threats, their_lines, free, column.index());
        counted.play(column.index());
        let log_odds = evaluator.as_ref().map_or(0.0, |own| odds_of_move(own, &mut counted));
        counted.undo(column.index());
        let rank = if is_far { with_odds(own_rank, log_odds) } else { own_rank };
        moves.push((rank, column, share(log_odds)));
    }
    moves.sort_by_key(|&(rank, ..)| std::cmp::Reverse(rank));
    moves.into_iter().map(|(_, column, chance)| (column, chance)).collect()
}
