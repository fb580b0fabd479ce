//! What claims alone achieve, and whether pairs could do the rest, for all of a node's children at once.

use super::{Aim, columns_of, wins_within};
use crate::engine::exact::children::Children;
use crate::engine::exact::lines::{
    UP, above, for_each_slope, line_starts, lowest, over, starts_holding_two,
};
use crate::engine::exact::masks::Masks;
use crate::engine::exact::word::{Bits, Word};

/// The prospects of a cover for the side that has just moved.
pub(crate) struct Outlook<W: Word> {
    /// The lanes in which claims alone reach the aim.
    pub proved: u32,
    /// The lanes in which a cover may exist.
    pub hopeful: u32,
    /// How many lines the claims leave the opponent.
    pub their_lines: W::Count,
    /// The empty cells that can be filled before the game ends, and the claims among them.
    pub reachable: W,
    pub claims: W,
}

/// Each child has `free` empty cells.
#[inline(always)]
pub(crate) fn outlook<W: Word>(
    masks: &Masks<W::Lane>,
    children: &Children<W>,
    free: i32,
    aim: Aim,
) -> Outlook<W> {
    let &Children { mine, theirs, empty, playable, threats, .. } = children;
    let zero = W::splat(W::Lane::ZERO);
    let buried = empty & !playable;
    let mut even = W::splat(masks.even);
    let mut possible = children.live;
    let mut hopeful = 0;
    if free % 2 == 1 {
        let odd_threats = threats & buried & !even;
        possible &= !odd_threats.zeros();
        let column = columns_of(masks, lowest(odd_threats));
        even = even ^ column;
        // Only the first column's threat is judged here.
        hopeful = !(odd_threats & !column).zeros();
        if aim == Aim::NotLose {
            hopeful |= may_hold_with_one_column(masks, children);
        }
    }
    let claims = even & buried;
    // The game ends at a claimed threat, so nobody gets the cells above one.
    let stops = threats & claims;
    let reachable = empty & !above(masks, stops);
    let room = theirs | reachable & !claims;

    let mut my_lines = zero;
    let mut live = line_starts(masks, room, UP);
    let mut stubborn = zero;
    let mut their_lines = W::Count::splat(0);
    for_each_slope!(masks, |way| {
        let own = line_starts(masks, mine | claims, way);
        // A line straight above one of the prover's is completed after it, which is too late.
        let lines = line_starts(masks, room, way) & !above(masks, own);
        // Two playable cells could be a base pair, and two buried ones a link. No rule reaches the other lines.
        let unreached = line_starts(masks, room & !over(masks, threats), way)
            & !starts_holding_two(masks, playable, way)
            & !starts_holding_two(masks, buried, way);
        my_lines = my_lines | own;
        live = live | lines;
        stubborn = stubborn | unreached;
        their_lines = their_lines.plus(lines.ones());
    });
    match aim {
        Aim::NotLose => {}
        Aim::Win => possible &= !my_lines.zeros(),
        Aim::WinWithin(plies) => possible &= wins_within(masks, empty, stops, plies),
    }
    let proved = possible & live.zeros();
    hopeful = children.live & (hopeful | possible & stubborn.zeros());
    Outlook { proved, hopeful, their_lines, reachable, claims: claims & reachable }
}

/// The lanes in which each of the opponent's lines could be spoilt by some pair, or by some column's claims.
#[inline(always)]
fn may_hold_with_one_column<W: Word>(masks: &Masks<W::Lane>, children: &Children<W>) -> u32 {
    let &Children { mine, theirs, empty, playable, threats, .. } = children;
    let claimable = empty & !playable & !W::splat(masks.even);
    let room = theirs | empty & !claimable & !over(masks, threats);
    let mut stubborn = W::splat(W::Lane::ZERO);
    for_each_slope!(masks, |way| {
        let over_mine = over(masks, line_starts(masks, mine | empty, way));
        let lines = line_starts(masks, room, way);
        stubborn = stubborn | lines & !over_mine & !starts_holding_two(masks, playable, way);
    });
    stubborn.zeros()
}
