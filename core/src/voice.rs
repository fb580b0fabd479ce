//! How sentences name the sides and number the columns.

use crate::cell::{Base, Column};
use crate::side::Side;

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
