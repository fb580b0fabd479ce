//! Sets of positions in which a mirror image counts as the position itself.

use std::collections::HashSet;

use connect4_core::Board;

/// Positions of one size, whoever started them, each standing for its mirror image too.
#[derive(Clone, Debug, Default)]
pub struct PositionSet(HashSet<Box<[u8]>>);

impl PositionSet {
    /// Adds a position, and says whether it is new.
    pub fn insert(&mut self, board: &Board) -> bool {
        self.0.insert(key(board))
    }

    /// Whether the position or its mirror image has been added.
    pub fn contains(&self, board: &Board) -> bool {
        self.0.contains(&key(board))
    }
}

/// The same for a mirror image, and whoever started.
pub(super) fn key(board: &Board) -> Box<[u8]> {
    columns(board).min(columns(&board.mirrored()))
}

/// Each column's discs as bits, under one more that marks its height.
fn columns(board: &Board) -> Box<[u8]> {
    let bytes = (board.size().rows() + 1).div_ceil(8);
    let bits = |column| {
        board.discs(column).fold(1_u32, |bits, side| bits << 1 | u32::from(side != board.first()))
    };
    board.size().columns().flat_map(|c| bits(c).to_le_bytes().into_iter().take(bytes)).collect()
}
