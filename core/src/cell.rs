use std::fmt;

use serde::{Deserialize, Serialize};

/// One for each letter.
pub(crate) const MOST_COLUMNS: usize = 26;

/// A column, which is also a move. People count columns from 1; indexes count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(pub(crate) u8);

impl Column {
    /// The column with this index, if any board is that wide.
    pub fn from_index(index: usize) -> Option<Self> {
        (index < MOST_COLUMNS).then_some(Self(index as u8))
    }

    /// The column with this number, if any board is that wide.
    pub fn from_number(number: usize) -> Option<Self> {
        Self::from_index(number.checked_sub(1)?)
    }

    /// The column with this letter (`a` or `A` is the first).
    pub fn from_letter(letter: char) -> Option<Self> {
        letter.is_ascii_alphabetic().then(|| Self(letter.to_ascii_lowercase() as u8 - b'a'))
    }

    /// 0 for the leftmost column.
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// 1 for the leftmost column.
    pub fn number(self) -> usize {
        self.index() + 1
    }

    /// `a` for the leftmost column.
    pub fn letter(self) -> char {
        char::from(b'a' + self.0)
    }
}

/// Shows the column's number.
impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// A place for one disc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Cell {
    /// Its column.
    pub column: Column,
    /// Its row: 0 is the bottom.
    pub row: usize,
}

/// Shows the cell's name: `d1` is the bottom of the fourth column.
impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.column.letter(), self.row.saturating_add(1))
    }
}
