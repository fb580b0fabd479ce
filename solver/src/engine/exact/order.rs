//! Which move to try first.
//!
//! A move's rank is a weighted count of features of the position that it leads to, and depends on
//! nothing else, so that lines which transpose go on to make the same moves and meet in the table.
//! That matters more than the best move at each node: history tables, a learnt policy and many
//! more features all searched more nodes, or as many.

use super::children::Children;
use super::layout::{Masks, SLOTS};
use super::lines::{above, line_starts, slopes, threat_makers};
use super::word::{Narrow, Word};

/// A rank's low five bits are its column, and the next five break ties toward the centre.
const COLUMN_BITS: u32 = 5;
const WEIGHT_SHIFT: u32 = 2 * COLUMN_BITS;
/// Keeps ranks positive.
const BIAS: i64 = 1 << 40;

/// The weight of each feature in [`rank`], and last that of nearness to the centre. They only affect
/// speed. `cargo xtask fit` finds them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights(pub [i32; 13]);

impl Weights {
    /// Fitted on 6 by 7, for boards of up to 64 bits.
    const SMALL: Self = Self([290, 330, 245, -100, -84, -104, -50, -10, 41, 62, 89, 89, 0]);
    /// From `cargo xtask fit 8x8 7x9 6x10 --empty 34 --positions 250 --most-nodes 25000
    /// --generations 30`.
    const LARGE: Self = Self([336, 433, 309, -210, -144, -231, -69, -9, 38, 85, 91, 76, 11]);

    pub(crate) const fn fitted(rows: u32, cols: u32) -> Self {
        if cols * (rows + 1) <= 64 { Self::SMALL } else { Self::LARGE }
    }

    /// The part of each column's rank that does not depend on the position.
    pub(crate) const fn base_ranks(self, cols: u32) -> [u64; SLOTS] {
        let [.., centre] = self.0;
        let mut ranks = [0; SLOTS];
        let mut c = 0;
        while c < cols {
            let nearness = cols - (2 * c + 1).abs_diff(cols);
            let tie_break = nearness + (2 * c < cols) as u32;
            let weighted = (centre as i64 * nearness as i64) << WEIGHT_SHIFT;
            ranks[c as usize] = (BIAS + weighted) as u64 | (tie_break << COLUMN_BITS | c) as u64;
            c += 1;
        }
        ranks
    }
}

/// Ranks each child, higher first.
#[inline(always)]
pub(crate) fn rank<W: Word>(
    masks: &Masks<W::Lane>,
    children: &Children<W>,
    their_threats: W,
    their_lines: W::Count,
    free: i32,
    first: usize,
) -> W::Count {
    let &Children { mine, theirs, empty, playable, threats, replies, .. } = children;
    // The cells that fall to the mover if the board just fills up.
    let my_rows = W::splat(if free % 2 == 0 { masks.even } else { !masks.even });
    let next = playable << 1;
    let useful = threats & !above(masks, their_threats);
    let makers = threat_makers(masks, mine, empty);
    let their_room = theirs | empty & !above(masks, threats & my_rows & !playable);
    let [row, down, up] = slopes(masks);
    let level_room = line_starts(masks, their_room, row).ones();
    let sloping_room =
        line_starts(masks, their_room, down).ones().plus(line_starts(masks, their_room, up).ones());
    let features = [
        // Threats that no threat of the opponent's lies beneath, above all those about to bite.
        useful.ones(),
        (useful & next).ones(),
        (useful & threats >> 1).ones(),
        // A threat that can be blocked at once is spent, though it does leave only one reply.
        (threats & playable).ones(),
        replies.ones(),
        playable.ones(),
        // The lines that the opponent can still make.
        their_lines,
        level_room.times(3).plus(sloping_room.times(5)),
        // Threats to come.
        makers.ones(),
        (makers & playable).ones(),
        (makers & next).ones(),
        (makers & (threats >> 1 | threats << 1)).ones(),
    ];
    let mut sum = W::Count::load(&masks.base_ranks, first);
    for (feature, weight) in features.into_iter().zip(masks.weights.0) {
        sum = sum.plus(feature.times(weight << WEIGHT_SHIFT));
    }
    sum
}
