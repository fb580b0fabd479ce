//! Grading by estimate, for the moves that could not be solved. Every sentence says what is only an estimate.

use connect4_core::Column;
use connect4_solver::{Chance, Estimate, Evaluator, Limits, Verdict};
use serde::{Deserialize, Serialize};

use super::graded::{Grade, Move};

/// Columns this near the best chance cannot be told from it.
const TIE: f64 = 0.02;
/// The least that a mistake and a blunder give away. Proved ones give a half and the whole.
const MISTAKE: f64 = 0.2;
const BLUNDER: f64 = 0.45;
/// The nodes of a first look, which every move gets before any gets more.
const FIRST_LOOK: u64 = 1_000;

/// What the evaluator makes of a move that has no grade.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct EstimatedGrade {
    /// The grade that the chances suggest.
    pub grade: Grade,
    /// The chance that the move leaves its side.
    pub chance: Chance,
    /// The columns that look best, the very best first.
    pub best: Vec<Column>,
    /// The chance that the very best would have left it.
    pub best_chance: Chance,
}

impl EstimatedGrade {
    /// `outcome` is what the move is proved to lead to, if that is known.
    fn new(played: &Move, estimate: &Estimate, outcome: Option<Verdict>) -> Option<Self> {
        // A short line may have proved that the move was not best.
        let may_be_best =
            |&(column, _): &(Column, Chance)| column != played.column || played.why.is_none();
        let (_, best_chance) = estimate.columns().find(may_be_best)?;
        let best = estimate.columns().filter(may_be_best);
        let best = best.filter(|(_, chance)| best_chance.share() - chance.share() <= TIE);
        let best = Vec::from_iter(best.map(|(column, _)| column));
        let mover = played.board.to_move();
        let line_winner = played.why.as_ref().and_then(|why| why.side);
        let best_chance =
            if line_winner == Some(mover) { Verdict::Win.into() } else { best_chance };
        let outcome = outcome.or((line_winner == Some(mover.opponent())).then_some(Verdict::Loss));
        let chance = outcome.map(Chance::from).or(estimate.get(played.column))?;
        // Only a proof can put a move above the one that looks best.
        if chance > best_chance && played.why.is_none() {
            return Some(Self {
                grade: Grade::Best,
                chance,
                best: vec![played.column],
                best_chance: chance,
            });
        }
        let grade = match best_chance.share() - chance.share() {
            _ if best.contains(&played.column) => Grade::Best,
            _ if played.keeps_outcome() => Grade::Inaccuracy,
            BLUNDER.. => Grade::Blunder,
            MISTAKE.. => Grade::Mistake,
            _ => Grade::Inaccuracy,
        };
        Some(Self { grade, chance, best, best_chance })
    }

    /// What the move gives away, from 0 to 1.
    pub fn cost(&self) -> f64 {
        (self.best_chance.share() - self.chance.share()).max(0.0)
    }

    /// `likely best`, `likely fine`, `likely mistake` or `likely blunder`.
    pub fn in_words(&self) -> String {
        match self.grade {
            Grade::Inaccuracy => "likely fine".to_owned(),
            grade => format!("likely {grade}"),
        }
    }

    /// A sentence on where the move leaves its side.
    pub fn chance_in_words(&self) -> String {
        match self.chance.verdict() {
            Some(verdict) => format!("It leads to a {verdict}."),
            None => format!("The mover's estimated chance is then {}.", self.chance),
        }
    }

    /// A clause on what the move gives away.
    pub fn cost_in_words(&self) -> String {
        let Self { chance, best_chance, .. } = *self;
        match (best_chance.verdict(), chance.verdict()) {
            (Some(_), Some(_)) => "gives up a win".to_owned(),
            (Some(_), None) => {
                format!("misses a forced win, and leaves an estimated chance of {chance}")
            }
            (None, Some(verdict)) => {
                format!("leads to a {verdict}, from an estimated chance of {best_chance}")
            }
            (None, None) => {
                format!("cuts its side's estimated chance from {best_chance} to {chance}")
            }
        }
    }
}

/// Estimates each move that has no grade, from ever more nodes up to `most_nodes`.
pub(super) fn estimate_all(
    moves: &[Move],
    evaluator: &Evaluator,
    most_nodes: u64,
    limits: &Limits,
) -> Vec<Option<Estimate>> {
    let mut estimates = vec![None; moves.len()];
    let mut budgets = vec![FIRST_LOOK, Estimate::USUAL_NODES.min(most_nodes), most_nodes];
    budgets.dedup();
    for nodes in budgets {
        for (played, kept) in moves.iter().zip(&mut estimates).rev() {
            if played.grade().is_some() {
                continue;
            }
            let estimate = evaluator.estimate(&played.board, &limits.clone().nodes(nodes));
            if limits.reached() {
                return estimates;
            }
            *kept = Some(estimate);
        }
    }
    estimates
}

/// Gives each move that still has no grade the one that its estimate suggests.
pub(super) fn grade_all(moves: &mut [Move], estimates: &[Option<Estimate>]) {
    // What is proved of the position after a move is proved of the move.
    let mut next_movers_outcome: Option<Verdict> = None;
    for (played, estimate) in moves.iter_mut().zip(estimates).rev() {
        let outcome = played.outcome().or(next_movers_outcome.map(|verdict| -verdict));
        let estimate = estimate.as_ref().filter(|_| played.grade().is_none());
        played.estimated =
            estimate.and_then(|estimate| EstimatedGrade::new(played, estimate, outcome));
        next_movers_outcome = played.outcomes().map(|outcomes| outcomes.before);
    }
}
