//! The three slopes side by side, one to a lane, so that one pass looks at all of a position's lines.

use crate::engine::exact::lines::{Direction, Way, line_starts, slopes};
use crate::engine::exact::masks::Masks;
use crate::engine::exact::word::{Bits, Narrow, Word};

/// A row with a place for both halves of four lanes.
type Row = [u64; 8];

/// The slope in each lane. A fourth lane, if there is one, repeats the third.
#[inline(always)]
fn slope<B>(masks: &Masks<B>, lane: usize) -> Direction {
    slopes(masks)[lane.min(2)]
}

#[derive(Clone, Copy)]
pub(super) struct Compass<W: Word> {
    steps: W::Count,
    /// The first cell of every line on the board.
    pub starts: W,
}

impl<W: Word> Compass<W> {
    #[inline(always)]
    pub(super) fn new(masks: &Masks<W::Lane>) -> Self {
        let steps = [0, 1, 2, 3].map(|lane| slope(masks, lane).step.into());
        let mut starts = Row::default();
        for lane in 0..4 {
            line_starts(masks, masks.board, slope(masks, lane)).store(&mut starts, lane);
        }
        Self { steps: W::Count::load(&steps, 0), starts: W::load(&starts, 0) }
    }
}

impl<W: Word> Way<W> for Compass<W> {
    #[inline(always)]
    fn back(self, cells: W, steps: u32) -> W {
        cells.shr_each(self.steps.times(steps as i32))
    }

    #[inline(always)]
    fn forth(self, cells: W, steps: u32) -> W {
        cells.shl_each(self.steps.times(steps as i32))
    }

    #[inline(always)]
    fn with_room_for_line(self, _: &Masks<W::Lane>, cells: W) -> W {
        if W::Lane::IS_TIGHT { cells & self.starts } else { cells }
    }
}

/// The lanes that have a cell.
#[inline(always)]
pub(super) fn occupied<W: Word>(cells: W) -> u32 {
    cells.zeros() ^ ((1 << W::LANES) - 1)
}

/// One lane's cells.
#[inline(always)]
pub(super) fn in_lane<W: Word>(cells: W, lane: usize) -> W::Lane {
    let mut row = Row::default();
    cells.store(&mut row, 0);
    W::Lane::load(&row, lane % 4)
}
