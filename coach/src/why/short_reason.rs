//! The short reason for a position, or for a move on its own.

use connect4_core::{Board, Cell, Side, Size};
use connect4_solver::Score;

use super::claim::Claim;
use super::fact::{Fact, Finish, HORIZON, Plan, Sketch};
use super::full_reason;
use super::idea::Idea;
use super::reason::{Question, Shares, Theme, Why};
use super::threats::has_threat;

/// With no more discs than this, a game is in its opening.
const OPENING_DISCS: usize = 8;

pub(super) struct ShortReason {
    pub idea: Idea,
    pub facts: Vec<Fact>,
    pub sketch: Sketch,
}

impl ShortReason {
    pub(super) fn new(idea: Idea, facts: Vec<Fact>, cells: &[Cell]) -> Self {
        let moves = cells.iter().map(|cell| cell.column).collect();
        Self { idea, facts, sketch: Sketch { moves, threats: Vec::new() } }
    }

    pub(super) fn of_plan(facts: Vec<Fact>, plan: Plan) -> Self {
        let mut short =
            Self::new(plan.idea(), facts, &plan.cells).with_threats(&plan.threats, plan.winner);
        if let Finish::Undercuts(upper) = plan.finish {
            short.sketch.threats.push((upper, plan.winner.opponent()));
        }
        short.facts.push(Fact::Plan(plan));
        short
    }

    pub(super) fn without_reason(board: &Board, mut facts: Vec<Fact>, cells: &[Cell]) -> Self {
        let is_opening = board.size() == Size::STANDARD && board.ply() <= OPENING_DISCS;
        facts.push(Fact::NoShortReason { is_opening });
        Self::new(if is_opening { Idea::Opening } else { Idea::LongPlay }, facts, cells)
    }

    /// Marks `winner`'s threats in the sketch.
    pub(super) fn with_threats(mut self, cells: &[Cell], winner: Side) -> Self {
        self.sketch.threats = cells.iter().map(|&cell| (cell, winner)).collect();
        self
    }
}

/// A win, a missed block or a move under a threat is told as in the full reason.
pub(super) fn win_in_one(why: &Why) -> Option<ShortReason> {
    let idea = match why.theme {
        Theme::MissedWin => Idea::WinAtOnce,
        Theme::MissedBlock => Idea::Block,
        Theme::UnderThreat => Idea::UnderThreat,
        _ => return None,
    };
    let winner = why.side?;
    let claims = why.claims.iter().filter(|claim| !matches!(claim, Claim::Spoils(_)));
    let facts = claims.cloned().map(Fact::Claim).collect();
    Some(ShortReason::new(idea, facts, &why.landings()).with_threats(&why.cells, winner))
}

/// The reason for a position, or for a move that is not set beside a better one. `score` is that of
/// the move asked about, or with none, of the board.
pub(super) fn of(why: &Why, score: Score, question: Question) -> ShortReason {
    if let Some(short) = win_in_one(why) {
        return short;
    }
    let board = &why.board;

    let cells = why.landings();
    let (result, told) = full_reason::result(why, score, question);
    let mut facts = vec![Fact::Claim(result)];
    if let Some(plan) = why.plan(told) {
        return ShortReason::of_plan(facts, plan);
    }
    if told == 1 && has_threat(board, board.to_move().opponent(), cells[0]) {
        facts.push(Fact::Blocks);
        return ShortReason::new(Idea::Block, facts, &cells[..told]);
    }
    if why.side.is_some() || cells.len() > HORIZON {
        return ShortReason::without_reason(board, facts, &cells[..told]);
    }
    let rest = cells[told..].to_vec();
    let Some(Shares { follower, single, .. }) = &why.shares else {
        facts.push(Fact::NoLineLeft(rest));
        return ShortReason::new(Idea::NoLineLeft, facts, &cells);
    };
    facts.push(Fact::Holds {
        cells: rest,
        follower: *follower,
        has_spare_cells: !single.is_empty(),
    });
    ShortReason::new(Idea::FollowUp, facts, &cells)
}
