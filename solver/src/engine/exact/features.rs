//! What the network sees of a position: counts, which mean the same on a board of any size.

use connect4_core::Board;

use super::children::Node;
use super::lines::{
    UP, above, line_starts, over, playable, slopes, starts_by_gaps, threat_makers, threats, under,
};
use super::masks::Masks;
use super::word::{Bits, Position};
use crate::Score;

/// How many counts describe one side.
const OF_A_SIDE: usize = 48;
/// How many describe the board and the race.
const OF_THE_GAME: usize = 10;
/// How many numbers the network reads.
pub const FEATURES: usize = 2 * OF_A_SIDE + OF_THE_GAME;

/// One side's discs, and the empty cells that matter most to it.
struct Prospects<B> {
    discs: B,
    threats: B,
    makers: B,
}

/// The [`features`] of a board whose side to move needs `target`, unless it needs no search.
pub(crate) fn features_of(board: &Board, target: Score) -> Option<[f32; FEATURES]> {
    let masks = Masks::<u128>::of(board.size());
    let node = Node::new(&masks, Position::of(board, &masks), target.0).ok()?;
    Some(features(&masks, &node))
}

/// Describes the position that a move has led to: the side that moved, the other, and then the game.
#[inline(always)]
pub(crate) fn features<B: Bits>(masks: &Masks<B>, child: &Node<B>) -> [f32; FEATURES] {
    let empty = masks.board ^ child.filled;
    let playable = playable(masks, child.filled);
    let [mover, other] = [child.mine ^ child.filled, child.mine].map(|discs| Prospects {
        discs,
        threats: threats(masks, discs, empty),
        makers: threat_makers(masks, discs, empty),
    });
    let left = child.plies_left().max(0);
    let game: [f32; OF_THE_GAME] = [
        f32::from(child.target > 0),
        left as f32 / 8.0,
        // The cells that the attacker will have no time for.
        (child.free - left).max(0) as f32 / 4.0,
        f32::from(left >= child.free),
        (masks.rows % 2) as f32,
        masks.cols as f32 / 4.0,
        playable.ones() as f32 / 4.0,
        (playable & masks.even).ones() as f32 / 2.0,
        child.moves.ones() as f32 / 4.0,
        f32::from(child.is_forced()),
    ];
    let mut features = [0.0; FEATURES];
    features[..OF_A_SIDE].copy_from_slice(&of_a_side(masks, &mover, &other, playable));
    features[OF_A_SIDE..][..OF_A_SIDE].copy_from_slice(&of_a_side(masks, &other, &mover, playable));
    features[2 * OF_A_SIDE..].copy_from_slice(&game);
    features
}

#[inline(always)]
fn of_a_side<B: Bits>(
    masks: &Masks<B>,
    own: &Prospects<B>,
    other: &Prospects<B>,
    playable: B,
) -> [f32; OF_A_SIDE] {
    let empty = masks.board ^ own.discs ^ other.discs;
    let next = over(masks, playable);
    let mut counts = [0.0; OF_A_SIDE];
    let mut places = counts.iter_mut();
    let mut put = |count: u64| {
        // The first line or threat of a kind matters more than the tenth.
        *places.next().expect("each count has a place") = (count as f32).sqrt();
    };

    // Lines that are still open, by the rows of their gaps and then by how many gaps they have.
    for rows in [masks.even, !masks.even, masks.board] {
        let room = own.discs | empty & rows;
        let [level, down, up] = slopes(masks).map(|way| {
            let [_, one, two, three] = starts_by_gaps::<B, 4>(masks, own.discs, room, way);
            [two ^ one, three ^ two, line_starts(masks, room, way) ^ three]
        });
        for gaps in 0..3 {
            put(level[gaps].ones());
            put(down[gaps].ones() + up[gaps].ones());
        }
    }
    put((own.discs & under(masks, playable)).ones());
    put((starts_by_gaps::<B, 3>(masks, own.discs, own.discs | empty, UP)[2]).ones());

    let spoilt = above(masks, other.threats);
    for rows in [masks.even, !masks.even] {
        let threats = own.threats & rows;
        let makers = own.makers & rows;
        for cells in [
            threats & playable,
            threats & next,
            threats & !playable & !spoilt,
            threats & !playable & !spoilt & !above(masks, other.makers | own.threats),
            threats & other.threats,
            threats & over(masks, other.threats),
            makers & playable,
            makers & next,
            makers & !playable & !spoilt,
            makers & other.makers,
            makers & over(masks, other.makers),
            makers & over(masks, own.makers),
            makers & (over(masks, own.threats) | under(masks, own.threats)),
            threats & over(masks, own.threats),
        ] {
            put(cells.ones());
        }
    }
    counts
}
