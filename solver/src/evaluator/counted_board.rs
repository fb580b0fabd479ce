//! A board of any size that knows, for each empty cell, which open lines run through it.
//!
//! Side 0 is the one that would drop the last disc, and so gets the cells with an even number above
//! them if the board just fills up. Put that way, a threat means the same on a board of any size.

use connect4_core::Board;
use rand::rngs::ChaCha8Rng;
use rand::{RngExt, SeedableRng};

/// One side's open lines through a cell, with a byte for each [`LineKind`]. Upright lines are left
/// out, since a column's top [`Run`] says all about them.
pub(super) type Counts = u64;

/// The kinds of open line, by the cells that they still lack. Each is the place of a byte in [`Counts`].
#[derive(Clone, Copy)]
pub(super) enum LineKind {
    /// Its two gaps are both on odd rows, or both on even ones.
    TwoGapsAlike,
    TwoGapsUnlike,
    ThreeGapsLevel,
    ThreeGapsSloping,
    FourGaps,
    OneGap,
    /// These two are counted besides, among the lines with two gaps.
    TwoGapsOneOrBothPlayable,
    TwoGapsBothPlayable,
}

impl LineKind {
    /// One line of this kind.
    pub(super) const fn one(self) -> Counts {
        1 << (8 * self as u32)
    }

    pub(super) fn is_in(self, counts: Counts) -> bool {
        counts & (0xff * self.one()) != 0
    }
}

/// The discs of one side that lie on top of a column.
#[derive(Clone, Copy, Default)]
pub(super) struct Run {
    pub side: u8,
    pub length: u8,
}

#[derive(Clone, Copy)]
struct Line {
    first_cell: u16,
    step: u16,
    /// Its place in [`CountedBoard::counts_by_state`].
    state: u32,
}

/// A line's state is a number with these digits. The lowest bit is set if the rows of its gaps have an odd sum.
#[derive(Clone, Copy)]
struct Digits {
    playable_gap: u32,
    disc: [u32; 2],
    sloping: u32,
}

impl Digits {
    fn new(connect: u32) -> Self {
        let base = connect + 1;
        Self { playable_gap: 2, disc: [2 * base, 2 * base * base], sloping: 2 * base.pow(3) }
    }

    /// What a line adds to the counts of each of its cells, in every state.
    fn counts_by_state(self, connect: u32) -> Vec<[Counts; 2]> {
        let mut table = vec![[0; 2]; 2 * self.sloping as usize];
        for (side, gaps) in
            [0, 1].into_iter().flat_map(|side| [1, 2, 3, 4].map(|gaps| (side, gaps)))
        {
            let Some(discs) = connect.checked_sub(gaps) else { continue };
            for playable in 0..=gaps {
                for (is_sloping, is_odd) in
                    [(false, false), (false, true), (true, false), (true, true)]
                {
                    let state = u32::from(is_sloping) * self.sloping
                        + discs * self.disc[side]
                        + playable * self.playable_gap
                        + u32::from(is_odd);
                    table[state as usize][side] =
                        counts_of_line(gaps, playable, is_sloping, is_odd);
                }
            }
        }
        table
    }
}

fn counts_of_line(gaps: u32, playable: u32, is_sloping: bool, is_odd: bool) -> Counts {
    let kind = match gaps {
        1 => LineKind::OneGap,
        2 if is_odd => LineKind::TwoGapsUnlike,
        2 => LineKind::TwoGapsAlike,
        3 if is_sloping => LineKind::ThreeGapsSloping,
        3 => LineKind::ThreeGapsLevel,
        _ => LineKind::FourGaps,
    };
    let besides = match (gaps, playable) {
        (2, 1) => LineKind::TwoGapsOneOrBothPlayable.one(),
        (2, 2) => LineKind::TwoGapsOneOrBothPlayable.one() + LineKind::TwoGapsBothPlayable.one(),
        _ => 0,
    };
    kind.one() + besides
}

/// Cell `column * rows + row`.
pub(crate) struct CountedBoard {
    pub rows: usize,
    pub connect: usize,
    pub empty: usize,
    pub heights: Vec<usize>,
    /// Each column as a number: a 1, and then the side of each disc from the bottom up.
    pub stacks: Vec<u32>,
    /// For each cell and side. Those of a filled cell mean nothing.
    counts: Vec<[Counts; 2]>,
    /// For each filled cell, the run that ends in it.
    runs: Vec<Run>,
    lines: Vec<Line>,
    lines_through: Vec<Vec<u16>>,
    digits: Digits,
    counts_by_state: Vec<[Counts; 2]>,
    /// The exclusive or of the discs' `disc_keys`.
    pub key: u64,
    disc_keys: Vec<[u64; 2]>,
}

impl CountedBoard {
    pub(crate) fn new(board: &Board) -> Self {
        let size = board.size();
        let digits = Digits::new(size.connect() as u32);
        let mut random = ChaCha8Rng::seed_from_u64(0);
        let mut counted = Self {
            rows: size.rows(),
            connect: size.connect(),
            empty: size.cells() - board.ply(),
            heights: vec![0; size.cols()],
            stacks: vec![1; size.cols()],
            counts: vec![[0; 2]; size.cells()],
            runs: vec![Run::default(); size.cells()],
            lines: Vec::new(),
            lines_through: vec![Vec::new(); size.cells()],
            digits,
            counts_by_state: digits.counts_by_state(size.connect() as u32),
            key: 0,
            disc_keys: (0..size.cells()).map(|_| random.random()).collect(),
        };
        for column in 0..(size.cols() + 1).saturating_sub(size.connect()) {
            for row in 0..size.rows() {
                [0, 1, -1].into_iter().for_each(|rise| counted.add_line(column, row, rise));
            }
        }
        let mover = counted.mover();
        for column in size.columns() {
            for side in board.discs(column) {
                counted.put(column.index(), mover ^ usize::from(side != board.to_move()));
            }
        }
        counted
    }

    /// Adds the empty line that runs to the right from a cell, if it stays within the rows.
    fn add_line(&mut self, column: usize, first_row: usize, rise: isize) {
        let row_at = |place: usize| first_row.wrapping_add_signed(place as isize * rise);
        if row_at(self.connect - 1) >= self.rows {
            return;
        }
        let rows = (0..self.connect).map(row_at);
        let playable = rows.clone().filter(|&row| row == 0).count() as u32;
        let state = u32::from(rise != 0) * self.digits.sloping
            + playable * self.digits.playable_gap
            + rows.sum::<usize>() as u32 % 2;
        let first_cell = column * self.rows + first_row;
        let step = self.rows.wrapping_add_signed(rise);
        for cell in (0..self.connect).map(|place| first_cell + place * step) {
            self.lines_through[cell].push(self.lines.len() as u16);
            for side in [0, 1] {
                self.counts[cell][side] += self.counts_by_state[state as usize][side];
            }
        }
        self.lines.push(Line { first_cell: first_cell as u16, step: step as u16, state });
    }

    pub(super) fn cols(&self) -> usize {
        self.heights.len()
    }

    pub(crate) fn mover(&self) -> usize {
        (self.empty + 1) % 2
    }

    /// The counts of a column's empty cells, from the playable one up.
    #[inline(always)]
    pub(super) fn empty_cells(&self, column: usize) -> &[[Counts; 2]] {
        &self.counts[column * self.rows..][self.heights[column]..self.rows]
    }

    #[inline(always)]
    pub(super) fn top_run(&self, column: usize) -> Run {
        match self.heights[column] {
            0 => Run::default(),
            height => self.runs[column * self.rows + height - 1],
        }
    }

    /// Whether a disc of `side` would complete a line in `column`, which must have room.
    #[inline(always)]
    pub(super) fn wins(&self, side: usize, column: usize) -> bool {
        let run = self.top_run(column);
        let is_upright = (run.side as usize == side) & (run.length as usize + 1 == self.connect);
        is_upright | LineKind::OneGap.is_in(self.empty_cells(column)[0][side])
    }

    pub(crate) fn play(&mut self, column: usize) {
        self.put(column, self.mover());
        self.empty -= 1;
    }

    /// Takes back the last move, which was in `column`.
    pub(crate) fn undo(&mut self, column: usize) {
        self.empty += 1;
        self.take(column);
    }

    /// Takes the top disc out of a column. Like [`put`](Self::put), it leaves `empty` to the caller.
    pub(crate) fn take(&mut self, column: usize) {
        let side = self.top_run(column).side.into();
        self.heights[column] -= 1;
        self.stacks[column] >>= 1;
        self.count_disc(column, side, -1);
    }

    pub(crate) fn put(&mut self, column: usize, side: usize) {
        self.stacks[column] = self.stacks[column] << 1 | side as u32;
        let beneath = self.top_run(column);
        let length = if beneath.side as usize == side { beneath.length + 1 } else { 1 };
        self.runs[column * self.rows + self.heights[column]] = Run { side: side as u8, length };
        self.count_disc(column, side, 1);
        self.heights[column] += 1;
    }

    /// Adds (1) or removes (-1) a disc in the playable cell of a column.
    fn count_disc(&mut self, column: usize, side: usize, sign: i32) {
        let row = self.heights[column];
        let cell = column * self.rows + row;
        let Digits { playable_gap, disc, .. } = self.digits;
        self.key ^= self.disc_keys[cell][side];
        self.change_lines(cell, sign * (disc[side] - playable_gap) as i32, row as u32 % 2);
        if row + 1 < self.rows {
            self.change_lines(cell + 1, sign * playable_gap as i32, 0);
        }
    }

    /// Changes the state of every line through `cell`. Updating a line's filled cells too saves all branches.
    #[inline]
    fn change_lines(&mut self, cell: usize, added: i32, flipped: u32) {
        for &number in &self.lines_through[cell] {
            let line = &mut self.lines[usize::from(number)];
            let before = self.counts_by_state[line.state as usize];
            line.state = line.state.wrapping_add_signed(added) ^ flipped;
            let after = self.counts_by_state[line.state as usize];
            let gains = [0, 1].map(|side| after[side].wrapping_sub(before[side]));
            let (first_cell, step) = (usize::from(line.first_cell), usize::from(line.step));
            for place in 0..self.connect {
                let counts = &mut self.counts[first_cell + place * step];
                *counts = [0, 1].map(|side| counts[side].wrapping_add(gains[side]));
            }
        }
    }

    /// The moves after which the opponent cannot win at once, unless the game is as good as over.
    pub(super) fn safe_moves(&self) -> Result<Columns, Ending> {
        let mover = self.mover();
        let mut wins = false;
        let mut forced = 0;
        let mut safe = 0;
        for column in (0..self.cols()).filter(|&column| self.heights[column] < self.rows) {
            let over = self.empty_cells(column).get(1).map_or(0, |counts| counts[1 - mover]);
            wins |= self.wins(mover, column);
            forced |= u32::from(self.wins(1 - mover, column)) << column;
            safe |= u32::from(!LineKind::OneGap.is_in(over)) << column;
        }
        if forced != 0 {
            safe &= if forced.is_power_of_two() { forced } else { 0 };
        }
        match safe {
            _ if wins => Err(Ending::Win),
            _ if self.empty == 0 => Err(Ending::Draw),
            0 => Err(Ending::Loss),
            _ => Ok(Columns(safe)),
        }
    }
}

/// How a game ends, for the side to move, within two plies.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Win,
    Draw,
    Loss,
}

/// A set of columns, which gives them from the left.
#[derive(Clone, Copy)]
pub(super) struct Columns(u32);

impl Columns {
    /// Its column, if it has just one.
    pub(super) fn only(self) -> Option<usize> {
        self.0.is_power_of_two().then(|| self.0.trailing_zeros() as usize)
    }

    pub(super) fn contains(self, column: usize) -> bool {
        self.0 >> column & 1 == 1
    }
}

impl Iterator for Columns {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let column = (self.0 != 0).then(|| self.0.trailing_zeros() as usize)?;
        self.0 &= self.0 - 1;
        Some(column)
    }
}

#[cfg(test)]
mod tests {
    use connect4_core::{Side, Size};
    use rand::seq::IteratorRandom;

    use super::*;

    /// The counts of a cell's lines for `side`, found by looking at each line.
    fn recount(board: &Board, column: isize, row: isize, side: Side) -> Counts {
        let size = board.size();
        let columns = Vec::from_iter(size.columns().map(|own| Vec::from_iter(board.discs(own))));
        let length = size.connect() as isize;
        let of_line = |(rise, back): (isize, isize)| {
            let mut gaps = Vec::new();
            for place in -back..length - back {
                let discs = columns.get(usize::try_from(column + place).ok()?)?;
                let row =
                    usize::try_from(row + place * rise).ok().filter(|&own| own < size.rows())?;
                match discs.get(row) {
                    Some(&disc) if disc != side => return None,
                    Some(_) => {}
                    None => gaps.push((row, row == discs.len())),
                }
            }
            let playable = gaps.iter().filter(|gap| gap.1).count() as u32;
            let is_odd = gaps.iter().map(|gap| gap.0).sum::<usize>() % 2 == 1;
            (gaps.len() <= 4)
                .then(|| counts_of_line(gaps.len() as u32, playable, rise != 0, is_odd))
        };
        let lines =
            [0, 1, -1].into_iter().flat_map(|rise| (0..length).map(move |back| (rise, back)));
        lines.filter_map(of_line).sum()
    }

    fn assert_agrees(counted: &CountedBoard, board: &Board) {
        let mover = board.to_move();
        for column in board.legal_moves() {
            for (side, number) in
                [(mover, counted.mover()), (mover.opponent(), 1 - counted.mover())]
            {
                let wins = board.winning_moves(side).any(|own| own == column);
                assert_eq!(counted.wins(number, column.index()), wins, "{board:?}");
                for (row, counts) in
                    (board.height(column)..).zip(counted.empty_cells(column.index()))
                {
                    let expected = recount(board, column.index() as isize, row as isize, side);
                    assert_eq!(counts[number], expected, "{board:?}");
                }
            }
        }
        let is_safe = |child: &Board| child.winning_moves(mover.opponent()).next().is_none();
        let safe = board.children().filter(|(_, child)| is_safe(child));
        let safe = Vec::from_iter(safe.map(|(column, _)| column.index()));
        let expected = match board.winning_moves(mover).next() {
            Some(_) => Err(Ending::Win),
            None if safe.is_empty() => Err(Ending::Loss),
            None => Ok(safe),
        };
        assert_eq!(counted.safe_moves().map(Vec::from_iter), expected, "{board:?}");
    }

    #[test]
    fn counts_wins_and_safe_moves_follow_every_move_and_take_back() {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let sizes = [(6, 7, 4), (7, 9, 4), (6, 9, 5), (1, 9, 3), (9, 1, 2), (3, 3, 1), (9, 12, 7)];
        for (rows, cols, connect) in sizes.into_iter().cycle().take(21) {
            let mut board = Board::new(Size::new(rows, cols, connect).expect("a size"), Side::O);
            let mut counted = CountedBoard::new(&board);
            let mut played = Vec::new();
            while let Some((column, child)) =
                board.children().filter(|(_, child)| !child.is_over()).choose(&mut random)
            {
                played.push((board, column));
                board = child;
                counted.play(column.index());
                assert_agrees(&counted, &board);
            }
            assert_agrees(&CountedBoard::new(&board), &board);
            for (board, column) in played.into_iter().rev() {
                counted.undo(column.index());
                let fresh = CountedBoard::new(&board);
                assert_eq!((counted.key, &counted.stacks), (fresh.key, &fresh.stacks));
                assert_agrees(&counted, &board);
            }
        }
    }
}
