//! Which move to try first.
//!
//! A move's rank is a weighted count of features of the position that it leads to, and depends on
//! nothing else, so that lines which transpose go on to make the same moves and meet in the table.
//! The weights only affect speed; `docs/performance.md` says how they were fitted.

use super::children::Children;
use super::layout::Masks;
use super::lines::{above, fours, slopes, threat_makers};
use super::word::Word;

/// Ranks each child, higher first. The low five bits of a rank are its column.
#[inline(always)]
pub(crate) fn rank<W: Word>(
    masks: &Masks<W::Lane>,
    children: &Children<W>,
    their_threats: W,
    their_lines: W,
    free: i32,
    first: usize,
) -> W {
    let &Children { mine, theirs, empty, playable, threats, replies, .. } = children;
    // The cells that fall to the mover if the board just fills up.
    let my_rows = W::splat(if free % 2 == 0 { masks.even } else { !masks.even });
    let next = playable << 1;
    let useful = threats & !above(masks, their_threats);
    let makers = threat_makers(masks, mine, empty);
    let their_room = theirs | empty & !above(masks, threats & my_rows & !playable);
    let [row, down, up] = slopes(masks);
    let room = fours(their_room, row).ones().times(3);
    let room =
        room.plus(fours(their_room, down).ones().plus(fours(their_room, up).ones()).times(5));
    let features = [
        // Threats that no threat of the opponent's lies beneath, above all those about to bite.
        (useful.ones(), 290),
        ((useful & next).ones(), 330),
        ((useful & threats >> 1).ones(), 245),
        // A threat that can be blocked at once is spent, though it does leave only one reply.
        ((threats & playable).ones(), -100),
        (replies.ones(), -84),
        (playable.ones(), -104),
        // The lines that the opponent can still make.
        (their_lines, -50),
        (room, -10),
        // Threats to come.
        (makers.ones(), 41),
        ((makers & playable).ones(), 62),
        ((makers & next).ones(), 89),
        ((makers & (threats >> 1 | threats << 1)).ones(), 89),
    ];
    let mut sum = W::load(&masks.tie_break[first..]);
    for (feature, weight) in features {
        sum = sum.plus(feature.times(weight << 10));
    }
    sum
}
