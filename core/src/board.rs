use crate::{Cell, Column, Side, Size};

/// A position: the discs and whose turn it is. It holds no history; [`Game`](crate::Game) does.
///
/// ```
/// use connect4_core::{Board, Column, Side, Size};
///
/// let mut board = Board::new(Size::STANDARD, Side::X);
/// let cell = board.play(Column::from_number(4).unwrap())?;
/// assert_eq!(board.get(cell)?, Some(Side::X));
/// assert_eq!(board.to_move(), Side::O);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    /// For each side and column, bit `r` is a disc in row `r`.
    pub(crate) discs: [[u32; Size::MAX]; 2],
    pub(crate) size: Size,
    pub(crate) ply: u16,
    pub(crate) to_move: Side,
    pub(crate) winner: Option<Side>,
}

/// How a game ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// A side made a line.
    Win {
        /// Who made it.
        winner: Side,
        /// Every cell of every line made, in order.
        cells: Vec<Cell>,
    },
    /// The board filled up with no line.
    Draw,
}

/// Why a disc cannot be dropped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveError {
    /// The board is not that wide.
    #[error("there is no column {number}: the columns are 1 to {cols}")]
    NoSuchColumn {
        /// The column asked for, counted from 1.
        number: usize,
        /// The board's width.
        cols: usize,
    },
    /// The column has no room.
    #[error("column {0} is full")]
    ColumnFull(Column),
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
}

/// A cell that the board does not have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} is off the board")]
pub struct OffBoard(Cell);

/// Steps in column and row along the four kinds of line.
const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// The empty standard board, with X to move.
impl Default for Board {
    fn default() -> Self {
        Self::new(Size::STANDARD, Side::X)
    }
}

impl Board {
    /// An empty board on which `first` moves first.
    pub fn new(size: Size, first: Side) -> Self {
        Self { discs: [[0; Size::MAX]; 2], size, ply: 0, to_move: first, winner: None }
    }

    /// The board's size.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The number of discs on the board.
    pub fn ply(&self) -> usize {
        self.ply.into()
    }

    /// The number of the next move, as people are told it. Each side counts its own, as in "wins in 3 moves".
    pub fn move_number(&self) -> usize {
        self.ply() / 2 + 1
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// The side that moved first.
    pub fn first(&self) -> Side {
        if self.ply.is_multiple_of(2) { self.to_move } else { self.to_move.opponent() }
    }

    /// The number of discs in a column; 0 for one that is off the board.
    pub fn height(&self, column: Column) -> usize {
        (self.discs[0][column.index()] | self.discs[1][column.index()]).count_ones() as usize
    }

    /// The disc in a cell, if there is one.
    pub fn get(&self, cell: Cell) -> Result<Option<Side>, OffBoard> {
        if cell.column.index() >= self.size.cols() || cell.row >= self.size.rows() {
            return Err(OffBoard(cell));
        }
        Ok(Side::BOTH.into_iter().find(|side| self.has(*side, cell.column.index(), cell.row)))
    }

    /// A column's discs, from the bottom.
    pub fn discs(&self, column: Column) -> impl Iterator<Item = Side> + use<> {
        let xs = self.discs[0][column.index()];
        (0..self.height(column)).map(move |row| if xs >> row & 1 == 1 { Side::X } else { Side::O })
    }

    /// The columns that can be played, from the left; none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Column> {
        self.size.columns().filter(|&column| self.landing(column).is_ok())
    }

    /// The cell where a disc dropped in `column` would land.
    pub fn landing(&self, column: Column) -> Result<Cell, MoveError> {
        let row = self.height(column);
        if self.is_over() {
            Err(MoveError::GameOver)
        } else if column.index() >= self.size.cols() {
            Err(MoveError::NoSuchColumn { number: column.number(), cols: self.size.cols() })
        } else if row == self.size.rows() {
            Err(MoveError::ColumnFull(column))
        } else {
            Ok(Cell { column, row })
        }
    }

    /// Drops a disc for the side to move and says where it landed. An error changes nothing.
    pub fn play(&mut self, column: Column) -> Result<Cell, MoveError> {
        let cell = self.landing(column)?;
        let side = self.to_move;
        self.discs[side.index()][column.index()] |= 1 << cell.row;
        self.winner = self.in_line(side, cell).then_some(side);
        self.ply += 1;
        self.to_move = side.opponent();
        Ok(cell)
    }

    /// The board after a move, leaving this one as it is.
    pub fn after(&self, column: Column) -> Result<Self, MoveError> {
        let mut next = *self;
        next.play(column)?;
        Ok(next)
    }

    /// The board after several moves.
    pub fn after_moves(&self, moves: &[Column]) -> Result<Self, MoveError> {
        moves.iter().try_fold(*self, |board, &column| board.after(column))
    }

    /// Each legal move, with the board that it leads to.
    pub fn children(&self) -> impl Iterator<Item = (Column, Self)> {
        self.size.columns().filter_map(|column| Some((column, self.after(column).ok()?)))
    }

    /// The columns in which `side` would make a line, were it that side's turn.
    pub fn winning_moves(&self, side: Side) -> impl Iterator<Item = Column> {
        let wins =
            move |&column: &Column| self.landing(column).is_ok_and(|c| self.in_line(side, c));
        self.size.columns().filter(wins)
    }

    /// The empty cells that would complete a line for `side`, playable or not, column by column.
    pub fn threats(&self, side: Side) -> impl Iterator<Item = Cell> {
        let empty =
            |column| (self.height(column)..self.size.rows()).map(move |row| Cell { column, row });
        self.size.columns().flat_map(empty).filter(move |&cell| self.in_line(side, cell))
    }

    /// The side that has made a line.
    pub fn winner(&self) -> Option<Side> {
        self.winner
    }

    /// Whether a side has won or the board is full.
    pub fn is_over(&self) -> bool {
        self.winner.is_some() || self.ply() == self.size.cells()
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        match self.winner {
            Some(winner) => {
                Some(Outcome::Win { winner, cells: self.lined_cells(winner).collect() })
            }
            None => self.is_over().then_some(Outcome::Draw),
        }
    }

    /// The same position with left and right exchanged.
    #[must_use]
    pub fn mirrored(&self) -> Self {
        let mut mirrored = *self;
        for discs in &mut mirrored.discs {
            discs[..self.size.cols()].reverse();
        }
        mirrored
    }

    /// The same position with the colours exchanged if need be, so that `first` started it.
    #[must_use]
    pub fn started_by(&self, first: Side) -> Self {
        if first == self.first() {
            return *self;
        }
        let [xs, os] = self.discs;
        let winner = self.winner.map(Side::opponent);
        Self { discs: [os, xs], to_move: self.to_move.opponent(), winner, ..*self }
    }

    /// The discs of `side` that are part of a line.
    pub(crate) fn lined_cells(&self, side: Side) -> impl Iterator<Item = Cell> {
        let cells = |column| (0..self.height(column)).map(move |row| Cell { column, row });
        let lined = move |&cell: &Cell| {
            self.has(side, cell.column.index(), cell.row) && self.in_line(side, cell)
        };
        self.size.columns().flat_map(cells).filter(lined)
    }

    /// Whether a disc of `side` at `cell` is, or would be, part of a line.
    fn in_line(&self, side: Side, cell: Cell) -> bool {
        let run = |across: isize, up: isize| {
            let holds = |&n: &isize| {
                let column = cell.column.index().wrapping_add_signed(n * across);
                self.has(side, column, cell.row.wrapping_add_signed(n * up))
            };
            (1..).take_while(holds).count()
        };
        DIRECTIONS.iter().any(|&(c, r)| 1 + run(c, r) + run(-c, -r) >= self.size.connect())
    }

    fn has(&self, side: Side, column: usize, row: usize) -> bool {
        column < Size::MAX && row < Size::MAX && self.discs[side.index()][column] >> row & 1 == 1
    }
}
