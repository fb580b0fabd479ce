//! The evaluator's kind of board, kept in step with the search's bitboards.

use connect4_core::{Board, Side, Size};

use super::children::Node;
use super::masks::Masks;
use super::word::Bits;
use crate::evaluator::{CountedBoard, Task};

pub(super) struct Follower {
    board: CountedBoard,
    /// The discs that `board` holds, and those of them that are side 1's.
    filled: u128,
    of_side_1: u128,
}

impl Follower {
    pub(super) fn new<B>(masks: &Masks<B>) -> Self {
        let size = Size::new(masks.rows as usize, masks.cols as usize, masks.connect as usize);
        let empty = Board::new(size.expect("masks are made from a size"), Side::X);
        Self { board: CountedBoard::new(&empty), filled: 0, of_side_1: 0 }
    }

    /// The board of `node`, which must be left as it is found. Only the discs that differ from the last node's are moved.
    pub(super) fn board_of<B: Bits>(
        &mut self,
        masks: &Masks<B>,
        node: &Node<B>,
    ) -> &mut CountedBoard {
        let filled = node.filled.widen();
        let mine = node.mine.widen();
        let of_side_1 = if mover(node) == 1 { mine } else { mine ^ filled };
        let changed = filled ^ self.filled | of_side_1 ^ self.of_side_1;
        for column in 0..masks.cols as usize {
            let in_column = |bits: u128| {
                (bits >> (column as u32 * masks.stride)) as u32 & ((1 << masks.rows) - 1)
            };
            let lowest_changed = in_column(changed).trailing_zeros() as usize;
            while self.board.heights[column] > lowest_changed {
                self.board.take(column);
            }
            for row in self.board.heights[column]..in_column(filled).trailing_ones() as usize {
                self.board.put(column, (in_column(of_side_1) >> row & 1) as usize);
            }
        }
        self.board.empty = node.free as usize;
        self.filled = filled;
        self.of_side_1 = of_side_1;
        &mut self.board
    }
}

/// The number that a [`CountedBoard`] gives the side to move.
fn mover<B>(node: &Node<B>) -> usize {
    (node.free as usize + 1) % 2
}

/// Proving that the side to move reaches the node's target.
pub(super) fn movers_task<B>(node: &Node<B>) -> Task {
    let prover = mover(node);
    match node.target {
        1.. => Task { prover, attacker: prover, spare_moves: node.target as usize - 1 },
        _ => Task { prover, attacker: 1 - prover, spare_moves: -node.target as usize },
    }
}

#[cfg(test)]
mod tests {
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;
    use rand::seq::IteratorRandom;

    use super::super::tight::Tight;
    use super::super::word::Position;
    use super::*;

    /// Jumps between the positions of different games.
    fn follows<B: Bits>(masks: &Masks<B>, size: Size) {
        let mut random = ChaCha8Rng::seed_from_u64(1);
        let mut follower = Follower::new(masks);
        let mut followed = 0;
        for plies in (0..30).cycle().take(200) {
            let board = (0..plies).try_fold(Board::new(size, Side::X), |board, _| {
                board
                    .children()
                    .map(|(_, child)| child)
                    .filter(|child| !child.is_over())
                    .choose(&mut random)
            });
            let Some(board) = board else { continue };
            let Ok(node) = Node::new(masks, Position::of(&board, masks), 0) else { continue };
            let found = follower.board_of(masks, &node);
            let fresh = CountedBoard::new(&board);
            assert_eq!(
                (found.key, found.empty, &found.stacks),
                (fresh.key, fresh.empty, &fresh.stacks)
            );
            followed += 1;
        }
        assert!(followed > 100);
    }

    #[test]
    fn it_has_the_discs_of_each_node_in_every_kind_of_bitboard() {
        let [narrow, tight, wide] =
            [(7, 7), (8, 8), (9, 9)].map(|(rows, cols)| Size::new(rows, cols, 4).unwrap());
        follows(&Masks::<u64>::of(narrow), narrow);
        follows(&Masks::<Tight>::of(tight), tight);
        follows(&Masks::<u128>::of(wide), wide);
    }
}
