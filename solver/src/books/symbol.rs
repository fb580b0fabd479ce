use connect4_core::Size;

use crate::Score;

/// A slot's contents in a byte: 0 for no score, else the score plus 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbol(pub u8);

impl Symbol {
    pub(crate) fn of(score: Option<Score>) -> Self {
        Self(score.map_or(0, |score| (score.0 + 128) as u8))
    }

    /// Whether it is a score that some position on a board of `size` could have.
    pub(crate) fn is_possible(self, size: Size) -> bool {
        self.score().is_some_and(|score| score.0.unsigned_abs() as usize <= size.cells() / 2)
    }

    pub(crate) fn score(self) -> Option<Score> {
        (self.0 != 0).then(|| Score(i32::from(self.0) - 128))
    }
}
