//! Counting a player's good moves.

use serde::{Deserialize, Serialize};

use super::graded::{Grade, Move};

/// The normal quantile of a 95% interval.
const Z: f64 = 1.96;

/// How often a player found a best move, and how often it kept the outcome when it could have slipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Marks {
    /// The moves that were graded.
    pub moves: usize,
    /// Those with the best score.
    pub perfect: usize,
    /// The moves where some column would have changed the outcome.
    pub critical: usize,
    /// Those of them that kept it.
    pub kept: usize,
}

impl Marks {
    /// Counts a move, unless it is unknown.
    pub fn add(&mut self, played: &Move) {
        let (Some(grade), Some(judgement)) = (played.grade(), &played.judgement) else { return };
        self.moves += 1;
        self.perfect += usize::from(grade == Grade::Best);
        let is_critical = judgement.is_critical == Some(true);
        self.critical += usize::from(is_critical);
        self.kept += usize::from(is_critical && !grade.is_error());
    }

    /// The share of moves that were best, from 0 to 1.
    pub fn perfect_share(&self) -> Option<f64> {
        (self.moves > 0).then(|| self.perfect as f64 / self.moves as f64)
    }

    /// The share of critical moves that kept the outcome, from 0 to 1.
    pub fn kept_share(&self) -> Option<f64> {
        (self.critical > 0).then(|| self.kept as f64 / self.critical as f64)
    }

    /// Wilson's 95% interval for [`perfect_share`](Self::perfect_share).
    pub fn perfect_interval(&self) -> Option<[f64; 2]> {
        self.perfect_share().map(|share| wilson(share, self.moves))
    }

    /// Wilson's 95% interval for [`kept_share`](Self::kept_share).
    pub fn kept_interval(&self) -> Option<[f64; 2]> {
        self.kept_share().map(|share| wilson(share, self.critical))
    }
}

fn wilson(share: f64, count: usize) -> [f64; 2] {
    let pull = Z * Z / count as f64;
    let centre = (share + pull / 2.0) / (1.0 + pull);
    let reach = (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt() / (1.0 + pull);
    [(centre - reach).max(0.0), (centre + reach).min(1.0)]
}
