//! The rules of the game.
//!
//! A set of cells is a `u128`. Each column takes `rows + 1` bits, from the bottom up. The last of them
//! is no cell, and only [`Board::name`] uses it.

/// A row of cells that wins.
pub(crate) struct Line {
    pub cells: u128,
    /// Every cell that is lower than one of those, in the same column.
    pub beneath: u128,
}

pub(crate) struct Board {
    pub rows: usize,
    pub cols: usize,
    pub lines: Vec<Line>,
    /// For each bit, the lines that pass through its cell.
    lines_through: Vec<Vec<u128>>,
}

impl Board {
    pub(crate) fn new(rows: usize, cols: usize, connect: usize) -> Self {
        let mut board = Self { rows, cols, lines: Vec::new(), lines_through: Vec::new() };
        for column in 0..cols {
            for row in 0..rows {
                for (across, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                    board.lines.extend(board.line(column, row, across, up, connect));
                }
            }
        }
        for bit in 0..u128::BITS {
            let lines = board.lines.iter().map(|line| line.cells);
            board.lines_through.push(lines.filter(|cells| cells & 1 << bit != 0).collect());
        }
        board
    }

    /// The line from a cell in one direction, unless it leaves the board.
    fn line(
        &self,
        column: usize,
        row: usize,
        across: usize,
        up: isize,
        len: usize,
    ) -> Option<Line> {
        let mut line = Line { cells: 0, beneath: 0 };
        for n in 0..len {
            let column = column + n * across;
            let row = row.checked_add_signed(n as isize * up)?;
            if column >= self.cols || row >= self.rows {
                return None;
            }
            line.cells |= self.cell(column, row);
            line.beneath |= self.cell(column, row) - self.cell(column, 0);
        }
        Some(line)
    }

    pub(crate) fn cell(&self, column: usize, row: usize) -> u128 {
        1 << (column * (self.rows + 1) + row)
    }

    /// The column and the row of the cell that has this bit, if one does.
    pub(crate) fn place(&self, bit: u8) -> Option<(usize, usize)> {
        let column = usize::from(bit) / (self.rows + 1);
        let row = usize::from(bit) % (self.rows + 1);
        (column < self.cols && row < self.rows).then_some((column, row))
    }

    /// One column of `cells`, moved to the lowest bits.
    fn column(&self, cells: u128, column: usize) -> u128 {
        cells >> (column * (self.rows + 1)) & ((1 << self.rows) - 1)
    }

    /// How many discs a column has.
    pub(crate) fn height(&self, filled: u128, column: usize) -> usize {
        self.column(filled, column).trailing_ones() as usize
    }

    /// Where a disc dropped into `column` lands, unless that is full or off the board.
    pub(crate) fn landing(&self, filled: u128, column: usize) -> Option<u128> {
        if column >= self.cols {
            return None;
        }
        let row = self.height(filled, column);
        (row < self.rows).then(|| self.cell(column, row))
    }

    pub(crate) fn empty_cells(&self, filled: u128) -> usize {
        self.rows * self.cols - filled.count_ones() as usize
    }

    /// Whether some line lies wholly within `cells`.
    pub(crate) fn has_line(&self, cells: u128) -> bool {
        self.lines.iter().any(|line| line.cells & !cells == 0)
    }

    /// Whether a disc on `cell` makes a line with `discs`.
    pub(crate) fn completes(&self, discs: u128, cell: u128) -> bool {
        let lines = &self.lines_through[cell.trailing_zeros() as usize];
        lines.iter().any(|line| line & !(discs | cell) == 0)
    }

    /// Whether a disc on any one of `cells` does.
    pub(crate) fn completes_any(&self, discs: u128, cells: u128) -> bool {
        let gaps = self.lines.iter().map(|line| line.cells & !discs);
        gaps.filter(|gaps| gaps.is_power_of_two()).any(|gap| gap & cells != 0)
    }

    /// A number that only this position and its mirror image have. Each column is one side's discs,
    /// under a bit that marks the column's height.
    pub(crate) fn name(&self, discs: u128, filled: u128) -> u128 {
        let mut forward = 0;
        let mut backward = 0;
        for column in 0..self.cols {
            let marked = self.column(discs, column) | 1 << self.height(filled, column);
            forward |= marked << (column * (self.rows + 1));
            backward |= marked << ((self.cols - 1 - column) * (self.rows + 1));
        }
        forward.min(backward)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Goal {
    Win,
    NotLose,
}

/// Each side's discs.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub prover: u128,
    pub opponent: u128,
}

impl Position {
    pub(crate) fn filled(self) -> u128 {
        self.prover | self.opponent
    }
}
