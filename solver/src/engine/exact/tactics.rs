//! The last plies before a deadline, settled in lanes with no table and no move order.

use super::children::{Children, Node};
use super::lines::{UP, before, lowest, playable, safe_moves, threat_makers, threats, under};
use super::masks::Masks;
use super::word::Word;

/// The lanes in which one of `moves` leaves the opponent no safe reply.
#[inline(always)]
fn lanes_winning_in_two<W: Word>(masks: &Masks<W::Lane>, discs: W, filled: W, moves: W) -> u32 {
    let mut wins = 0;
    for c in 0..masks.cols as usize {
        let cell = moves & W::splat(masks.column(c));
        if W::LANES == 1 && (wins != 0 || cell.zeros() != 0) {
            continue;
        }
        let filled = filled | cell;
        let threats = threats(masks, discs | cell, W::splat(masks.board) ^ filled);
        wins |= safe_moves(masks, playable(masks, filled), threats).zeros() & !cell.zeros();
    }
    wins
}

/// Whether the side to move wins within two of its moves. Three cells must be free.
#[inline(always)]
pub(crate) fn wins_in_two<W: Word>(masks: &Masks<W::Lane>, node: &Node<W::Lane>) -> bool {
    for first in (0..masks.cols as usize).step_by(W::LANES) {
        if node.has_move::<W>(masks, first)
            && Children::<W>::of(masks, node, first).any_unanswerable()
        {
            return true;
        }
    }
    false
}

/// Whether the side to move survives the opponent's next two moves. Four cells must be free.
#[inline(always)]
pub(crate) fn survives_two<W: Word>(masks: &Masks<W::Lane>, node: &Node<W::Lane>) -> bool {
    for first in (0..masks.cols as usize).step_by(W::LANES) {
        if !node.has_move::<W>(masks, first) {
            continue;
        }
        let Children { live, mine, theirs, replies, .. } = Children::<W>::of(masks, node, first);
        if live & !lanes_winning_in_two(masks, theirs, mine | theirs, replies) != 0 {
            return true;
        }
    }
    false
}

/// Whether the side to move wins within three of its moves. Five cells must be free.
#[inline(always)]
pub(crate) fn wins_in_three<W: Word>(masks: &Masks<W::Lane>, node: &Node<W::Lane>) -> bool {
    for first in (0..masks.cols as usize).step_by(W::LANES) {
        if !node.has_move::<W>(masks, first) {
            continue;
        }
        let children = Children::<W>::of(masks, node, first);
        if children.any_unanswerable() {
            return true;
        }
        // One likely reply refutes nearly every move. The threats that it makes are ignored, which
        // can only leave a move standing for the full test below.
        let Children { mine, theirs, replies, threats, .. } = children;
        let makers = threat_makers(masks, mine, children.empty);
        let two_under_threats = before(masks, threats, UP, 2);
        let calm = prefer(replies & !(under(masks, makers) | two_under_threats), replies);
        let likely = prefer(replies & makers & two_under_threats, prefer(replies & makers, calm));
        let filled = mine | theirs | lowest(likely);
        let moves =
            safe_moves(masks, playable(masks, filled), W::splat(node.their_threats) & !filled);
        let mut standing = children.live & lanes_winning_in_two(masks, mine, filled, moves);

        // Room for both halves of eight lanes.
        let mut all_replies = [0; 16];
        replies.store(&mut all_replies, 0);
        while standing != 0 {
            let lane = standing.trailing_zeros() as usize % 8;
            standing &= standing - 1;
            let filled = node.filled | node.moves & masks.column(first + lane);
            let moves = W::Lane::load(&all_replies, lane);
            let child = Node { mine: node.mine ^ node.filled, filled, moves, ..*node };
            if !survives_two::<W>(masks, &child) {
                return true;
            }
        }
    }
    false
}

/// `first` in the lanes where it has a cell, and `second` in the others.
#[inline(always)]
fn prefer<W: Word>(first: W, second: W) -> W {
    first | second.unless(first)
}
