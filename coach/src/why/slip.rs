//! The short reason for a slip: the first idea, from the plainest on, whose facts hold.

use connect4_core::{Board, Cell};
use connect4_solver::Verdict;

use super::briefing::{Brief, win_in_one};
use super::claim::Claim;
use super::contrast::Contrast;
use super::fact::{Fact, Finish, Merit, Need, Plan};
use super::idea::Idea;
use super::plan::has_threat;
use super::point::above;
use super::reason::{Question, Theme, Why};

/// A plan of no more plies than this is easier to see than a cell's worth.
const NEAR: usize = 4;
/// A loss within this many moves matters more than the win that was missed.
const NEAR_MOVES: usize = 4;
/// With more right answers than this, no one of them is the point.
const FEW_ANSWERS: usize = 2;

impl Brief {
    pub(super) fn of_slip(why: &Why, question: Question, contrast: &Contrast) -> Self {
        Slip::new(why, question, contrast).brief(win_in_one(why))
    }
}

/// A move that changed the outcome, or walked into a short tactic.
struct Slip<'a> {
    board: &'a Board,
    contrast: &'a Contrast,
    spoiled: Option<Cell>,
    /// How the opponent wins after it, in full and as a plan.
    refutation: Option<&'a Why>,
    allowed: Option<Plan>,
    /// How the mover would have won.
    missed: Option<Plan>,
}

impl<'a> Slip<'a> {
    fn new(why: &'a Why, question: Question, contrast: &'a Contrast) -> Self {
        let refutation = (question == Question::Column && why.side.is_some()).then_some(why);
        let better = contrast.better.as_ref().filter(|better| !better.moves.is_empty());
        Self {
            board: &why.board,
            contrast,
            spoiled: why.spoiled,
            refutation,
            allowed: refutation.and_then(|why| why.plan(1)),
            missed: better.and_then(|better| better.plan(1)),
        }
    }

    fn brief(&self, at_once: Option<Brief>) -> Brief {
        if let Some(brief) = self.contrast.better.as_ref().and_then(missed_win) {
            return brief;
        } else if let Some(brief) = at_once {
            return self.with_better(brief);
        }
        let is_combination = |plan: &Plan| plan.is_forcing || plan.finish == Finish::TwoNow;
        let is_near = |plan: &Plan| plan.cells.len() <= NEAR;
        // A threat that stood before does not say what the better move does.
        let is_new = |plan: &Plan| !plan.is_standing;
        let is_undercut = |plan: &Plan| matches!(plan.finish, Finish::Undercuts(_));
        let loses_soon = self.contrast.score.moves(self.board) <= NEAR_MOVES;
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
        let Contrast { played, score, .. } = *self.contrast;
        match score.verdict() {
            Verdict::Draw => Fact::OnlyDraws(played),
            _ => Fact::Claim(Claim::WinsAfter(played, score.moves(self.board))),
        }
    }

    fn told(&self, idea: Idea, fact: Fact, reply: Cell) -> Brief {
        let cells = [self.contrast.played, reply];
        self.with_better(Brief::new(idea, vec![self.result(), fact], &cells))
    }

    fn allows(&self, is_wanted: impl Fn(&Plan) -> bool) -> Option<Brief> {
        let plan = self.allowed.clone().filter(is_wanted)?;
        Some(self.with_better(Brief::of_plan(vec![self.result()], plan)))
    }

    fn misses(&self, is_wanted: impl Fn(&Plan) -> bool) -> Option<Brief> {
        let plan = self.missed.clone().filter(is_wanted)?;
        let better = Fact::Better { cell: plan.cells[0], merit: None, verdict: Verdict::Win };
        Some(Brief::of_plan(vec![self.result(), better], plan))
    }

    fn gives_up_own_threat(&self) -> Option<Brief> {
        let threat = self.spoiled?;
        let mut brief = self.told(Idea::OwnThreat, Fact::Claim(Claim::Spoils(threat)), threat);
        brief.sketch.moves.pop();
        brief.sketch.threats.push((threat, self.board.to_move()));
        Some(brief)
    }

    fn uses_last_waiting_move(&self) -> Option<Brief> {
        let played = self.contrast.played;
        let after = self.board.after(played.column).ok()?;
        let leaves_none = |reply: &&Cell| {
            after.after(reply.column).is_ok_and(|next| {
                !next.is_over()
                    && next.legal_moves().all(|column| {
                        next.landing(column).is_ok_and(|cell| !is_waiting_move(&next, cell))
                    })
            })
        };
        let reply = *self.contrast.answers.iter().find(leaves_none)?;
        is_waiting_move(self.board, played)
            .then(|| self.told(Idea::LastWaitingMove, Fact::NoWaitingMove(reply), reply))
    }

    fn misses_follow_up(&self) -> Option<Brief> {
        let better = self.contrast.better.as_ref().filter(|better| follows_up_at_once(better))?;
        let cells = better.landings();
        let verdict = self.contrast.best.verdict();
        let fact = Fact::Better { cell: cells[0], merit: Some(Merit::FollowsUp), verdict };
        Some(Brief::new(Idea::FollowUp, vec![self.result(), fact], &cells))
    }

    fn opens_cell(&self) -> Option<Brief> {
        let opened = above(self.contrast.played);
        (self.contrast.answers == [opened])
            .then(|| self.told(Idea::OpenedCell, Fact::Opens(opened, self.need_of(opened)), opened))
    }

    fn leaves_key_cell(&self) -> Option<Brief> {
        let Contrast { answers, best_moves, .. } = self.contrast;
        let key = *answers.iter().find(|cell| best_moves.contains(cell))?;
        (answers.len() <= FEW_ANSWERS)
            .then(|| self.told(Idea::KeyCell, Fact::Leaves(key, self.need_of(key)), key))
    }

    fn has_no_reason(&self) -> Brief {
        let cells = [self.contrast.played];
        let mut brief = Brief::without_reason(self.board, vec![self.result()], &cells);
        brief.facts.splice(1..1, self.better(&brief));
        brief
    }

    fn need_of(&self, cell: Cell) -> Option<Need> {
        let reasons = [self.refutation, self.contrast.better.as_ref()];
        reasons.into_iter().flatten().find_map(|why| why.need_of(cell))
    }

    fn with_better(&self, mut brief: Brief) -> Brief {
        brief.facts.extend(self.better(&brief));
        brief
    }

    /// The best move that most plainly answers what `brief` has said.
    fn better(&self, brief: &Brief) -> Option<Fact> {
        let Contrast { played, best, best_moves, better, .. } = self.contrast;
        let opponent = self.board.to_move().opponent();
        let first_best =
            |is_so: &dyn Fn(Cell) -> bool| best_moves.iter().copied().find(|&cell| is_so(cell));
        let key = brief.facts.iter().find_map(|fact| match fact {
            Fact::Leaves(key, _) => Some(*key),
            _ => None,
        });
        let told_plan = brief.facts.iter().find_map(|fact| match fact {
            Fact::Plan(plan) => Some(plan),
            _ => None,
        });
        let best_cell = better.as_ref().and_then(|better| better.landings().first().copied());
        let (cell, merit) = if let Some(key) = key {
            (key, Some(Merit::TakesItFirst))
        } else if let Some(block) = first_best(&|cell| has_threat(self.board, opponent, cell)) {
            (block, Some(Merit::Blocks))
        } else if let Some(plan) = self.missed.clone().filter(|plan| !plan.is_standing) {
            (plan.cells[0], Some(Merit::Starts(plan)))
        } else if let Some(cell) =
            told_plan.and_then(|plan| first_best(&|cell| plan.needs(self.board, cell)))
        {
            (cell, Some(Merit::BreaksLine))
        } else if better.as_ref().is_some_and(follows_up_at_once) {
            (best_cell?, Some(Merit::FollowsUp))
        } else {
            let cell = best_cell.or(best_moves.first().copied())?;
            let is_about_column =
                matches!(brief.idea, Idea::UnderThreat | Idea::OwnThreat | Idea::OpenedCell)
                    || told_plan.is_some_and(|plan| plan.cells.get(1) == Some(&above(*played)));
            (cell, is_about_column.then_some(Merit::KeepsAway))
        };
        Some(Fact::Better { cell, merit, verdict: best.verdict() })
    }
}

fn missed_win(better: &Why) -> Option<Brief> {
    let winner = better.side.filter(|_| better.theme == Theme::MissedWin)?;
    let fact = Fact::Claim(Claim::CouldHaveWonAtOnce(better.cells.clone()));
    let mut brief = Brief::new(Idea::WinAtOnce, vec![fact], &[]);
    brief.sketch.threats = better.cells.iter().map(|&cell| (cell, winner)).collect();
    Some(brief)
}

fn follows_up_at_once(why: &Why) -> bool {
    why.shares.is_some() && why.moves.len() == 1
}

/// Whether neither side has a threat straight above `cell`.
fn is_waiting_move(board: &Board, cell: Cell) -> bool {
    let mover = board.to_move();
    let mut threats = board.threats(mover).chain(board.threats(mover.opponent()));
    threats.all(|threat| threat != above(cell))
}
