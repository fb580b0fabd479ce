//! Guessing who stands better, for the [`DepthSearch`](super::DepthSearch).

use super::children::Node;
use super::lines::{above, line_starts, slopes, starts_by_gaps, threat_makers, threats};
use super::masks::Masks;

const FEATURES: usize = 11;

/// What each of [`features`] is worth to the side that would drop the last disc, and to the other. They
/// are a logistic regression on the outcomes of this search's own games on 8 by 8 and 7 by 9, in
/// hundredths of a log-odds.
const WEIGHTS: [[i32; FEATURES]; 2] =
    [[80, -19, -35, -28, 22, 5, 9, 8, 19, 4, -16], [43, -37, 85, 1, 24, 18, 4, -4, 11, 8, -11]];

/// The same regression's terms for having the move, and for being the side that would drop the last disc.
const TEMPO: i32 = 34;
const LAST_DISC: i32 = 55;

/// Above 0 if the side to move stands better.
pub(super) fn evaluate(masks: &Masks<u128>, node: &Node<u128>) -> i32 {
    let empty = masks.board ^ node.filled;
    let my_threats = threats(masks, node.mine, empty);
    // The side that would drop the last disc gets the cells with an even number above them.
    let is_last = node.free % 2 == 1;
    let my_rows = if is_last { masks.even } else { !masks.even };
    let mine = features(masks, node.mine, empty, [my_threats, node.their_threats], my_rows);
    let theirs =
        features(masks, node.mine ^ node.filled, empty, [node.their_threats, my_threats], !my_rows);
    let worth = |features: [u32; FEATURES], is_last: bool| {
        let weighed = features.into_iter().zip(WEIGHTS[usize::from(!is_last)]);
        weighed.map(|(count, weight)| count as i32 * weight).sum::<i32>()
    };
    let standing = TEMPO + if is_last { LAST_DISC } else { -LAST_DISC };
    standing + worth(mine, is_last) - worth(theirs, !is_last)
}

/// One side's prospects. `rows` are the cells that fall to it if the board just fills up.
fn features(
    masks: &Masks<u128>,
    discs: u128,
    empty: u128,
    [own, others]: [u128; 2],
    rows: u128,
) -> [u32; FEATURES] {
    // Nothing above a threat that falls to the other side will be played.
    let room = empty & !above(masks, others & !rows);
    let useful = own & room;
    let makers = threat_makers(masks, discs, room);
    let lowest = |cells: u128| cells & !above(masks, cells);
    let [level, down, up] =
        slopes(masks).map(|way| starts_by_gaps::<_, 4>(masks, discs, discs | room, way));
    let [level_on_rows, down_on_rows, up_on_rows] =
        slopes(masks).map(|way| line_starts(masks, discs | room & rows, way));
    [
        lowest(useful).count_ones(),
        lowest(useful & rows).count_ones(),
        (useful & rows != 0).into(),
        (useful & own >> 1).count_ones(),
        (makers & (useful << 1 | useful >> 1)).count_ones(),
        (makers & rows).count_ones(),
        // Open lines that lack at most two discs, and at most three.
        level[2].count_ones(),
        down[2].count_ones() + up[2].count_ones(),
        level[3].count_ones(),
        down[3].count_ones() + up[3].count_ones(),
        // Lines that have begun, and lack only cells on its own rows.
        (level_on_rows & level[3]).count_ones()
            + down_on_rows.count_ones()
            + up_on_rows.count_ones(),
    ]
}
