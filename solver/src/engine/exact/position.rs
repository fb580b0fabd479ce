//! A position as two bitboards, outside the search.

use connect4_core::{Board, Side, Size};
use serde::{Deserialize, Serialize};

use super::lines::{any_line, playable, safe_moves, threats};
use super::masks::Masks;
use super::word::{Bits, Discs};
use crate::Score;
use crate::engine::Fact;

/// The discs, without colours: `mine` belong to the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Position {
    pub mine: u128,
    pub filled: u128,
}

impl Position {
    pub(crate) fn of<B: Bits>(board: &Board, masks: &Masks<B>) -> Self {
        let mut position = Self::default();
        for column in board.size().columns() {
            for (row, side) in board.discs(column).enumerate() {
                let bit = 1 << (column.index() * masks.stride as usize + row);
                position.filled |= bit;
                position.mine |= if side == board.to_move() { bit } else { 0 };
            }
        }
        position
    }

    /// The same discs with X to move. The position must be one that a game can reach.
    pub(crate) fn board(self, size: Size, masks: &Masks<u128>) -> Board {
        let side = |bit| if self.mine & bit != 0 { Side::X } else { Side::O };
        let discs = |c| bits(self.filled & masks.column(c)).map(side).collect();
        let columns: Vec<_> = (0..size.cols()).map(discs).collect();
        Board::from_columns(size, &columns, Some(Side::X)).expect("a game reached this position")
    }

    pub(crate) fn of_fact(fact: &Fact, masks: &Masks<u128>) -> Self {
        let Discs { mine, filled } = super::facts::discs_of(masks, fact.key, masks.rows + 1);
        Self { mine, filled }
    }

    /// The same, in the bitboards whose masks it was made with.
    pub(crate) fn discs<B: Bits>(self) -> Discs<B> {
        Discs { mine: B::low_bits(self.mine), filled: B::low_bits(self.filled) }
    }

    pub(crate) fn ply(self) -> usize {
        self.filled.count_ones() as usize
    }

    pub(crate) fn theirs(self) -> u128 {
        self.mine ^ self.filled
    }

    pub(crate) fn mirrored(self, masks: &Masks<u128>) -> Self {
        Self { mine: masks.mirror(self.mine), filled: masks.mirror(self.filled) }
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

    pub(crate) fn of_key(key: u128, masks: &Masks<u128>) -> Self {
        let Discs { mine, filled } = super::facts::discs_of(masks, key, masks.stride);
        Self { mine, filled }
    }

    /// Of this position and its mirror image, the one with the lesser key.
    pub(crate) fn canonical(self, masks: &Masks<u128>) -> Self {
        std::cmp::min_by_key(self, self.mirrored(masks), |position| position.key())
    }

    pub(crate) fn after(self, column: u8, masks: &Masks<u128>) -> Self {
        let cell = playable(masks, self.filled) & masks.column(column.into());
        Self { mine: self.theirs(), filled: self.filled | cell }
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

/// Each set bit on its own, lowest first.
pub(crate) fn bits(mut rest: u128) -> impl Iterator<Item = u128> {
    std::iter::from_fn(move || {
        let bit = rest & rest.wrapping_neg();
        rest ^= bit;
        (bit != 0).then_some(bit)
    })
}
