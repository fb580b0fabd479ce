//! The facts that a reason is told in. Each becomes one sentence.

use connect4_core::{Cell, Side};
use serde::{Deserialize, Serialize};

/// A move of a reason's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Step {
    pub side: Side,
    pub cell: Cell,
    /// Whether the other side would have won in this cell.
    pub is_block: bool,
}

/// A claim that names no side is about the reason's winner, or about the side that it beats.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Claim {
    /// The move lets the opponent block the mover's own threat here.
    Spoils(Cell),
    WinsAtOnce(Vec<Cell>),
    CouldHaveWonAtOnce(Vec<Cell>),
    /// The move fills the cell straight under this threat.
    FillsUnder(Cell),
    LeavesOpen(Cell),
    /// The winner needs this many moves with best play: from the start, by a move, or after one.
    Wins(usize),
    WinsBy(Cell, usize),
    WouldHaveWonBy(Cell, usize),
    WinsAfter(Cell, usize),
    /// The move fills the cell under this one, which the winner plays.
    Opens(Cell),
    /// These threats stand at the start.
    AlreadyHas(Vec<Cell>),
    /// Best play, and the threats that it adds. With no steps, they come of the move just told.
    Play {
        steps: Vec<Step>,
        threats: Vec<Cell>,
        is_continued: bool,
    },
    /// Best play in which each of the loser's moves is a block, and the threats that then stand.
    Forces {
        steps: Vec<Step>,
        threats: Vec<Cell>,
    },
    /// The lower threat is playable.
    StackedNow(Cell),
    StackedLater(Cell),
    TwoNow,
    TwoLater,
    /// The loser must play under one of these threats: against following up, now, or in best play.
    FollowsUp(Vec<Cell>),
    NoMoveLeft(Vec<Cell>),
    RunsOut(Vec<Cell>),
    /// `threat` is on the loser's row, but another in the ending keeps an odd number of cells empty.
    CountTurns {
        threat: Cell,
        by: Cell,
        empty: usize,
    },
    Spare {
        follower: Side,
        cells: Vec<Cell>,
    },
    /// The idea wins against every defence: from the start if the loser has had no choice, and
    /// otherwise from the line's end. `slowest` bounds its moves in all, if that is above best play's.
    Holds {
        from_start: bool,
        slowest: Option<usize>,
    },
    IsBestPlayOnly,
    /// The position or the move in this cell draws.
    Draws(Option<Cell>),
    FillsUp,
    NoLineLeft,
    HoldsDraw(Side),
    /// The follower takes these threats of the other side.
    GetsThereFirst {
        follower: Side,
        threats: Vec<Cell>,
    },
}
