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

/// The prover's move in one position.
#[derive(Clone, Debug)]
pub(crate) struct Step {
    pub column: u8,
    /// The bytes of the cover that ends this branch. With none, every reply is met in its turn.
    pub cover: Option<Vec<u8>>,
}

/// A step's first byte is its column, plus this many times its kind.
const KIND: u8 = 32;
const GO_ON: u8 = 0;
const BARE_COVER: u8 = 1;
/// The opponent has no room for a line. Version 1 has this kind, which is a case of a bare cover.
const NO_ROOM: u8 = 2;
const STATED_COVER: u8 = 3;

impl Step {
    /// Added to the first byte of a step whose position is met again.
    pub(crate) const MARK: u8 = 128;
    /// In a cover, this is added to the first of two cells in different columns.
    pub(crate) const ACROSS: u8 = 128;
    /// Until a strategy's steps are marked, this stands for a position that has had its step.
    pub(crate) const ELSEWHERE: u8 = u8::MAX;

    pub(crate) fn write(&self, bytes: &mut Vec<u8>) {
        match self.cover.as_deref() {
            None => bytes.push(self.column + KIND * GO_ON),
            Some([]) => bytes.push(self.column + KIND * BARE_COVER),
            Some(cover) => {
                bytes.extend([self.column + KIND * STATED_COVER, cover.len() as u8]);
                bytes.extend(cover);
            }
        }
    }

    /// Takes a step that has no mark off the front of `bytes`.
    pub(crate) fn read(bytes: &mut &[u8]) -> Option<Self> {
        let first = *bytes.split_off_first()?;
        let cover = match first / KIND {
            GO_ON => None,
            BARE_COVER | NO_ROOM => Some(Vec::new()),
            STATED_COVER => {
                let len = usize::from(*bytes.split_off_first()?);
                Some(bytes.split_off(..len)?.to_vec())
            }
            _ => return None,
        };
        Some(Self { column: first % KIND, cover })
    }

    /// Takes [`ELSEWHERE`](Self::ELSEWHERE) off the front of `bytes`, if it is there.
    pub(crate) fn skip_elsewhere(bytes: &mut &[u8]) -> bool {
        let rest = bytes.strip_prefix(&[Self::ELSEWHERE]);
        *bytes = rest.unwrap_or(bytes);
        rest.is_some()
    }

    /// The column, if the strategy goes on after it.
    pub(crate) fn onward(&self) -> Option<u8> {
        self.cover.is_none().then_some(self.column)
    }

    /// The same step in the mirror image.
    pub(crate) fn mirrored(mut self, rows: u8, cols: u8) -> Self {
        // A garbled cell stays garbled, for the checker to refuse.
        let opposite = |column: u8| (cols - 1).checked_sub(column).unwrap_or(column);
        self.column = opposite(self.column);
        for byte in self.cover.iter_mut().flatten() {
            let cell = *byte % Self::ACROSS;
            let row = cell % (rows + 1);
            *byte = *byte - cell + opposite(cell / (rows + 1)) * (rows + 1) + row;
        }
        self
    }
}
