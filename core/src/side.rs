use serde::{Deserialize, Serialize};

/// One of the two players. Either may start.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The side that starts unless something says otherwise.
    X,
    /// The other side.
    O,
}

impl Side {
    /// X, then O.
    pub const BOTH: [Self; 2] = [Self::X, Self::O];

    /// The other side.
    #[must_use]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }

    /// 0 for X and 1 for O, for keeping one of something per side.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Reads `X` or `O`, in either case.
    pub fn from_name(name: &str) -> Option<Self> {
        match name {
            "X" | "x" => Some(Self::X),
            "O" | "o" => Some(Self::O),
            _ => None,
        }
    }
}
