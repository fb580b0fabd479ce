//! What can be asked of one position, outside the search.

use connect4_core::{Board, Side, Size};

use super::lines::{any_line, bits, playable, safe_moves, threats};
use super::masks::Masks;
use super::word::{Bits, Position};
use crate::Score;
use crate::engine::Fact;

impl<B: Bits> Position<B> {
    pub(crate) fn of(board: &Board, masks: &Masks<B>) -> Self {
        let mut mine = 0;
        let mut filled = 0;
        for column in board.size().columns() {
            for (row, side) in board.discs(column).enumerate() {
                let bit = 1 << (column.index() * masks.stride as usize + row);
                filled |= bit;
                mine |= if side == board.to_move() { bit } else { 0 };
            }
        }
        Self { mine: B::low_bits(mine), filled: B::low_bits(filled) }
    }

    /// The position with this key, whose columns are `stride` bits apart.
    pub(crate) fn of_key(key: u128, stride: u32, masks: &Masks<B>) -> Self {
        let mut mine = 0;
        let mut filled = 0;
        for c in 0..masks.cols {
            // A column's key plus one is its mover's discs, under one more bit that marks the height.
            let marked = (key >> (c * stride) & ((2 << masks.rows) - 1)) + 1;
            let stack = (1 << marked.ilog2()) - 1;
            mine |= (marked & stack) << (c * masks.stride);
            filled |= stack << (c * masks.stride);
        }
        Self { mine: B::low_bits(mine), filled: B::low_bits(filled) }
    }

    pub(crate) fn of_fact(fact: &Fact, masks: &Masks<B>) -> Self {
        Self::of_key(fact.key, masks.rows + 1, masks)
    }

    pub(crate) fn theirs(self) -> B {
        self.mine ^ self.filled
    }

    pub(crate) fn mirrored(self, masks: &Masks<B>) -> Self {
        Self { mine: masks.mirror(self.mine), filled: masks.mirror(self.filled) }
    }

    pub(crate) fn after(self, column: u8, masks: &Masks<B>) -> Self {
        let cell = playable(masks, self.filled) & masks.column(column.into());
        Self { mine: self.theirs(), filled: self.filled | cell }
    }
}

impl Position {
    /// The same discs with X to move. The position must be one that a game can reach.
    pub(crate) fn board(self, size: Size, masks: &Masks<u128>) -> Board {
        let side = |bit| if self.mine & bit != 0 { Side::X } else { Side::O };
        let discs = |c| bits(self.filled & masks.column(c)).map(side).collect();
        let columns: Vec<_> = (0..size.cols()).map(discs).collect();
        Board::from_columns(size, &columns, Some(Side::X)).expect("a game reached this position")
    }

    pub(crate) fn ply(self) -> usize {
        self.filled.count_ones() as usize
    }

    /// The position after each move, from the left.
    pub(crate) fn children(self, masks: &Masks<u128>) -> impl Iterator<Item = Self> + use<> {
        bits(playable(masks, self.filled))
            .map(move |cell| Self { mine: self.theirs(), filled: self.filled | cell })
    }

    /// In each column, a different number for every stack of discs.
    pub(crate) fn key(self) -> u128 {
        self.mine + self.filled
    }

    /// Of this position and its mirror image, the one with the lesser key.
    pub(crate) fn canonical(self, masks: &Masks<u128>) -> Self {
        std::cmp::min_by_key(self, self.mirrored(masks), |position| position.key())
    }

    /// The position before each disc that could have been the last.
    pub(crate) fn parents(self) -> impl Iterator<Item = Self> {
        let tops = self.theirs() & !(self.filled >> 1);
        bits(tops).map(move |cell| Self { mine: self.theirs() ^ cell, filled: self.filled ^ cell })
    }

    /// Whether either side has a line.
    pub(crate) fn has_line(self, masks: &Masks<u128>) -> bool {
        any_line(masks, self.mine) | any_line(masks, self.theirs()) != 0
    }

    /// The score, if the game is over or will be within two plies whatever happens.
    pub(crate) fn obvious(self, masks: &Masks<u128>) -> Option<Score> {
        let empty = masks.board ^ self.filled;
        let free = empty.count_ones() as usize;
        let playable = playable(masks, self.filled);
        if self.has_line(masks) {
            Some(-Score::win(free))
        } else if threats(masks, self.mine, empty) & playable != 0 {
            Some(Score::win(free - 1))
        } else if free < 2 {
            Some(Score(0))
        } else {
            let safe = safe_moves(masks, playable, threats(masks, self.theirs(), empty));
            (safe == 0).then(|| -Score::win(free - 2))
        }
    }
}
