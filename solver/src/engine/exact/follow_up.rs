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
use super::lines::{UP, above, any_line, for_each_slope, line_starts, under};
use super::masks::Masks;
use super::word::{Bits, Narrow, Word};

/// What following up achieves for the side that has just moved.
pub(crate) struct FollowUp<W: Word> {
    /// The lanes in which it proves the mover's goal.
    pub proved: u32,
    /// How many lines it leaves the opponent.
    pub their_lines: W::Count,
    /// The empty cells that can be filled before the game ends, and the follower's share of them.
    pub reachable: W,
    pub share: W,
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
    let zero = W::splat(W::Lane::ZERO);
    let top = W::splat(masks.top);
    let mut uppers = W::splat(masks.even);
    let mut proved = children.live;
    if free % 2 == 1 {
        let usable = threats & !playable & !uppers;
        proved &= !usable.zeros();
        // The lowest of them. Its column is paired from there down, which swaps its uppers.
        let chosen = usable & zero.minus(usable);
        // It is not a top cell, so taking it from the top row borrows from its own column's.
        let its_top = top & !top.minus(chosen);
        let its_column = its_top | its_top.minus(its_top >> (masks.rows - 1));
        uppers = uppers ^ its_column;
    }
    let share = uppers & empty & !playable;
    // The game ends at a threat in the share, so nobody gets the cells above one.
    let stops = threats & share;
    let reachable = empty & !above(masks, stops);
    let mine = mine | share;
    let theirs = theirs | reachable & !share;

    let mut my_lines = zero;
    let mut danger = line_starts(masks, theirs, UP);
    let mut their_lines = W::Count::splat(0);
    for_each_slope!(masks, |way| {
        let own = line_starts(masks, mine, way);
        // A line straight above one of the follower's is completed after it, which is too late.
        let lines = line_starts(masks, theirs, way) & !above(masks, own);
        my_lines = my_lines | own;
        danger = danger | lines;
        their_lines = their_lines.plus(lines.ones());
    });
    proved &= danger.zeros();
    if ATTACK && left >= free {
        proved &= !my_lines.zeros();
    } else if ATTACK {
        // The follower wins as soon as the opponent plays under a stop. The opponent puts that off
        // by playing elsewhere, but the two sides between them only have `delay` other cells to
        // fill. One ply under the stop and one on it follow, so the win takes `delay + 2` plies.
        let delay = (reachable & !stops & !under(masks, stops)).ones();
        let in_time = delay.at_most(left - 2);
        proved &= !stops.zeros() & in_time;
    } else if masks.connect > 4 {
        // Long lines soon stop fitting, and then the opponent cannot win whoever follows whom.
        proved |= children.live & any_line(masks, children.theirs | empty).zeros();
    }
    FollowUp { proved, their_lines, reachable, share: share & reachable }
}
