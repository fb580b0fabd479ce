//! Which of a block's slots need a stored score.
//!
//! This is [`Position::obvious`] for 64 colourings of one shape at a time: each disc is a word, with
//! a bit for each colouring in which it belongs to the side to move.

#[cfg(any(doc, test))]
use crate::engine::exact::Position;
use crate::engine::exact::{Masks, bits, lines};

/// The rules, worked out for one shape.
pub(super) struct Sieve {
    /// The sets of discs that lie in a line. A set has a bit for each disc, in the order of the cells.
    lines: Vec<u32>,
    /// For each column with room, the sets of discs that its next cell would complete a line with,
    /// and the same for the cell above that.
    columns: Vec<[Vec<u32>; 2]>,
    is_nearly_full: bool,
}

impl Sieve {
    pub(super) fn new(masks: &Masks<u128>, filled: u128) -> Self {
        let number = |cell: u128| (filled & (cell - 1)).count_ones();
        // The discs of each line through `gap`, if they are all there. With no gap, of every line.
        let lines_with = |gap: u128| {
            let mut sets = Vec::new();
            for way in lines::directions(masks) {
                let step = way.step;
                for start in bits(lines::line_starts(masks, filled | gap, way)) {
                    let line = (0..masks.connect).fold(0, |line, n| line | start << (n * step));
                    if line & gap == gap {
                        sets.push(bits(line ^ gap).fold(0, |set, cell| set | 1 << number(cell)));
                    }
                }
            }
            sets
        };
        let column = |next: u128| match next << 1 & masks.board {
            0 => [lines_with(next), Vec::new()],
            above => [lines_with(next), lines_with(above)],
        };
        Self {
            lines: lines_with(0),
            columns: bits(lines::playable(masks, filled)).map(column).collect(),
            is_nearly_full: (masks.board ^ filled).count_ones() < 2,
        }
    }

    /// The colourings whose scores are not [obvious](Position::obvious).
    pub(super) fn sift(&self, discs: &[u64]) -> u64 {
        // The colourings in which one of `sets` is all the mover's, and those where one is all theirs.
        let owned = |sets: &[u32]| {
            let mut mine = 0;
            let mut theirs = 0;
            for &set in sets {
                let members =
                    bits(u128::from(set)).map(|disc| discs[disc.trailing_zeros() as usize]);
                let (all, any) = members.fold((!0, 0), |(all, any), disc| (all & disc, any | disc));
                mine |= all;
                theirs |= !any;
            }
            (mine, theirs)
        };
        let (my_line, their_line) = owned(&self.lines);
        let mut obvious = my_line | their_line;
        let mut forced = 0;
        let mut can_block = 0;
        let mut can_wait = 0;
        for [next, above] in &self.columns {
            let (my_win, their_win) = owned(next);
            let (_, their_win_above) = owned(above);
            obvious |= my_win | forced & their_win;
            forced |= their_win;
            can_block |= their_win & !their_win_above;
            can_wait |= !their_win_above;
        }
        if self.is_nearly_full { 0 } else { !obvious & (can_block | can_wait & !forced) }
    }
}

#[cfg(test)]
mod tests {
    use connect4_core::Size;

    use super::super::slots::Slots;
    use super::*;

    #[test]
    fn it_agrees_with_the_test_of_one_position() {
        for (rows, cols, connect, ply) in
            [(6, 7, 4, 7), (3, 4, 3, 7), (3, 3, 3, 8), (2, 6, 5, 10), (4, 4, 4, 11), (9, 3, 2, 4)]
        {
            let slots = Slots::new(Size::new(rows, cols, connect).unwrap(), ply).unwrap();
            for shape in 0..slots.shapes(ply) {
                let filled = slots.shape(ply, shape);
                let sieve = Sieve::new(&slots.masks, filled);
                for set in slots.colourings_from(ply, 0) {
                    let discs: Vec<_> = (0..ply).map(|disc| set >> disc & 1).collect();
                    let mine =
                        bits(filled).zip(&discs).map(|(cell, &is)| cell * u128::from(is)).sum();
                    let obvious = Position { mine, filled }.obvious(&slots.masks);
                    assert_eq!(sieve.sift(&discs) & 1 == 1, obvious.is_none());
                }
            }
        }
    }
}
