//! Lines, threats and safe moves, on bitboards.
//!
//! Lines of four have short formulas of their own. Other lengths are built up a cell at a time.

use super::masks::{LONGEST_LINE, Masks};
use super::word::{Bits, Word};

/// The way from a cell of a line to the next.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    /// The distance in bits.
    pub step: u32,
    /// The rows that it climbs: 1, 0 or -1.
    rise: i32,
}

pub(crate) const UP: Direction = Direction { step: 1, rise: 1 };

/// Along a row, down a diagonal and up a diagonal.
#[inline(always)]
pub(crate) fn slopes<B>(masks: &Masks<B>) -> [Direction; 3] {
    [0, -1, 1].map(|rise| Direction { step: masks.stride.wrapping_add_signed(rise), rise })
}

/// Runs a block for each of the [`slopes`]. The compiler leaves the longer of such loops rolled, and
/// then their shifts and masks are not constants.
macro_rules! for_each_slope {
    ($masks:expr, |$way:ident| $block:block) => {
        let [level, down, up] = $crate::engine::exact::lines::slopes($masks);
        let $way = level;
        $block
        let $way = down;
        $block
        let $way = up;
        $block
    };
}
pub(super) use for_each_slope;

/// The same, and up a column.
#[inline(always)]
pub(crate) fn directions<B>(masks: &Masks<B>) -> [Direction; 4] {
    let [level, down, up] = slopes(masks);
    [level, down, up, UP]
}

/// Those of `cells` that have another cell `rise` rows higher, or lower if that is negative.
///
/// Where there are spare bits this is all of them, since a line that leaves the board meets one.
#[inline(always)]
fn with_room<W: Word>(masks: &Masks<W::Lane>, cells: W, rise: i32) -> W {
    let rows = if rise > 0 { &masks.with_above } else { &masks.with_below };
    if W::Lane::IS_TIGHT && rise != 0 {
        cells & W::splat(rows[rise.unsigned_abs() as usize % LONGEST_LINE])
    } else {
        cells
    }
}

/// The cells that are `steps` after one of `cells`.
#[inline(always)]
pub(crate) fn after<W: Word>(masks: &Masks<W::Lane>, cells: W, way: Direction, steps: u32) -> W {
    with_room(masks, cells << (steps * way.step), -way.rise * steps as i32)
}

/// The cells that are `steps` before one of `cells`.
#[inline(always)]
pub(crate) fn before<W: Word>(masks: &Masks<W::Lane>, cells: W, way: Direction, steps: u32) -> W {
    with_room(masks, cells >> (steps * way.step), way.rise * steps as i32)
}

/// The cells straight over `cells`.
#[inline(always)]
pub(crate) fn over<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    after(masks, cells, UP, 1)
}

/// The cells straight under `cells`.
#[inline(always)]
pub(crate) fn under<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    before(masks, cells, UP, 1)
}

/// The direction of each lane's lines.
pub(crate) trait Way<W: Word>: Copy {
    /// Moves cells toward the starts of their lines, with no care for the board's edges.
    fn back(self, cells: W, steps: u32) -> W;
    /// The same, toward the ends.
    fn forth(self, cells: W, steps: u32) -> W;
    /// Those of `cells` from which a whole line stays within the rows.
    fn with_room_for_line(self, masks: &Masks<W::Lane>, cells: W) -> W;
}

impl<W: Word> Way<W> for Direction {
    #[inline(always)]
    fn back(self, cells: W, steps: u32) -> W {
        cells >> (steps * self.step)
    }

    #[inline(always)]
    fn forth(self, cells: W, steps: u32) -> W {
        cells << (steps * self.step)
    }

    #[inline(always)]
    fn with_room_for_line(self, masks: &Masks<W::Lane>, cells: W) -> W {
        with_room(masks, cells, self.rise * (masks.connect as i32 - 1))
    }
}

/// The first cell of every line within `cells` that runs this way.
#[inline(always)]
pub(crate) fn line_starts<W: Word>(masks: &Masks<W::Lane>, cells: W, way: impl Way<W>) -> W {
    if masks.connect == 4 {
        let pairs = cells & way.back(cells, 1);
        return way.with_room_for_line(masks, pairs & way.back(pairs, 2));
    }
    let mut starts = cells;
    for _ in 1..masks.connect {
        starts = cells & way.back(starts, 1);
    }
    way.with_room_for_line(masks, starts)
}

/// The first cell of every line that holds one of `cells`. Cells that start no line come out as garbage.
#[inline(always)]
pub(crate) fn starts_holding<W: Word>(masks: &Masks<W::Lane>, cells: W, way: impl Way<W>) -> W {
    if masks.connect == 4 {
        let either = cells | way.back(cells, 1);
        return either | way.back(either, 2);
    }
    let mut starts = cells;
    for _ in 1..masks.connect {
        starts = cells | way.back(starts, 1);
    }
    starts
}

/// The same, for lines that hold at least two.
#[inline(always)]
pub(crate) fn starts_holding_two<W: Word>(masks: &Masks<W::Lane>, cells: W, way: impl Way<W>) -> W {
    if masks.connect == 4 {
        let both = cells & way.back(cells, 1);
        let either = cells | way.back(cells, 1);
        return both | way.back(both, 2) | either & way.back(either, 2);
    }
    let mut one = cells;
    let mut two = W::splat(W::Lane::ZERO);
    for _ in 1..masks.connect {
        one = way.back(one, 1);
        two = way.back(two, 1) | one & cells;
        one = one | cells;
    }
    two
}

/// All the cells of the lines that have these first cells.
#[inline(always)]
pub(crate) fn cells_of_lines<W: Word>(masks: &Masks<W::Lane>, starts: W, way: impl Way<W>) -> W {
    if masks.connect == 4 {
        let halves = starts | way.forth(starts, 1);
        return halves | way.forth(halves, 2);
    }
    let mut cells = starts;
    for _ in 1..masks.connect {
        cells = starts | way.forth(cells, 1);
    }
    cells
}

/// The lowest set bit.
#[inline(always)]
pub(crate) fn lowest<W: Word>(cells: W) -> W {
    cells & W::splat(W::Lane::ZERO).minus(cells)
}

/// The first cell of every line within `room` that is all `discs` but for at most 0, 1, ... cells.
#[inline(always)]
pub(crate) fn starts_by_gaps<W: Word, const LEVELS: usize>(
    masks: &Masks<W::Lane>,
    discs: W,
    room: W,
    way: impl Way<W>,
) -> [W; LEVELS] {
    let mut starts = [room; LEVELS];
    starts[0] = discs;
    for _ in 1..masks.connect {
        // A run grows backward by a disc, or by any cell if it had a gap to spare.
        let mut with_gap_to_spare = W::splat(W::Lane::ZERO);
        for level in &mut starts {
            let run = way.back(*level, 1);
            *level = run & discs | with_gap_to_spare & room;
            with_gap_to_spare = run;
        }
    }
    for level in &mut starts {
        *level = way.with_room_for_line(masks, *level);
    }
    starts
}

/// The cells of `empty` in the lines that lack fewer than `LEVELS` of `discs`, and are still open.
#[inline(always)]
fn gaps<W: Word, const LEVELS: usize>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    let mut cells = W::splat(W::Lane::ZERO);
    for way in directions(masks) {
        let starts = starts_by_gaps::<W, LEVELS>(masks, discs, discs | empty, way)[LEVELS - 1];
        cells = cells | cells_of_lines(masks, starts, way);
    }
    cells & empty
}

/// The cells of `empty` that would complete a line of `discs`.
#[inline(always)]
pub(crate) fn threats<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    if masks.connect != 4 {
        return gaps::<W, 2>(masks, discs, empty);
    }
    let mut cells = discs << 1 & discs << 2 & after(masks, discs, UP, 3);
    for_each_slope!(masks, |way| {
        let left = after(masks, discs, way, 1);
        let right = before(masks, discs, way, 1);
        cells = cells
            | left & after(masks, discs, way, 2) & (after(masks, discs, way, 3) | right)
            | right & before(masks, discs, way, 2) & (before(masks, discs, way, 3) | left);
    });
    cells & empty
}

/// The lowest empty cell of each column.
#[inline(always)]
pub(crate) fn playable<W: Word>(masks: &Masks<W::Lane>, filled: W) -> W {
    if W::Lane::IS_TIGHT {
        // What a full column carries over lands on the next one's bottom cell, which is set anyway.
        return (filled << 1 | W::splat(masks.bottom)) & !filled & W::splat(masks.board);
    }
    filled.plus(W::splat(masks.bottom)) & W::splat(masks.board)
}

/// The `playable` cells after which an opponent with these `threats` cannot win at once.
#[inline(always)]
pub(crate) fn safe_moves<W: Word>(masks: &Masks<W::Lane>, playable: W, threats: W) -> W {
    let forced = playable & threats;
    let second_forced = forced & forced.minus(W::splat(W::Lane::ONE));
    (playable.unless(forced) | forced.unless(second_forced)) & !under(masks, threats)
}

/// In each column, everything above the lowest of `cells`. Spare bits come out as garbage.
#[inline(always)]
pub(crate) fn above<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    // Subtracting cells from a bit over them all flips every bit above the lowest.
    if W::Lane::IS_TIGHT {
        let top = W::splat(masks.top);
        let lower = cells & !top;
        return top.minus(lower) ^ lower ^ top;
    }
    W::splat(masks.top << 1).minus(cells) ^ cells
}

/// The cells of `empty` that would leave `discs` one short of a line that is still open.
#[inline(always)]
pub(crate) fn threat_makers<W: Word>(masks: &Masks<W::Lane>, discs: W, empty: W) -> W {
    if masks.connect != 4 {
        return gaps::<W, 3>(masks, discs, empty);
    }
    let mut cells = discs << 1 & after(masks, discs, UP, 2);
    for_each_slope!(masks, |way| {
        let starts = line_starts(masks, discs | empty, way) & starts_holding_two(masks, discs, way);
        cells = cells | cells_of_lines(masks, starts, way);
    });
    cells & empty
}

/// Any set bit says that there is a line within `cells`.
#[inline(always)]
pub(crate) fn any_line<W: Word>(masks: &Masks<W::Lane>, cells: W) -> W {
    let mut starts = W::splat(W::Lane::ZERO);
    for way in directions(masks) {
        starts = starts | line_starts(masks, cells, way);
    }
    starts
}

/// Each set bit on its own, lowest first.
#[inline(always)]
pub(crate) fn bits<B: Bits>(mut rest: B) -> impl Iterator<Item = B> {
    std::iter::from_fn(move || {
        let bit = lowest(rest);
        rest = rest ^ bit;
        (bit != B::ZERO).then_some(bit)
    })
}
