use std::collections::BinaryHeap;

use crate::Board;

/// A heap of boards, ordered by ply.
///
/// ```
/// use connect4_core::{Board, BoardHeap, Column, Side, Size};
///
/// let empty = Board::new(Size::STANDARD, Side::X);
/// let later = empty.after(Column::from_number(4).unwrap())?;
/// let mut heap = BoardHeap::latest_first();
/// heap.put(later);
/// heap.put(empty);
/// assert_eq!(heap.get(), Some(later));
/// assert_eq!(heap.get(), Some(empty));
/// assert!(heap.is_empty());
/// # Ok::<(), connect4_core::MoveError>(())
/// ```
#[derive(Clone, Debug)]
pub struct BoardHeap {
    /// Each board, after its priority.
    entries: BinaryHeap<(isize, Board)>,
    /// Turns a ply into a priority: 1 or -1.
    sign: isize,
}

impl BoardHeap {
    /// An empty heap that gives up the board with the most discs first.
    pub fn latest_first() -> Self {
        Self { entries: BinaryHeap::new(), sign: 1 }
    }

    /// An empty heap that gives up the board with the fewest discs first.
    pub fn earliest_first() -> Self {
        Self { entries: BinaryHeap::new(), sign: -1 }
    }

    /// Adds a board.
    pub fn put(&mut self, board: Board) {
        self.entries.push((self.sign * board.ply() as isize, board));
    }

    /// Takes out the board on top.
    pub fn get(&mut self) -> Option<Board> {
        self.entries.pop().map(|(_, board)| board)
    }

    /// Whether there is no board to get.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn peek(&self) -> Option<&Board> {
        self.entries.peek().map(|(_, board)| board)
    }

    /// The boards, in no particular order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Board> {
        self.entries.iter().map(|(_, board)| board)
    }
}
