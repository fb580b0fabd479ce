//! What a slip is, and its short reason: the plainest idea whose facts hold.

use connect4_core::{Board, Cell, Side};
use connect4_solver::{Score, Verdict};

use super::claim::Claim;
use super::fact::{Effect, Fact, Finish, Plan, WinningLine};
use super::idea::Idea;
use super::reason::{Question, Theme, Why};
use super::short_reason::{ShortReason, win_in_one};
use super::threats::{above, has_threat};
use super::{Better, draw, win};
use crate::oracle::{Oracle, Result};

/// A plan of no more plies than this is easier to see than a cell's worth.
const NEAR: usize = 4;
/// A loss within this many moves matters more than the win that was missed.
const NEAR_MOVES: usize = 4;
/// With more right answers than this, no one of them is the point.
const FEW_ANSWERS: usize = 2;
/// A short tactic wins within this many moves.
pub(crate) const TACTIC_MOVES: usize = 4;
/// It is worth avoiding if another move holds out this many moves longer.
const MOVES_GAINED: usize = 3;

/// Whether a move of this `score` loses to a short tactic, which the `best` one would have avoided.
pub(crate) fn walks_into_tactic(board: &Board, score: Score, best: Score) -> bool {
    let lasts = score.moves(board);
    score.verdict() == Verdict::Loss
        && lasts <= TACTIC_MOVES
        && (best.verdict() != Verdict::Loss || best.moves(board) >= lasts + MOVES_GAINED)
}

/// Whether a move of this `score` changes the outcome, or walks into a short tactic.
pub fn is_slip(board: &Board, score: Score, best: Score) -> bool {
    score.verdict() != best.verdict() || walks_into_tactic(board, score, best)
}

/// Whether a move of this `score` is a slip, or needlessly misses or allows a win at once. Any other
/// move only changes how long the game takes.
pub(crate) fn is_flaw(board: &Board, score: Score, best: Score) -> bool {
    let ends_at_once = |score: Score| score.verdict() != Verdict::Draw && score.moves(board) == 1;
    is_slip(board, score, best) || score != best && (ends_at_once(best) || ends_at_once(score))
}

/// A move that changed the outcome, or walked into a short tactic.
struct Slip<'a> {
    board: &'a Board,
    played: Cell,
    score: Score,
    best: Score,
    /// The opponent's replies that keep what the slip gave it.
    answers: Vec<Cell>,
    /// The moves that may be named as better. They are best ones, since a review lists those beside
    /// the reason.
    best_moves: Vec<Cell>,
    /// The reason for a best move. There is none if it is withheld, if the position is lost or draws
    /// for no plain reason, or if a limit is reached.
    better: Option<&'a Why>,
    spoiled: Option<Cell>,
    /// How the opponent wins after it, in full and as a plan.
    refutation: Option<&'a Why>,
    allowed: Option<Plan>,
    /// How the mover would have won.
    missed: Option<Plan>,
}

/// `None` if the column in question is no slip, or if a limit is reached.
pub(super) fn short_reason(
    why: &Why,
    question: Question,
    naming: Better,
    oracle: &mut Oracle,
) -> Option<ShortReason> {
    let (Question::Column(column) | Question::Instead(column)) = question else { return None };
    let board = &why.board;
    let played = board.landing(column).ok()?;
    let after = board.after(column).ok()?;
    let score = -oracle.solve(&after).ok()?;
    let best = oracle.solve(board).ok()?;
    if !is_slip(board, score, best) {
        return None;
    }
    let answers = moves_worth(&after, -Score::from(score.verdict()), oracle).ok()?;
    let mut best_moves = moves_worth(board, best, oracle).ok()?;
    let better = match best.verdict() {
        _ if question.is_instead() => {
            // The full reason has named its better move, and the short one must name the same.
            best_moves.retain(|cell| why.moves.first() == Some(&cell.column));
            Some(why.clone())
        }
        Verdict::Win if naming == Better::Named => win::explain(board, None, best, oracle).ok(),
        Verdict::Draw if naming == Better::Named => draw::at_once(board, &best_moves),
        _ => None,
    };
    let better = better.as_ref();
    let refutation = (question.is_column() && why.side.is_some()).then_some(why);
    let slip = Slip {
        board,
        played,
        score,
        best,
        answers,
        best_moves,
        better,
        spoiled: why.spoiled,
        refutation,
        allowed: refutation.and_then(|why| why.plan(1)),
        missed: better.filter(|why| !why.moves.is_empty()).and_then(|why| why.plan(1)),
    };
    Some(slip.plainest(win_in_one(why)))
}

fn moves_worth(board: &Board, least: Score, oracle: &mut Oracle) -> Result<Vec<Cell>> {
    let moves = oracle.achieving(board.children(), least, usize::MAX)?;
    Ok(moves.into_iter().flat_map(|(column, _)| board.landing(column)).collect())
}

impl Slip<'_> {
    fn plainest(&self, at_once: Option<ShortReason>) -> ShortReason {
        if let Some(short) = self.better.and_then(missed_win) {
            return short;
        } else if let Some(short) = at_once {
            return self.with_better(short);
        }
        let is_combination = |plan: &Plan| plan.is_forcing || plan.finish == Finish::TwoNow;
        let is_near = |plan: &Plan| plan.cells.len() <= NEAR;
        // A threat that stood before does not say what the better move does.
        let is_new = |plan: &Plan| !plan.is_standing;
        let is_undercut = |plan: &Plan| matches!(plan.finish, Finish::Undercuts(_));
        let loses_soon = self.score.moves(self.board) <= NEAR_MOVES;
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
        match self.score.verdict() {
            Verdict::Draw => Fact::OnlyDraws(self.played),
            _ => Fact::Claim(Claim::WinsAfter(self.played, self.score.moves(self.board))),
        }
    }

    fn told(&self, idea: Idea, fact: Fact, reply: Cell) -> ShortReason {
        let cells = [self.played, reply];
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
        let after = self.board.after(self.played.column).ok()?;
        let leaves_none = |reply: &&Cell| {
            let Ok(next) = after.after(reply.column) else { return false };
            let mut cells = next.legal_moves().flat_map(|column| next.landing(column));
            !next.is_over() && cells.all(|cell| !is_waiting_move(&next, cell))
        };
        let reply = *self.answers.iter().find(leaves_none)?;
        is_waiting_move(self.board, self.played)
            .then(|| self.told(Idea::LastWaitingMove, Fact::NoWaitingMove(reply), reply))
    }

    fn misses_follow_up(&self) -> Option<ShortReason> {
        let better = self.better.filter(|better| follows_up_at_once(better))?;
        let cells = better.landings();
        let verdict = self.best.verdict();
        let fact = Fact::Better { cell: cells[0], merit: Some(Effect::FollowsUp), verdict };
        Some(ShortReason::new(Idea::FollowUp, vec![self.result(), fact], &cells))
    }

    fn opens_cell(&self) -> Option<ShortReason> {
        let opened = above(self.played);
        (self.answers == [opened]).then(|| {
            self.told(Idea::OpenedCell, Fact::Opens(opened, self.line_through(opened)), opened)
        })
    }

    fn leaves_key_cell(&self) -> Option<ShortReason> {
        let key = *self.answers.iter().find(|cell| self.best_moves.contains(cell))?;
        (self.answers.len() <= FEW_ANSWERS)
            .then(|| self.told(Idea::KeyCell, Fact::Leaves(key, self.line_through(key)), key))
    }

    fn has_no_reason(&self) -> ShortReason {
        let mut short =
            ShortReason::without_reason(self.board, vec![self.result()], &[self.played]);
        short.facts.splice(1..1, self.better_move(&short));
        short
    }

    fn line_through(&self, cell: Cell) -> Option<WinningLine> {
        let reasons = [self.refutation, self.better];
        reasons.into_iter().flatten().find_map(|why| why.line_through(cell))
    }

    fn with_better(&self, mut short: ShortReason) -> ShortReason {
        short.facts.extend(self.better_move(&short));
        short
    }

    /// The best move that most plainly answers what `short` has said.
    fn better_move(&self, short: &ShortReason) -> Option<Fact> {
        let Self { played, best, best_moves, better, .. } = self;
        let opponent = self.board.to_move().opponent();
        let first_best =
            |is_so: &dyn Fn(Cell) -> bool| best_moves.iter().copied().find(|&cell| is_so(cell));
        // What the slip allows is told last.
        let last = short.facts.last();
        let told_plan = if let Some(Fact::Plan(plan)) = last { Some(plan) } else { None };
        let best_cell = better.and_then(|better| better.landings().first().copied());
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
        } else if better.is_some_and(follows_up_at_once) {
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
