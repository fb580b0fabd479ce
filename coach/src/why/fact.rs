//! The facts that a short reason is told in.

use connect4_core::{Cell, Column, Side};
use connect4_solver::Verdict;
use serde::{Deserialize, Serialize};

use super::claim::Claim;
use super::idea::Idea;

/// The most plies that a short reason looks ahead, the move asked about included.
pub(crate) const HORIZON: usize = 8;

/// What is drawn with a short reason.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sketch {
    /// At most eight moves, from the reason's board.
    pub moves: Vec<Column>,
    /// The threats that then stand, each with its owner.
    pub threats: Vec<(Cell, Side)>,
}

impl Sketch {
    pub(crate) fn threat_cells(&self) -> Vec<Cell> {
        self.threats.iter().map(|&(cell, _)| cell).collect()
    }
}

/// The start of a line of best play, up to the threats that decide it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub winner: Side,
    /// Where its discs land. The first `told` of them have been named in an earlier sentence.
    pub cells: Vec<Cell>,
    pub told: usize,
    pub threats: Vec<Cell>,
    /// Whether the threats stood before the first move.
    pub is_standing: bool,
    /// Whether each of the loser's moves that has not been told is a block.
    pub is_forcing: bool,
    /// Whether the full reason has more threats, under which the loser may play instead.
    #[serde(default)]
    pub has_other_threats: bool,
    pub finish: Finish,
}

/// How a plan's threats win.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Finish {
    TwoNow,
    TwoLater,
    Stacked,
    /// If every other column fills up, it is the loser who must play under the threat.
    OwnRow,
    /// The threat lies under this one of the loser's.
    Undercuts(Cell),
    /// The threat is on the loser's row, but this second one keeps an odd number of cells empty.
    Turned {
        by: Cell,
        empty: usize,
    },
}

impl Plan {
    pub(super) fn idea(&self) -> Idea {
        match self.finish {
            Finish::TwoNow | Finish::Stacked if self.is_forcing => Idea::ForcingLine,
            Finish::TwoNow | Finish::TwoLater => Idea::DoubleThreat,
            Finish::Stacked => Idea::StackedThreats,
            Finish::OwnRow if is_on_odd_row(self.threats[0]) => Idea::OddThreat,
            Finish::OwnRow => Idea::EvenThreat,
            Finish::Undercuts(_) => Idea::Undercut,
            Finish::Turned { .. } => Idea::TurnedCount,
        }
    }
}

/// People count the rows from 1.
pub(super) fn is_on_odd_row(cell: Cell) -> bool {
    cell.row.is_multiple_of(2)
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Fact {
    /// A sentence that the full reason has too.
    Claim(Claim),
    /// The move in this cell draws, where another wins.
    OnlyDraws(Cell),
    /// The move blocks the opponent's playable threat.
    Blocks,
    Plan(Plan),
    /// The move makes this cell playable, and it is the opponent's only right answer.
    Opens(Cell, Option<WinningLine>),
    /// The opponent answers in this cell, which would have kept the mover's outcome.
    Leaves(Cell, Option<WinningLine>),
    /// After this reply, each of the mover's moves is under a threat of one side or the other.
    NoWaitingMove(Cell),
    /// After these moves, the follower holds the draw. Without spare cells it never changes column.
    Holds {
        cells: Vec<Cell>,
        follower: Side,
        has_spare_cells: bool,
    },
    /// After these moves, nobody can make a line.
    NoLineLeft(Vec<Cell>),
    /// In the standard opening, that is to be expected.
    NoShortReason {
        is_opening: bool,
    },
    /// This move gets `verdict`, or if that is a loss, lasts longer.
    Better {
        cell: Cell,
        merit: Option<Effect>,
        verdict: Verdict,
    },
}

/// The line between these two ends holds the cell, and is the one that `side` wins with in best play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct WinningLine {
    pub side: Side,
    pub ends: [Cell; 2],
}

/// What a better move does.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Effect {
    Blocks,
    /// It starts this plan.
    Starts(Plan),
    /// It takes the cell that the reason has just named.
    TakesItFirst,
    /// Its cell is in every line that the opponent's threat would complete.
    BreaksLine,
    /// Follow-up is proved after it.
    FollowsUp,
    /// It is in another column than the move played.
    KeepsAway,
}
