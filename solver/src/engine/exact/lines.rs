//! Lines, threats and safe moves, on bitboards.
//!
//! Lines of four have short formulas of their own. Other lengths are built up a cell at a time.

use super::masks::Masks;
use super::word::{Bits, Word};

/// The bit distance between neighbours along a row and along the two diagonals.
#[inline(always)]
pub(crate) fn slopes<B>(masks: &Masks<B>) -> [u32; 3] {
    [masks.stride, masks.stride - 1, masks.stride + 1]
}

/// The same, and up a column.
#[inline(always)]
pub(crate) fn directions<B>(masks: &Masks<B>) -> [u32; 4] {
    [masks.stride, masks.stride - 1, masks.stride + 1, 1]
}

/// The first cell of every line within `cells` whose neighbours are `step` bits apart.
#[inline(always)]
pub(crate) fn line_starts<W: Word>(masks: &Masks<W::Lane>, cells: W, step: u32) -> W {
    if masks.connect == 4 {
        let pairs = cells & cells >> step;
        return pairs & pairs >> (2 * step);
    }
    let mut starts = cells;
    for _ in 1..masks.connect {
        starts = cells & starts >> step;
    }
    starts
}

/// The first cell of every line within `room` that is all `discs` but for at most 0, 1, ... cells.
#[inline(always)]
pub(crate) fn starts_by_gaps<W: Word, const LEVELS: usize>(
    masks: &Masks<W::Lane>,
    discs: W,
    room: W,
    step: u32,
) -> [W; LEVELS] {
    let mut starts = [room; LEVELS];
    starts[0] = discs;
    for _ in 1..masks.connect {
        // A run grows backward by a disc, or by any cell if it had a gap to spare.
        let mut with_gap_to_spare = W::splat(W::Lane::ZERO);
        for level in &mut starts {
            let run = *level >> step;
            *level = run & discs | with_gap_to_spare & room;
            with_gap_to_spare = run;
        }
    }
    starts
}

/// The cells of `empty` in the lines that lack fewer than `LEVELS` of `discs`, and are still open.
#[inline(always)]
fn gaps<W: Word, const LEVELS: usize>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    let mut cells = W::splat(W::Lane::ZERO);
    for step in directions(masks) {
        let starts = starts_by_gaps::<W, LEVELS>(masks, discs, discs | empty, step)[LEVELS - 1];
        let mut lines = starts;
        for _ in 1..masks.connect {
            lines = starts | lines << step;
        }
        cells = cells | lines;
    }
    cells & empty
}

/// The cells of `empty` that would complete a line of `discs`.
#[inline(always)]
pub(crate) fn threats<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    if masks.connect != 4 {
        return gaps::<W, 2>(masks, discs, empty);
    }
    let mut cells = discs << 1 & discs << 2 & discs << 3;
    for step in slopes(masks) {
        let (left, right) = (discs << step, discs >> step);
        cells = cells
            | left & discs << (2 * step) & (discs << (3 * step) | right)
            | right & discs >> (2 * step) & (discs >> (3 * step) | left);
    }
    cells & empty
}

/// The lowest empty cell of each column.
#[inline(always)]
pub(crate) fn playable<W: Word>(masks: &Masks<W::Lane>, filled: W) -> W {
    filled.plus(W::splat(masks.bottom)) & W::splat(masks.board)
}

/// The `playable` cells after which an opponent with these `threats` cannot win at once.
#[inline(always)]
pub(crate) fn safe_moves<W: Word>(playable: W, threats: W) -> W {
    let forced = playable & threats;
    let second_forced = forced & forced.minus(W::splat(W::Lane::ONE));
    (playable.unless(forced) | forced.unless(second_forced)) & !(threats >> 1)
}

/// In each column, everything above the lowest of `cells`. Spare bits come out as garbage.
#[inline(always)]
pub(crate) fn above<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    W::splat(masks.guard).minus(cells) ^ cells
}

/// The cells of `empty` that would leave `discs` one short of a line that is still open.
#[inline(always)]
pub(crate) fn threat_makers<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    if masks.connect != 4 {
        return gaps::<W, 3>(masks, discs, empty);
    }
    let mut cells = discs << 1 & discs << 2;
    for step in slopes(masks) {
        let (both, either) = (discs & discs >> step, discs | discs >> step);
        let two = both | both >> (2 * step) | either & either >> (2 * step);
        let starts = line_starts(masks, discs | empty, step) & two;
        let halves = starts | starts << step;
        cells = cells | halves | halves << (2 * step);
    }
    cells & empty
}

/// Any set bit says that there is a line within `cells`.
#[inline(always)]
pub(crate) fn any_line<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    let mut starts = W::splat(W::Lane::ZERO);
    for step in directions(masks) {
        starts = starts | line_starts(masks, cells, step);
    }
    starts
}
