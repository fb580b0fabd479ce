//! Judging one move, and finding what was wrong with it.

use connect4_core::{Board, Column};
use connect4_solver::{Limits, Score, Solver, Verdict};

use super::graded::{Grade, Judgement, Move, Outcomes};
use crate::oracle::{Oracle, Result};
use crate::why::{TACTIC_MOVES, Why};

/// The nodes for each question about a short tactic, in a position that could not be solved.
pub(super) const TACTIC_NODES: u64 = 4_000;

impl Move {
    /// One move on its own, with its grade, and for an error its reason. If a limit is reached, it is
    /// left unknown.
    pub fn graded(
        board: Board,
        column: Column,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Self> {
        let mut played = Self::new(board, column);
        played.judge(solver, limits)?;
        played.weigh(solver, || limits.clone());
        if played.grade().is_some_and(Grade::is_error) {
            played.explain(solver, limits);
        }
        Ok(played)
    }

    pub(super) fn new(board: Board, column: Column) -> Self {
        Self { board, column, judgement: None, why: None, estimated: None, outcomes_alone: None }
    }

    /// Finds its scores, unless they are known or a limit is reached.
    pub(super) fn judge(&mut self, solver: &mut Solver, limits: &Limits) -> Result<()> {
        if self.judgement.is_none() {
            match self.judgement_by(solver, limits) {
                Err(error) if error.bounds().is_some() => {}
                found => self.judgement = found?,
            }
        }
        Ok(())
    }

    /// Finds who wins before the move and after it, unless that is known or a limit is reached.
    pub(super) fn find_outcomes(&mut self, solver: &mut Solver, limits: &Limits) {
        if self.outcomes().is_none() {
            self.outcomes_alone = self.outcomes_by(solver, limits);
        }
    }

    fn outcomes_by(&self, solver: &mut Solver, limits: &Limits) -> Option<Outcomes> {
        let child = self.board.after(self.column).ok()?;
        let after = match solver.solve_weak(&child, limits).ok()? {
            Verdict::Loss => return Some(Outcomes { before: Verdict::Win, after: Verdict::Win }),
            Verdict::Draw => Verdict::Draw,
            Verdict::Win => Verdict::Loss,
        };
        Some(Outcomes { before: solver.solve_weak(&self.board, limits).ok()?, after })
    }

    fn judgement_by(&self, solver: &mut Solver, limits: &Limits) -> Result<Option<Judgement>> {
        let Ok(after) = self.board.after(self.column) else { return Ok(None) };
        let score = -solver.solve(&after, limits)?;
        let best_score = solver.solve(&self.board, limits)?;
        let best = solver.best_moves(&self.board, limits)?;
        let is_critical = match best_score.verdict() {
            Verdict::Loss => Some(false),
            verdict => (score.verdict() != verdict).then_some(true),
        };
        Ok(Some(Judgement { score, best_score, best, line: Vec::new(), is_critical }))
    }

    /// Finds out whether some column would have changed the outcome, with `limits` for each.
    pub(super) fn weigh(&mut self, solver: &mut Solver, limits: impl Fn() -> Limits) {
        let Some(judgement @ Judgement { is_critical: None, .. }) = &mut self.judgement else {
            return;
        };
        let least = Score::from(judgement.best_score.verdict());
        let others = self.board.children().filter(|(column, _)| !judgement.best.contains(column));
        judgement.is_critical = Some(false);
        for (_, child) in others {
            match solver.achieves(&child, least, &limits()) {
                Ok(true) => {}
                Ok(false) => {
                    judgement.is_critical = Some(true);
                    return;
                }
                Err(_) => judgement.is_critical = None,
            }
        }
    }

    /// Adds the reason and the proof, as far as the limits allow.
    pub(super) fn explain(&mut self, solver: &mut Solver, limits: &Limits) {
        let glance = || limits.clone().nodes(TACTIC_NODES);
        let _ = self.judge(solver, &glance());
        let is_slip = self.is_slip();
        let for_others = if self.judgement.is_some() { limits.clone() } else { glance() };
        let loses = match &mut self.judgement {
            Some(judgement) if judgement.score == judgement.best_score => return,
            Some(judgement) => {
                let loses = judgement.score.verdict() == Verdict::Loss;
                judgement.line = match loses {
                    true => line_after(solver, &self.board, self.column, limits),
                    false => solver.principal_line(&self.board, limits).unwrap_or_default(),
                };
                is_slip.then_some(loses)
            }
            None => self.tactical_flaw(solver, glance),
        };
        let oracle = &mut Oracle { solver, limits };
        let reason = |loses| Why::slip(&self.board, self.column, loses, oracle, &for_others).ok();
        self.why = loses.and_then(reason).flatten();
    }

    /// Whether the move loses needlessly soon (true) or misses a win (false), if a glance proves it.
    fn tactical_flaw(&self, solver: &mut Solver, glance: impl Fn() -> Limits) -> Option<bool> {
        let after = self.board.after(self.column).ok()?;
        // A move that is known to keep the outcome is not blamed for how long the game then takes.
        let matters = |score: Score, most_moves| {
            !self.keeps_outcome() || score.moves(&self.board) <= most_moves
        };
        if let Ok(best) = solver.solve(&self.board, &glance())
            && best.verdict() == Verdict::Win
            && matters(best, 1)
            && solver.achieves(&after, best, &glance()) == Ok(false)
        {
            return Some(false);
        }
        let score = -solver.solve(&after, &glance()).ok()?;
        let lasts_longer = solver.at_least(&self.board, score.plus(1), &glance()).ok()?;
        (score.verdict() == Verdict::Loss && lasts_longer && matters(score, TACTIC_MOVES))
            .then_some(true)
    }
}

/// `column`, then best play to the end; nothing if that takes too long.
fn line_after(solver: &mut Solver, board: &Board, column: Column, limits: &Limits) -> Vec<Column> {
    let rest =
        board.after(column).ok().and_then(|after| solver.principal_line(&after, limits).ok());
    rest.map_or_else(Vec::new, |rest| [vec![column], rest].concat())
}
