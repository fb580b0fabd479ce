//! How sentences name the sides, the columns and the moves.

use crate::text::{joined, listed};
use crate::{Board, Cell, Column, Side, Size};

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

/// The names that a reader knows. The default is for a player in a terminal: X and O, and cells such as `d1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Voice {
    names: [&'static str; 2],
    /// `None` if columns have letters.
    base: Option<Base>,
}

impl Voice {
    /// A player's voice, which names a move by its cell. `names` are X's and O's.
    pub const fn new(names: [&'static str; 2]) -> Self {
        Self { names, base: None }
    }

    /// What `side` is called.
    pub fn side(self, side: Side) -> &'static str {
        self.names[side.index()]
    }

    /// Whether it names cells, so that a drawing must number its rows.
    pub fn names_cells(self) -> bool {
        self.base.is_none()
    }

    /// The label of `column`: `d`, or its number.
    pub fn column(self, column: Column) -> String {
        match self.base {
            Some(base) => base.number(column).to_string(),
            None => column.letter().to_string(),
        }
    }

    /// A move in a table: `d1`, or its column's number.
    pub fn short_move(self, board: &Board, column: Column) -> String {
        match self.base {
            Some(_) => self.column(column),
            None => Cell { column, row: board.height(column) }.to_string(),
        }
    }

    /// A move in a sentence: `d1`, or `column 4`.
    pub fn one_move(self, board: &Board, column: Column) -> String {
        self.any_move(board, &[column])
    }

    /// A choice of moves in a sentence: `c1, d1 or e1`, or `column 3, 4 or 5`.
    pub fn any_move(self, board: &Board, columns: &[Column]) -> String {
        let moves = Vec::from_iter(columns.iter().map(|&column| self.short_move(board, column)));
        let noun = if self.names_cells() { "" } else { "column " };
        format!("{noun}{}", listed(&moves, "or"))
    }

    /// Where a move lands: `at d1`, or `in column 4`.
    pub fn at(self, board: &Board, column: Column) -> String {
        let preposition = if self.names_cells() { "at" } else { "in" };
        format!("{preposition} {}", self.one_move(board, column))
    }

    /// Moves that follow one another from `board`, with spaces between them.
    pub fn line(self, board: &Board, moves: &[Column]) -> String {
        let mut board = *board;
        let name = |&column: &Column| {
            let name = self.short_move(&board, column);
            board.play(column).is_ok().then_some(name)
        };
        joined(moves.iter().map_while(name), " ")
    }
}

/// A program's voice, which gives a move as its column's number.
impl From<Base> for Voice {
    fn from(base: Base) -> Self {
        Self { base: Some(base), ..Self::default() }
    }
}

impl Default for Voice {
    fn default() -> Self {
        Self::new(["X", "O"])
    }
}
