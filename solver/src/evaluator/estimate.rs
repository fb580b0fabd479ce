//! Each column's chance, where there is no time to prove its outcome.

use std::cmp::Reverse;
use std::fmt;

use connect4_core::Column;
use serde::{Deserialize, Serialize};

use crate::{Analysis, Bounds, Verdict};

/// The share of the point that a side may expect, with a draw counting half.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Chance(u16);

impl Chance {
    /// A chance is held in thousandths.
    const WHOLE: u16 = 1000;
    const HALF: u16 = Self::WHOLE / 2;
    /// An estimate stays this far from certainty, so that it never reads as 0% or 100%.
    const DOUBT: u16 = 10;

    /// From 0 to 1.
    pub fn share(self) -> f64 {
        f64::from(self.0) / f64::from(Self::WHOLE)
    }

    /// The outcome, if this chance is a proved one.
    pub fn verdict(self) -> Option<Verdict> {
        [Verdict::Loss, Verdict::Draw, Verdict::Win]
            .into_iter()
            .find(|&verdict| self == verdict.into())
    }

    pub(super) fn estimated(share: f32) -> Self {
        let thousandths = (share * f32::from(Self::WHOLE)).round() as u16;
        // Exactly a half is kept for a draw that is proved.
        let thousandths = thousandths + u16::from(thousandths == Self::HALF);
        Self(thousandths.clamp(Self::DOUBT, Self::WHOLE - Self::DOUBT))
    }

    /// The nearest chance that agrees with what is proved.
    #[must_use]
    pub fn within(self, proved: Bounds) -> Self {
        match (proved.lower.verdict(), proved.upper.verdict()) {
            (lower, upper) if lower == upper => lower.into(),
            (Verdict::Draw, _) => self.max(Self(Self::HALF + 1)),
            (_, Verdict::Draw) => self.min(Self(Self::HALF - 1)),
            _ => self,
        }
    }
}

/// Exactly 0, a half or 1.
impl From<Verdict> for Chance {
    fn from(verdict: Verdict) -> Self {
        Self((verdict as i16 + 1) as u16 * Self::HALF)
    }
}

/// Shows, for example, `62%`.
impl fmt::Display for Chance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{:.0}%", 100.0 * self.share()))
    }
}

/// The chance that each column gives the side to move. Unlike an [`Analysis`], it proves nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Estimate(pub(super) Vec<(Column, Chance)>);

impl Estimate {
    /// The nodes behind the estimates of a hint, an analysis and a review. With one budget, they agree.
    pub const USUAL_NODES: u64 = 60_000;

    /// Each legal column with its chance, the best first.
    pub fn columns(&self) -> impl Iterator<Item = (Column, Chance)> {
        self.0.iter().copied()
    }

    /// The chance of one column, if it can be played.
    pub fn get(&self, column: Column) -> Option<Chance> {
        self.columns().find(|&(own, _)| own == column).map(|(_, chance)| chance)
    }

    /// The column that looks best, unless the game is over.
    pub fn best(&self) -> Option<(Column, Chance)> {
        self.columns().next()
    }

    /// The same, put right wherever `proved` says otherwise.
    #[must_use]
    pub fn within(mut self, proved: &Analysis) -> Self {
        for (column, chance) in &mut self.0 {
            *chance = proved.get(*column).map_or(*chance, |bounds| chance.within(bounds));
        }
        let proved_best = proved.best();
        self.0.sort_by_key(|&(column, chance)| Reverse((chance, proved_best.contains(&column))));
        self
    }
}
