//! A side's play in a few figures.

use std::fmt;

use connect4_core::text::count;

use super::graded::{Grade, Move};

/// A side's accuracy, mistakes and blunders. A move that only changes how long the game takes costs nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Scorecard {
    /// From 0 to 100.
    pub accuracy: f64,
    /// The moves that gave half a point away.
    pub mistakes: usize,
    /// The moves that gave a whole point away.
    pub blunders: usize,
    /// The moves that gave no point away, but overlooked a short tactic.
    pub oversights: usize,
    /// Whether it rests on estimates, and not on proofs alone.
    pub is_estimated: bool,
}

impl Scorecard {
    pub(super) fn of(moves: &[&Move]) -> Option<Self> {
        let grade_of = |played: &&Move| {
            let estimated = played.estimated.as_ref().map(|estimated| estimated.grade);
            let grade = played.grade().or(estimated);
            match grade {
                Some(error) if error.is_error() => Some(error),
                _ if played.is_flawed() => Some(Grade::Inaccuracy),
                _ => (grade.is_some() || played.keeps_outcome()).then_some(Grade::Best),
            }
        };
        let grades: Vec<Grade> = moves.iter().map(grade_of).collect::<Option<_>>()?;
        let credit: f64 = grades.iter().copied().map(Grade::credit).sum();
        let number_of = |wanted| grades.iter().filter(|&&grade| grade == wanted).count();
        (!grades.is_empty()).then(|| Self {
            accuracy: credit / grades.len() as f64,
            mistakes: number_of(Grade::Mistake),
            blunders: number_of(Grade::Blunder),
            oversights: number_of(Grade::Inaccuracy),
            is_estimated: moves.iter().any(|played| played.outcome().is_none()),
        })
    }

    /// Such as `2 mistakes, 1 blunder`, with the oversights if there are any.
    pub fn counts_in_words(&self) -> String {
        let mut counts = vec![count(self.mistakes, "mistake"), count(self.blunders, "blunder")];
        counts.extend((self.oversights > 0).then(|| count(self.oversights, "oversight")));
        counts.join(", ")
    }
}

/// Shows `87% accuracy, 2 mistakes, 1 blunder`.
impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let doubt = if self.is_estimated { " (estimated)" } else { "" };
        write!(f, "{:.0}% accuracy, {}{doubt}", self.accuracy, self.counts_in_words())
    }
}
