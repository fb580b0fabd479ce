//! The short reason for a position, or for a move on its own.

use connect4_core::{Board, Cell, Size};
use connect4_solver::Score;

use super::claim::Claim;
use super::fact::{Fact, HORIZON, Plan, Sketch};
use super::idea::Idea;
use super::plan::has_threat;
use super::reason::{Question, Theme, Why};

/// With no more discs than this, a game is in its opening.
const OPENING_DISCS: usize = 8;

pub(super) struct Brief {
    pub idea: Idea,
    pub facts: Vec<Fact>,
    pub sketch: Sketch,
}

impl Brief {
    /// Drops the better move, which would give an exercise away.
    pub(super) fn withhold_better(&mut self) {
        self.facts.retain(|fact| !matches!(fact, Fact::Better { .. }));
    }

    pub(super) fn new(idea: Idea, facts: Vec<Fact>, cells: &[Cell]) -> Self {
        let moves = cells.iter().map(|cell| cell.column).collect();
        Self { idea, facts, sketch: Sketch { moves, threats: Vec::new() } }
    }

    pub(super) fn of_plan(mut facts: Vec<Fact>, plan: Plan) -> Self {
        let idea = plan.idea();
        let sketch = plan.sketch();
        facts.push(Fact::Plan(plan));
        Self { idea, facts, sketch }
    }

    pub(super) fn without_reason(board: &Board, mut facts: Vec<Fact>, cells: &[Cell]) -> Self {
        let is_opening = board.size() == Size::STANDARD && board.ply() <= OPENING_DISCS;
        facts.push(Fact::NoShortReason { is_opening });
        Self::new(if is_opening { Idea::Opening } else { Idea::LongPlay }, facts, cells)
    }

    /// `score` is that of the move asked about, or with none, of the board.
    pub(super) fn of(why: &Why, score: Score, question: Question) -> Self {
        win_in_one(why).unwrap_or_else(|| plain(why, score, question))
    }
}

/// A win, a missed block or a move under a threat is told as in the full reason.
pub(super) fn win_in_one(why: &Why) -> Option<Brief> {
    let idea = match why.theme {
        Theme::MissedWin => Idea::WinAtOnce,
        Theme::MissedBlock => Idea::Block,
        Theme::UnderThreat => Idea::UnderThreat,
        _ => return None,
    };
    let winner = why.side?;
    let claims = why.claims.iter().filter(|claim| !matches!(claim, Claim::Spoils(_)));
    let mut brief = Brief::new(idea, claims.cloned().map(Fact::Claim).collect(), &why.landings());
    brief.sketch.threats = why.cells.iter().map(|&cell| (cell, winner)).collect();
    Some(brief)
}

/// The reason for a position, or for a move that is not set beside a better one.
fn plain(why: &Why, score: Score, question: Question) -> Brief {
    let board = &why.board;
    let mover = board.to_move();
    let cells = why.landings();
    let length = score.moves(board);
    let is_asked = question == Question::Column;
    let (result, told) = match (why.side, cells.first()) {
        (None, Some(&first)) if is_asked => (Claim::Draws(Some(first)), 1),
        (None, _) => (Claim::Draws(None), 0),
        (Some(_), Some(&first)) if matches!(question, Question::Instead(_)) => {
            (Claim::WouldHaveWonBy(first, length), 1)
        }
        (Some(side), Some(&first)) if side == mover => (Claim::WinsBy(first, length), 1),
        (Some(_), Some(&first)) if is_asked => (Claim::WinsAfter(first, length), 1),
        (Some(_), _) => (Claim::Wins(length), 0),
    };
    let mut facts = vec![Fact::Claim(result)];
    if let Some(plan) = why.plan(told) {
        return Brief::of_plan(facts, plan);
    }
    if told == 1 && has_threat(board, mover.opponent(), cells[0]) {
        facts.push(Fact::Blocks);
        return Brief::new(Idea::Block, facts, &cells[..told]);
    }
    if why.side.is_some() || cells.len() > HORIZON {
        return Brief::without_reason(board, facts, &cells[..told]);
    }
    let rest = cells[told..].to_vec();
    let (idea, fact) = match &why.shares {
        Some(shares) => {
            let has_spare_cells = !shares.single.is_empty();
            (
                Idea::FollowUp,
                Fact::Holds { cells: rest, follower: shares.follower, has_spare_cells },
            )
        }
        None => (Idea::NoLineLeft, Fact::NoLineLeft(rest)),
    };
    facts.push(fact);
    Brief::new(idea, facts, &cells)
}
