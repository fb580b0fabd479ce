//! Proving a result with no search, by answering every move in the same column.
//!
//! These are Victor Allis's claimeven and aftereven rules, with a distance to the win.
//!
//! With an even number of empty cells and the opponent to move, pair the cells of each column from
//! the top down. A column with an odd number leaves its playable cell single, and there is an even
//! number of those. The *follower* answers the lower cell of a pair with the upper one, and a
//! single with another single. So it is sure to get every upper cell: that is its *share*. The
//! opponent gets at most the rest.
//!
//! With an odd number of empty cells, the follower needs a threat that has an odd number of cells
//! above it and cannot be played yet. The game ends there if that column fills up, so the cells
//! above can be left out, and the pairing starts from the threat.

use super::children::Children;
use super::layout::Masks;
use super::lines::{above, fours, slopes};
use super::word::{Bits, Word};

/// What following up achieves for the side that has just moved.
pub(crate) struct FollowUp<W> {
    /// The lanes in which it proves the mover's goal.
    pub proved: u32,
    /// How many lines it leaves the opponent.
    pub their_lines: W,
}

/// Each child has `free` empty cells, and is `left` plies from the deadline. With `ATTACK` the goal
/// is to win by then; without, it is not to lose.
#[inline(always)]
pub(crate) fn follow_up<W: Word, const ATTACK: bool>(
    masks: &Masks<W::Lane>,
    children: &Children<W>,
    free: i32,
    left: i32,
) -> FollowUp<W> {
    let &Children { mine, theirs, empty, playable, threats, .. } = children;
    let (zero, guard) = (W::splat(W::Lane::ZERO), W::splat(masks.guard));
    let mut uppers = W::splat(masks.even);
    let mut proved = children.live;
    if free % 2 == 1 {
        let usable = threats & !playable & !uppers;
        proved &= !usable.zeros();
        let chosen = usable & zero.minus(usable);
        let its_guard = guard & !guard.minus(chosen);
        uppers = uppers ^ its_guard.minus(its_guard >> masks.rows);
    }
    let share = uppers & empty & !playable;
    // The game ends at a threat in the share, so nobody gets the cells above one.
    let stops = threats & share;
    let reachable = empty & !above(masks, stops);
    let (mine, theirs) = (mine | share, theirs | reachable & !share);

    let (mut my_lines, mut danger, mut their_lines) = (zero, fours(theirs, 1), zero);
    for step in slopes(masks) {
        let own = fours(mine, step);
        // A line straight above one of the follower's is completed after it, which is too late.
        let lines = fours(theirs, step) & !above(masks, own);
        (my_lines, danger) = (my_lines | own, danger | lines);
        their_lines = their_lines.plus(lines.count());
    }
    proved &= danger.zeros();
    if ATTACK && left >= free {
        proved &= !my_lines.zeros();
    } else if ATTACK {
        // The opponent can put off playing under a stop only while other cells remain.
        let delay = (reachable & !stops & !(stops >> 1)).count();
        let too_late = W::splat(W::Lane::narrow(left as u128 - 2)).minus(delay) >> 63;
        proved &= !stops.zeros() & too_late.zeros();
    }
    FollowUp { proved, their_lines }
}
