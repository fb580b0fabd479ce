//! Lines of four, threats and safe moves, on bitboards.

use super::layout::Masks;
use super::word::{Bits, Word};

/// The bit distance between neighbours along a row and along the two diagonals.
#[inline(always)]
pub(crate) fn slopes<B>(masks: &Masks<B>) -> [u32; 3] {
    [masks.stride, masks.stride - 1, masks.stride + 1]
}

/// The first cell of every line of four within `cells` whose neighbours are `step` bits apart.
#[inline(always)]
pub(crate) fn fours<W: Word>(cells: W, step: u32) -> W {
    let pairs = cells & cells >> step;
    pairs & pairs >> (2 * step)
}

/// The cells of `empty` that would complete a line of `discs`.
#[inline(always)]
pub(crate) fn threats<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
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

/// The cells of `empty` that would give `discs` three in a line that is still open.
#[inline(always)]
pub(crate) fn threat_makers<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    let mut cells = discs << 1 & discs << 2;
    for step in slopes(masks) {
        let (both, either) = (discs & discs >> step, discs | discs >> step);
        let two = both | both >> (2 * step) | either & either >> (2 * step);
        let starts = fours(discs | empty, step) & two;
        let halves = starts | starts << step;
        cells = cells | halves | halves << (2 * step);
    }
    cells & empty
}
