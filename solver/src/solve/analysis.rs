use connect4_core::Column;
use serde::{Deserialize, Serialize};

use crate::Bounds;

/// What is known about every column of a position.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Analysis(pub(super) Vec<(Column, Bounds)>);

impl Analysis {
    /// Each legal column, from the left, with bounds on what the mover gets by playing it.
    pub fn columns(&self) -> impl Iterator<Item = (Column, Bounds)> {
        self.0.iter().copied()
    }

    /// The bounds on one column, if it can be played.
    pub fn get(&self, column: Column) -> Option<Bounds> {
        self.columns().find(|&(c, _)| c == column).map(|(_, bounds)| bounds)
    }

    /// Whether every column's score is exact. Only a limit leaves it otherwise.
    pub fn is_complete(&self) -> bool {
        self.columns().all(|(_, bounds)| bounds.exact().is_some())
    }

    /// Whether every column is proved to win, to draw or to lose.
    pub fn has_every_verdict(&self) -> bool {
        self.columns().all(|(_, bounds)| bounds.verdict().is_some())
    }

    /// Bounds on the position's own score; `None` for a finished game.
    pub fn bounds(&self) -> Option<Bounds> {
        let lower = self.columns().map(|(_, bounds)| bounds.lower).max()?;
        let upper = self.columns().map(|(_, bounds)| bounds.upper).max()?;
        Some(Bounds { lower, upper })
    }

    /// What this and another analysis of the same position say between them.
    pub(super) fn with(mut self, other: &Self) -> Self {
        for ((_, own), (_, bounds)) in self.0.iter_mut().zip(other.columns()) {
            *own = own.within(bounds);
        }
        self
    }

    /// The columns that are proved to be at least as good as any other.
    pub fn best(&self) -> Vec<Column> {
        let top = self.bounds().map(|bounds| bounds.upper);
        let best = self.columns().filter(|(_, bounds)| Some(bounds.lower) == top);
        best.map(|(column, _)| column).collect()
    }
}
