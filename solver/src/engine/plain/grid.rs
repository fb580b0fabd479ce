//! A board of any size and line length that is quick to play on and to take back.
//!
//! It keeps, for every possible line, how many discs each side has in it. Wins, threats and the
//! terms of the search player's evaluation all follow from those counts as discs come and go.

use connect4_core::{Board, Size};

/// The terms of the evaluation, for one side.
#[derive(Clone, Copy, Default)]
pub(crate) struct Features {
    /// Its lines that the opponent has not blocked, each worth the square of its discs.
    pub lines: i64,
    /// Its discs, each worth its distance from the nearer edge.
    pub centre: i64,
    /// The empty cells that would complete a line.
    pub threats: i64,
    /// Those of them that it would get if the board just filled up row by row.
    pub well_placed: i64,
}

#[derive(Clone, Copy)]
struct Line {
    discs: [u8; 2],
    /// The sum of its empty cells' numbers, which names the last one when only one is left.
    empty_sum: u32,
}

/// Columns and sides are plain indexes here. Side 0 is the one that moved first.
pub(crate) struct Grid {
    size: Size,
    ply: usize,
    heights: Vec<usize>,
    lines: Vec<Line>,
    /// The lines through each cell. Cell `column * rows + row`.
    through: Vec<Vec<u16>>,
    /// For each cell and side, the lines that it would complete.
    completes: Vec<[u8; 2]>,
    pub features: [Features; 2],
}

impl Grid {
    pub(crate) fn new(board: &Board) -> Self {
        let size = board.size();
        let rows = size.rows() as isize;
        let cols = size.cols() as isize;
        let length = size.connect() as isize;
        let mut lines = Vec::new();
        let mut through = vec![Vec::new(); size.cells()];
        for (c, r) in (0..cols).flat_map(|c| (0..rows).map(move |r| (c, r))) {
            for (across, up) in [(0, 1), (1, 0), (1, 1), (1, -1)] {
                if c + (length - 1) * across < cols && (0..rows).contains(&(r + (length - 1) * up))
                {
                    let cells =
                        (0..length).map(|n| ((c + n * across) * rows + r + n * up) as usize);
                    cells.clone().for_each(|cell| through[cell].push(lines.len() as u16));
                    lines.push(Line { discs: [0; 2], empty_sum: cells.sum::<usize>() as u32 });
                }
            }
        }
        let mut grid = Self {
            size,
            ply: board.ply(),
            heights: vec![0; size.cols()],
            lines,
            through,
            completes: vec![[0; 2]; size.cells()],
            features: Default::default(),
        };
        for line in 0..grid.lines.len() {
            grid.tally(grid.lines[line], 1);
        }
        for column in size.columns() {
            for side in board.discs(column) {
                grid.change(column.index(), usize::from(side != board.first()), 1);
            }
        }
        grid
    }

    pub(crate) fn cols(&self) -> usize {
        self.heights.len()
    }

    pub(crate) fn empty(&self) -> usize {
        self.size.cells() - self.ply
    }

    pub(crate) fn mover(&self) -> usize {
        self.ply % 2
    }

    pub(crate) fn is_open(&self, column: usize) -> bool {
        self.heights[column] < self.size.rows()
    }

    /// Whether a disc of `side` in `column` would complete a line.
    pub(crate) fn wins(&self, side: usize, column: usize) -> bool {
        self.is_open(column)
            && self.completes[column * self.size.rows() + self.heights[column]][side] > 0
    }

    pub(crate) fn play(&mut self, column: usize) {
        self.change(column, self.mover(), 1);
        self.ply += 1;
    }

    /// Takes back the last move, which was in `column`.
    pub(crate) fn undo(&mut self, column: usize) {
        self.ply -= 1;
        self.change(column, self.mover(), -1);
    }

    /// Adds (1) or removes (-1) the top disc of a column.
    fn change(&mut self, column: usize, side: usize, sign: i8) {
        let row = self.heights[column] - usize::from(sign < 0);
        let cell = column * self.size.rows() + row;
        self.heights[column] = row + usize::from(sign > 0);
        self.features[side].centre += i64::from(sign) * column.min(self.cols() - 1 - column) as i64;
        for at in 0..self.through[cell].len() {
            let line = &mut self.lines[usize::from(self.through[cell][at])];
            let before = *line;
            line.discs[side] = line.discs[side].wrapping_add_signed(sign);
            line.empty_sum = line.empty_sum.wrapping_add_signed(-i32::from(sign) * cell as i32);
            let after = *line;
            self.tally(before, -1);
            self.tally(after, 1);
        }
    }

    /// Adds (1) or removes (-1) what one line contributes.
    #[inline]
    fn tally(&mut self, line: Line, sign: i8) {
        for side in [0, 1] {
            if line.discs[1 - side] != 0 {
                continue;
            }
            let discs = line.discs[side];
            let features = &mut self.features[side];
            features.lines += i64::from(sign) * i64::from(discs).pow(2);
            if usize::from(discs) + 1 == self.size.connect() {
                let cell = line.empty_sum as usize;
                let completes = &mut self.completes[cell][side];
                let was_threat = *completes > 0;
                *completes = completes.wrapping_add_signed(sign);
                let gained = i64::from(*completes > 0) - i64::from(was_threat);
                features.threats += gained;
                // A cell is taken on this ply if every other cell but those above it fills first.
                let ply = self.size.cells() - (self.size.rows() - cell % self.size.rows());
                features.well_placed += if ply % 2 == side { gained } else { 0 };
            }
        }
    }
}
