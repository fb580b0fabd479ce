//! What a proof is made of. `docs/proof-format.md` gives the format.

use serde::{Deserialize, Serialize};

/// What a strategy achieves for its *prover*.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Goal {
    Win,
    NotLose,
}

impl Goal {
    /// The least score that reaches it.
    pub(crate) fn target(self) -> i32 {
        match self {
            Self::Win => 1,
            Self::NotLose => 0,
        }
    }

    /// What the other side achieves if this is not reached.
    pub(crate) fn opposed(self) -> Self {
        match self {
            Self::Win => Self::NotLose,
            Self::NotLose => Self::Win,
        }
    }
}

/// Who is to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Turn {
    Prover,
    Opponent,
}

/// What comes after the prover's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Every reply is met in its turn.
    GoOn,
    /// Following the opponent is enough.
    Pairing,
    /// The opponent has no room for a line.
    NoRoom,
}

/// The prover's move in one position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub column: u8,
    pub ending: Ending,
}

impl Step {
    /// A step's byte is its column, plus this many times the number of its ending.
    const KIND: u8 = 32;
    /// In a part of a proof, this stands for a position that has had its step. A whole proof has nothing
    /// there, since its reader has seen every position before.
    pub(crate) const ELSEWHERE: u8 = u8::MAX;

    pub(crate) fn byte(self) -> u8 {
        self.column + Self::KIND * self.ending as u8
    }

    pub(crate) fn from_byte(byte: u8) -> Option<Self> {
        let endings = [Ending::GoOn, Ending::Pairing, Ending::NoRoom];
        let ending = *endings.get(usize::from(byte / Self::KIND))?;
        Some(Self { column: byte % Self::KIND, ending })
    }
}
