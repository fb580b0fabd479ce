use std::fmt;

use crate::cell::{Column, MOST_COLUMNS};
use crate::text::count;

/// A board's rows and columns, and the length of line that wins on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Size {
    rows: u8,
    cols: u8,
    connect: u8,
}

/// A measure outside 1 to [`Size::MAX`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{what} must be from 1 to {max}, not {value}", max = Size::MAX)]
pub struct SizeError {
    what: &'static str,
    value: usize,
}

impl Size {
    /// The most rows, the most columns and the longest line.
    pub const MAX: usize = MOST_COLUMNS;
    /// Six rows, seven columns, four in a line.
    pub const STANDARD: Self = Self { rows: 6, cols: 7, connect: 4 };

    /// Checks each measure. A line too long for the board is allowed: every game is then a draw.
    pub fn new(rows: usize, cols: usize, connect: usize) -> Result<Self, SizeError> {
        let check = |what, value| match value {
            1..=Self::MAX => Ok(value as u8),
            _ => Err(SizeError { what, value }),
        };
        Ok(Self {
            rows: check("rows", rows)?,
            cols: check("columns", cols)?,
            connect: check("the line length", connect)?,
        })
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The length of line that wins.
    pub fn connect(self) -> usize {
        self.connect.into()
    }

    /// The number of cells, which is also the length of the longest game.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    /// Twice a column's distance from the centre, which is a whole number on any width.
    pub fn off_centre(self, column: Column) -> usize {
        (2 * column.index() + 1).abs_diff(self.cols())
    }

    /// Every column, from the left.
    pub fn columns(self) -> impl DoubleEndedIterator<Item = Column> + ExactSizeIterator + Clone {
        (0..self.cols).map(Column)
    }
}

impl Default for Size {
    fn default() -> Self {
        Self::STANDARD
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} by {}", count(self.rows(), "row"), count(self.cols(), "column"))?;
        if self.connect != Self::STANDARD.connect {
            write!(f, ", connect {}", self.connect)?;
        }
        Ok(())
    }
}
