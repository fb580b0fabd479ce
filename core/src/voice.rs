//! How sentences name the sides and number the columns.

use crate::{Column, Side, Size};

/// The number of the leftmost column, in text that is read or written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Base {
    /// As programs count.
    Zero,
    /// As people count.
    #[default]
    One,
}

impl Base {
    /// The number of `column` in this base.
    pub fn number(self, column: Column) -> usize {
        column.index() + self.first()
    }

    /// Writes moves as digits, or with commas on a board of more than nine columns.
    pub fn notation(self, size: Size, moves: &[Column]) -> String {
        let numbers: Vec<_> = moves.iter().map(|&column| self.number(column).to_string()).collect();
        match &numbers[..] {
            _ if size.cols() <= 9 => numbers.concat(),
            // With no separator, `12` would be two moves.
            [only] if only.len() > 1 => format!("{only},"),
            _ => numbers.join(","),
        }
    }

    pub(crate) fn first(self) -> usize {
        usize::from(self == Self::One)
    }
}

/// The names and numbers that a reader knows. The default speaks of X and O, and counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voice {
    names: [&'static str; 2],
    base: Base,
}

impl Voice {
    /// `names` are X's and O's.
    pub const fn new(names: [&'static str; 2], base: Base) -> Self {
        Self { names, base }
    }

    /// What `side` is called.
    pub fn side(self, side: Side) -> &'static str {
        self.names[side.index()]
    }

    /// The number of `column`.
    pub fn column(self, column: Column) -> usize {
        self.base.number(column)
    }
}

impl From<Base> for Voice {
    fn from(base: Base) -> Self {
        Self::new(["X", "O"], base)
    }
}

impl Default for Voice {
    fn default() -> Self {
        Base::One.into()
    }
}
