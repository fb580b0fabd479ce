//! What the bitboards show of a position, with no search.

use connect4_core::{Board, Cell, Column, Side, Size};

use super::children::Children;
use super::cover::{Aim, outlook};
use super::lines::{any_line, bits, playable, safe_moves, threat_makers, threats};
use super::masks::Masks;
use super::word::Position;

/// A proved follow-up strategy for the side that has just moved.
#[derive(Clone, Debug)]
pub struct FollowUp {
    /// Whether it wins, and does not only hold the draw.
    pub wins: bool,
    /// The cells that it takes, each as soon as the opponent fills the one below.
    pub uppers: Vec<Cell>,
    /// The playable cells that have no partner. It answers one with another.
    pub singles: Vec<Cell>,
}

/// Looks at boards of one size.
#[derive(Debug)]
pub struct Patterns(Masks<u128>);

impl Patterns {
    /// `None` unless the size [fits the bitboards](super::fits_bitboards).
    pub fn new(size: Size) -> Option<Self> {
        super::fits_bitboards(size).then(|| Self(Masks::<u128>::of(size)))
    }

    /// The strategy by which the side that has just moved at least draws, if following up does.
    pub fn follow_up(&self, board: &Board) -> Option<FollowUp> {
        let masks = &self.0;
        let position = Position::of(board, masks);
        let empty = masks.board ^ position.filled;
        let playable = playable(masks, position.filled);
        let threats = threats(masks, position.theirs(), empty);
        let after = Children {
            live: 1,
            cell: 0,
            mine: position.theirs(),
            theirs: position.mine,
            empty,
            playable,
            threats,
            replies: safe_moves(masks, playable, threats),
        };
        let free = empty.count_ones() as i32;
        let winning = outlook(masks, &after, free, Aim::Win);
        let wins = winning.proved != 0;
        // With an odd number of cells the pairing starts from a threat, so it wins or proves nothing.
        let holds = free % 2 == 0 && outlook(masks, &after, free, Aim::NotLose).proved != 0;
        (wins || holds).then(|| FollowUp {
            wins,
            uppers: self.cells(winning.claims),
            singles: self.cells(winning.reachable & playable & !(winning.claims >> 1)),
        })
    }

    /// Whether some line is still free of the other side's discs.
    pub fn has_room(&self, board: &Board, side: Side) -> bool {
        let (own, empty) = self.discs(board, side);
        any_line(&self.0, own | empty) != 0
    }

    /// How many cells would give `side` a threat.
    pub fn threat_makers(&self, board: &Board, side: Side) -> u32 {
        let (own, empty) = self.discs(board, side);
        threat_makers(&self.0, own, empty).count_ones()
    }

    /// `side`'s discs, and the empty cells.
    fn discs(&self, board: &Board, side: Side) -> (u128, u128) {
        let position = Position::of(board, &self.0);
        let own = if side == board.to_move() { position.mine } else { position.theirs() };
        (own, self.0.board ^ position.filled)
    }

    fn cells(&self, cells: u128) -> Vec<Cell> {
        let stride = self.0.stride as usize;
        let cell = |bit: u128| {
            let number = bit.trailing_zeros() as usize;
            Some(Cell { column: Column::from_index(number / stride)?, row: number % stride })
        };
        bits(cells).filter_map(cell).collect()
    }
}
