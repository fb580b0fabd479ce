//! The short reason for a slip: the first idea, from the plainest on, whose facts hold.

use connect4_core::{Board, Cell, Side};
use connect4_solver::Verdict;

use super::claim::Claim;
use super::comparison::Comparison;
use super::fact::{Effect, Fact, Finish, Plan, WinningLine};
use super::idea::Idea;
use super::reason::{Question, Theme, Why};
use super::short_reason::{ShortReason, win_in_one};
use super::threats::{above, has_threat};

/// A plan of no more plies than this is easier to see than a cell's worth.
const NEAR: usize = 4;
/// A loss within this many moves matters more than the win that was missed.
const NEAR_MOVES: usize = 4;
/// With more right answers than this, no one of them is the point.
const FEW_ANSWERS: usize = 2;

/// A move that changed the outcome, or walked into a short tactic.
struct Slip<'a> {
    board: &'a Board,
    comparison: &'a Comparison,
    spoiled: Option<Cell>,
    /// How the opponent wins after it, in full and as a plan.
    refutation: Option<&'a Why>,
    allowed: Option<Plan>,
    /// How the mover would have won.
    missed: Option<Plan>,
}

pub(super) fn short_reason(why: &Why, question: Question, comparison: &Comparison) -> ShortReason {
    let refutation = (question.is_column() && why.side.is_some()).then_some(why);
    let allowed = refutation.and_then(|why| why.plan(1));
    let better = comparison.better.as_ref().filter(|better| !better.moves.is_empty());
    let missed = better.and_then(|better| better.plan(1));
    let slip =
        Slip { board: &why.board, comparison, spoiled: why.spoiled, refutation, allowed, missed };
    slip.plainest(win_in_one(why))
}

impl Slip<'_> {
    fn plainest(&self, at_once: Option<ShortReason>) -> ShortReason {
        if let Some(short) = self.comparison.better.as_ref().and_then(missed_win) {
            return short;
        } else if let Some(short) = at_once {
            return self.with_better(short);
        }
        let is_combination = |plan: &Plan| plan.is_forcing || plan.finish == Finish::TwoNow;
        let is_near = |plan: &Plan| plan.cells.len() <= NEAR;
        // A threat that stood before does not say what the better move does.
        let is_new = |plan: &Plan| !plan.is_standing;
        let is_undercut = |plan: &Plan| matches!(plan.finish, Finish::Undercuts(_));
        let loses_soon = self.comparison.score.moves(self.board) <= NEAR_MOVES;
        self.allows(is_combination)
            .or_else(|| self.gives_up_own_threat())
            .or_else(|| self.misses(is_combination))
            .or_else(|| self.uses_last_waiting_move())
            .or_else(|| self.allows(|plan| loses_soon || is_undercut(plan)))
            .or_else(|| self.misses(|plan| is_undercut(plan) && is_new(plan)))
            .or_else(|| self.allows(is_near))
            .or_else(|| self.misses(|plan| is_near(plan) && is_new(plan)))
            .or_else(|| self.misses_follow_up())
            .or_else(|| self.opens_cell())
            .or_else(|| self.leaves_key_cell())
            .or_else(|| self.allows(|_| true))
            .or_else(|| self.misses(|_| true))
            .unwrap_or_else(|| self.has_no_reason())
    }

    /// What the move played comes to.
    fn result(&self) -> Fact {
        let Comparison { played, score, .. } = *self.comparison;
        match score.verdict() {
            Verdict::Draw => Fact::OnlyDraws(played),
            _ => Fact::Claim(Claim::WinsAfter(played, score.moves(self.board))),
        }
    }

    fn told(&self, idea: Idea, fact: Fact, reply: Cell) -> ShortReason {
        let cells = [self.comparison.played, reply];
        self.with_better(ShortReason::new(idea, vec![self.result(), fact], &cells))
    }

    fn allows(&self, is_wanted: impl Fn(&Plan) -> bool) -> Option<ShortReason> {
        let plan = self.allowed.clone().filter(is_wanted)?;
        Some(self.with_better(ShortReason::of_plan(vec![self.result()], plan)))
    }

    fn misses(&self, is_wanted: impl Fn(&Plan) -> bool) -> Option<ShortReason> {
        let plan = self.missed.clone().filter(is_wanted)?;
        let better = Fact::Better { cell: plan.cells[0], merit: None, verdict: Verdict::Win };
        Some(ShortReason::of_plan(vec![self.result(), better], plan))
    }

    fn gives_up_own_threat(&self) -> Option<ShortReason> {
        let threat = self.spoiled?;
        let mut short = self.told(Idea::OwnThreat, Fact::Claim(Claim::Spoils(threat)), threat);
        short.sketch.moves.pop();
        Some(short.with_threats(&[threat], self.board.to_move()))
    }

    fn uses_last_waiting_move(&self) -> Option<ShortReason> {
        let played = self.comparison.played;
        let after = self.board.after(played.column).ok()?;
        let leaves_none = |reply: &&Cell| {
            let Ok(next) = after.after(reply.column) else { return false };
            let mut cells = next.legal_moves().flat_map(|column| next.landing(column));
            !next.is_over() && cells.all(|cell| !is_waiting_move(&next, cell))
        };
        let reply = *self.comparison.answers.iter().find(leaves_none)?;
        is_waiting_move(self.board, played)
            .then(|| self.told(Idea::LastWaitingMove, Fact::NoWaitingMove(reply), reply))
    }

    fn misses_follow_up(&self) -> Option<ShortReason> {
        let better = self.comparison.better.as_ref().filter(|better| follows_up_at_once(better))?;
        let cells = better.landings();
        let verdict = self.comparison.best.verdict();
        let fact = Fact::Better { cell: cells[0], merit: Some(Effect::FollowsUp), verdict };
        Some(ShortReason::new(Idea::FollowUp, vec![self.result(), fact], &cells))
    }

    fn opens_cell(&self) -> Option<ShortReason> {
        let opened = above(self.comparison.played);
        (self.comparison.answers == [opened]).then(|| {
            self.told(Idea::OpenedCell, Fact::Opens(opened, self.line_through(opened)), opened)
        })
    }

    fn leaves_key_cell(&self) -> Option<ShortReason> {
        let Comparison { answers, best_moves, .. } = self.comparison;
        let key = *answers.iter().find(|cell| best_moves.contains(cell))?;
        (answers.len() <= FEW_ANSWERS)
            .then(|| self.told(Idea::KeyCell, Fact::Leaves(key, self.line_through(key)), key))
    }

    fn has_no_reason(&self) -> ShortReason {
        let cells = [self.comparison.played];
        let mut short = ShortReason::without_reason(self.board, vec![self.result()], &cells);
        short.facts.splice(1..1, self.better(&short));
        short
    }

    fn line_through(&self, cell: Cell) -> Option<WinningLine> {
        let reasons = [self.refutation, self.comparison.better.as_ref()];
        reasons.into_iter().flatten().find_map(|why| why.line_through(cell))
    }

    fn with_better(&self, mut short: ShortReason) -> ShortReason {
        short.facts.extend(self.better(&short));
        short
    }

    /// The best move that most plainly answers what `short` has said.
    fn better(&self, short: &ShortReason) -> Option<Fact> {
        let Comparison { played, best, best_moves, better, .. } = self.comparison;
        let opponent = self.board.to_move().opponent();
        let first_best =
            |is_so: &dyn Fn(Cell) -> bool| best_moves.iter().copied().find(|&cell| is_so(cell));
        // What the slip allows is told last.
        let last = short.facts.last();
        let told_plan = if let Some(Fact::Plan(plan)) = last { Some(plan) } else { None };
        let best_cell = better.as_ref().and_then(|better| better.landings().first().copied());
        let (cell, merit) = if let Some(&Fact::Leaves(key, _)) = last {
            (key, Some(Effect::TakesItFirst))
        } else if let Some(block) = first_best(&|cell| has_threat(self.board, opponent, cell)) {
            (block, Some(Effect::Blocks))
        } else if let Some(plan) = self.missed.clone().filter(|plan| !plan.is_standing) {
            (plan.cells[0], Some(Effect::Starts(plan)))
        } else if let Some(cell) =
            told_plan.and_then(|plan| first_best(&|cell| plan.needs(self.board, cell)))
        {
            (cell, Some(Effect::BreaksLine))
        } else if better.as_ref().is_some_and(follows_up_at_once) {
            (best_cell?, Some(Effect::FollowsUp))
        } else {
            let cell = best_cell.or(best_moves.first().copied())?;
            let is_about_column =
                matches!(short.idea, Idea::UnderThreat | Idea::OwnThreat | Idea::OpenedCell)
                    || told_plan.is_some_and(|plan| plan.cells.get(1) == Some(&above(*played)));
            (cell, is_about_column.then_some(Effect::KeepsAway))
        };
        Some(Fact::Better { cell, merit, verdict: best.verdict() })
    }
}

fn missed_win(better: &Why) -> Option<ShortReason> {
    let winner = better.side.filter(|_| better.theme == Theme::MissedWin)?;
    let fact = Fact::Claim(Claim::CouldHaveWonAtOnce(better.cells.clone()));
    Some(ShortReason::new(Idea::WinAtOnce, vec![fact], &[]).with_threats(&better.cells, winner))
}

fn follows_up_at_once(why: &Why) -> bool {
    why.shares.is_some() && why.moves.len() == 1
}

/// Whether neither side has a threat straight above `cell`.
fn is_waiting_move(board: &Board, cell: Cell) -> bool {
    !Side::BOTH.into_iter().any(|side| has_threat(board, side, above(cell)))
}
