//! Setting up a board from its discs, with no moves to go by.

use std::collections::BTreeSet;

use crate::{Board, Column, Side, Size};

/// How many discs each column has.
type Heights = [u8; Size::MAX];

/// The search for an order of moves gives up after this many dead ends.
const MOST_DEAD_ENDS: usize = 500;

/// Why no game can have led to these discs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each field is")]
pub enum SetupError {
    #[error("there are {found} columns, but the board has {expected}")]
    Width { found: usize, expected: usize },
    #[error("column {column} is overfull: it has {discs} discs, but the board has {rows} rows")]
    Overfull { column: Column, discs: usize, rows: usize },
    #[error("impossible disc counts: X has {x} and O has {o}, but they take turns")]
    Counts { x: usize, o: usize },
    #[error("impossible disc counts: X has {x} and O has {o}, so it cannot be {to_move}'s turn")]
    Turn { x: usize, o: usize, to_move: Side },
    #[error("both sides have a line, but the first line ends the game")]
    TwoWinners,
    #[error("discs were played after the game was over: {0} already had a line")]
    PlayedOn(Side),
}

impl Board {
    /// A board with these columns of discs, each listed from the bottom.
    ///
    /// Without `to_move`, the side with fewer discs moves; with as many each, X does (unless X has
    /// just won). The counts and lines are checked, but not that some order of moves stacks the
    /// discs this way.
    pub fn from_columns(
        size: Size,
        columns: &[Vec<Side>],
        to_move: Option<Side>,
    ) -> Result<Self, SetupError> {
        if columns.len() != size.cols() {
            return Err(SetupError::Width { found: columns.len(), expected: size.cols() });
        }
        let mut board = Self::new(size, Side::X);
        let mut counts = [0_usize; 2];
        for (column, discs) in size.columns().zip(columns) {
            if discs.len() > size.rows() {
                return Err(SetupError::Overfull { column, discs: discs.len(), rows: size.rows() });
            }
            for (row, side) in discs.iter().enumerate() {
                board.discs[side.index()][column.index()] |= 1 << row;
                counts[side.index()] += 1;
            }
        }
        let [x, o] = counts;
        if x.abs_diff(o) > 1 {
            return Err(SetupError::Counts { x, o });
        }
        board.ply = (x + o) as u16;
        board.winner = match Side::BOTH.map(|side| board.has_line(side)) {
            [true, true] => return Err(SetupError::TwoWinners),
            [true, false] => Some(Side::X),
            [false, true] => Some(Side::O),
            [false, false] => None,
        };
        let behind = (x != o).then_some(if x < o { Side::X } else { Side::O });
        board.to_move = to_move.or(behind).or(board.winner.map(Side::opponent)).unwrap_or(Side::X);
        if behind.is_some_and(|side| side != board.to_move) {
            return Err(SetupError::Turn { x, o, to_move: board.to_move });
        }
        match board.winner {
            Some(winner) if !board.won_by_last_move(winner) => Err(SetupError::PlayedOn(winner)),
            _ => Ok(board),
        }
    }

    /// The discs as [`from_columns`](Self::from_columns) takes them.
    pub(crate) fn to_columns(self) -> Vec<Vec<Side>> {
        self.size.columns().map(|column| self.discs(column).collect()).collect()
    }

    /// False only if no order of turns that `first` begins can stack the discs this way.
    pub(crate) fn may_be_started_by(&self, first: Side) -> bool {
        self.may_stack([0; Size::MAX], self.ply(), first, &mut BTreeSet::new())
    }

    /// Whether the `left` discs above `heights` may be dropped in turn, with `side`'s first.
    fn may_stack(
        &self,
        heights: Heights,
        left: usize,
        side: Side,
        dead_ends: &mut BTreeSet<Heights>,
    ) -> bool {
        if left == 0 || dead_ends.len() >= MOST_DEAD_ENDS {
            return true;
        } else if dead_ends.contains(&heights) {
            return false;
        }
        let discs = &self.discs[side.index()];
        let mut columns = (0..self.size.cols()).filter(|&at| discs[at] >> heights[at] & 1 == 1);
        let may_go_on = columns.any(|column| {
            let mut next = heights;
            next[column] += 1;
            self.may_stack(next, left - 1, side.opponent(), dead_ends)
        });
        if !may_go_on {
            dead_ends.insert(heights);
        }
        may_go_on
    }

    fn has_line(&self, side: Side) -> bool {
        self.lined_cells(side).next().is_some()
    }

    /// Whether `winner` moved last, and lifting one top disc would leave it no line.
    fn won_by_last_move(&self, winner: Side) -> bool {
        let mut tops = self.lined_cells(winner).filter(|c| c.row + 1 == self.height(c.column));
        winner != self.to_move
            && tops.any(|cell| {
                let mut before = *self;
                before.discs[winner.index()][cell.column.index()] ^= 1 << cell.row;
                !before.has_line(winner)
            })
    }
}
