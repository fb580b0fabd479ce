//! Which move to try first.
//!
//! A move's rank is a weighted count of features of the position that it leads to, and depends on
//! nothing else, so that lines which transpose go on to make the same moves and meet in the table.
//! That matters more than the best move at each node: history tables, a learnt policy and many
//! more features all searched more nodes, or as many.

use super::children::Children;
use super::lines::{above, line_starts, over, slopes, threat_makers, under};
use super::masks::Masks;
use super::weights::WEIGHT_SHIFT;
use super::word::{Narrow, Word};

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
    let next = over(masks, playable);
    let under_threats = under(masks, threats);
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
        (useful & under_threats).ones(),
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
        (makers & (under_threats | over(masks, threats))).ones(),
    ];
    let mut sum = W::Count::load(&masks.base_ranks, first);
    for (feature, weight) in features.into_iter().zip(masks.weights.0) {
        sum = sum.plus(feature.times(weight << WEIGHT_SHIFT));
    }
    sum
}
